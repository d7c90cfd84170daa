//! A tournament's cross-table, its file of records and its CSV.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Program, Server, assert_has, items, replayed, text};

/// Runs a round robin in which south resigns each game.
fn resigned_through(server: &Server, names: &[String]) -> String {
    let (code, mut maker) = server.tournament("robin break=0");
    let enter = |name: &String| {
        let mut entrant = server.after(&format!("name {name}"));
        entrant.run(&format!("tournament join {code}"));
        entrant
    };
    let mut entrants: Vec<Program> = names.iter().map(enter).collect();
    maker.run("tournament start");
    for _ in 1..names.len() {
        entrants.iter_mut().for_each(|entrant| drop(entrant.next("start")));
        entrants
            .iter_mut()
            .filter(|it| it.start["seat"] == 0)
            .for_each(|south| south.send("resign"));
    }
    maker.news("finished");
    code
}

#[test]
fn all_games_come_as_one_file_in_parts_and_each_replays() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let code = resigned_through(&server, &(0..14).map(|n| format!("P{n}")).collect::<Vec<_>>());
    server.kill();
    let server = Server::storing(&folder, "");

    let answer = server.program().run(&format!("tournament records {code}"));
    assert_eq!(answer.kinds(), ["records", "records"]);
    let file: String = answer.0.iter().map(|part| text(&part["text"])).collect();
    let games: HashSet<_> =
        file.split("[Format").skip(1).map(|rest| format!("[Format{rest}")).collect();
    assert_eq!(games.len(), 14 * 13 / 2);
    let last = games.iter().find(|game| game.contains(r#"[Round "13"]"#)).unwrap();
    assert!(
        last.contains(&format!(r#"[Event "Tournament {code}"]"#)) && !replayed(last).is_empty()
    );
    assert_eq!(server.terminal().run(&format!("tournament records {code}")), file);

    let table = server.program().query(&format!("crosstable {code} 12"));
    assert_has!(table, {"first": 12, "next": null, "games": ["kalah", "kalah"]});
    for (row, player) in (1..).zip(items(&table["players"])) {
        let result = &player["results"][1];
        let other =
            &table["players"][result["opponent"].as_u64().unwrap() as usize - 1]["results"][1];
        assert_eq!((&other["opponent"], &other["id"]), (&json!(row), &result["id"]));
        assert_eq!(result["points"], if result["side"] == "south" { 0.0 } else { 1.0 });
    }
}

#[test]
fn names_stay_text_in_the_csv_and_on_a_terminal() {
    let names = [
        "=1+1",
        "@SUM(A1)",
        "-2",
        "\u{ff1d}A1",
        "007",
        "Ann, \"A\";=B1",
        "Game over",
        "世界の王様の世界の王",
    ];
    let server = Server::lobby("");
    let code = resigned_through(&server, &names.map(String::from));
    let file = text(&server.program().run(&format!("tournament csv {code}")).one("csv")["text"]);
    let mut reader = csv::Reader::from_reader(file.as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec!["name", "rank", "points", "buchholz", "sb", "withdrawn"]
    );
    let read: HashSet<_> = reader.records().map(|row| row.unwrap()[0].to_owned()).collect();
    let guarded =
        names.iter().enumerate().map(|(n, name)| format!("{}{name}", if n < 5 { "'" } else { "" }));
    assert_eq!(read, guarded.collect());

    let mut person = server.terminal();
    for view in ["standings", "crosstable", "tournament show", "tournament csv"] {
        assert!(person.run(&format!("{view} {code}")).contains("Game over"));
    }
    for line in &person.seen {
        assert!(!line.trim_start().starts_with("Game over"), "{line}");
        assert!(unicode_width::UnicodeWidthStr::width(&**line) <= 80, "{line}");
    }
}
