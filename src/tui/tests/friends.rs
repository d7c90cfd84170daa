//! Table words, pauses, the user's own games, and the other people.

use super::*;
use crate::table::OfferKind;
use crate::tui::SavedSeat;

const TOKENS: [&str; 2] = ["abcde-fghjk-23456", "mnpqr-stuvw-78923"];

fn in_lobby(tab: &str) -> User {
    let mut user = User::online(ConnectOptions::default());
    user.click(tab);
    user.sent();
    user
}

fn challenge(open: bool) -> Value {
    let status = if open { "open" } else { "withdrawn" };
    json!({"event": "challenge", "from": "Ben", "to": "Ann", "game": "oware", "clock": "3d", "days": 3,
           "side": "north", "open": open, "status": status, "incoming": true})
}

#[test]
fn the_form_offers_every_table_word() {
    let mut user = in_lobby("Play");
    user.press(&[Key::Enter, Key::Left]);
    for row in ["Your side", "Serious", "Public", "Keep", "Own position"] {
        user.click(row);
    }
    insta::assert_snapshot!("table_words", user.screen());
    user.press(&[Key::Enter]);
    user.sees(r#""turn":"south"}"#);
    user.press(&[Key::Ctrl('u')]);
    user.types("{}\n");
    assert_eq!(user.sent(), ["host kalah north serious public keep from {}"]);
}

#[test]
fn a_pause_is_offered_accepted_and_resumed_by_keys() {
    let mut ann = Seated::at("kalah 5+0", ANN);
    ann.table.offer(BEN, OfferKind::Pause, ann.user.now).unwrap();
    ann.relay();
    ann.user.types("y");
    assert_eq!(ann.user.sent(), ["pause"]);
    ann.table.offer(ANN, OfferKind::Pause, ann.user.now).unwrap();
    ann.relay();
    let is_kept =
        |it: &Effect| matches!(it, Effect::Backend(BackendRequest::SaveSeat(seat)) if seat.is_kept);
    assert!(ann.user.effects.iter().any(is_kept));
    ann.user.wait(30_000);
    insta::assert_snapshot!("paused", ann.user.screen());
    ann.user.types("1\n\n");
    assert_eq!(ann.user.sent(), ["resume"]);
}

#[test]
fn the_menu_offers_to_wait_and_to_abort_only_while_they_work() {
    let mut ann = Seated::at("kalah", ANN);
    ann.table.depart(BEN, ann.user.now);
    ann.relay();
    for (key, command) in [('t', "wait"), ('b', "abort")] {
        ann.user.press(&[Key::Esc, Key::Char(key)]);
        assert_eq!(ann.user.sent(), [command]);
    }
    ann.table.arrive(BEN, ann.user.now);
    ann.play_on(2);
    ann.user.press(&[Key::Esc]);
    ann.user.does_not_see("Wait for them");
    ann.user.does_not_see("Call the game off");
}

#[test]
fn the_users_games_are_listed_with_whose_move_it_is() {
    let seat =
        |token: &str| SavedSeat { token: token.into(), description: String::new(), is_kept: true };
    let options = ConnectOptions {
        seats: TOKENS.map(seat).into(),
        shows_own_games: true,
        ..Default::default()
    };
    let mut user = User::online(options);
    assert_eq!(user.sent()[1..], ["#return leave".into(), format!("mine {}", TOKENS.join(" "))]);
    let row = |token: &str, rival: &str, your_move: bool| {
        json!({"id": rival, "game": "oware", "clock": "3d", "days": 3, "players": ["Ann", rival], "seat": 0,
               "token": token, "your_move": your_move, "status": "playing", "time_left_ms": 100_000_000})
    };
    let games = [row(TOKENS[0], "Ben", false), row(TOKENS[1], "Cy", true)];
    user.receive(json!({"event": "mine", "games": games, "finished": [], "gone": ["old"]}));
    assert!(user.effects.contains(&Effect::Backend(BackendRequest::ForgetSeat("old".into()))));
    insta::assert_snapshot!("own_games", user.screen());
    user.types("\n");
    assert_eq!(user.sent(), [format!("resume {}", TOKENS[1])]);
}

#[test]
fn a_person_is_challenged_and_talked_to_from_the_list() {
    let mut user = in_lobby("People");
    let people = [("Ann", "idle"), ("Ben Lee", "idle"), ("Cy", "playing")];
    let people = people.map(|(name, status)| json!({"name": name, "status": status}));
    user.receive(json!({"event": "who", "people": people, "total": 3}));
    user.receive(json!({"event": "lobby_chat", "from": "Ben Lee", "text": "anyone for Bao?"}));
    insta::assert_snapshot!("people", user.screen());
    user.types("tme!\n\nc\n\n");
    assert_eq!(user.sent(), ["say me!", "challenge Ben Lee kalah"]);
}

#[test]
fn a_challenge_is_shown_with_its_terms_until_it_closes() {
    let mut user = in_lobby("Play");
    user.receive(challenge(true));
    user.sees("Oware (3 days a move)");
    user.receive(challenge(false));
    user.does_not_see("Accept");
    user.receive(challenge(true));
    user.input(Input::Disconnected);
    user.connect();
    user.does_not_see("Accept");
    user.sent();
    user.receive(challenge(true));
    user.types("y");
    assert_eq!(user.sent(), ["accept Ben"]);
}

#[test]
fn typed_words_are_understood_as_in_text_mode() {
    let mut ann = Seated::at("kalah", ANN);
    ann.user.types("good luck\n");
    ann.user.sees("say good luck");
    ann.user.types("pit 3\n");
    assert_eq!(ann.user.sent(), ["#move move 3 @0"]);
}

#[test]
fn the_last_move_stays_in_sight_under_any_amount_of_text() {
    let mut ann = Seated::at("kalah", ANN);
    ann.play_on(1);
    for _ in 0..300 {
        ann.user.receive(json!({"event": "chat", "from": "Ben", "text": "hm", "seat": 1}));
    }
    ann.user.sees("You sowed 4 seeds from pit 1.");
}

#[test]
fn a_hosts_link_is_shown_whole_and_as_a_qr_code() {
    let link = "https://games.example.org/clubs/thursday/mancala/#join/K7M2QX";
    let options = ConnectOptions { tls_flags: " --tls".into(), ..ConnectOptions::default() };
    let mut user = User::online(options);
    user.receive(json!({"event": "hosted", "code": "K7M2QX", "game": "kalah", "keep": true,
        "players": ["Ann"], "seats": 2, "token": "abcde-fghjk-23456", "link": link}));
    for text in [link, "mancala connect example.org:4000 --tls --join K7M2QX", "you quit."] {
        user.sees(text);
    }
    user.types("p");
    assert_eq!(user.sent().last().unwrap(), "qr");

    let qr = |text: &str| serde_json::to_value(crate::text::qr(text.into()).unwrap()).unwrap();
    user.receive(qr(link));
    assert_eq!(user.screen().lines().filter(|line| line.contains('\u{2588}')).count(), 21);
    user.sees(link);
    user.types(" ");
    user.sees("Fill the empty seats");
    user.receive(qr(&"x".repeat(120)));
    user.sees("The QR code needs a window of 53 by 28.");
}

#[test]
fn a_page_that_is_80_columns_wide_is_not_wrapped_again() {
    let (mut user, line) = (User::online(ConnectOptions::default()), ["12345678"; 9].join(" "));
    user.receive(json!({"event": "help", "text": format!("{line}\nend")}));
    user.sees(&format!("{line}\nend"));
}
