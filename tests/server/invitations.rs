//! Links to a private table: `hosted`, `invitation` and `qr`.

use serde_json::Value;

use crate::support::{Server, assert_has, assert_says, items, text};

fn hosted(server: &Server) -> Value {
    server.program().run("host").one("hosted").clone()
}

#[test]
fn a_table_has_a_link_if_there_is_a_page() {
    assert!(hosted(&Server::lobby("")).get("link").is_none());
    let (own, web) = Server::with_web("");
    let (public, _) = Server::with_web("--public-url https://Games.example/mancala");
    for (server, page) in
        [(own, format!("http://{web}/")), (public, "https://games.example/mancala/".into())]
    {
        let hosted = hosted(&server);
        assert_eq!(hosted["link"], format!("{page}#join/{}", text(&hosted["code"])));
        assert_says(server.terminal().run("host"), format!("{page}#join/"));
    }
}

#[test]
fn looking_changes_nothing_and_shows_who_is_there() {
    let server = Server::lobby("");
    let ((code, mut host), mut friend) = (server.host("nimmt:players=3 5+3"), server.program());
    let look = format!("invitation {}", code.to_lowercase());
    assert_has!(friend.query(&look), {
        "code": code, "game": "nimmt:players=3", "clock": "5+3", "players": ["Guest1"], "seats": 3,
        "started": false,
    });
    host.drain().assert_none();

    let _second = server.after(&format!("join {code}"));
    assert_has!(friend.query(&look), {"players": ["Guest1", "Guest3"], "started": false});
    assert_says(server.terminal().run(&look), format!("To sit down, type: join {code}"));

    host.run("bot");
    let begun = friend.query(&look);
    assert_eq!((&begun["started"], items(&begun["players"]).len()), (&true.into(), 3));
    assert_says(server.terminal().run(&look), format!("To watch, type: watch {code}"));
}

#[test]
fn a_kept_table_is_shown_after_a_restart_without_its_token() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let (code, _host) = server.host("oware north keep");
    let look = format!("invitation {code}");
    let before = server.program().query(&look);
    assert_has!(before, {"players": ["Guest1"], "side": "north", "keep": true, "started": false});
    assert!(before.get("token").is_none());
    drop(server);
    assert_eq!(Server::storing(&folder, "").program().query(&look), before);
}

#[test]
fn looking_cancels_automatic_pairing() {
    let server = Server::pairing("");
    let ((code, _host), mut friend) = (server.host(""), None);
    server.while_stalled(|| friend.insert(server.dial()).send(&format!("invitation {code}")));
    let mut friend = friend.unwrap();
    friend.until("To sit down");
    server.dial().until("Waiting for");
    assert_eq!(friend.drain(), "");
}

#[test]
fn wrong_codes_are_counted() {
    let server = Server::lobby("");
    let ((code, _host), mut guesser) = (server.host(""), server.program());
    guesser.refused("invitation", "bad_argument");
    let wrong = if code == "AAAAAA" { "BBBBBB" } else { "AAAAAA" };
    (0..10).for_each(|_| drop(guesser.refused(&format!("invitation {wrong}"), "not_found")));
    guesser.refused(&format!("invitation {code}"), "too_many_guesses");
}

#[test]
fn a_qr_code_is_of_the_tables_link_or_of_a_short_text() {
    let (server, _) = Server::with_web("");
    let mut host = server.program();
    assert_says(host.refused("qr", "bad_argument"), "host");
    let link = host.run("host").one("hosted")["link"].clone();
    assert_eq!(host.query("qr")["text"], link);
    assert_says(Server::lobby("").after("host").refused("qr", "bad_argument"), "no web page");

    let largest = host.query(&format!("qr {}", "x".repeat(120)));
    let rows: Vec<_> = items(&largest["rows"]).iter().map(text).collect();
    assert!(rows.len() == 45 && rows.iter().all(|row| row.len() == 45));
    // A finder pattern is in every corner but the bottom right.
    assert_eq!(
        [&rows[2][..8], &rows[2][37..], &rows[42][..8]],
        ["10111010", "01011101", "10111010"]
    );
    assert_says(host.refused(&format!("qr {}", "x".repeat(121)), "bad_argument"), "120 bytes");
}

#[test]
fn the_drawn_code_is_the_same_code_in_a_light_margin() {
    let server = Server::lobby("");
    let drawn = server.terminal().run("qr hello");
    let halves = |line: &str| -> [String; 2] {
        ["\u{2588}\u{2580}", "\u{2588}\u{2584}"]
            .map(|light| line.chars().map(|c| if light.contains(c) { '0' } else { '1' }).collect())
    };
    let lines = drawn.lines().filter(|line| line.starts_with('\u{2588}'));
    let modules: Vec<String> = lines.flat_map(halves).collect();
    let rows = server.program().query("qr hello")["rows"].clone();
    let framed: Vec<_> = items(&rows).iter().map(|row| format!("0000{}0000", text(row))).collect();
    let margin = |rows| vec!["0".repeat(29); rows];
    assert_eq!(modules, [margin(4), framed, margin(5)].concat());
}
