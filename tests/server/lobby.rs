//! Finding each other: queues, private tables, lists and watching.

use serde_json::json;

use crate::support::{Server, assert_has, assert_says, items, play_out, rng, text};

#[test]
fn a_queue_pairs_only_the_same_game_and_clock() {
    let server = Server::lobby("");
    let requests = ["oware", "oware 5+3", "kalah 5+3", "kalah:seeds=6 5+3"];
    let waiters = requests.map(|request| server.after(&format!("play {request}")));
    assert_eq!(items(&server.program().query("tables")["waiting"]).len(), 4);
    let second = server.after("play Awalé 5+3");
    assert_has!(second.start, {"game": "oware", "clock": "5+3", "players": ["Guest2", "Guest6"]});
    assert_eq!(waiters.map(|mut waiter| waiter.drain().0.len()), [0, 2, 0, 0]);
}

#[test]
fn leaving_or_asking_again_gives_the_place_up() {
    let server = Server::lobby("");
    let mut first = server.after("play");
    first.run("play").one("waiting");
    first.run("leave").one("left");
    let mut second = server.after("play");
    second.run("play oware");
    first.run("play").one("waiting");
}

#[test]
fn a_longer_queue_is_told_how_many_are_missing() {
    let server = Server::lobby("");
    let mut first = server.after("play nimmt:players=4");
    let mut second = server.after("play nimmt:players=4");
    assert_eq!(first.next("waiting")["needed"], 2);
    second.run("leave");
    assert_eq!(first.next("waiting")["needed"], 3);
}

#[test]
fn one_who_is_waiting_is_told_why_there_is_no_board() {
    let server = Server::lobby("");
    for command in ["play", "host"] {
        let message = server.after(command).refused("board", "not_playing");
        assert_says(message, "has not started");
    }
}

#[test]
fn a_code_seats_friends_in_the_order_that_they_join() {
    let server = Server::lobby("");
    let (mut last, (code, mut host)) = (server.program(), server.host("nimmt:players=3"));
    host.refused(&format!("join {code}"), "not_allowed");
    last.refused(&format!("watch {code}"), "not_found");
    let mut second = server.after(&format!("join {}", code.to_lowercase()));
    assert_has!(host.next("seating"), {"players": ["Guest2", "Guest3"], "seats": 3});
    second.refused("bot", "not_allowed");
    last.run(&format!("join {}", code.to_uppercase()));
    assert_has!(host.next("start"), {"seat": 0, "players": ["Guest2", "Guest3", "Guest1"]});
    assert_says(server.program().refused(&format!("join {code}"), "not_found"), "watch");
}

#[test]
fn a_private_game_is_in_no_list_but_its_code_lets_one_watch() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("");
    let mut outsider = server.program();
    assert_has!(outsider.query("tables"), {"tables": [], "waiting": []});
    let guest = server.after(&format!("join {code}"));
    assert_has!(outsider.query("tables"), {"tables": [], "total": 0});
    assert_eq!(server.after(&format!("watch {code}")).id(), guest.id());
    host.run("resign");
    assert_eq!(outsider.query("history")["games"], json!([]));
    outsider.query("who");
    assert!(!outsider.terminal.seen.concat().contains(&guest.id()));
}

#[test]
fn the_lists_show_who_does_what() {
    let server = Server::lobby("");
    let [mut south, _north] = server.table("oware 5+3");
    let _others = [server.watch(&south), server.after("play")];
    let mut reader = server.program();
    let table =
        json!({"id": south.id(), "game": "oware", "clock": "5+3", "players": ["Guest1", "Guest2"]});
    assert_has!(reader.query("tables"), {
        "tables": [table],
        "waiting": [{"game": "kalah", "clock": null, "players": ["Guest4"]}],
    });
    let who = reader.query("who");
    let statuses: Vec<_> = items(&who["people"]).iter().map(|one| text(&one["status"])).collect();
    assert_eq!(statuses, ["idle", "waiting", "watching", "playing", "playing"]);

    south.run("1");
    south.run("resign");
    assert_eq!(reader.query("tables")["total"], 0);
    let finished = &reader.query("history")["games"][0];
    assert_has!(finished, {"id": south.id(), "winners": [1], "reason": "resigned"});
    assert_eq!(reader.query(&format!("record {}", south.id()))["text"], south.record());
}

#[test]
fn the_lists_are_bounded_however_full_the_server_is() {
    let server = Server::lobby("");
    let _players: Vec<_> = (0..45).map(|_| server.after("bot")).collect();
    let _waiters: Vec<_> = (1..=15).map(|n| server.after(&format!("play {n}+0"))).collect();
    let mut reader = server.program();
    let (tables, who) = (reader.query("tables"), reader.query("who"));
    assert_eq!((&tables["total"], &who["total"]), (&json!(45), &json!(61)));
    let lengths = [&tables["tables"], &tables["waiting"], &who["people"]].map(|l| items(l).len());
    assert_eq!(lengths, [20, 10, 50]);
}

#[test]
fn a_spectator_joins_at_the_current_position_and_sees_the_end() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    south.run("3");
    north.drain();
    let (spectator, mut leaver) = (server.watch(&south), server.watch(&south));
    assert_has!(spectator.state, {"ply": 1, "position": south.state["position"]});
    leaver.run("leave");
    let mut table = [south, north, spectator];
    play_out(&mut table, &mut rng(4));
    leaver.drain().assert_none();

    let [south, north, mut spectator] = table;
    south.hang_up();
    north.hang_up();
    assert_has!(spectator.next("closed"), {"id": spectator.id(), "unfinished": false});
    spectator.refused(&format!("watch {}", spectator.id()), "not_found");
}

#[test]
fn tables_lists_the_newest_queues() {
    let server = Server::lobby("");
    let _waiters: Vec<_> = (1..=30).map(|n| server.after(&format!("play {n}+0"))).collect();
    let tables = server.program().query("tables");
    let clocks: Vec<_> = items(&tables["waiting"]).iter().map(|one| text(&one["clock"])).collect();
    assert_eq!(clocks, (21..=30).rev().map(|n| format!("{n}+0")).collect::<Vec<_>>());
}

#[test]
fn a_lookalike_of_a_name_is_taken_and_an_honest_name_is_not() {
    let server = Server::lobby("");
    let (_anna, _coco) = (server.after("name Anna"), server.after("name Coco"));
    let mut other = server.program();
    let blanks = ['\u{3164}', '\u{115f}', '\u{1160}', '\u{ffa0}', '\u{2800}'];
    let cyrillic = ["\u{410}nna", "\u{421}\u{43e}\u{441}\u{43e}", "Y\u{43e}u", "L\u{435}vel 5 bot"];
    for name in
        blanks.map(|blank| format!("Anna{blank}")).into_iter().chain(cyrillic.map(String::from))
    {
        other.refused(&format!("name {name}"), "name_taken");
    }
    for name in ["Анна", "Άννα", "アンナ", "안나", "آنا", "Anna B"] {
        assert_eq!(other.run(&format!("name {name}")).one("named")["name"], name);
    }
}
