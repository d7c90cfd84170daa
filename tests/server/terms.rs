//! The table words that set a game up, and calling one off.

use serde_json::json;

use crate::support::{Server, assert_has, assert_says, items, replayed, text};

const POSITION: &str = r#"{"south":[1,2],"north":[2,1],"stores":[3,0],"turn":"north"}"#;

#[test]
fn the_asker_gets_the_side_that_they_ask_for() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("oware north");
    let guest = server.after(&format!("join {code}"));
    assert_has!(host.next("start"), {"seat": 1, "players": ["Guest2", "Guest1"]});
    assert!(guest.is_asked());
    assert_has!(server.after("bot north").start, {"seat": 1, "bots": [0]});
    let mut seats =
        std::iter::repeat_with(|| server.after("bot random").start["seat"].clone()).take(60);
    assert!(seats.any(|seat| seat == 0) && seats.any(|seat| seat == 1));
}

#[test]
fn a_serious_game_has_its_own_queue_and_no_help() {
    let server = Server::lobby("");
    let mut casual = server.after("play");
    let [mut south, _north] = server.table("serious");
    casual.drain().assert_none();
    assert_has!(south.start, {"serious": true});
    south.run("3");
    south.refused("hint", "not_allowed");
    south.refused("undo", "not_allowed");
}

#[test]
fn a_hosted_game_is_listed_only_if_public_and_never_with_its_code() {
    let folder = tempfile::tempdir().unwrap();
    for server in [Server::storing(&folder, ""), Server::lobby("--ephemeral")] {
        let mut tables = ["", "public 3d"].map(|words| {
            let (code, host) = server.host(words);
            (server.after(&format!("join {code}")), host, code)
        });
        let mut reader = server.program();
        let listed = reader.query("tables")["tables"].clone();
        assert_eq!(items(&listed).len(), 1);
        assert_has!(listed[0], {"id": tables[1].0.id(), "clock": null, "days": 3, "public": true});
        assert!(!listed.to_string().contains(&tables[1].2));
        for (guest, host, _) in &mut tables {
            host.run("1");
            guest.run("resign");
        }
        let history = reader.query("history")["games"].clone();
        assert_eq!((items(&history).len(), &history[0]["id"]), (1, &listed[0]["id"]));
    }
}

#[test]
fn a_game_from_a_position_survives_a_kill_and_replays_from_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let (code, mut host) = server.host(&format!("kalah:pits=2 serious from {POSITION}"));
    let mut guest = server.after(&format!("join {code}"));
    let position: serde_json::Value = POSITION.parse().unwrap();
    assert_has!(guest.start, {"position": position, "serious": true});
    assert_has!(guest.state, {"position": position, "to_move": [1]});
    guest.run("2");
    host.drain();
    server.kill();
    let server = Server::storing(&folder, "");
    let mut back = server.resume(&guest.token());
    assert_has!(back.start, {"position": position, "serious": true});
    assert_eq!(back.state["position"], guest.state["position"]);
    assert_eq!(replayed(&back.record()).last().unwrap()["position"], guest.state["position"]);
}

#[test]
fn bad_terms_say_what_would_work_and_change_nothing() {
    let server = Server::lobby("");
    let mut player = server.after("play bao");
    for (command, advice) in [
        ("host 20d", "1 to 14"),
        ("host nimmt north", "Leave 'north' out"),
        ("bot nimmt from {}", "hidden cards"),
        ("play oware north", "use 'host' or 'bot'"),
        ("host oware hard", "'help terms'"),
        ("host from start", "a position in JSON"),
        (&format!("host from {POSITION}"), r#"{"south":[4,4,4,4,4,4]"#),
        (r#"bot kalah:pits=1 from {"south":[0],"north":[0],"stores":[4,4],"turn":null}"#, "over"),
        ("challenge Guest1 nimmt:players=3", "use 'host'"),
    ] {
        assert_says(player.refused(command, "bad_argument"), advice);
    }
    assert!(server.after("play bao").state.is_object());
}

#[test]
fn a_guest_reads_the_terms_before_the_first_prompt() {
    let server = Server::lobby("");
    let (code, _host) = server.host("oware 3d north serious");
    let mut guest = server.terminal();
    guest.send(&format!("join {code}"));
    let shown = guest.until("Your move");
    for term in ["3 days a move", "no hints", "You (south)", "leaving does not resign"] {
        assert_says(&shown, term);
    }
}

#[test]
fn either_stranger_may_abort_until_both_have_moved() {
    let server = Server::lobby("");
    for aborter in 0..2 {
        let mut pair = server.table::<2>("oware");
        pair[0].run("1");
        let over = pair[aborter].run("abort").one("over").clone();
        assert_has!(over, {"winners": null, "reason": "aborted"});
        assert_has!(pair[1 - aborter].next("waiting"), {"game": "oware"});
        pair[1 - aborter].run("leave");
    }
    let [mut south, mut north] = server.table("oware");
    south.run("1");
    north.run("1");
    south.refused("abort", "not_allowed");
    assert_eq!(south.query("history")["games"], json!([]));
}

#[test]
fn record_is_of_ones_last_game_or_of_a_token() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("");
    let guest = server.after(&format!("join {code}"));
    host.run("3");
    host.run("leave");
    let record = host.record();
    assert_says(&record, "1. 3");
    assert_eq!(text(&server.program().query(&format!("record {}", guest.token()))["text"]), record);
}
