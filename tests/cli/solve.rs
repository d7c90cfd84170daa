//! `mancala solve` and `mancala book`, run as a user runs them.

use std::process::Output;

use serde_json::{Value, json};

use crate::support::client;

fn mancala(line: &str) -> Output {
    client::run(&line.split_whitespace().collect::<Vec<_>>(), "")
}

fn answer(line: &str) -> String {
    let output = mancala(line);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn solve(arguments: &str) -> Value {
    serde_json::from_str(&answer(&format!("solve --json {arguments}"))).unwrap()
}

/// The standard values are from the README of cneisler/mancala-solver, and those with empty
/// capture from Irving, Donkers and Uiterwijk, as brianhliou/solved-games reports them.
#[test]
fn gives_the_published_values() {
    let standard = [(4, 3, 6), (4, 4, 2), (5, 2, 2), (5, 3, 6), (6, 2, 6), (6, 3, 2)];
    let empty_capture = [(4, 3, 8), (5, 3, 8), (5, 4, 12), (6, 1, 2), (6, 2, 10), (6, 3, 2)];
    for (switch, games) in [("off", standard), ("on", empty_capture)] {
        for (pits, seeds, value) in games {
            let game = format!("kalah:pits={pits},seeds={seeds},empty_capture={switch}");
            assert_eq!(solve(&format!("--game {game}"))["value"], value, "{game}");
        }
    }
}

#[test]
fn values_every_move_for_programs_and_for_people() {
    let line = "solve --game kalah:pits=4,seeds=3 --all";
    let expected = r#"{"value":6,"move":"2","values":{"1":-6,"2":6,"3":2,"4":-2}}"#;
    assert_eq!(answer(&format!("{line} --json")).trim_end(), expected);
    let expected = [
        "With best play south, to move, wins by 6. Best move: 2.",
        "     1  loses by 6",
        "     2  wins by 6 (best)",
        "     3  wins by 2",
        "     4  loses by 2",
    ];
    assert_eq!(Vec::from_iter(answer(line).lines().take(5)), expected);
}

#[test]
fn a_value_is_for_the_side_to_move_and_counts_the_stores() {
    assert_eq!(solve("1 --game kalah:pits=4,seeds=3")["value"], 6);
    let position = json!({"south": [0, 0, 0, 0, 2, 0], "north": [0, 0, 0, 0, 0, 1], "stores": [25, 20], "turn": "north"});
    assert_eq!(solve(&format!("--position {position}")), json!({"value": -6, "move": "6"}));
}

#[test]
fn under_the_pie_rule_a_strong_opening_is_taken_over() {
    let solution = solve("3 --game kalah:pits=4,seeds=3,pie=on");
    assert_eq!(solution, json!({"value": 2, "move": "swap"}));
}

#[test]
fn refuses_what_it_cannot_solve_and_says_what_would_work() {
    for (line, advice) in [
        ("solve --game oware", "Only Kalah"),
        ("solve --game kalah:early_end=on", "without it"),
        ("solve --game kalah:seeds=6", "is 68"),
        ("solve --game kalah:pits=12,seeds=12", "288 seeds"),
        ("solve 1 --game kalah:pits=1,seeds=1", "The game is over"),
        ("solve --memory 1", "16M to 1024G"),
        ("solve --game kalah:seeds=5 --memory 16M --max-seconds 1", "Raise --max-seconds"),
    ] {
        let output = mancala(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{line}");
        assert!(message.replace('\n', " ").contains(advice), "{line}: {message}");
        assert!(message.lines().all(|line| line.len() <= 80), "{message}");
    }
}
