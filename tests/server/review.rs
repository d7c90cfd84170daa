//! `review`, `retry` and `paste`: studying a game that is over.

use serde_json::{Value, json};

use crate::support::{
    Program, Server, assert_has, assert_says, items, number, play_move, play_some, rng, text,
};

/// South wins with 1, and loses with 3. It is so near the end that no search is cut short.
const TRAP: &str =
    r#"{"south":[1,0,1,0,0,0],"north":[0,0,0,0,5,0],"stores":[18,23],"turn":"south"}"#;

const OWN_RULES: &str = r#"[Format "Mancala 1"]
[Game "mine"]
[Rules "name = 'mine'"]
[Rules "base = 'kalah'"]
1. 3 6"#;

fn thrown_away(server: &Server) -> [Program; 2] {
    let (code, host) = server.host(&format!("kalah from {TRAP}"));
    let mut table = [host, server.after(&format!("join {code}"))];
    table[0].await_turn();
    play_move(&mut table, 0, "3");
    table[0].run("resign");
    table
}

/// The `ok` or `error` that answers the dot, and the `pasted` before it.
fn paste(client: &mut Program, words: &str, lines: &str) -> (Value, Value) {
    client.query(&format!("paste {words}"));
    lines.lines().for_each(|line| client.send(line));
    client.begin(".");
    let (events, end) = client.finish();
    (end, events.all("pasted").first().map_or(Value::Null, |&it| it.clone()))
}

#[test]
fn a_review_names_the_blunder_and_the_better_move() {
    let server = Server::lobby("");
    let [mut south, _north] = thrown_away(&server);
    let review = server.program().query(&format!("review {}", south.id()));
    assert_has!(review, {"id": south.id(), "plies": 1, "next": null});
    assert_has!(review["mistakes"][0], {"ply": 1, "seat": 0, "move": "3", "better": "1", "blunder": true});
    assert!(review["moves"][0]["lead"].as_f64().unwrap() < 0.0, "{review}");
    assert_eq!(south.query("review")["mistakes"][0]["better"], "1");

    let shown = server.terminal().run(&format!("review {}", south.token()));
    assert_says(&shown, "3 was a blunder");
    assert_says(&shown, format!("type: retry {} 1", south.id()));
}

#[test]
fn a_running_game_is_neither_reviewed_nor_retried() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("oware");
    play_some(&mut table, 4, &mut rng(1));
    let (id, record) = (table[0].id(), table[0].record());
    for command in ["review".into(), "retry 2".into(), format!("review {id} 1")] {
        assert_says(table[0].refused(&command, "not_allowed"), "still running");
    }
    server.program().refused(&format!("retry {id} 2 5"), "not_allowed");
    // The lines of a paste that is refused are not played either.
    let legal = table[0].legal().join("\n");
    assert_eq!(paste(&mut table[0], "", &legal).0["code"], "already_playing");
    assert_eq!(table[0].query("replay")["plies"], 4);

    // A record that was pasted earlier goes when its owner sits down.
    let mut other = server.program();
    paste(&mut other, "", &record);
    other.run("bot");
    other.refused("review pasted", "not_found");
}

#[test]
fn the_parts_of_a_review_cover_every_move_once() {
    let server = Server::lobby("--seed 1");
    for game in ["toguz", "bao", "nimmt:players=2"] {
        let mut table = server.table::<2>(game);
        play_some(&mut table, 7, &mut rng(2));
        table[0].run("resign");
        let (mut plies, mut next) = (Vec::new(), json!(1));
        while !next.is_null() {
            let part = table[1].query(&format!("review {next}"));
            plies.extend(items(&part["moves"]).iter().map(|it| number(&it["ply"])));
            next = part["next"].clone();
        }
        let all = number(&table[1].query("replay")["plies"]);
        assert!(all >= 7 && plies.iter().copied().eq(1..=all), "{game}: {plies:?}");
        assert_has!(table[1].query("review 4000000000"), {"moves": [], "next": null});
    }
}

#[test]
fn a_retry_seats_the_asker_before_that_move() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("kalah:pie=on");
    for (seat, word) in [(0, "1"), (1, "swap"), (0, "2")] {
        play_move(&mut table, seat, word);
    }
    table[0].run("resign");
    for ply in 1..=4 {
        let before = table[0].query(&format!("replay {}", ply - 1));
        let mut student = server.after(&format!("retry {} {ply} 4", table[0].id()));
        assert!(student.await_turn());
        assert_has!(student.state, {"ply": 0, "position": before["reached"]});
        assert_says(student.start["players"].to_string(), "4");
    }
    assert_says(table[0].refused("retry 5", "bad_argument"), "ends after 3 moves");
    for misuse in ["retry", "retry 0", "retry 1 6", "review 0"] {
        table[0].refused(misuse, "bad_argument");
    }
}

#[test]
fn a_card_game_is_not_retried() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("nimmt:players=2");
    play_some(&mut table, 4, &mut rng(1));
    table[0].run("resign");
    assert_says(table[0].refused("retry 2", "not_allowed"), "card game");
}

#[test]
fn a_pasted_record_is_replayed_reviewed_and_retried() {
    let server = Server::lobby("");
    let record = thrown_away(&server)[0].record();
    let mut reader = server.terminal();
    reader.send(&format!("paste\n{record}\n\n# quit\n."));
    reader.until("Read: Kalah");
    assert_says(reader.run("replay 0"), "replay pasted 1");
    assert_says(reader.run("review"), "Better was 1");
    reader.send("retry 1");
    assert_says(reader.until("Your move"), "(1 3)");
}

#[test]
fn pasted_lines_are_no_commands_and_pass_the_rate_limit() {
    let server = Server::lobby("--max-rate 5");
    let mut client = server.program();
    let comment = "quit\nbot\n".repeat(200);
    let (_, pasted) = paste(&mut client, "oware", &format!("1. A {{\n{comment}}} b"));
    assert_has!(pasted, {"game": "oware", "plies": 2, "games": 1, "fault": null});
}

#[test]
fn a_paste_begins_and_ends_even_over_the_rate_limit() {
    let server = Server::lobby("--max-rate 1");
    let mut client = server.program();
    (0..5).for_each(|_| client.send("ping"));
    assert_has!(paste(&mut client, "oware", "1. A b").1, {"plies": 2});
}

#[test]
fn a_pasted_comment_is_not_taken_for_a_tag() {
    let server = Server::lobby("");
    let lines = "#opening 1 2\n#\n# 4\n#é\n3 6";
    assert_has!(paste(&mut server.program(), "kalah", lines).1, {"plies": 2, "fault": null});
}

#[test]
fn a_paste_that_ends_at_a_table_is_refused() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("kalah");
    host.query("paste");
    let _guest = server.after(&format!("join {code}"));
    host.await_turn();
    host.send("3 6");
    host.refused(".", "already_playing");
}

#[test]
fn long_pasted_names_are_cut() {
    let server = Server::lobby("");
    let lines = format!("[South \"{}\"]\n3 6", "é".repeat(400));
    let (_, pasted) = paste(&mut server.program(), "kalah", &lines);
    assert_eq!(pasted["players"][0], "é".repeat(40));
}

#[test]
fn base64_carries_any_encoding_and_a_number_picks_a_game() {
    let games =
        ["Ann", "Ася"].map(|name| format!("[Game \"oware\"]\n[South \"{name}\"]\n1. A b\n"));
    let utf16 = ["\u{feff}", &games.concat()].concat();
    let bytes: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lines: Vec<String> = bytes.chunks(57).map(|it| data_encoding::BASE64.encode(it)).collect();
    let server = Server::lobby("");
    let (_, pasted) = paste(&mut server.program(), "2 base64", &lines.join("\n"));
    assert_has!(pasted, {"players": ["Ася", "North"], "number": 2, "games": 2});
}

#[test]
fn a_faulty_record_keeps_its_good_moves_or_says_why_not() {
    let server = Server::lobby("");
    let mut client = server.program();
    let (_, pasted) = paste(&mut client, "game.ogn", "1. A b\n2. A c");
    assert_has!(pasted, {"game": "oware", "plies": 2});
    assert_says(text(&pasted["fault"]), "line 2");

    for (words, lines, code, cause) in [
        ("", "nonsense".into(), "bad_argument", "cannot be read"),
        ("chess", "quit".into(), "unknown_game", "no such game"),
        ("", OWN_RULES.into(), "bad_argument", "rules of its own"),
        ("9", "3 6".into(), "bad_argument", "holds 1 game"),
        ("base64", "3 6\nquit".into(), "bad_argument", "Line 1: It is no base64"),
        ("", format!("3\n{}\nquit", "6 ".repeat(600)), "line_too_long", "Line 2"),
        ("", format!("{}\n", "x".repeat(1000)).repeat(270), "bad_argument", "256 KiB"),
    ] {
        let (end, _) = paste(&mut client, words, &lines);
        assert_eq!(end["code"], code, "{end}");
        assert_says(text(&end["message"]), cause);
        client.refused("replay pasted", "not_found");
    }
}
