//! Draws, undos and rematches, which need consent.

use serde_json::json;

use crate::support::{Server, assert_has, assert_says, replayed};

#[test]
fn a_draw_is_accepted_with_the_same_word() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    south.run("3");
    south.run("draw");
    assert_has!(north.next("offer"), {"kind": "draw", "seat": 0, "open": true});
    assert_eq!(south.run("draw").kinds(), ["offer"], "nobody accepts their own offer");
    north.drain().assert_none();
    north.run("draw");
    assert_has!(south.next("over"), {"winners": [], "score": [1, 0], "reason": "agreed"});
}

#[test]
fn an_offer_can_be_declined_or_withdrawn() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("");
    for (seat, status) in [(1, "declined"), (0, "withdrawn")] {
        table[0].run("draw");
        table[seat].run("decline");
        let told = table[1 - seat].drain().0.pop().unwrap();
        assert_has!(told, {"event": "offer", "open": false, "status": status});
    }
    table[1].run("draw");
    assert_eq!(table[1].over, json!(null));
}

#[test]
fn an_undo_goes_back_to_before_the_askers_last_move() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    north.refused("undo", "not_allowed");
    south.run("3");
    let before = south.state["position"].clone();
    south.run("1");
    north.run("1");
    south.run("undo");
    assert_eq!(south.ply(), 3);
    north.run("undo");
    assert_has!(south.next("state"), {"ply": 1, "position": before, "to_move": [0]});
    assert_eq!(replayed(&south.record()).len(), 2);
}

#[test]
fn undos_are_limited() {
    let server = Server::lobby("");
    let mut player = server.after("bot");
    for _ in 0..200 {
        player.run("3");
        player.run("undo");
    }
    player.run("3");
    assert_says(player.refused("undo", "not_allowed"), "200");
}

#[test]
fn a_rematch_rotates_the_seats_and_keeps_the_score() {
    let server = Server::lobby("");
    let [mut ann, mut ben] = server.table("oware 5+3");
    let mut spectator = server.watch(&ann);
    let (id, token) = (ann.id(), ann.token());
    ann.run("1");
    ann.run("resign");
    ann.run("rematch");
    assert_has!(ben.next("offer"), {"kind": "rematch", "seat": 0, "open": true});
    ben.run("rematch");
    assert_has!(ann.next("start"), {"game": "oware", "seat": 1, "players": ["Guest2", "Guest1"]});
    assert!(ann.id() != id && ann.token() != token);
    assert_eq!(spectator.next("start")["id"], ann.id());
    ben.run("1");
    assert_has!(ann.run("resign").one("over"), {"winners": [0], "wins": [2, 0], "draws": 0});
    assert_eq!(server.resume(&token).over["id"], id);
}

#[test]
fn a_rematch_offer_lapses_when_the_other_leaves() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    south.run("resign");
    south.run("rematch");
    north.run("leave");
    assert_has!(south.next("presence"), {"seat": 1, "present": false, "grace_ms": null});
    assert_eq!(south.next("offer")["status"], "lapsed");
    assert_says(south.refused("rematch", "not_playing"), "left");
}

#[test]
fn draws_that_a_bot_declines_count_as_pestering_too() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("nimmt:players=3");
    let _guest = server.after(&format!("join {code}"));
    for command in ["bot", "draw", "draw", "draw"] {
        host.run(command);
    }
    host.refused("draw", "not_allowed");
}
