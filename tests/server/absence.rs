//! Hanging up, coming back, and staying silent.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Server, assert_has, assert_says, play_out, rng};

#[test]
fn a_hang_up_before_a_game_leaves_nothing_behind() {
    let server = Server::lobby("");
    drop(server.dial());
    for input in ["", "na", "play\n", "host\n"] {
        let mut terminal = server.dial();
        terminal.write(input.as_bytes());
        terminal.hang_up();
    }
    let (code, mut host) = server.host("");
    host.terminal.hang_up();
    let mut reader = server.program();
    reader.refused(&format!("join {code}"), "not_found");
    assert_has!(reader.query("tables"), {"total": 0, "waiting": []});
    assert_eq!(reader.query("who")["total"], 1);
}

#[test]
fn a_hang_up_at_a_private_table_frees_the_seat() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("nimmt:players=3");
    let mut guest = server.after(&format!("join {code}"));
    host.terminal.hang_up();
    assert_eq!(guest.next("seating")["players"], json!(["Guest2"]));
    assert_eq!(guest.run("bot").one("start")["seat"], 0);
}

#[test]
fn a_spectators_hang_up_disturbs_nobody() {
    let server = Server::lobby("");
    let [mut south, _north] = server.table("");
    server.watch(&south).terminal.hang_up();
    south.drain().assert_none();
}

#[test]
fn a_player_comes_back_to_their_seat_name_and_decision() {
    let server = Server::lobby("--grace 600");
    let [mut south, mut north] = server.table("");
    south.run("name Ann");
    south.run("3");
    let (token, state) = (south.token(), south.state.clone());
    drop(south);
    assert_has!(north.next("presence"), {"seat": 0, "present": false, "grace_ms": 600_000});
    let mut south = server.resume(&token.to_uppercase().replace('-', ""));
    assert_has!(south.start, {"seat": 0, "token": token, "players": ["Ann", "Guest2"]});
    assert_eq!(south.state, state);
    assert_has!(north.next("presence"), {"seat": 0, "present": true});
    assert_eq!(south.run("mode json").one("hello")["name"], "Ann");
    play_out(&mut [south, north], &mut rng(5));
}

#[test]
fn people_are_told_their_token_and_how_long_the_wait_is() {
    let server = Server::lobby("--grace 45");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    let advice = format!("resume {}", south.token());
    assert_says(south.run("board"), &advice);
    assert_says(south.hang_up(), &advice);
    assert_says(north.drain(), "45 seconds");
    assert_says(server.terminal().run(&advice), "Your move");
}

#[test]
fn leaving_never_saves_a_lost_game() {
    let server = Server::lobby("--grace 0.3");
    let [south, mut north] = server.table("");
    let left = Instant::now();
    let token = south.hang_up();
    assert_has!(north.next("over"), {"winners": [1], "reason": "abandoned"});
    assert!(left.elapsed() >= Duration::from_millis(300));
    assert_eq!(server.resume(&token).over, north.over);
}

#[test]
fn one_whose_opponent_went_before_moving_may_queue_again_at_no_cost() {
    let server = Server::lobby("");
    for (way_out, answer) in [("play", "waiting"), ("leave", "left")] {
        let [mut south, north] = server.table("");
        south.run("1");
        north.hang_up();
        assert_has!(south.next("presence"), {"seat": 1, "no_show": true});
        let events = south.run(way_out);
        assert_has!(events.one("over"), {"winners": null, "reason": "aborted"});
        assert_eq!(events.kinds().last().unwrap(), answer);
        south.run("leave");
    }
}

#[test]
fn an_opponent_who_has_moved_or_was_invited_is_waited_for() {
    let server = Server::lobby("");
    let [mut moved, stranger] = server.table("");
    moved.run("1");
    let (code, mut host) = server.host("");
    let friend = server.after(&format!("join {code}"));
    host.drain();
    for (leaver, mut stayer) in [(moved, stranger), (host, friend)] {
        leaver.hang_up();
        assert_eq!(stayer.next("presence").get("no_show"), None);
        stayer.refused("play", "already_playing");
    }
}

#[test]
fn the_winner_of_an_abandoned_game_is_not_offered_a_rematch() {
    let server = Server::lobby("--grace 0");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    south.hang_up();
    assert_says(north.until("Game over"), "you won, as Guest1 abandoned the game");
    assert_says(north.drain(), "Type 'play'");
}

#[test]
fn a_finished_game_answers_start_state_and_over() {
    let server = Server::lobby("");
    let mut player = server.after_a_move();
    player.run("resign");
    let resume = format!("resume {}", player.token());
    for _ in ["at the table", "after leaving it"] {
        let kinds = player.run(&resume).kinds();
        assert!(kinds.ends_with(&["start", "state", "over"].map(String::from)), "{kinds:?}");
        player.run("leave");
    }
}

#[test]
fn resume_takes_over_from_a_connection_that_only_looks_alive() {
    let server = Server::lobby("");
    let [mut old, mut north] = server.table("");
    let mut new = server.resume(&old.token());
    old.bye("replaced");
    new.run("1");
    assert_eq!(north.drain().kinds(), ["state"]);
}

#[test]
fn the_grace_of_a_deserted_game_starts_when_one_is_back() {
    let server = Server::lobby("--grace 2");
    let [south, north] = server.table("");
    let mut spectator = server.watch(&south);
    let [south_token, _] = [south, north].map(|player| player.hang_up());
    assert_eq!(spectator.next("closed")["unfinished"], true);
    assert_eq!(spectator.query("tables")["total"], 0);

    // A second game's grace runs out first, so the deserted one's would have too.
    let [leaver, mut stayer] = server.table("");
    leaver.hang_up();
    stayer.next("over");
    let mut south = server.program();
    let back = south.run(&format!("resume {south_token}"));
    assert_has!(back.one("presence"), {"seat": 1, "present": false});
    assert_has!(south.next("over"), {"winners": [0], "reason": "abandoned"});
}

#[test]
fn one_who_never_plays_is_warned_and_then_closed() {
    let server = Server::lobby("--idle 1.5");
    let mut silent = server.program();
    assert_eq!(silent.next("idle_warning")["closes_in_ms"], 500);
    silent.bye("idle");
}

#[test]
fn only_the_player_to_move_is_idle() {
    let server = Server::lobby("--idle 2");
    let [mut south, mut north] = server.table("");
    south.next("idle_warning");
    assert_eq!(south.bye("idle")["token"], south.token());
    assert_eq!(north.drain().kinds(), ["presence"]);
}
