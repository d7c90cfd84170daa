//! Accounts and their secrets, ratings, and the operator.

use super::*;
use crate::protocol::Secret;
use crate::tui::{SavedLogin, SavedSeat};

const KEY: &str = "0123456789abcdef0123456789abcdef";
const TOKEN: &str = "abcde-fghjk-23456";

pub(super) fn saved_login() -> SavedLogin {
    SavedLogin { name: "Ann".into(), key: Secret(KEY.into()) }
}

pub(super) fn logged_in(cause: &str) -> Value {
    json!({"event": "logged_in", "name": "Ann", "key": KEY, "cause": cause})
}

pub(super) fn slow_game(rival: &str, token: &str, your_move: bool) -> Value {
    json!({"id": rival, "game": "oware", "clock": "3d", "days": 3, "players": ["Ann", rival],
        "seat": 0, "token": token, "your_move": your_move, "status": "playing",
        "time_left_ms": 100_000_000})
}

pub(super) fn ladder() -> Value {
    let row = |rank, name, rating| {
        json!({"rank": rank, "name": name, "rating": rating, "provisional": rank > 1,
            "deviation": 90, "games": 20, "wins": 12, "draws": 1, "losses": 7})
    };
    json!({"event": "ratings", "game": "kalah", "players": [row(1, "Ben", 1720), row(2, "Cy", 1610)],
        "total": 300, "own": row(299, "Ann", 1204)})
}

pub(super) fn profile() -> Value {
    let history = [1500, 1662, 1580, 1720].map(|rating| json!({"time": 0, "rating": rating}));
    let rating = json!({"game": "kalah", "rating": 1720, "provisional": false, "deviation": 90,
        "games": 20, "wins": 12, "draws": 1, "losses": 7, "history": history});
    let game = json!({"id": "past", "game": "kalah", "players": ["Ben", "Cy"], "winners": [0],
        "ratings": [{"rating": 1580, "provisional": true}, null], "score": [30, 18],
        "reason": "rules", "date": "2026-01-02"});
    json!({"event": "profile", "name": "Ben", "since": "2025-12-25", "ratings": [rating], "games": [game]})
}

fn with_key(options: ConnectOptions) -> User {
    User::online(ConnectOptions { login: Some(saved_login()), ..options })
}

fn account_holder() -> User {
    let mut user = with_key(ConnectOptions::default());
    user.receive(logged_in("key"));
    user.receive(json!({"event": "ok", "tag": "key"}));
    user.sent();
    user
}

#[test]
fn registering_hides_the_password_and_keeps_only_the_key() {
    let mut user = User::online(ConnectOptions::default());
    user.sent();
    user.types("ar\nswordfish\nswordfisk\n");
    user.sees("not the same both times");
    user.types("swordfish\nswordfish");
    insta::assert_snapshot!("register", user.screen());
    assert!(!format!("{:?}", user.app).contains("swordfish"));
    user.types("\n");
    assert_eq!(user.sent(), ["#secret register Ann swordfish"]);
    user.receive(refusal("name_taken", "secret"));
    user.sees("Refused.");
    user.types("swordfish\nswordfish\n");
    user.receive(logged_in("register"));
    assert!(user.has_requested(BackendRequest::SaveLogin(saved_login())));
    user.sees("Your account Ann is made");
    user.does_not_see("Once more");
}

#[test]
fn the_warning_is_left_out_over_tls() {
    let options = ConnectOptions { tls_flags: " --tls".into(), ..ConnectOptions::default() };
    let mut user = User::online(options);
    user.types("al");
    user.sees("Password");
    user.does_not_see("not encrypted");
}

#[test]
fn a_typed_secret_is_hidden_and_sent_only_as_its_own_command() {
    for (line, is_sent) in [
        ("login Ann swordfish!", true),
        ("register Ann swordfish", true),
        ("password swordfish swordfish2", true),
        ("unregister swordfish", true),
        ("operator swordfish", true),
        ("logn Ann swordfish", false),
        ("l0gin Ann swordfish", false),
        ("log in Ann swordfish", false),
        ("register swordfish", false),
        ("say logn Ann swordfish", false),
        ("announce passwd swordfish", false),
    ] {
        let mut user = Seated::at("kalah", ANN).user;
        user.types(line);
        user.sees("*********");
        user.types("\n");
        assert_eq!(user.sent(), Vec::from_iter(is_sent.then(|| format!("#secret {line}"))));
        assert!(!format!("{:?}", user.app).contains("swordfish"), "{line}");
    }
}

#[test]
fn a_secret_in_the_chat_is_hidden_and_refused() {
    let mut at_table = Seated::at("kalah", ANN).user;
    at_table.press(&[Key::Tab]);
    let mut in_lobby = account_holder();
    in_lobby.types("t");
    for mut user in [at_table, in_lobby] {
        user.types("/login Ann swordfish");
        user.sees("/login *** *********");
        user.types("\n");
        user.sees("may hold a password");
        assert_eq!(user.sent(), [""; 0]);
    }
}

#[test]
fn a_game_that_begins_under_a_password_does_not_get_the_rest_of_it() {
    let mut ann = Seated::at("kalah", ANN);
    ann.user.receive(json!({"event": "left"}));
    ann.user.types("al\nsword");
    ann.welcome();
    ann.user.types("fish7");
    ann.user.does_not_see("fish");
    ann.user.types("\n");
    ann.user.sees("Your move");
    assert_eq!(ann.user.sent(), [""; 0]);
}

#[test]
fn the_key_goes_first_on_every_connection_and_no_name_follows() {
    let login = format!("#key login {KEY}");
    let (name, first_command) = (Some("Ann".into()), Some("play oware rated".into()));
    let mut user = with_key(ConnectOptions { name, first_command, ..ConnectOptions::default() });
    assert_eq!(user.sent(), ["mode json detail", &login, "#return play oware rated"]);
    user.receive(json!({"event": "named", "name": "Ann"}));
    user.receive(logged_in("key"));
    user.receive(json!({"event": "left"}));
    user.reconnect();
    assert_eq!(user.sent(), ["mode json detail", &login]);
}

#[test]
fn the_key_is_forgotten_only_when_it_can_never_work_again() {
    for (event, is_forgotten) in [
        (refusal("busy", "key"), false),
        (refusal("storage_failed", "key"), false),
        (refusal("login_failed", "secret"), false),
        (refusal("login_failed", "key"), true),
        (json!({"event": "logged_out", "reason": "reset"}), true),
    ] {
        let mut user = with_key(ConnectOptions::default());
        user.receive(event);
        assert_eq!(user.has_requested(BackendRequest::ForgetLogin(saved_login())), is_forgotten);
        user.reconnect();
        assert_eq!(user.sent().iter().any(|line| line.contains(KEY)), !is_forgotten);
    }
}

#[test]
fn deleting_the_account_is_confirmed_twice() {
    let mut user = account_holder();
    user.types("ad\n");
    user.does_not_see("Password");
    user.types("adyswordfish\n");
    assert_eq!(user.sent(), ["#secret unregister swordfish"]);
}

#[test]
fn after_a_kick_or_a_ban_it_connects_again_only_when_asked() {
    for (reason, text) in [("kicked", "disconnected you"), ("banned", "banned you")] {
        let mut user = account_holder();
        user.receive(json!({"event": "bye", "reason": reason}));
        user.input(Input::Disconnected);
        user.wait(60_000);
        user.sees(text);
        assert_eq!(user.effects, []);
    }
}

#[test]
fn from_a_banned_address_a_login_opens_the_next_connection() {
    let mut user = User::online(ConnectOptions { name: Some("Ann".into()), ..Default::default() });
    user.receive(json!({"event": "bye", "reason": "banned"}));
    user.input(Input::Disconnected);
    user.types("l\nswordfish\n");
    assert!(user.has_requested(BackendRequest::Reconnect));
    user.sent();
    user.connect();
    assert_eq!(user.sent(), ["mode json detail", "#secret login Ann swordfish"]);
}

#[test]
fn a_login_says_where_it_is_the_users_move_and_the_list_merges_all() {
    let seat = SavedSeat { token: TOKEN.into(), description: String::new(), is_kept: true };
    let mut user = with_key(ConnectOptions { seats: vec![seat], ..ConnectOptions::default() });
    let mine =
        |games: &[Value]| json!({"event": "mine", "games": games, "finished": [], "gone": []});
    user.receive(logged_in("key"));
    user.sent();
    user.receive(mine(&[slow_game("Ben", "b", true), slow_game("Cy", "c", false)]));
    user.sees("It is your move in Oware against Ben.");
    assert_eq!(user.sent(), [format!("mine {TOKEN}"), "#account mine".into()]);

    user.receive(mine(&[slow_game("Di", TOKEN, false)]));
    let mut of_account = mine(&[slow_game("Ben", "b", true)]);
    of_account["tournaments"] = json!([tournaments::news("look", "running")]);
    of_account["challenges"] = json!([{"from": "Ed", "to": "Ann", "game": "bao", "clock": "3d",
        "days": 3, "open": true, "status": "open", "incoming": true, "kept": true}]);
    user.receive(of_account);
    user.receive(json!({"event": "ok", "tag": "account"}));
    insta::assert_snapshot!("own_list", user.screen());
    user.press(&[Key::Down, Key::Enter, Key::Char('y')]);
    assert_eq!(user.sent(), ["accept Ed"]);

    user.receive(json!({"event": "logged_out", "reason": "logout"}));
    user.sees("Ann and Di");
    user.does_not_see("Ann and Ben");
}

#[test]
fn only_an_account_is_offered_a_rated_game() {
    let mut guest = User::online(ConnectOptions::default());
    guest.press(&[Key::Enter, Key::Right]);
    guest.does_not_see("Rated");
    for (option, command) in [(None, "play kalah rated"), (Some("Pits"), "play kalah:pits=7")] {
        let mut user = account_holder();
        user.press(&[Key::Enter, Key::Right]);
        user.click("Rated");
        option.into_iter().for_each(|row| user.click(row));
        user.types("\n");
        assert_eq!(user.sent(), [command]);
    }
}

#[test]
fn a_rated_table_shows_the_ratings_and_their_change_and_offers_no_wait() {
    let rating = json!({"rating": 1500, "provisional": true});
    let mut ann = Seated::at("kalah", ANN);
    ann.welcome_with(json!({"rated": true, "serious": true, "ratings": [rating, rating]}));
    ann.user.sees("Ann 1500? (you)");
    ann.table.depart(BEN, ann.user.now);
    ann.relay();
    ann.user.press(&[Key::Esc]);
    ann.user.does_not_see("ait for them");
    ann.user.press(&[Key::Esc]);
    let new = |name, change: i32| json!({"name": name, "rating": 1500 + change, "provisional": true, "change": change});
    ann.user.receive(json!({"event": "rated", "id": ann.table.header().id.to_string(),
        "game": "kalah", "players": [new("Ann", 162), new("Ben", -162)]}));
    ann.user.sees("Ann 1662? (you)");
    ann.user.sees("Ann 1662? (+162)");
}

#[test]
fn the_ladder_leads_to_a_profile_and_to_a_challenge_that_waits() {
    let mut user = account_holder();
    user.click("Ladder");
    user.receive(ladder());
    insta::assert_snapshot!("ladder", user.screen());
    user.types("\n\n");
    assert_eq!(user.sent(), ["ratings kalah", "profile Ben"]);
    user.receive(profile());
    insta::assert_snapshot!("profile", user.screen());
    user.click("Ben (1580?) beat Cy");
    user.receive(profile());
    user.click("To a slow game");
    user.types("\n\n");
    assert_eq!(user.sent(), ["#record record past", "challenge Ben kalah 3d"]);
    user.receive(json!({"event": "hosted", "code": "K7M2QX", "game": "kalah", "clock": "3d",
        "days": 3, "players": ["Ann"], "seats": 2, "token": TOKEN, "to": "Ben"}));
    user.sees("Ben is away.");
    user.types("c");
    assert_eq!(user.sent(), ["abort"]);
    user.receive(json!({"event": "challenge", "from": "Ann", "to": "Ben", "game": "kalah",
        "open": false, "status": "declined", "incoming": false, "kept": true}));
    user.receive(json!({"event": "closed", "id": "x", "unfinished": false}));
    user.sees("Ben declined your challenge.");
    assert!(user.has_requested(BackendRequest::ForgetSeat(TOKEN.into())));
}

#[test]
fn the_operator_gets_more_in_a_persons_menu_and_can_lift_a_ban() {
    let mut user = account_holder();
    user.click("People");
    let ben = json!({"name": "Ben", "status": "idle", "account": true});
    user.receive(json!({"event": "who", "people": [ben], "total": 1}));
    user.types("\n");
    user.does_not_see("Kick");
    user.press(&[Key::Esc]);
    user.receive(json!({"event": "operator", "act": "operator", "text": "Welcome."}));
    user.sent();
    user.types("\nk\ns\nby\nry");
    assert_eq!(user.sent(), ["kick Ben", "silence Ben", "ban Ben", "reset Ben"]);
    user.receive(
        json!({"event": "operator", "act": "reset", "text": "Done.", "password": "a.b.c"}),
    );
    user.sees("a.b.c");
    user.types("\n");
    assert!(!format!("{:?}", user.app).contains("a.b.c"));
    let ban = json!({"kind": "ban", "name": "Troll", "address": "192.0.2.7", "date": "2026-01-02"});
    user.receive(json!({"event": "sanctions", "sanctions": [ban], "total": 1}));
    user.types("\ny");
    assert_eq!(user.sent().last().unwrap(), "unban 192.0.2.7");
}

#[test]
fn an_announcement_tops_the_screen_until_it_can_have_been_read_and_takes_no_key() {
    let is_on_top = |user: &User| user.screen().starts_with(" The operator announces: Lunch!");
    let mut user = Seated::at("kalah", ANN).user;
    user.receive(json!({"event": "announcement", "text": "Lunch!"}));
    assert!(user.effects.contains(&Effect::Bell));
    user.types("3\n");
    assert_eq!(user.sent(), ["#move move 3 @0"]);
    user.wait(60_000);
    assert!(is_on_top(&user));
    user.types(" ");
    assert!(!is_on_top(&user));
}
