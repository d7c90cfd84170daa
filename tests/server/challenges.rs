//! Challenges by name, and talk in the lobby.

use crate::support::{Program, Server, assert_has, assert_says};

fn people<const COUNT: usize>(server: &Server, names: [&str; COUNT]) -> [Program; COUNT] {
    names.map(|name| server.after(&format!("name {name}")))
}

#[test]
fn an_accepted_challenge_starts_a_private_game_on_its_terms() {
    let server = Server::lobby("");
    let [mut ann, mut ann_lee, mut ben] = people(&server, ["Ann", "Ann Lee", "Ben"]);
    ann_lee.run("play bao");
    let sent = ben.run("challenge ann lee oware 5+3 north serious").one("challenge").clone();
    let got = ann_lee.next("challenge");
    for event in [&sent, &got] {
        assert_has!(event, {"from": "Ben", "to": "Ann Lee", "game": "oware", "clock": "5+3", "open": true});
    }
    assert_has!(ann_lee.run("yes").one("challenge"), {"open": false, "status": "accepted"});
    assert_has!(ben.next("start"), {"seat": 1, "clock": "5+3", "serious": true});
    assert_has!(ann.query("tables"), {"tables": [], "waiting": []});
    assert_says(ann.refused("challenge Ben", "not_allowed"), "is playing");
    ben.refused("challenge Ann", "already_playing");
    ann.refused("challenge Cy", "not_found");
    ann.refused("challenge Ann", "not_allowed");
    ann.refused("accept", "not_found");
}

#[test]
fn a_challenge_is_declined_withdrawn_or_lapses() {
    let server = Server::lobby("");
    let [mut ann, mut ben] = people(&server, ["Ann", "Ben"]);
    for (is_anns, command, status) in [
        (false, "no", "declined"),
        (true, "decline", "withdrawn"),
        (true, "leave", "withdrawn"),
        (false, "mute Ann", "declined"),
        (false, "bot", "lapsed"),
    ] {
        ben.run("unmute");
        ann.run("challenge Ben");
        ben.drain();
        let (actor, other) = if is_anns { (&mut ann, &mut ben) } else { (&mut ben, &mut ann) };
        actor.run(command);
        assert_has!(other.next("challenge"), {"open": false, "status": status});
        ben.refused("accept Ann", "not_found");
    }
}

#[test]
fn one_of_several_challenges_is_taken_by_name() {
    let server = Server::lobby("");
    let [mut ann, mut ben, mut cy] = people(&server, ["Ann", "Ben", "Cy"]);
    ann.run("challenge Cy bao");
    ben.run("challenge Cy oware");
    assert_has!(cy.run("accept ann").one("start"), {"game": "bao"});
    assert_has!(ben.next("challenge"), {"status": "lapsed"});
}

#[test]
fn two_who_were_paired_unasked_can_challenge_each_other() {
    let server = Server::pairing("");
    let [mut south, mut north] = [server.dial(), server.dial()];
    south.until("Your move");
    south.send("challenge Guest2 oware 10");
    assert_says(north.until("Type 'yes'"), "Guest1 challenges you to Oware (10+0)");
    assert_says(north.run("y"), "You are playing Oware");
}

#[test]
fn challenges_to_one_person_are_limited() {
    let server = Server::lobby("--max-rate 100");
    let [mut ann, _ben] = people(&server, ["Ann", "Ben"]);
    (0..5).for_each(|_| drop(ann.run("challenge Ben")));
    server.program().refused("challenge Ben", "too_fast");

    let server = Server::lobby("");
    let _ben = server.after("name Ben");
    let _open = [(); 8].map(|()| server.after("challenge Ben"));
    server.program().refused("challenge Ben", "busy");
}

#[test]
fn the_lobby_hears_all_who_are_idle_or_waiting_and_no_table() {
    let server = Server::lobby("");
    let mut hearers = ["ping", "play bao", "host"].map(|command| server.after(command));
    let mut player = server.after_a_move();
    let mut watcher = server.watch(&player);
    let said = hearers[2].run("say anyone?").one("lobby_chat").clone();
    assert_has!(said, {"from": "Guest3", "text": "anyone?"});
    watcher.run("say private");
    for hearer in &mut hearers[..2] {
        assert_eq!(hearer.drain().0, std::slice::from_ref(&said));
    }
    assert_eq!(player.drain().kinds(), ["chat"]);
}

#[test]
fn lobby_talk_is_limited_for_a_connection_and_for_its_address() {
    let server = Server::lobby("--max-rate 100");
    let refusal = |talker: &mut Program| loop {
        talker.begin("say hello");
        if let end @ serde_json::Value::String(_) = &talker.finish().1["message"] {
            break end.to_string();
        }
    };
    assert_says(refusal(&mut server.program()), "one line a second");
    assert!((0..50).any(|_| refusal(&mut server.program()).contains("for one address")));
}
