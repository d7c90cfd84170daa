//! The expected figures are worked out from the rules in `docs/club.md`.

use super::rounds;
use crate::club::{System, standings};

/// Each row is the rank, the player, the points, Buchholz and Sonneborn-Berger.
fn table(system: System, players: usize, results: &str) -> Vec<String> {
    let rows = standings(system, players, &rounds(results)).into_iter().map(|it| {
        let buchholz = it.buchholz.map_or("-".into(), |points| points.to_string());
        format!("{} {} {} {buchholz} {}", it.rank, it.player, it.points, it.sonneborn_berger)
    });
    rows.collect()
}

#[test]
fn a_swiss_with_byes_a_no_show_and_a_withdrawal() {
    let results = "0 1 1-0, 2 3 1/2, 4 bye / 4 0 0-1, 3 1 -+, 2 bye / 0 2 1/2, 1 4 1-0";
    let expected = ["1 0 2.5 5 4", "2 2 2 5 3.25", "3 1 2 4.5 2", "4 4 1 5.5 1", "5 3 0.5 3 1"];
    assert_eq!(table(System::Swiss, 5, results), expected);
}

#[test]
fn rounds_missed_before_a_late_entry_give_the_opponents_nothing() {
    let results = "0 1 1-0 / 2 0 1-0, 1 bye";
    assert_eq!(table(System::Swiss, 3, results), ["1 0 1 2 1", "1 1 1 2 1", "1 2 1 2 1"]);
}

#[test]
fn a_round_robin_counts_forfeits_as_games_and_rests_as_nothing() {
    let results = "1 2 1/2 / 0 1 1-0 / 2 0 +-";
    assert_eq!(
        table(System::Robin, 3, results),
        ["1 2 1.5 - 1.25", "2 0 1 - 0.5", "3 1 0.5 - 0.75"]
    );
}

#[test]
fn level_players_share_a_rank_and_a_running_game_counts_for_nothing() {
    let expected = ["1 0 1 0 0", "1 2 1 0 0", "3 1 0 1 0", "3 3 0 1 0", "5 4 0 0 0", "5 5 0 0 0"];
    assert_eq!(table(System::Swiss, 6, "0 1 1-0, 2 3 1-0, 4 5 running"), expected);
}
