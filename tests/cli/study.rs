//! The commands `hint`, `match`, `analyse`, `tune` and `train`, as a user runs them.

use std::process::Output;

use serde_json::{Value, json};

use crate::support::client;

/// South's pit 5 is about to be captured.
const DANGER: &str =
    r#"{"south":[1,1,0,0,7,0],"north":[1,0,2,2,2,3],"stores":[19,10],"turn":"south"}"#;
/// North, who is to move, cannot lose.
const WON: &str =
    r#"{"south":[0,0,0,0,0,1],"north":[1,0,0,0,0,0],"stores":[16,30],"turn":"north"}"#;

fn run(line: &str) -> Output {
    client::run(&line.split(' ').collect::<Vec<_>>(), "")
}

fn text(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn screen(line: &str) -> String {
    let text = text(line);
    assert!(text.lines().all(|line| line.is_ascii() && line.len() <= 80), "{text}");
    text
}

fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --json"))).unwrap()
}

fn refusal(line: &str) -> String {
    let output = run(line);
    assert!(!output.status.success() && output.stdout.is_empty(), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_record_on_standard_input_reads_like_moves_on_the_command_line() {
    for command in ["hint", "analyse"] {
        let piped = client::printed(&[command, "--nodes", "2000", "--file", "-"], "1. 3 6");
        assert_eq!(piped, text(&format!("{command} --nodes 2000 3 6")));
    }
}

#[test]
fn hint_gives_a_move_and_a_reason() {
    let text = screen("hint --nodes 50000");
    assert!(text.contains("Play 3. The last seed lands in your store"), "{text}");
}

#[test]
fn hint_reports_its_work_to_programs() {
    let hint = json("hint --game oware 6 --nodes 50000");
    assert_eq!((&hint["seat"], &hint["line"][0]), (&json!(1), &hint["move"]));
    assert!(hint["depth"].as_u64() > Some(5) && hint["nodes"].as_u64() >= Some(50_000), "{hint}");
    assert!(hint["nodes_per_second"].as_u64() > Some(0), "{hint}");
}

#[test]
fn match_repeats_for_a_seed_and_adds_up() {
    let line = "match 3 1 --games 20 --seed 5 --nodes 10000";
    let result = json(line);
    assert_eq!(result, json(line));
    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|key| result[key].as_f64().unwrap());
    assert_eq!(wins + draws + losses, 20.0);
    assert_eq!(result["points"]["mean"], (wins + draws / 2.0) / 20.0);
    assert!(result["points"]["interval"][0].as_f64() > Some(0.5), "{result}");
}

#[test]
fn match_changes_seats_unless_told_not_to() {
    let line = format!("match 1 1 --games 4 --position {WON}");
    assert_eq!(json(&line)["wins"], 2);
    assert_eq!(json(&format!("{line} --keep-seats"))["wins"], 4);
}

#[test]
fn match_measures_heads_at_a_card_table() {
    let text = screen("match 3 1 --game nimmt:players=4,deals=1 --games 8 --seed 1");
    assert!(
        text.contains("against 3 of level 1") && text.contains("Mean heads, level 3"),
        "{text}"
    );
}

#[test]
fn analyse_names_a_blunder_and_the_better_move() {
    let line = format!("analyse --position {DANGER} 1 --nodes 30000");
    let text = screen(&line);
    assert!(
        text.contains("Move 1, South: 1 was a blunder") && text.contains("Better was 5"),
        "{text}"
    );
    assert!(text.contains("0 |!"), "{text}");
    let moves = &json(&line)["moves"];
    assert_eq!((&moves[0]["fault"], &moves[0]["best"]), (&json!("blunder"), &json!("5")));
    let moves = &json(&format!("analyse --position {DANGER} 5 --nodes 30000"))["moves"];
    assert_eq!((&moves[0]["fault"], &moves[0]["best"]), (&Value::Null, &json!("5")));
}

#[test]
fn a_card_record_gets_hints_and_analysis() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let hands = "deal:3.17.25.31.40.58.66.79.90.101 deal:2.9.14.36.47.52.63.88.95.104";
    let record = format!("[Game \"nimmt\"]\n\n{hands} deal:7.22.55.71 3 88 row3\n");
    std::fs::write(&file, record).unwrap();
    let options = format!("--file {} --nodes 4000", file.path().display());
    let text = screen(&format!("analyse {options}"));
    assert!(
        text.contains("Move 3, Player1: row3 was a") && text.contains("lead in heads"),
        "{text}"
    );
    assert!(screen(&format!("hint {options}")).contains("Expect about"));
}

#[test]
fn tune_prints_new_weights_in_the_layout_of_the_built_in_file() {
    let built_in = include_str!("../../src/engine/packed/weights.rs");
    let tuned = text("tune --positions 300");
    let layout = |source: &str| source.replace(|c| matches!(c, '0'..='9' | '-' | ' '), "");
    assert_eq!(layout(&tuned), layout(built_in));
    assert_ne!(tuned, built_in);
    assert_eq!(tuned, text("tune --positions 300"));
    // Even a small run learns that a seed in one's own row is an asset in Kalah.
    let first_line = tuned.lines().find(|line| line.starts_with("    [")).unwrap();
    let own_seed: i16 = first_line.split(',').nth(1).unwrap().trim().parse().unwrap();
    assert!(own_seed > 0, "{first_line}");
}

#[test]
fn train_repeats_its_weights_for_a_seed_in_the_size_of_the_built_in_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("weights.bin");
    let train = |seed: u8| {
        text(&format!("train kalah:pits=7 {} --positions 100 --seed {seed}", file.display()));
        std::fs::read(&file).unwrap()
    };
    let weights = train(1);
    assert_eq!(weights.len(), include_bytes!("../../src/engine/packed/networks/kalah-7.bin").len());
    assert!(weights != train(2) && weights == train(1));
}

#[test]
fn refusals_say_what_is_wrong() {
    for (line, why) in [
        ("hint 9", "move 1"),
        ("hint --time 0", "--time"),
        ("hint --game nimmt", "--file"),
        ("hint --game kalah:pits=2,seeds=1 2 1", "over"),
        ("analyse", "no moves"),
        ("analyse 3 3", "move 2"),
        ("match 6 1", "from 1"),
        ("match 2 1 --games 0", "--games"),
        ("match 2 1 --position {}", "position"),
        ("train bao unused.bin", "only oware"),
        ("train oware no/such/folder.bin", "cannot write"),
        ("tune --positions 0", "--positions"),
    ] {
        let message = refusal(line);
        assert!(message.contains(why), "{line}: {message}");
    }
}
