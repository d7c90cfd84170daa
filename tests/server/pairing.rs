//! Pairing without typing, and walking away from it.

use serde_json::json;

use crate::support::{Program, Server, assert_has, assert_says, items};

/// Two who were paired without asking, by seat.
fn paired(server: &Server) -> [Program; 2] {
    let mut players = [server.program(), server.program()];
    players.iter_mut().for_each(|player| drop(player.next("state")));
    players.sort_by_key(|player| player.start["seat"].as_u64());
    players
}

#[test]
fn two_connections_are_paired_and_the_first_is_south() {
    let server = Server::pairing("");
    let mut south = server.dial();
    assert_says(south.until("Waiting"), "resume");
    let mut north = server.dial();
    assert_says(south.until("Your move"), "You (south)");
    assert_says(north.until("Waiting for"), "You (north)");
}

#[test]
fn the_order_of_arrival_decides_the_seats_however_close_it_is() {
    let server = Server::pairing("");
    for _ in 0..3 {
        let [mut first, mut second] = [server.dial(), server.dial()].map(Program::new);
        assert_eq!(first.next("start")["seat"], 0);
        assert_eq!(second.next("start")["seat"], 1);
    }
}

#[test]
fn the_default_game_is_the_operators_choice() {
    let server = Server::pairing("--game Awalé");
    let mut first = server.program();
    assert_eq!(first.next("waiting")["game"], "oware");
    assert_eq!(server.after("play").start["game"], "oware");
}

#[test]
fn a_lobby_pairs_nobody_until_they_ask() {
    let (lobby, pairing) = (Server::lobby(""), Server::pairing(""));
    let mut idle = [lobby.program(), lobby.program()];
    // The other server shows that the time for pairing has passed.
    paired(&pairing);
    idle.iter_mut().for_each(|program| program.drain().assert_none());
}

#[test]
fn a_connection_that_says_what_it_wants_is_not_paired() {
    let server = Server::pairing("");
    let _others = ["leave", "host", "play oware", "bot"].map(|command| server.after(command));
    let mut last = server.program();
    last.next("waiting");
    let queues = last.query("tables")["waiting"].clone();
    let kalah = items(&queues).iter().find(|queue| queue["game"] == "kalah").unwrap();
    assert_eq!(kalah["players"], json!(["Guest5"]));
}

#[test]
fn a_move_sent_with_the_connection_waits_for_the_game() {
    let server = Server::pairing("");
    let [mut south, _north] = [server.dial(), server.dial()];
    assert_says(south.run("3"), "You sowed 4 seeds from pit 3");
}

#[test]
fn an_early_move_is_refused_when_nobody_comes() {
    let server = Server::pairing("");
    assert_says(server.dial().run("3"), "Error not_playing:");
}

#[test]
fn walking_away_aborts_the_game_and_requeues_the_other() {
    let server = Server::pairing("");
    let (code, _host) = server.host("nimmt:players=10");
    let [watched, _opponent] = server.table("toguz");
    let token = server.after("bot").hang_up();
    let ways = [
        "leave".into(),
        "quit".into(),
        "play oware".into(),
        "bot".into(),
        "host".into(),
        format!("join {code}"),
        format!("watch {}", watched.id()),
        format!("resume {token}"),
    ];
    for way in ways {
        let [mut south, mut north] = paired(&server);
        south.run("1");
        north.run(&way);
        assert_has!(south.next("over"), {"winners": null, "reason": "aborted"});
        assert_eq!(south.next("waiting")["game"], "kalah", "{way}");
        south.run("leave");
    }
    assert_eq!(server.after("leave").query("history")["games"], json!([]));
}

#[test]
fn a_health_check_costs_nobody_anything() {
    let server = Server::pairing("");
    let mut player = server.dial();
    player.until("Waiting");
    let mut check = server.dial();
    player.until("Your move");
    check.hang_up();
    assert_says(player.until("Waiting"), "called off");
    let _opponent = server.dial();
    assert_says(player.until("Your move"), "You (south)");
    assert_eq!(player.count("Game over"), 0);
}

#[test]
fn the_requeued_keep_their_places_ahead_of_later_comers() {
    let server = Server::pairing("--game nimmt:players=3");
    let mut table = [(); 3].map(|()| server.program());
    table.iter_mut().for_each(|player| drop(player.next("state")));
    let mut later = server.program();
    later.next("waiting");
    table[1].run("leave");
    assert_eq!(later.next("start")["players"], json!(["Guest1", "Guest3", "Guest4"]));
}

#[test]
fn a_refused_command_is_not_walking_away() {
    let server = Server::pairing("");
    let [mut south, mut north] = paired(&server);
    north.refused("join ABCDEF", "not_found");
    north.refused("play chess", "unknown_game");
    north.refused(&format!("watch {}", north.id()), "already_playing");
    assert_eq!(south.run("1").kinds(), ["state"]);
}

#[test]
fn after_ones_own_first_move_leaving_is_resigning() {
    let server = Server::pairing("");
    let [mut south, mut north] = paired(&server);
    south.run("1");
    south.refused("play oware", "already_playing");
    south.run("leave");
    assert_has!(north.next("over"), {"winners": [1], "reason": "resigned"});
}

#[test]
fn one_who_asked_for_the_game_cannot_walk_away() {
    let server = Server::lobby("");
    let (code, _host) = server.host("");
    let [watched, _opponent] = server.table("oware");
    let [mut south, mut north] = server.table("");
    let (watch, resume) =
        (format!("watch {}", watched.id()), format!("resume {}", watched.token()));
    for command in ["play", "bot", "host", &format!("join {code}"), &watch, &resume] {
        south.refused(command, "already_playing");
    }
    north.drain().assert_none();
    south.send("quit");
    assert_has!(south.bye("quit"), {"token": null});
    assert_has!(north.next("over"), {"winners": [1], "reason": "resigned"});
}
