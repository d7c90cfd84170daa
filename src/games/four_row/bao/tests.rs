use serde_json::json;

use crate::games::Game;
use crate::games::four_row::testing::*;

fn namua(diagram: &str, owns_house: bool) -> Game {
    load("bao", diagram, json!({"stores": [9, 9], "houses": [owns_house, true]}))
}

fn mtaji(diagram: &str) -> Game {
    load("bao", diagram, json!({}))
}

/// The counts are those of Jeroen Donkers's Bao program.
#[test]
fn move_counts_match() {
    assert_eq!(start("bao").count_sequences(7), [4, 14, 38, 124, 405, 1430, 5655]);
    assert_eq!(start("bao-kujifunza").count_sequences(4), [16, 108, 500, 1902]);
}

#[test]
fn a_capture_is_compulsory() {
    let mut game = start("bao");
    let story = told(&mut game, "A6L*");
    assert_eq!(
        story,
        "South added a seed to A6 and sowed 3 seeds anticlockwise from A6. \
         The last seed fell in A3."
    );
    assert_eq!(legal(&game), "a5L a5R a6L a6R");
    assert_eq!(answer(&game, "a7R"), "You must capture when you can. Play a5L, a5R, a6L or a6R.");
    assert_eq!(
        told(&mut game.clone(), "a5L"),
        "North added a seed to a5, captured 1 seed (A4) and sowed 1 lap starting in a1. \
         The last seed fell in a1."
    );
    assert_eq!(diagram(&after(&game, "a5L")), "- / 0 2 2 7 0 0 0 1 / 0 0 1 0 7 0 2 0 / -");
}

#[test]
fn a_capturing_move_may_stop_in_the_house_or_go_on() {
    let game = namua("- / 0 3 4 8 0 2 5 6 / 0 2 1 0 8 0 3 4 / -", true);
    assert_eq!(legal(&game), "A2L A3L A3R A3R> A7R A8R A8R>");
    assert_eq!(diagram(&after(&game, "A2L")), "- / 0 0 0 8 0 2 5 6 / 2 5 3 1 8 0 3 4 / -");
    let stopped = after(&game, "A8R");
    assert_eq!(diagram(&stopped), "- / 0 3 0 8 0 2 5 0 / 0 2 2 1 10 2 5 7 / -");
    assert_eq!(position(&stopped)["houses"], json!([true, true]));
    let safari = after(&game, "A8R>");
    assert!(diagram(&safari).ends_with("1 3 3 2 0 2 5 7 / 1 1 1 1 1 1 0 0"));
    assert_eq!(position(&safari)["houses"], json!([false, true]));
}

#[test]
fn the_notation_of_records_is_read() {
    let game = namua("- / 0 3 4 8 0 2 5 6 / 0 2 1 0 8 0 3 4 / -", true);
    for (typed, listed) in [("2", "A2L"), ("8>", "A8R>"), ("3l", "A3L"), ("a3r>**", "A3R>")] {
        assert_eq!(answer(&game, typed), listed);
    }
    for (typed, why) in [("3", "Add L or R"), ("2R", "Seeds captured at"), ("2>", "That move can")]
    {
        assert!(answer(&game, typed).starts_with(why), "{typed}");
    }
    assert!(answer(&start("bao-kujifunza"), "5R").starts_with("Name a pit by its row"));
}

#[test]
fn a_direction_may_stand_apart_or_be_spelled_out() {
    for (typed, listed) in [("A6 L", "A6L*"), ("a6 left", "A6L*"), ("7 Right", "A7R*")] {
        assert_eq!(answer(&start("bao"), typed), listed);
    }
}

#[test]
fn a_lone_house_is_taxed() {
    let game = after(&namua("- / 0 1 2 9 0 2 0 0 / 0 0 0 0 9 0 0 0 / -", true), "A5R*");
    assert!(diagram(&game).ends_with("0 0 0 0 8 1 1 0 / -"));
    assert_eq!(position(&game)["houses"], json!([true, true]));
}

#[test]
fn the_house_decides_where_a_namua_takasa_may_start() {
    let with = |house, owned| {
        legal(&namua(&format!("- / 0 0 0 6 0 0 0 0 / 0 1 0 0 {house} 0 0 0 / -"), owned))
    };
    assert_eq!(with(6, true), "A2L* A2R*");
    assert_eq!(with(5, true), "A2L* A2R* A5L* A5R*");
    assert_eq!(with(6, false), "A5L* A5R*");
}

#[test]
fn an_mtaji_capture_ends_both_houses() {
    let rows = "- / 0 0 0 0 5 6 0 0 / 0 3 0 0 4 1 0 0 / 0 9 0 0 0 0 0 0";
    let mut game = load("bao", rows, json!({"houses": [true, true]}));
    assert_eq!(legal(&game), "A2R B2R");
    play(&mut game, "B2R");
    assert_eq!(diagram(&game), "- / 0 0 0 0 5 0 0 0 / 0 3 1 1 5 3 2 2 / 0 0 1 1 1 1 1 1");
    assert_eq!(position(&game)["houses"], json!([false, false]));
}

#[test]
fn sixteen_seeds_or_more_cannot_open_a_capture() {
    let with = |seeds| legal(&mtaji(&format!("- / 0 0 0 0 2 0 0 2 / 0 0 {seeds} 0 1 0 0 0 / -")));
    assert_eq!(with(2), "A3R");
    assert_eq!(with(18), "A3L* A3R*");
}

#[test]
fn a_lone_kichwa_goes_towards_the_centre() {
    assert_eq!(legal(&mtaji("- / 0 0 0 0 2 0 0 0 / 3 0 0 0 0 0 0 0 / 0 0 0 2 0 0 0 0")), "A1R*");
}

#[test]
fn takasia_blocks_a_pit_for_one_move() {
    let rows = "3 4 1 5 4 2 4 1 / 1 1 7 2 4 0 8 0 / 0 0 0 0 0 1 1 1 / 6 1 0 1 2 2 2 0";
    let mut game = mtaji(rows);
    assert!(told(&mut game, "B6R*").ends_with("Pit a2 is blocked for one move (takasia)."));
    assert_eq!(legal(&game), "a4L* a4R* a5L* a5R* a6L* a6R*");
    play(&mut game, "a6R**");
    assert!(diagram(&game).starts_with("4 5 2 6 0 3 5 2 / 2 2 0 2 4 0 9 1"));
    assert_eq!(position(&game)["takasia"], json!(null));
    for (spec, blocked) in [("bao-kujifunza", None), ("bao-kujifunza:takasia=on", Some(2))] {
        let game = after(&load(spec, rows, json!({})), "B6R");
        assert_eq!(position(&game)["takasia"], json!(blocked));
    }
}

#[test]
fn an_endless_move_is_illegal_unless_it_wins_first() {
    let opening = after(&start("bao"), "A6L* a6R A4R a6R A5L a3R A8R> a8R A4R");
    let game = after(&opening, "a4L A8R a7R A1L a4R A6R a4L A2L a4L A4L a4L A7R a4L");
    assert_eq!(legal(&game), "A2L* A2R* A3R* A6L* A6R* A7L* A7R*");
    assert!(answer(&game, "A3L").starts_with("That sowing would never end"));
    assert_eq!(winners(&after(&opening, "a7R A1L a6L A2L")), Some(vec![0]));
}

#[test]
fn an_empty_front_row_loses_even_with_seeds_in_store() {
    let mut game = start("bao");
    let story = told(&mut game, "A6L* a6R A4R a6R A5R> a5R");
    assert!(story.ends_with("That leaves South's front row empty."), "{story}");
    assert_eq!(winners(&game), Some(vec![1]));
}

#[test]
fn kujifunza_captures_from_the_first_move() {
    let game = start("bao-kujifunza");
    assert_eq!(legal(&game), "A1R A2R A3L A3R A4L A4R A5L A5R A6L A6R A7L A8L B1L B2L B7R B8R");
    assert_eq!(
        diagram(&after(&game, "A5R")),
        "2 2 2 2 2 2 2 2 / 2 2 0 2 2 2 0 2 / 2 2 3 3 1 4 1 4 / 2 2 2 2 2 2 2 2"
    );
    assert_eq!(
        diagram(&after(&game, "B2L")),
        "2 2 2 2 2 2 2 2 / 0 0 2 2 2 0 2 2 / 6 1 3 3 3 3 2 2 / 3 0 2 2 2 2 2 2"
    );
}

#[test]
fn impossible_positions_are_refused() {
    let rows = "- / 0 2 2 6 0 0 0 0 / 0 0 0 0 6 2 2 0 / -";
    assert!(is_loadable("bao", rows, json!({"stores": [22, 22]})));
    assert!(!is_loadable("bao-kujifunza", rows, json!({"stores": [22, 22]})));
    let bad_values = [
        json!({"stores": [23, 22]}),
        json!({"stores": [1]}),
        json!({"takasia": 0}),
        json!({"takasia": 6}),
        json!({"turn": null}),
        json!({"south": {"front": [2], "back": [2]}}),
        json!({"south": {"front": vec![255; 8], "back": vec![255; 8]}}),
    ];
    for bad_value in bad_values {
        assert!(!is_loadable("bao", rows, bad_value.clone()), "{bad_value}");
    }
}
