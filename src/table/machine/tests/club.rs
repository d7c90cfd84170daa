//! What differs in a rated game and in a tournament's.

use super::*;
use crate::table::{Code, TournamentRound};

/// As its session finds it: stored, with nobody at it yet.
fn tournament_game(clock: &str) -> Fixture {
    let mut f = Fixture::new("kalah", clock);
    let round = TournamentRound { code: Code::parse("abc234").unwrap(), round: 1 };
    Arc::make_mut(&mut f.table.header).tournament = Some(round);
    f.restored(Vec::new())
}

fn rated(keep: bool) -> Fixture {
    Fixture::with_terms(Terms { rated: true, keep, ..Terms::new("kalah".parse().unwrap(), None) })
}

#[test]
fn in_a_tournament_each_first_move_must_come_within_the_grace() {
    let mut f = tournament_game("10+0");
    [SOUTH, NORTH].into_iter().for_each(|seat| drop(f.arrive(seat)));
    f.now += Duration::from_secs(29);
    f.play(SOUTH, "1");
    assert_eq!(f.table.deadline(), Some(f.now + CONFIG.grace));

    let mut late = f.restored(f.table.log().to_vec());
    [SOUTH, NORTH].into_iter().for_each(|seat| drop(late.arrive(seat)));
    late.advance(30);
    assert_eq!(late.result(), Some((vec![0], Reason::Abandoned)));

    f.play(NORTH, "1");
    f.advance(500);
    assert_eq!(f.result(), None);
}

#[test]
fn a_tournament_game_with_nobody_at_it_ends_with_the_grace() {
    let mut f = tournament_game("10+0");
    assert!(f.table.runs_unattended());
    f.advance(30);
    assert_eq!(f.result(), Some((vec![], Reason::Abandoned)));
    assert!(!f.table.runs_unattended());
}

#[test]
fn a_slow_tournament_game_gives_its_days_for_the_first_move() {
    let f = tournament_game("2d");
    assert_eq!(f.table.deadline(), Some(f.now + Duration::from_hours(48)));
    assert!(!f.table.runs_unattended());
}

#[test]
fn a_tournament_game_cannot_be_put_off_called_off_or_repeated() {
    let mut f = tournament_game("10+0");
    f.arrive(SOUTH);
    let (table, now) = (&mut f.table, f.now);
    let refusals = [
        table.offer(SOUTH, OfferKind::Pause, now),
        table.wait(SOUTH, now),
        table.abort(SOUTH, now),
    ];
    assert_eq!(refusals, [const { Err(Denied::Tournament) }; 3]);
    table.resign(SOUTH, now).unwrap();
    assert_eq!(table.offer(SOUTH, OfferKind::Rematch, now), Err(Denied::Tournament));
}

#[test]
fn nobody_escapes_a_rated_game_through_a_pause_that_the_other_did_not_want() {
    for keep in [false, true] {
        let mut f = rated(keep);
        f.table.depart(NORTH, f.now);
        assert_eq!(f.table.wait(SOUTH, f.now), Err(Denied::RatedPause));
        f.offer(SOUTH, OfferKind::Pause);
        assert!(!f.table.is_paused() && !f.table.is_free_to_leave());
        f.advance(30);
        assert_eq!(f.result(), Some((vec![0], Reason::Abandoned)));
    }
    let mut f = rated(false);
    f.pause();
    assert!(f.table.is_paused());
}

#[test]
fn a_rated_game_that_was_put_away_is_not_won_by_coming_back_first() {
    let mut f = rated(false);
    f.play(SOUTH, "1");
    let mut f = f.restored(f.table.log().to_vec());
    f.arrive(SOUTH);
    f.advance(30);
    assert!(f.table.is_paused());
    f.arrive(NORTH);
    f.table.depart(NORTH, f.now);
    f.advance(30);
    assert_eq!(f.result(), Some((vec![0], Reason::Abandoned)));
}

#[test]
fn if_both_entrants_go_before_a_move_both_forfeit() {
    let mut f = tournament_game("10+0");
    [SOUTH, NORTH].into_iter().for_each(|seat| drop(f.arrive(seat)));
    f.now += Duration::from_secs(5);
    [SOUTH, NORTH].into_iter().for_each(|seat| f.table.depart(seat, f.now));
    f.advance(25);
    assert_eq!(f.result(), Some((vec![], Reason::Abandoned)));
}
