//! A version-1 database, which every later release must still open whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Program, Server, TIMEOUT, items, number, play_out, replayed, rng, text};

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
        assert!((then - TIMEOUT.as_millis() as u64..=then).contains(&player.clock(index)));
    }
    assert_covers(&player.start, &seat["start"]);
    assert_covers(&player.state, &state);
    assert_covers(&player.over, &seat["over"]);
    player
}
