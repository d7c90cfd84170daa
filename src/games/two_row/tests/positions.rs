//! Positions going out and coming in, and what engines can read of them.

use super::*;
use crate::games::Family;
use crate::games::scene::{Board, Direction, End};

#[test]
fn keys_come_in_the_protocols_order() {
    assert_eq!(
        after(&start("kalah"), "3").position().get(),
        r#"{"south":[4,4,0,5,5,5],"north":[4,4,4,4,4,4],"stores":[1,0],"turn":"south"}"#
    );
    assert!(start("toguz").position().get().ends_with(r#""turn":"south","tuzdyk":[null,null]}"#));
    assert!(start("gebeta").position().get().ends_with(r#""turn":"south","wegs":[[],[]]}"#));
}

#[test]
fn a_bad_position_is_refused_with_the_reason() {
    let cases = [
        ("kalah", json!({"south": [4, 4]}), "south must list 6 pits in this game, not 2"),
        ("kalah", json!({"south": [4, 4, 4, 4, 4, -4]}), "whole numbers"),
        ("kalah", json!({"stores": [65535, 65535]}), "at most 999"),
        ("kalah", json!({"stores": [1]}), "in this form"),
        ("kalah", json!({"turn": "west"}), "in this form"),
        ("kalah", json!({"turn": null}), "while the pits hold seeds"),
        ("kalah", json!({"swapped": true}), "pie=on"),
        ("kalah", json!({"tuzdyk": [1, null]}), "no tuzdyks"),
        ("kalah", json!({"closed": [[1], []]}), "no use for the key closed"),
        ("kalah:pie=on", json!({"pie": "offered"}), "offered on north's"),
        ("oware", json!({"stores": [1, 0]}), "at most 48"),
        ("toguz", json!({"tuzdyk": [9, null]}), "in pit 1 to 8"),
        ("toguz", json!({"tuzdyk": [3, 3]}), "different numbers"),
        ("toguz", json!({"tuzdyk": [3, null]}), "must be empty"),
        ("gebeta", json!({"wegs": [[0], []]}), "from 1 to 6"),
        ("gebeta", json!({"wegs": [[7], []]}), "the other side holds"),
        ("gebeta", json!({"held": [[1, 2, 3, 4, 5, 6], []]}), "north must have at least one pit"),
        ("dakon", json!({"closed": [[1], []]}), "must be empty"),
        ("dakon:rounds=3", json!({"round": 4}), "round must be"),
        ("dakon:rounds=3", json!({"stores": [1, 0]}), "exactly 98"),
    ];
    for (name, changes, reason) in cases {
        let mut bad = position(&start(name));
        bad.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let error = Game::from_position(&spec(name), &bad).unwrap_err().0;
        assert!(error.contains(reason), "{name} with {changes}: {error}");
    }
}

#[test]
fn a_position_that_is_already_over_is_swept() {
    assert_eq!(result(&set_up("kalah:pits=2", South, "1 2 [3] / 0 0 [5]")), (Some(0), [6, 5]));
}

#[test]
fn ogn_positions_are_read() {
    let read = |fen| spec("oware").setup().read_fen(fen);
    assert_eq!(read("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S"), Some(position(&start("oware"))));
    let game =
        Game::from_position(&spec("oware"), &read("1-2-3-4-5-6-0-0-0-0-0-7-9-11-N").unwrap());
    let game = game.unwrap();
    assert_eq!(board(&game), "1 2 3 4 5 6 [9] / 0 0 0 0 0 7 [11]");
    assert_eq!(turn(&game), Some(North));
    for bad in ["", "0-0-S", "4-4-4-0-0-S", "4-4-0-0-W", "4-x-0-0-S", "4-99999-0-0-S"] {
        assert_eq!(read(bad), None, "{bad}");
    }
}

#[test]
fn scenes_show_the_board_as_south_sees_it() {
    let labels = |board: &Board, row: usize| {
        board.rows[row].pits.iter().map(|pit| pit.label.as_str()).collect::<Vec<_>>().join(" ")
    };
    let (kalah, simple) = (pits(&start("kalah:pits=3")), pits(&start("simple:pits=2")));
    assert_eq!([labels(&kalah, 0), labels(&kalah, 1)], ["3 2 1", "1 2 3"]);
    assert_eq!([labels(&simple, 0), labels(&simple, 1)], ["R1P2 R1P1", "R2P1 R2P2"]);
    assert!(simple.fixed && !kalah.fixed);

    let sungka = pits(&start("sungka"));
    assert_eq!((kalah.stores[0].end, kalah.sowing), (End::Right, Some(Direction::Anticlockwise)));
    assert_eq!((sungka.stores[0].end, sungka.sowing), (End::Left, Some(Direction::Clockwise)));
    assert_eq!(pits(&start("nano-wari")).stores, []);

    let toguz = pits(&after(&start("toguz"), "5 7 6 2 9 4 5 3"));
    let tuzdyk = toguz.rows[1].pits[5].mark.clone().unwrap();
    assert_eq!((tuzdyk.meaning.as_str(), tuzdyk.owner), ("tuzdyk", Some(Seat::SECOND)));
}

#[test]
fn families_are_told_by_their_rules() {
    let family = |name| two_row(&start(name)).family();
    let kalah = |empty_capture, early_end| Some(Family::Kalah { empty_capture, early_end });
    assert_eq!(family("kalah:pits=9,seeds=2,pie=on"), kalah(false, false));
    assert_eq!(family("kalah:empty_capture=on"), kalah(true, false));
    assert_eq!(family("kalah:early_end=on"), kalah(false, true));
    assert_eq!(family("oware"), Some(Family::Abapa { both_rows: false }));
    assert_eq!(family("oware:both_rows=on"), Some(Family::Abapa { both_rows: true }));
    assert_eq!(family("toguz"), Some(Family::Toguz));
    assert_eq!(family("kalah:random_start=on"), kalah(false, false));
    let renamed = Game::new(&variant("base = \"oware\"\nnotation = \"numbers\""));
    assert_eq!(two_row(&renamed).family(), Some(Family::Abapa { both_rows: false }));
    let house_rules =
        ["direction=clockwise", "direction=either", "capture=either", "take=opposite"];
    for rule in house_rules.into_iter().chain(["laps=relay", "leftovers=starved", "again=never"]) {
        assert_eq!(two_row(&start(&format!("kalah:{rule}"))).family(), None, "{rule}");
    }
    let early = Game::new(&variant("base = \"kalah\"\n[ending]\ntarget = 20"));
    assert_eq!(two_row(&early).family(), None);
    for other in ["mangala", "capture", "avalanche", "ouri", "oware:grand_slam=ends"] {
        assert_eq!(family(other), None, "{other}");
    }
}

#[test]
fn earlier_positions_go_back_to_the_last_capture() {
    let mut game = start("oware");
    let mut seen = Vec::new();
    for word in "2 5 1 3 1 5 5 4".split(' ') {
        seen.push(*two_row(&game).now());
        play(&mut game, word);
    }
    assert_eq!(two_row(&game).earlier().collect::<Vec<_>>(), seen);
    play(&mut game, "4");
    assert_eq!((game.score()[0], two_row(&game).earlier().count()), (3, 0));
}
