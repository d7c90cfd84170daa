//! The commands that need no server, run as a user runs them.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::client::{printed, run, spawn};

const RESIGNED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records/resigned.txt");

#[track_caller]
fn json_lines(arguments: &[&str], input: &str) -> Vec<Value> {
    printed(arguments, input).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The error message, on one line.
#[track_caller]
fn error_message(arguments: &[&str], input: &str) -> String {
    let output = run(arguments, input);
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap().replace('\n', " ")
}

#[test]
fn replay_draws_the_last_board() {
    let text = printed(&["replay", "--game", "simple", "R2P3;R2P1"], "").replace(' ', "");
    assert!(text.contains("(0)[4][4][4][4][4][4]\n[0][5][1][6][6][5](1)\n"), "{text}");
    assert_eq!(printed(&["replay", "--all", "3", "6"], "").matches("-->").count(), 3);
}

#[test]
fn replay_prints_json_for_the_start_and_each_move() {
    let lines = json_lines(&["replay", "--json", "3, 6;2", "1"], "");
    assert_eq!(lines.len(), 5);
    assert_eq!(lines[1]["position"]["south"], json!([4, 4, 0, 5, 5, 5]));
    assert_eq!(lines[1]["legal"], json!(["1", "2", "4", "5", "6"]));
    assert!(lines.iter().all(|line| line.get("winners").is_none()));
}

#[test]
fn replay_plays_a_position_to_its_end() {
    let position =
        r#"{"south":[0,0,0,0,0,1],"north":[2,0,0,0,0,0],"stores":[25,20],"turn":"south"}"#;
    let lines = json_lines(&["replay", "--json", "--position", position, "6"], "");
    assert_eq!([&lines[1]["winners"], &lines[1]["score"]], [&json!([0]), &json!([26, 22])]);
    assert_eq!(lines[1]["legal"], json!([]));
}

#[test]
fn a_record_gives_its_own_ending_until_moves_are_added() {
    let lines = json_lines(&["replay", "--json", "--file", RESIGNED], "");
    assert_eq!([&lines[2]["winners"], &lines[2]["score"]], [&json!([1]), &json!([2, 0])]);
    assert!(printed(&["replay", "--file", RESIGNED], "").contains("Ben won by resignation"));
    let lines = json_lines(&["replay", "--json", "--file", RESIGNED, "1"], "");
    assert_eq!(lines[3].get("winners"), None);
}

#[test]
fn a_record_comes_from_standard_input() {
    let typed = json_lines(&["replay", "--json", "--game", "toguz", "7", "9"], "");
    let arguments = ["replay", "--json", "--game", "toguz", "--file", "-"];
    assert_eq!(json_lines(&arguments, "1. 76 98\r\n"), typed);
}

#[test]
fn bad_input_is_named() {
    for (arguments, input, expected) in [
        (&["replay", "3", "3"][..], "", "move 2, '3', cannot be played"),
        (&["replay", "-1"], "", "move 1, '-1', cannot be played"),
        (&["replay", "3", "2;-1"], "", "move 3, '-1', cannot be played"),
        (&["replay", "\x1b[2J"], "", "move 1, '[2J'"),
        (&["replay", "--game", "nimmt"], "", "use --file"),
        (&["replay", "--position", "{"], "", "--position takes JSON"),
        (&["replay", "--position", "{}"], "", "bad position"),
        (&["replay", "--file", "no-such-file"], "", "cannot read no-such-file"),
        (&["replay", "--file", "-"], "3\n\n9\n", "standard input: line 3: move 2, '9'"),
        (&["replay", "--file", RESIGNED, "--game", "oware"], "", "oware was asked for"),
        (&["rules", "kalha"], "", "Did you mean kalah?"),
    ] {
        let message = error_message(arguments, input);
        assert!(message.contains(expected) && !message.contains('\x1b'), "{message}");
    }
}

#[test]
fn endless_input_is_refused() {
    let mut child = spawn(&["replay", "--file", "-"]);
    let mut input = child.stdin.take().unwrap();
    while input.write_all(&[b' '; 4096]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("1 MiB"));
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let mut child = spawn(&["replay", "--json", "--file", "-"]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"3 6").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn perft_ends_with_the_count() {
    let count = |arguments| printed(arguments, "").split_whitespace().last().map(String::from);
    assert_eq!(count(&["perft", "0"]).unwrap(), "1");
    assert_eq!(count(&["perft", "5"]).unwrap(), "4690");
    assert_eq!(count(&["perft", "1", "3"]).unwrap(), "5");
    assert_eq!(json_lines(&["perft", "4", "--game", "oware", "--json"], "")[0]["count"], 1014);
}

#[test]
fn games_and_rules_explain_themselves() {
    assert!(printed(&["games"], "").contains("en-gehe"));
    assert!(printed(&["rules", "kalah:pits=8"], "").contains("pits=8"));
}
