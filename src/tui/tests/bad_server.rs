//! Malformed, hostile and unknown events from a server.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::table::replay_to;
use crate::text::as_text;

const ESCAPES: &str = "a\u{1b}[2J\u{7}\u{9b}\u{202e}\nquit";
pub(super) const CONTROLS: [char; 4] = ['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}'];

/// Replaces about one value in `rarity` with an extreme one of the same type.
pub(super) fn corrupt(value: &mut Value, rarity: u32, rng: &mut GameRng) {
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
                assert!(!ann.user.screen().contains(CONTROLS));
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
            assert!(!user.screen().contains(CONTROLS));
        }
        assert!(understood > 20, "only {understood} were put to the test: {answer}");
    }
}

/// One of each of the club's events, with the keys that lead to where it is shown.
fn club_events() -> Vec<(Value, &'static str)> {
    let rating = json!({"rating": 1500, "provisional": true});
    let game = &accounts::profile()["games"][0];
    let challenge = json!({"event": "challenge", "from": "Ed", "to": "Ann", "game": "bao", "open": true,
        "status": "open", "incoming": true, "kept": true, "ratings": [rating, null]});
    let mut in_break = tournaments::news("schedule", "running");
    in_break["next_round_ms"] = json!(15_000);
    let new = json!({"name": "Ann", "rating": 1662, "provisional": true, "change": 162});
    let person = json!({"name": "Ben", "status": "idle", "rating": rating, "game": "kalah"});
    let ban = json!({"kind": "ban", "name": "Troll", "address": "192.0.2.7", "date": "2026-01-02"});
    let own = [accounts::slow_game("Ben", "b", true)];
    vec![
        (accounts::logged_in("login"), ""),
        (accounts::ladder(), "/ratings\n"),
        (accounts::profile(), ""),
        (json!({"event": "history", "games": [game], "name": "Ben"}), ""),
        (json!({"event": "tables", "tables": [game], "total": 1, "waiting": []}), "/tables\n"),
        (json!({"event": "who", "people": [person], "total": 1}), "/ratings\n"),
        (json!({"event": "rated", "id": "x", "game": "kalah", "players": [new, new]}), ""),
        (
            json!({"event": "mine", "games": own, "finished": [], "gone": [], "challenges": [challenge],
            "tournaments": [in_break]}),
            "/mine\n",
        ),
        (challenge, ""),
        (json!({"event": "tournaments", "tournaments": [in_break], "total": 1}), "/tournaments\n"),
        (in_break, ""),
        (tournaments::pairing("x"), ""),
        (tournaments::standings(), ""),
        (tournaments::crosstable(), "/crosstable\n"),
        (json!({"event": "records", "code": "K7M2QX", "text": "a", "next": 1}), "g"),
        (json!({"event": "operator", "act": "reset", "text": "Done.", "password": "a.b.c"}), ""),
        (json!({"event": "sanctions", "sanctions": [ban], "total": 1}), ""),
        (json!({"event": "announcement", "text": "Lunch!"}), ""),
    ]
}

#[test]
fn corrupt_events_of_the_club_are_shown_cleanly_or_ignored() {
    let rng = &mut GameRng::seed_from_u64(1);
    for (event, keys) in club_events() {
        let mut understood = 0;
        for rarity in (2..32).cycle().take(90) {
            let mut event = event.clone();
            corrupt(&mut event, rarity, rng);
            let Some(Line::Message(message)) = Line::parse(&event.to_string()) else { continue };
            understood += 1;
            assert!(!as_text(message.clone()).contains(CONTROLS));
            let mut user = tournaments::entered("running");
            user.receive(accounts::logged_in("login"));
            user.types(keys);
            user.input(Input::Line(Line::Message(message)));
            let (width, height) = *[(60, 18), (80, 24)].choose(rng).unwrap();
            for _ in 0..4 {
                let screen = text_of(&user.draw(width, height, COLOUR).0);
                assert!(!screen.contains(CONTROLS));
                user.press(&[*[Key::Enter, Key::End, Key::Left, Key::Right].choose(rng).unwrap()]);
            }
            user.input(Input::Connected);
            assert!(user.sent().iter().all(|line| !line.contains(char::is_control)));
        }
        assert!(understood > 20, "only {understood} were put to the test: {event}");
    }
}

#[test]
fn the_greatest_round_number_is_shown() {
    let (mut news, mut table) =
        (tournaments::news("schedule", "running"), tournaments::crosstable());
    (news["round"], table["first"]) = (json!(usize::MAX), json!(usize::MAX));
    let mut user = tournaments::entered("running");
    user.click("Cross-table");
    for event in [news, table] {
        assert!(as_text(serde_json::from_value(event.clone()).unwrap()).contains("184467"));
        user.receive(event);
    }
    user.sees("is the last");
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
