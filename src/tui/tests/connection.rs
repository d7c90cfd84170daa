//! Connecting, the lobby, and reconnecting.

use super::*;
use crate::table::record_of;
use crate::tui::SavedSeat;

#[test]
fn with_no_flags_it_leaves_the_pairing_to_the_server() {
    assert_eq!(User::online(ConnectOptions::default()).sent(), ["mode json detail"]);
}

#[test]
fn flags_go_straight_to_a_game() {
    let (name, first_command) = (Some("Ann".into()), Some("bot oware 3".into()));
    let mut user =
        User::online(ConnectOptions { name, first_command, ..ConnectOptions::default() });
    assert_eq!(user.sent(), ["mode json detail", "name Ann", "#return bot oware 3"]);
}

#[test]
fn the_lobby_sets_up_a_game_joins_by_code_and_opens_a_table() {
    let mut user = User::online(ConnectOptions::default());
    user.sent();
    user.press(&[Key::Enter, Key::Left, Key::Down, Key::Right, Key::Down, Key::Right, Key::Enter]);
    user.types("jk7m2qx\n");
    user.press(&[Key::Tab]);
    let table = |id| json!({"id": id, "game": "bao", "players": ["Ben", "Cy"]});
    user.receive(json!({"event": "tables", "tables": [table("one")], "total": 1, "waiting": []}));
    let tables = [table("newer"), table("one")];
    user.receive(json!({"event": "tables", "tables": tables, "total": 2, "waiting": []}));
    user.press(&[Key::Enter]);
    assert_eq!(user.sent(), ["host kalah:pits=7 1+1", "join k7m2qx", "tables", "watch one"]);
}

#[test]
fn it_reconnects_resumes_and_never_repeats_a_move() {
    let mut ann = Seated::at("kalah", ANN);
    ann.user.types("3\n");
    ann.user.input(Input::Disconnected);
    ann.user.sees("Reconnecting");
    ann.user.types("3\n");
    ann.user.wait(1000);
    assert!(ann.user.effects.contains(&Effect::Backend(BackendRequest::Reconnect)));
    ann.user.connect();
    ann.welcome();
    ann.user.sees("Connected again.");
    ann.user.sees("Your move");
    let resume = format!("#return resume {}", ann.token);
    assert_eq!(ann.user.sent(), ["#move move 3 @0", "mode json detail", &resume]);
}

#[test]
fn no_move_is_asked_for_until_the_seat_is_back() {
    let mut ann = Seated::at("kalah", ANN);
    ann.user.input(Input::Disconnected);
    ann.user.connect();
    ann.user.does_not_see("Your move");
    ann.welcome();
    ann.user.sees("Your move");
}

#[test]
fn moves_that_were_missed_come_from_the_record() {
    let mut ann = Seated::at("kalah", ANN);
    ann.table.play(ANN, "2", None, ann.user.now).unwrap();
    ann.welcome();
    assert_eq!(ann.user.sent(), [format!("#record record {}", ann.table.header().id)]);
    let text = record_of(ann.table.header(), ann.table.log()).to_string();
    ann.user.receive(json!({"event": "record", "id": "one", "text": text}));
    ann.user.sees("1. 2   Ann");
}

#[test]
fn a_game_that_the_server_has_lost_is_forgotten() {
    let mut user = Seated::at("kalah", ANN).user;
    user.input(Input::Disconnected);
    user.connect();
    user.receive(json!({"event": "error", "code": "not_found", "message": "No.", "tag": "return"}));
    assert!(
        user.effects.iter().any(|it| matches!(it, Effect::Backend(BackendRequest::ForgetSeat(_))))
    );
    user.sees("The server no longer has your game.");
}

#[test]
fn it_does_not_fight_another_window_for_the_seat() {
    let mut user = Seated::at("kalah", ANN).user;
    user.receive(json!({"event": "bye", "reason": "replaced"}));
    user.input(Input::Disconnected);
    user.wait(60_000);
    assert_eq!(user.effects, []);
    user.types("c");
    assert_eq!(user.effects, [Effect::Backend(BackendRequest::Reconnect)]);
}

#[test]
fn an_unfinished_game_is_offered_before_any_pairing() {
    for (answer, command) in [("y", "#return resume secret"), ("n", "play")] {
        let interrupted = Some(SavedSeat {
            token: "secret".into(),
            description: "Bao against Ben".into(),
            is_kept: false,
        });
        let mut user = User::online(ConnectOptions { interrupted, ..ConnectOptions::default() });
        user.sees("Your game of Bao against Ben is unfinished.");
        user.types(answer);
        assert_eq!(user.sent(), ["mode json detail", "#return leave", command]);
    }
}

#[test]
fn a_full_server_is_quoted_and_tried_again() {
    let mut user = User::new(App::online(ConnectOptions::default(), Instant::now()));
    user.input(Input::Connected);
    user.input(Input::Line(Line::parse("Error server_full: No room.\r").unwrap()));
    user.input(Input::Disconnected);
    user.wait(1000);
    user.sees("No room.");
    assert!(user.effects.contains(&Effect::Backend(BackendRequest::Reconnect)));
}

#[test]
fn a_spectator_asks_for_its_table_five_more_times_and_then_gives_up() {
    let mut ann = Seated::at("kalah", ANN);
    ann.user.receive(detailed(ann.table.join_notices(None, None, ann.user.now).remove(0)));
    ann.user.connect();
    for _ in 0..6 {
        ann.user.does_not_see("No such table.");
        assert!(ann.user.sent().contains(&format!("#return watch {}", ann.table.header().id)));
        let error = "No such table.";
        ann.user.receive(
            json!({"event": "error", "code": "not_found", "message": error, "tag": "return"}),
        );
        ann.user.wait(1000);
    }
    ann.user.sees("No such table.");
}

#[test]
fn after_a_refusal_it_connects_again_only_when_asked() {
    let mut user = User::online(ConnectOptions::default());
    user.input(Input::Refused("That port has no TLS.".into()));
    user.wait(5000);
    user.sees("That port has no TLS.");
    let reconnect = Effect::Backend(BackendRequest::Reconnect);
    assert!(!user.effects.contains(&reconnect));
    user.types("c");
    assert!(user.effects.contains(&reconnect));
}
