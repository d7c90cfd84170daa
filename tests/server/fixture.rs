//! Data that a released version wrote, which every later release must still open whole.

use std::fs;

use serde_json::Value;

use crate::support::database::{fixture, folder_with};
use crate::support::{Program, Server, TIMEOUT, items, number, play_out, replayed, rng, text};

/// Later releases may add keys.
#[track_caller]
fn assert_covers(now: &Value, then: &Value) {
    match then.as_object() {
        Some(keys) => keys.iter().for_each(|(key, value)| assert_covers(&now[key], value)),
        None => assert_eq!(now, then),
    }
}

fn json_lines(name: &str) -> Vec<Value> {
    let lines = fs::read_to_string(fixture(name)).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_version_1_database_opens_whole() {
    let folder = folder_with(&fixture("v1.db"));
    let server = Server::storing(&folder, "");
    assert_eq!(items(&server.program().query("history")["games"]).len(), 2);
    assert_games_go_on(&server, &json_lines("v1-seats.jsonl"), 5);
}

/// Most of its games are only in the write-ahead log.
#[test]
fn the_folder_of_a_killed_version_1_server_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    for file in fixture("v1-killed").read_dir().unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let [history, seats @ ..] = &json_lines("v1-killed.jsonl")[..] else { panic!("it is empty") };
    let server = Server::storing(&folder, "");
    let mut reader = server.program();
    assert_eq!(reader.query("history"), *history);
    for seat in seats {
        let record = reader.query(&format!("record {}", text(&seat["start"]["id"])));
        assert_eq!(record["text"], seat["record"]);
    }
    assert_games_go_on(&server, seats, 10);
    // A game without a move stays too, as that version promised.
    seats.iter().for_each(|seat| drop(server.resume(&text(&seat["start"]["token"]))));
}

fn assert_games_go_on(server: &Server, seats: &[Value], count: usize) {
    let games: Vec<_> = seats.chunk_by(|a, b| a["start"]["id"] == b["start"]["id"]).collect();
    assert_eq!(games.len(), count);
    for game in games {
        let mut table: Vec<_> = game.iter().map(|seat| resume_as_it_was(server, seat)).collect();
        assert_eq!(replayed(&table[0].record()).len() as u64, game[0]["replayed"]);
        match &mut table[..] {
            [against_a_bot] => drop(against_a_bot.play_to_the_end(&mut rng(7))),
            [first, ..] if !first.over.is_null() => {}
            table => drop(play_out(table, &mut rng(7))),
        }
    }
}

fn resume_as_it_was(server: &Server, seat: &Value) -> Program {
    let player = server.resume(&text(&seat["start"]["token"]));
    let mut state = seat["state"].clone();
    let clocks = state.as_object_mut().unwrap().remove("clocks").unwrap();
    for (index, then) in clocks.as_array().into_iter().flatten().map(number).enumerate() {
        // A kill gives back the time since the last move, and the clock runs again now.
        assert!(player.clock(index).abs_diff(then) < TIMEOUT.as_millis() as u64);
    }
    assert_covers(&player.start, &seat["start"]);
    assert_covers(&player.state, &state);
    assert_covers(&player.over, &seat["over"]);
    player
}
