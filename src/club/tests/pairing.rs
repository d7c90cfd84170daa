use std::collections::HashSet;

use super::{NOW, finish_round, rng, rounds, started};
use crate::club::{Board, GameResult, System, robin, swiss};

fn seats(boards: &[Board]) -> Vec<(usize, Option<usize>)> {
    let mut seats: Vec<_> = boards.iter().map(|board| (board.south, board.north)).collect();
    seats.sort_unstable();
    seats
}

/// Every pairing that 40 draws of the lots give.
fn swiss_after(players: usize, earlier: &str) -> HashSet<Vec<(usize, Option<usize>)>> {
    let pair =
        |seed| swiss::pair((0..players).collect(), &rounds(earlier), |_| true, &mut rng(seed));
    (0..40).map(|seed| seats(&pair(seed).unwrap())).collect()
}

#[test]
fn six_players_follow_bergers_table() {
    let round = |round| {
        let games = seats(&robin::pair(6, round)).into_iter();
        games
            .map(|(south, north)| format!("{}{}", south + 1, north.unwrap() + 1))
            .collect::<Vec<_>>()
    };
    let table: Vec<_> = (1..=5).map(|number| round(number).join(" ")).collect();
    assert_eq!(table, ["16 25 34", "12 53 64", "26 31 45", "14 23 65", "36 42 51"]);
}

#[test]
fn in_a_round_robin_all_meet_once_on_nearly_even_sides() {
    for players in (2..=41).chain([255, 256]) {
        let (mut met, mut balance) = (HashSet::new(), vec![0_i32; players]);
        for round in 1..=robin::rounds(players) {
            let (boards, mut seated) = (robin::pair(players, round), HashSet::new());
            assert_eq!(boards.len(), players / 2);
            for (south, north) in boards.iter().map(|board| (board.south, board.north.unwrap())) {
                assert!(seated.insert(south) && seated.insert(north));
                assert!(met.insert((south.min(north), south.max(north))));
                (balance[south], balance[north]) = (balance[south] + 1, balance[north] - 1);
            }
        }
        assert_eq!(met.len(), players * (players - 1) / 2);
        assert!(balance.iter().all(|sides| sides.abs() <= 1), "{players}: {balance:?}");
    }
}

#[test]
fn winners_meet_winners_and_change_sides() {
    assert_eq!(swiss_after(4, "0 1 1-0, 2 3 0-1"), [vec![(1, Some(2)), (3, Some(0))]].into());
}

#[test]
fn equal_claims_to_south_are_settled_by_lot() {
    assert_eq!(swiss_after(4, "0 1 1-0, 2 3 1-0").len(), 4);
}

#[test]
fn among_equals_those_due_opposite_sides_meet() {
    assert_eq!(swiss_after(4, "0 1 1/2, 2 3 1/2"), [vec![(1, Some(2)), (3, Some(0))]].into());
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_had_no_free_point() {
    let byes = |players, earlier| -> HashSet<usize> {
        let all = swiss_after(players, earlier).into_iter().flatten();
        all.filter(|(_, north)| north.is_none()).map(|(player, _)| player).collect()
    };
    assert_eq!(byes(5, "0 1 1-0, 2 3 1/2, 4 bye"), [1].into());
    assert_eq!(byes(5, "0 1 +-, 2 3 1-0, 4 bye / 2 0 1-0, 3 4 1-0, 1 bye"), [3].into());
}

#[test]
fn two_who_are_two_ahead_on_one_side_do_not_meet_even_as_leaders() {
    let earlier = "0 2 1-0, 1 3 1-0, 4 5 1/2 / 0 4 1-0, 1 5 1-0, 2 3 1/2";
    let all = swiss_after(6, earlier);
    assert!(all.iter().flatten().all(|&game| game != (0, Some(1)) && game != (1, Some(0))));
}

#[test]
fn a_medley_balances_the_sides_of_each_game_apart() {
    let mut tournament = started(System::Swiss, "kalah/oware", Some(4), 32);
    let mut kalah_as_south = vec![0; 32];
    for round in 0..4 {
        tournament.boards().iter().for_each(|board| kalah_as_south[board.south] += 1 - round % 2);
        finish_round(&mut tournament, |_| GameResult::Draw);
        tournament.advance(NOW, &mut rng(round));
    }
    assert_eq!(kalah_as_south, [1; 32]);
}
