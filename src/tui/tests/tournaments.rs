//! Making, following and playing in a tournament.

use super::*;
use crate::tui::SavedPlace;

const TOKEN: &str = "mnpqr-stuvw-78923";
const LOOK: [&str; 2] = ["#quiet standings K7M2QX", "#look tournament show K7M2QX"];

/// For Ann, who has made it and plays.
pub(super) fn news(cause: &str, status: &str) -> Value {
    json!({"event": "tournament", "code": "K7M2QX", "status": status, "cause": cause,
        "round": usize::from(status != "open"), "rounds": 3, "system": "swiss",
        "games": ["kalah", "oware"], "clock": "5+3", "rated": false, "break_ms": 15_000,
        "maker": "Ann", "entrants": 3, "players": ["Ann", "Ben", "Cy"], "held": false,
        "entry_open": status == "open", "link": "http://example.org/#t/K7M2QX", "token": TOKEN,
        "you": {"name": "Ann", "maker": true, "playing": true, "guest": true}})
}

pub(super) fn standings() -> Value {
    let row = |rank, name, points| json!({"name": name, "rank": rank, "points": points, "buchholz": 0.5, "sb": 0.25});
    json!({"event": "standings", "code": "K7M2QX", "round": 1, "rounds": 3, "finished": false,
        "players": [row(1, "Ann", 1), row(2, "Ben", 0), row(2, "Cy", 0)], "own": 0,
        "boards": [{"south": "Ben", "north": "Cy", "id": "board"}, {"south": "Ann", "result": "bye"}]})
}

pub(super) fn crosstable() -> Value {
    let row =
        |name, result| json!({"name": name, "rank": 1, "points": 1, "results": [result, null]});
    json!({"event": "crosstable", "code": "K7M2QX", "first": 1, "games": ["kalah", "oware"], "players": [
        row("Ann", json!({"side": "south", "points": 1})),
        row("Ben", json!({"opponent": 3, "side": "south", "points": 0.5})),
        row("Cy", json!({"opponent": 2, "side": "north", "points": 0.5}))]})
}

pub(super) fn pairing(id: &str) -> Value {
    json!({"event": "pairing", "code": "K7M2QX", "round": 1, "rounds": 3, "kind": "game",
        "game": "kalah", "opponent": "Ben", "side": "south", "board": 1, "id": id, "grace_ms": 30_000})
}

fn saved_place() -> SavedPlace {
    SavedPlace { code: "K7M2QX".into(), token: TOKEN.into(), name: "Ann".into(), is_live: true }
}

fn answer_look(user: &mut User, tournament: Value) {
    user.receive(tournament);
    user.receive(json!({"event": "ok", "tag": "look"}));
}

pub(super) fn entered(status: &str) -> User {
    let mut user = User::online(ConnectOptions::default());
    user.receive(news("joined", status));
    answer_look(&mut user, news("look", status));
    user.receive(standings());
    user.sent();
    user
}

/// Ann's game of the first round has just begun.
fn called_from(user: User) -> Seated {
    let mut ann = Seated { user, ..Seated::at("kalah", ANN) };
    ann.user.receive(news("round", "running"));
    ann.user.receive(pairing(&ann.table.header().id.to_string()));
    ann.welcome_with(json!({"tournament": "K7M2QX", "round": 1, "serious": true}));
    ann
}

#[test]
fn the_form_makes_a_medley_and_the_screen_invites_to_it() {
    let mut user = User::online(ConnectOptions::default());
    user.click("Tournaments");
    user.types("\n");
    for row in ["System", "and then", "Rounds", "Break", "Rated"] {
        user.click(row);
    }
    insta::assert_snapshot!("form", user.screen());
    user.types("\n");
    let command = "tournament new robin kalah/simple 10+5 rounds=1 break=30 rated";
    assert_eq!(user.sent()[1..], ["tournaments", command]);
    user.receive(news("made", "open"));
    assert!(user.has_requested(BackendRequest::SavePlace(saved_place())));
    insta::assert_snapshot!("invitation", user.screen());
    user.sent();
    user.types("psy");
    assert_eq!(user.sent(), ["qr http://example.org/#t/K7M2QX", "tournament start K7M2QX"]);
}

#[test]
fn the_screen_counts_down_and_asks_again_only_once_it_has_its_answer() {
    let mut user = entered("running");
    user.wait(2000);
    user.wait(60_000);
    assert_eq!(user.sent(), LOOK);
    let mut in_break = news("look", "running");
    in_break["next_round_ms"] = json!(15_000);
    answer_look(&mut user, in_break);
    user.wait(4000);
    insta::assert_snapshot!("standings", user.screen());
    assert_eq!(user.sent(), LOOK);
    user.press(&[Key::Esc]);
    user.wait(4000);
    user.sees("Round 2 of 3 begins in 7 seconds.   Esc tournament");
    answer_look(&mut user, news("look", "running"));
    user.sees("Lobby");
    assert_eq!(user.sent(), [""; 0]);
}

#[test]
fn a_board_is_watched_and_the_cross_table_is_shown() {
    let mut user = entered("running");
    user.click("Boards");
    insta::assert_snapshot!("boards", user.screen());
    user.press(&[Key::Up, Key::Enter]);
    assert_eq!(user.sent().last().unwrap(), "watch board");
    answer_look(&mut user, news("look", "running"));
    user.click("Cross-table");
    assert_eq!(user.sent(), [LOOK[0], "#quiet crosstable K7M2QX 1", LOOK[1]]);
    user.receive(crosstable());
    insta::assert_snapshot!("crosstable", user.screen());
}

#[test]
fn a_field_of_256_opens_at_the_users_row_scrolls_and_is_asked_for_less_often() {
    let (mut user, mut table) = (entered("running"), standings());
    let row = |rank| json!({"name": format!("P{rank}"), "rank": rank, "points": 0, "sb": 0});
    (table["players"], table["own"]) = ((1..=256).map(row).collect(), json!(199));
    user.receive(table);
    for (key, row) in
        [(Key::PageDown, "▸ 210 P210"), (Key::End, "▸ 256 P256"), (Key::Home, "▸   1 P1")]
    {
        user.press(&[key]);
        user.sees(row);
    }
    user.receive(news("entries", "running"));
    user.wait(12_000);
    assert_eq!(user.sent(), [""; 0]);
    user.wait(1000);
    assert_eq!(user.sent(), LOOK);
}

#[test]
fn only_the_maker_has_the_controls_and_what_cannot_be_undone_is_confirmed() {
    let mut user = entered("running");
    user.types("hl\ne\n");
    assert_eq!(user.sent(), ["tournament hold K7M2QX"]);
    user.press(&[Key::Down]);
    user.types("\nryeyly");
    assert_eq!(
        user.sent(),
        ["tournament remove Ben K7M2QX", "tournament end K7M2QX", "tournament leave K7M2QX"]
    );
    let mut without_ben = news("entries", "running");
    without_ben["players"] = json!(["Ann", "Cy"]);
    user.receive(without_ben);
    assert_eq!(user.sent(), LOOK);
    let mut for_entrant = news("look", "running");
    for_entrant["you"]["maker"] = json!(false);
    user.receive(for_entrant);
    user.sent();
    user.types("hey\nry");
    assert_eq!(user.sent(), [""; 0]);
}

#[test]
fn a_round_opens_the_game_over_any_dialog_and_leads_back_to_the_standings() {
    let mut user = entered("open");
    user.types("m");
    let mut ann = called_from(user);
    assert!(ann.user.effects.contains(&Effect::Bell));
    ann.user.sees("Round 1: Kalah");
    ann.user.sees("you play south in Kalah against Ben");
    ann.table.depart(BEN, ann.user.now);
    ann.relay();
    ann.user.press(&[Key::Esc]);
    for item in ["pause", "ait for them", "Call the game off", "Hint", "undo"] {
        ann.user.does_not_see(item);
    }
    ann.user.press(&[Key::Esc]);
    ann.user.types("tournament leave\n");
    ann.user.sees("This resigns");
    ann.user.types("\n");
    ann.table.arrive(BEN, ann.user.now);
    ann.play_on(100);
    ann.user.does_not_see("Rematch");
    answer_look(&mut ann.user, news("look", "running"));
    ann.user.sent();
    ann.user.types("\n");
    ann.user.sees("Tournament K7M2QX");
    // A `leave` could resign the next round's game.
    assert_eq!(ann.user.sent(), LOOK);
}

#[test]
fn a_bye_is_told_once() {
    let (mut user, mut bye) = (entered("running"), pairing(""));
    (bye["kind"], bye["id"]) = (json!("bye"), Value::Null);
    user.receive(bye.clone());
    user.receive(bye);
    user.sees("you have the bye");
    assert_eq!(user.effects, [Effect::Bell]);
}

#[test]
fn every_connection_returns_to_the_place_without_entering_again_or_leaving() {
    let first_command = Some("join K7M2QX".into());
    let mut joiner = User::online(ConnectOptions { first_command, ..ConnectOptions::default() });
    joiner.receive(news("joined", "open"));
    joiner.press(&[Key::Esc]);
    joiner.reconnect();
    let new_run =
        User::online(ConnectOptions { places: vec![saved_place()], ..Default::default() });
    for (mut user, opens) in [(joiner, false), (new_run, true)] {
        assert_eq!(user.sent(), ["mode json detail", &format!("#place-K7M2QX resume {TOKEN}")]);
        user.receive(news("look", "open"));
        assert_eq!(user.screen().contains("Tournament K7M2QX"), opens);
    }
}

#[test]
fn a_slow_tournament_is_resumed_only_when_it_is_opened() {
    let (mut user, mut slow) = (User::online(ConnectOptions::default()), news("joined", "open"));
    slow["clock"] = json!("3d");
    user.receive(slow.clone());
    slow["cause"] = json!("look");
    user.press(&[Key::Esc]);
    user.reconnect();
    assert_eq!(user.sent(), ["mode json detail"]);
    user.types("/standings\n");
    assert_eq!(user.sent()[0], format!("#place-K7M2QX resume {TOKEN}"));
    user.receive(slow);
    user.types("m");
    user.does_not_see("Get its news and games");
}

#[test]
fn a_guest_who_logs_in_leaves_no_token_on_disk() {
    let (mut user, mut as_account) = (entered("open"), news("entries", "open"));
    as_account["you"]["guest"] = json!(false);
    user.receive(as_account);
    assert!(user.has_requested(BackendRequest::ForgetPlace(TOKEN.into())));
}

#[test]
fn a_place_that_another_connection_has_is_taken_back_only_when_asked() {
    let (mut user, mut replaced) = (entered("running"), news("replaced", "running"));
    (replaced["you"], replaced["token"]) = (Value::Null, Value::Null);
    user.receive(replaced);
    answer_look(&mut user, news("look", "running"));
    user.reconnect();
    assert!(!user.sent().iter().any(|line| line.contains(TOKEN)));
    user.sees("Another connection has your place.");
    user.types("r");
    assert_eq!(user.sent(), [format!("#place-K7M2QX resume {TOKEN}")]);
}

#[test]
fn a_place_is_forgotten_when_its_tournament_is_over_or_gone() {
    for (event, is_forgotten) in [
        (news("finished", "finished"), true),
        (refusal("not_found", "place-K7M2QX"), true),
        (refusal("storage_failed", "place-K7M2QX"), false),
    ] {
        let mut user = entered("running");
        user.receive(event);
        assert_eq!(user.has_requested(BackendRequest::ForgetPlace(TOKEN.into())), is_forgotten);
    }
}

#[test]
fn the_files_are_joined_from_their_parts_and_saved_only_when_asked_for() {
    let mut user = entered("running");
    let csv = json!({"event": "csv", "code": "K7M2QX", "text": "a,b\r\n1,2\r\n"});
    let saved = |text: &str, extension| Effect::Save {
        text: text.into(),
        name: "tournament-K7M2QX".into(),
        extension,
    };
    user.receive(csv.clone());
    assert_eq!(user.effects, []);
    user.types("g");
    assert_eq!(user.sent(), ["#file tournament records K7M2QX"]);
    for (text, next) in [("one\n\n", Some(64)), ("", Some(128)), ("two\n\n", None)] {
        user.receive(json!({"event": "records", "code": "K7M2QX", "text": text, "next": next}));
    }
    assert_eq!(user.effects, [saved("one\n\ntwo\n\n", "txt")]);
    user.types("c");
    assert_eq!(user.sent(), ["#file tournament csv K7M2QX"]);
    user.receive(csv);
    assert_eq!(user.effects, [saved("a,b\r\n1,2\r\n", "csv")]);
}
