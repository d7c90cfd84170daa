//! Files of several games, files that go wrong, and `export`, as a user runs them.

use std::process::Output;

use serde_json::{Value, json};

use crate::support::client::{error_message, printed, run};

const PLAYOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records/playok.txt");
const BAO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records/ending.bao");

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The output and the messages, on one line, of a run that must fail.
#[track_caller]
fn failed(arguments: &[&str], input: &str) -> (String, String) {
    let Output { status, stdout, stderr } = run(arguments, input);
    assert_eq!(status.code(), Some(1));
    (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap().replace('\n', " "))
}

#[test]
fn a_collection_replays_game_after_game() {
    let text = printed(&["replay", "--file", PLAYOK], "");
    assert!(text.starts_with("Game 1 (toguz): Asel and Dana\n"), "{text}");
    assert_eq!(text.matches("Game over").count(), 3);

    let all = json_lines(&printed(&["replay", "--json", "--file", PLAYOK], ""));
    assert_eq!(all.len(), 7 + 1 + 3);
    assert_eq!([&all[7]["number"], &all[7]["winners"]], [&json!(2), &json!([0])]);
    let third = json_lines(&printed(&["replay", "--json", "--file", PLAYOK, "--number", "3"], ""));
    assert_eq!(third[1..], all[9..]);
    assert_eq!(third[0].get("number"), None);
}

#[test]
fn a_file_in_place_of_moves_is_pointed_to_its_flag() {
    assert!(error_message(&["replay", "Cargo.toml"]).contains("Give it after --file."));
}

#[test]
fn a_command_that_needs_one_game_asks_for_its_number() {
    for command in [&["analyse"][..], &["hint"], &["perft", "1"], &["local"], &["replay", "7"]] {
        let message = error_message(&[command, &["--file", PLAYOK]].concat()).replace('\n', " ");
        assert!(message.contains("It holds 3 games. Give --number, from 1 to 3."), "{message}");
    }
    assert_eq!(printed(&["perft", "1", "--file", PLAYOK, "--number", "2"], ""), "depth 1: 9\n");
    let (_, message) = failed(&["replay", "--file", PLAYOK, "--number", "4"], "");
    assert!(message.contains("Choose from 1 to 3."), "{message}");
}

#[test]
fn a_bad_game_shows_its_good_moves_and_the_others_are_still_read() {
    let file = std::fs::read_to_string(PLAYOK).unwrap().replacen("88 23", "88 24", 1);
    let (output, message) = failed(&["replay", "--json", "--file", "-"], &file);
    assert!(message.contains("game 1: line 7: move 4, '24', cannot be played"), "{message}");
    assert!(message.contains("1 of its 3 games could not be read"), "{message}");
    let lines = json_lines(&output);
    assert_eq!((lines.len(), lines[3].get("winners")), (4 + 1 + 3, None));

    let (output, _) = failed(&["replay", "--file", "-", "--number", "1"], &file);
    assert!(output.contains("Move 3 (8)") && !output.contains("Game over"), "{output}");
}

#[test]
fn what_is_exported_replays_the_same() {
    for file in [PLAYOK, BAO] {
        let exported = printed(&["export", "--file", file], "");
        let replayed = printed(&["replay", "--json", "--file", "-"], &exported);
        assert_eq!(replayed, printed(&["replay", "--json", "--file", file], ""));
    }
    let third = printed(&["export", "--file", PLAYOK, "--number", "3"], "");
    assert!(third.contains("[Event \"3\"]") && third.ends_with("1. 32 54\n1/2-1/2\n"), "{third}");
    assert!(printed(&["export", "--game", "oware", "2", "5"], "").ends_with("\n\n1. B e\n"));
    assert!(printed(&["export", "S3", "S6"], "").ends_with("\n\n1. 3 6\n"));
}

#[test]
fn moves_that_are_left_out_are_mentioned() {
    let output = run(&["replay", "--file", "-"], "1-0-0-0-2-3-2-1-2-0-0-1-20-16-S moves FfE");
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("Move 1 decides the game"));
}
