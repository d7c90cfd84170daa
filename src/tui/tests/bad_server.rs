//! Malformed, hostile and unknown events from a server.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::table::replay_to;

const ESCAPES: &str = "a\u{1b}[2J\u{7}\u{9b}\u{202e}\nquit";

/// Replaces about one value in `rarity` with an extreme one of the same type.
fn corrupt(value: &mut Value, rarity: u32, rng: &mut GameRng) {
    let is_chosen = rng.random_ratio(1, rarity);
    match value {
        Value::Number(_) if is_chosen => *value = json!([0, 9, 255, 65535, u64::MAX].choose(rng)),
        Value::String(text) if is_chosen => *text = ESCAPES.repeat(rng.random_range(0..40)),
        Value::Array(items) if is_chosen => {
            let length = *[0, 1, 3, 40].choose(rng).unwrap();
            *items = items.iter().cycle().take(length).cloned().collect();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| corrupt(item, rarity, rng)),
        Value::Object(fields) => fields.values_mut().for_each(|field| corrupt(field, rarity, rng)),
        _ => {}
    }
}

#[test]
fn corrupt_states_are_drawn_cleanly_or_ignored() {
    let (rng, mut understood) = (&mut GameRng::seed_from_u64(1), 0);
    for game in ["kalah 1+1", "bao", "nimmt"] {
        let mut ann = Seated::at(game, ANN);
        ann.play_on(1);
        let mover = ann.table.view(None).to_move().first().unwrap();
        let word = ann.table.view(Some(mover)).legal(mover).last().unwrap();
        ann.table.play(mover, &word, None, ann.user.now).unwrap();
        let state = detailed(ann.table.take_notices().next().unwrap());
        for _ in 0..100 {
            let mut state = state.clone();
            // Only the steps of the next move are animated.
            state["ply"] = json!(understood);
            corrupt(&mut state, 30, rng);
            state["ask"] = rng.random::<u32>().into();
            let Some(message) = Line::parse(&state.to_string()) else { continue };
            understood += 1;
            ann.user.input(Input::Line(message));
            for key in [Key::Right, Key::Up, Key::Enter] {
                ann.user.wait(700);
                assert!(!ann.user.screen().contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']));
                ann.user.press(&[key]);
            }
            assert!(ann.user.sent().iter().all(|line| !line.contains(char::is_control)));
        }
    }
    assert!(understood > 50, "only {understood} states were put to the test");
}

#[test]
fn corrupt_answers_are_shown_cleanly_or_ignored() {
    let rng = &mut GameRng::seed_from_u64(1);
    let mut answers = vec![
        json!({"event": "invitation", "code": "K7M2QX", "game": "kalah", "players": ["Ann"],
            "seats": 2, "started": false}),
        json!(crate::text::qr("a link".into()).unwrap()),
    ];
    for game in ["kalah", "bao", "nimmt"] {
        let mut ann = Seated::at(game, ANN);
        ann.play_on(4);
        let header: &Header = ann.table.header();
        let replayed = replay_to(&header.terms, ann.table.log(), Some(ANN), 3).unwrap();
        answers.push(json!(crate::text::replay(header.into(), Some(ANN), replayed)));
    }
    let mut user = User::online(ConnectOptions::default());
    for answer in answers {
        let mut understood = 0;
        for rarity in (3..60).cycle().take(400) {
            let mut answer = answer.clone();
            corrupt(&mut answer, rarity, rng);
            let Some(message) = Line::parse(&answer.to_string()) else { continue };
            understood += 1;
            user.input(Input::Line(message));
            assert!(!user.screen().contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']));
        }
        assert!(understood > 20, "only {understood} were put to the test: {answer}");
    }
}

#[test]
fn chat_cannot_control_the_terminal_or_start_a_line() {
    let mut user = Seated::at("kalah", ANN).user;
    user.receive(json!({"event": "chat", "from": "B\nen", "text": ESCAPES, "seat": 1}));
    user.sees("<Ben> a[2J quit");
}

#[test]
fn what_is_not_understood_is_ignored() {
    for line in ["Welcome!", "", "[]", "{}", r#"{"event":"news"}"#, r#"{"event":"state"}"#] {
        assert!(Line::parse(line).is_none(), "{line}");
    }
}

#[test]
fn an_unknown_step_or_target_is_skipped_and_the_state_is_shown() {
    let mut ann = Seated::at("kalah", ANN);
    ann.table.play(ANN, "3", None, ann.user.now).unwrap();
    let mut state = detailed(ann.table.take_notices().next().unwrap());
    state["steps"].as_array_mut().unwrap().insert(1, json!({"step": "shake", "times": 2}));
    state["choices"][0]["target"] = json!({"tile": 7});
    ann.user.receive(state);
    ann.user.sees("4 seeds in hand");
    ann.user.wait(8000);
    ann.user.sees("You sowed 4 seeds from pit 3.");
    ann.user.press(&[Key::End, Key::Enter]);
    assert_eq!(ann.user.sent(), ["#move move 1 @1"]);
}

#[test]
fn an_unknown_reason_or_error_code_is_still_shown() {
    let mut user = Seated::at("kalah", ANN).user;
    user.receive(json!({"event": "error", "code": "new", "message": "Not today."}));
    user.sees("Not today.");
    user.receive(json!({
        "event": "over", "id": "x", "winners": [0], "score": [0, 0], "reason": "new",
        "wins": [1, 0], "draws": 0, "text": "you won, somehow.",
    }));
    user.sees("Game over: you won, somehow.");
}
