//! A version-1 database, which every later release must still open whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{
    PATIENCE, Program, Server, dice, items, number, play_out, play_some, replayed, text,
};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/store").join(name)
}

/// Later releases may add keys.
#[track_caller]
fn assert_covers(now: &Value, then: &Value) {
    match then.as_object() {
        Some(keys) => keys.iter().for_each(|(key, value)| assert_covers(&now[key], value)),
        None => assert_eq!(now, then),
    }
}

#[test]
fn the_version_1_database_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("v1.db"), folder.path().join("games.db")).unwrap();
    let server = Server::storing(&folder, "");
    assert_eq!(items(&server.program().query("history")["games"]).len(), 2);

    let seats = fs::read_to_string(fixture("v1-seats.jsonl")).unwrap();
    let seats: Vec<Value> = seats.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let games: Vec<_> = seats.chunk_by(|a, b| a["start"]["id"] == b["start"]["id"]).collect();
    assert_eq!(games.len(), 5);
    for game in games {
        let mut table: Vec<_> = game.iter().map(|seat| resume_as_it_was(&server, seat)).collect();
        assert_eq!(replayed(&table[0].record()).len() as u64, game[0]["replayed"]);
        match &mut table[..] {
            [against_a_bot] => drop(against_a_bot.play_to_the_end(&mut dice(7))),
            [first, ..] if !first.over.is_null() => {}
            table => drop(play_out(table, &mut dice(7))),
        }
    }
}

fn resume_as_it_was(server: &Server, seat: &Value) -> Program {
    let player = server.resume(&text(&seat["start"]["token"]));
    let mut state = seat["state"].clone();
    let clocks = state.as_object_mut().unwrap().remove("clocks").unwrap();
    for (index, then) in clocks.as_array().into_iter().flatten().map(number).enumerate() {
        assert!((then - PATIENCE.as_millis() as u64..=then).contains(&player.clock(index)));
    }
    assert_covers(&player.start, &seat["start"]);
    assert_covers(&player.state, &state);
    assert_covers(&player.over, &seat["over"]);
    player
}

/// The stop cuts the unfinished games off, so their week starts anew with each copy.
#[test]
#[ignore = "rewrites the fixture, which must stay as it is once version 1 is released"]
fn write_the_fixture() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, dice) = (Server::storing(&folder, "--seed 1"), &mut dice(1));

    let mut finished = server.table::<2>("oware");
    play_out(&mut finished, dice);

    let mut resigned = server.table::<2>("bao");
    play_some(&mut resigned, 6, dice);
    resigned[1].run("resign");

    let mut timed = server.table::<2>("kalah:seeds=5 10+60");
    timed[0].run("name Айгүл");
    play_some(&mut timed, 6, dice);
    timed.iter_mut().for_each(|player| drop(player.run("undo")));
    timed[0].drain();
    play_some(&mut timed, 3, dice);

    let mut cards = server.table::<3>("nimmt:players=3,deals=2");
    play_some(&mut cards, 4, dice);
    while cards[0].state["position"]["chosen"].is_null() {
        play_some(&mut cards, 1, dice);
    }

    let mut against_a_bot = [server.after("bot kalah 1")];
    against_a_bot[0].run("1");
    against_a_bot[0].await_turn();

    let games = [&mut finished[..], &mut resigned, &mut timed, &mut cards, &mut against_a_bot];
    let seats = games.into_iter().flatten().map(|player| {
        player.run(&format!("resume {}", player.token()));
        let replayed = replayed(&player.record()).len();
        let Program { start, state, over, .. } = player;
        format!("{}\n", json!({"start": start, "state": state, "over": over, "replayed": replayed}))
    });
    fs::write(fixture("v1-seats.jsonl"), seats.collect::<String>()).unwrap();
    server.stop();
    fs::copy(folder.path().join("games.db"), fixture("v1.db")).unwrap();
}
