//! Clocks, which the server keeps.

use std::time::Instant;

use crate::support::{Server, assert_has, assert_says};

#[test]
fn only_the_movers_clock_runs_and_a_move_earns_the_increment() {
    let server = Server::lobby("");
    let began = Instant::now();
    let [mut south, _north] = server.table("kalah 5+100");
    while south.clock(0) > 299_990 {
        south.run("board");
    }
    south.run("1");
    let spent = 400_000 - south.clock(0);
    assert!((10..=began.elapsed().as_millis() + 1).contains(&spent.into()), "{spent} ms");
    assert_eq!(south.clock(1), 300_000);
}

#[test]
fn a_flag_falls_without_anyone_typing() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("kalah 0.005+0");
    assert_says(north.until("Game over"), "you won, as Guest1 ran out of time");
    assert_says(south.run("1"), "Error not_playing:");
}

#[test]
fn an_absent_players_clock_runs_on() {
    let server = Server::lobby("");
    let [south, mut north] = server.table("kalah 0.02+0");
    south.hang_up();
    north.await_end();
    assert_has!(north.over, {"winners": [1], "reason": "timeout"});
}
