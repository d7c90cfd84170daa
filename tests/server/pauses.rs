//! `pause` and `wait`, and a seat taken back from its stand-in.

use std::time::Duration;

use crate::support::database::{DAY_MS, database, execute};
use crate::support::{Server, assert_has, assert_says};

#[test]
fn a_pause_survives_a_kill_with_both_clocks_and_the_first_back_wins_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let [mut south, mut north] = server.table("kalah 5+3");
    south.run("1");
    assert_has!(south.run("pause").one("pause_offer"), {"seat": 0, "open": true});
    assert_has!(north.run("pause").one("paused"), {"id": north.id(), "paused": true});
    north.refused("1", "not_allowed");
    let clocks = north.state["clocks"].clone();
    south.send("quit");
    assert_has!(south.bye("quit"), {"token": south.token()});
    server.kill();

    let server = Server::storing(&folder, "--grace 0");
    for token in [north.token(), south.token()] {
        let mut first = server.resume(&token);
        server.let_pass(Duration::from_millis(100));
        first.run("board");
        assert_has!(first.state, {"clocks": clocks, "ask": null, "legal": []});
        assert!(first.over.is_null());
        first.run("leave");
    }
    let mut north = server.resume(&north.token());
    let mut south_again = server.program();
    let events = south_again.run(&format!("resume {}", south.token()));
    assert_has!(events.one("paused"), {"paused": false});
    assert_has!(north.next("paused"), {"paused": false});
    assert_has!(north.next("state"), {"clocks": clocks});
    north.run("1");
}

#[test]
fn a_pause_goes_on_at_the_table_and_a_bot_agrees() {
    let server = Server::lobby("");
    let mut player = server.after_a_move();
    assert_eq!(player.run("pause").kinds(), ["state", "paused"]);
    player.refused("pause", "not_allowed");
    assert_eq!(player.run("resume").kinds(), ["start", "state", "paused"]);
    player.run("1");
}

#[test]
fn whoever_is_back_at_dawn_is_told_what_will_happen_and_can_wait() {
    let server = Server::lobby("");
    let mut table = server.table("oware");
    table[0].run("1");
    table[1].run("1");
    let [early, late] = table.map(|player| player.hang_up());
    let mut first = server.terminal();
    let told = first.run(&format!("resume {early}"));
    assert_says(&told, "After that, they lose the game. Type 'wait' to pause the game for them.");
    assert_says(first.run("wait"), "It goes on when Guest2 has resumed.");
    let _second = server.resume(&late);
    first.until("Your move");
    assert_says(first.run("wait"), "Error not_allowed");
}

#[test]
fn a_pause_is_kept_for_90_days_and_afterwards_the_usual_week_applies() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let age =
        |sql: &str, days: i64| execute(&database(&folder), &format!("{sql} - {}", days * DAY_MS));
    let [expired, fresh] = [91, 89].map(|days| {
        let mut player = server.after_a_move();
        player.run("pause");
        let token = player.hang_up();
        age("UPDATE kept SET due = due", days);
        server.resume(&token)
    });
    assert_has!(expired.over, {"winners": [], "reason": "abandoned"});
    assert!(fresh.is_asked());
    let token = fresh.hang_up();
    age("UPDATE games SET left_at = left_at", 8);
    assert_has!(server.resume(&token).over, {"reason": "abandoned"});
}

#[test]
fn a_nimmt_player_takes_their_seat_back_from_the_stand_in() {
    let server = Server::lobby("--grace 0");
    let [mut first, _second, third] = server.table("nimmt:players=3");
    let token = third.hang_up();
    assert_has!(first.next("stand_in"), {"seat": 2, "reason": "abandoned"});
    let mut back = server.program();
    let events = back.run(&format!("resume {token}"));
    assert!(events.all("stand_in").is_empty());
    assert_has!(first.next("reclaimed"), {"seat": 2});
    assert_has!(back.run("resign").one("stand_in"), {"seat": 2, "reason": "resigned"});
}
