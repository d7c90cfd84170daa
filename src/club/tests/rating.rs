use jiff::SignedDuration;

use super::NOW;
use crate::club::{GameResult, Rating, check_ratable};
use crate::games::{Ending, Reason, Seat, Seats};
use crate::table::{Entry, Terms};

fn days(days: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * days)
}

fn rating(value: f64, deviation: f64, volatility: f64) -> Rating {
    Rating { value, deviation, volatility, as_of: NOW }
}

#[test]
fn a_first_game_moves_two_new_players_162_points() {
    let after = Rating::after([Rating::new(NOW); 2], GameResult::NorthWon, NOW).unwrap();
    assert_eq!(after.map(|it| it.shown().to_string()), ["1338?", "1662?"]);
    assert_eq!(after.map(|it| it.deviation.round()), [290.0; 2]);
}

#[test]
fn two_new_equals_who_win_in_turn_are_provisional_for_14_games() {
    let game =
        |&[south, north]: &[Rating; 2]| Rating::after([north, south], GameResult::SouthWon, NOW);
    let games = std::iter::successors(Some([Rating::new(NOW); 2]), game);
    assert_eq!(games.take_while(|[south, _]| south.shown().provisional).count(), 14);
}

#[test]
fn idle_time_adds_doubt_up_to_that_of_a_new_player() {
    let settled = rating(1700.0, 60.0, 0.06);
    let deviations = [-5, 0, 365, 100_000].map(|n| settled.at(NOW + days(n)).deviation.round());
    assert_eq!(deviations, [60.0, 60.0, 110.0, 350.0]);
    let gain =
        |now| Rating::after([settled; 2], GameResult::SouthWon, now).unwrap()[0].value - 1700.0;
    assert!(gain(NOW + days(365)) > 2.5 * gain(NOW));
}

#[test]
fn deviation_and_volatility_are_capped() {
    let hopeless = [rating(800.0, 350.0, 0.06), rating(3000.0, 50.0, 0.06)];
    assert_eq!(Rating::after(hopeless, GameResult::NorthWon, NOW).unwrap()[0].deviation, 350.0);
    let upset = [rating(1000.0, 70.0, 0.1), rating(2100.0, 50.0, 0.06)];
    assert_eq!(Rating::after(upset, GameResult::SouthWon, NOW).unwrap()[0].volatility, 0.1);
}

#[test]
fn only_games_for_two_by_the_usual_rules_are_rated() {
    let is_ratable = |game: &str| check_ratable(&Terms::new(game.parse().unwrap(), None)).is_ok();
    let games = ["kalah", "kalah:seeds=4", "bao", "kalah:pie=on", "nimmt:players=3"];
    assert_eq!(games.map(is_ratable), [true, true, true, false, false]);
}

#[test]
fn an_absence_before_a_first_move_is_a_forfeit_and_is_not_rated() {
    let (south, north) = (Some(Seat::FIRST.into()), Some(Seat::SECOND.into()));
    for (moves, winners, reason, expected) in [
        (0, north, Reason::Resigned, Some("0-1")),
        (0, north, Reason::Abandoned, Some("-+")),
        (1, south, Reason::Timeout, Some("+-")),
        (1, north, Reason::Abandoned, Some("0-1")),
        (2, south, Reason::Timeout, Some("1-0")),
        (2, Some(Seats::NONE), Reason::Abandoned, Some("--")),
        (2, Some(Seats::NONE), Reason::Agreed, Some("1/2")),
        (2, Some(Seats::all(2)), Reason::Rules, Some("1/2")),
        (1, None, Reason::Aborted, None),
    ] {
        let played = Seats::all(moves).iter().map(|seat| Entry::Move(seat, "1".into(), None));
        let end = Entry::End(Box::new(Ending { winners, score: [0, 0][..].into(), reason }));
        let result = GameResult::of(&played.chain([end]).collect::<Vec<_>>());
        assert_eq!(result.map(|it| it.to_string()).as_deref(), expected, "{moves} {reason}");
        let rated = result.and_then(|it| Rating::after([Rating::new(NOW); 2], it, NOW));
        assert_eq!(rated.is_some(), expected.is_some_and(|it| it.contains('1')));
    }
}
