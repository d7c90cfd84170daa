//! Files of several games.

use std::io::Read;

use super::*;

/// Each game's moves, or its fault's line.
fn games(text: &str) -> Vec<String> {
    let read = |text: Result<read::GameText, Fault>| match text.unwrap().read(Default::default()) {
        Ok(reading) => reading.record.words.join(" "),
        Err(broken) => format!("line {}", broken.fault.line.unwrap()),
    };
    Games::new(text.as_bytes()).map(read).collect()
}

#[test]
fn every_kind_of_file_may_hold_several_games() {
    for (first, second, expected) in [
        ("[Event a]\n[Game kalah]\n3 6", "[Event b]\n[Game kalah]\n2", ["3 6", "2"]),
        ("[Game kalah]\n3 6 1-0", "Round 2\n=====\n[Board 1]\n[Game kalah]\n2", ["3 6", "2"]),
        ("[Event a]\n[Result *]", "[Event b]\n[Result *]\n2", ["", "2"]),
        ("Ann - Ben\n1. 76 98\n2. 66", "Ben - Ann\n1. 98", ["7 9 6", "9"]),
        ("1. 76 98 1-0", "1. 98 0-1", ["7 9", "9"]),
        ("title: a;\n1: 7R* 6L*;", "title: b;\n1: 6L*", ["A7R* a6L*", "A6L*"]),
        ("title: a;\nopening: official;", "[Game kalah]\n2", ["", "2"]),
        ("[Game kalah]\n3", "title: b;\n1: 6L*", ["3", "A6L*"]),
        ("position startpos", "position startpos moves Cb", ["", "3 2"]),
        ("Moves: 25-10-3", "3 3 3 0 3 3 3 0\nMoves: 01-", ["3 6 2 1 4", "1 2"]),
    ] {
        assert_eq!(games(&format!("{first}\n\n{second}")), expected, "{first}");
        assert_eq!(games(&format!("{first}\r\r{second}\r")), expected, "{first}");
    }
    assert_eq!(games("[Game kalah]\n3 1-0 {zero}\u{feff}[Game kalah]\n2"), ["3", "2"]);
}

#[test]
fn one_game_is_not_taken_for_several() {
    for text in [
        "[Event a]\n\n[Result *]\n\n[Variant kalah]\n\n1. 3 6\n\n2. 2",
        "[Game kalah]\n3 6 # as in [Game 2]\n{\n[Game 3]\n}\n2",
        "Club night\n12.03.2026\n1. 3\n1... 6\n2. 2",
        "1. 3 6\n2. 2 (\n1. 4 )",
    ] {
        assert_eq!(games(text), ["3 6 2"], "{text}");
    }
}

#[test]
fn a_bad_game_hides_no_other() {
    for bad in ["3 3", "3 {open", "3 (open", "[Date \"20", "3 1-0 6"] {
        let text = format!("[Game kalah]\n2\n\n[Game kalah]\n{bad}\n\n[Game kalah]\n4 {{good}}");
        assert_eq!(games(&text), ["2", "line 5", "4"], "{bad}");
    }
}

#[test]
fn a_number_picks_a_game() {
    let choose = |number| {
        let text = b"[Game kalah]\n3 3\n[Game oware]\nB";
        let Chosen { games, reading } = Chosen::from_bytes(text, number, ReadOptions::default());
        assert_eq!(games, 2);
        reading.map(|it| it.record.spec.to_string()).map_err(|it| it.fault.to_string())
    };
    assert_eq!(choose(Some(2)).unwrap(), "oware");
    assert!(choose(Some(1)).unwrap_err().starts_with("line 2: move 2"));
    for number in [None, Some(0), Some(3)] {
        assert_eq!(choose(number).unwrap_err(), "The file holds 2 games. Choose from 1 to 2.");
    }
}

#[test]
fn only_one_game_has_a_limit_on_its_size() {
    let game = format!("[Game oware]\n[South \u{d3}ttar]\nB {{{}}}\n", " ".repeat(60_000));
    let wide: Vec<u8> = game.repeat(20).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let chosen = Chosen::from_stream(&wide[..], Some(20), ReadOptions::default());
    assert_eq!(chosen.reading.unwrap().record.players[0], "\u{d3}ttar");
    for filler in [b' ', b'\n'] {
        let endless = b"[Game oware]\nB\n[Game oware]\n".chain(std::io::repeat(filler));
        let texts: Vec<_> = Games::new(endless).collect();
        assert!(matches!(&texts[..], [Ok(_), Err(fault)] if fault.cause.contains("1 MiB")));
    }
}
