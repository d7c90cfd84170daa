//! The games' rules pages and names.

use super::*;
use crate::games::two_row::ENTRIES;

/// Whether south can bank a majority before north has moved.
fn wins_in_first_turn(game: &Game) -> bool {
    let wins_after = |decision| {
        let mut next = game.clone();
        next.apply(Seat::FIRST, decision);
        wins_in_first_turn(&next)
    };
    game.score()[0] > two_row(game).rules.all_seeds() / 2
        || (turn(game) == Some(South) && game.moves(Seat::FIRST).into_iter().any(wins_after))
}

#[test]
fn a_page_warns_of_a_first_turn_win_exactly_when_there_is_one() {
    for entry in ENTRIES {
        let warns = entry.rules.contains("force a win in the first turn");
        assert_eq!(wins_in_first_turn(&start(entry.name)), warns, "{}", entry.name);
    }
}

#[test]
fn every_page_fits_a_screen_with_its_options() {
    for entry in ENTRIES {
        let headings = 2;
        let lines = headings + textwrap::wrap(entry.rules, 80).len() + entry.options.len();
        assert!(lines <= 23, "{} takes {lines} lines", entry.name);
        assert!(entry.summary.len() <= 60 && entry.rules.is_ascii(), "{}", entry.name);
    }
}

#[test]
fn default_options_give_the_rule_set_of_the_entry() {
    for entry in ENTRIES {
        let game = start(entry.name);
        assert_eq!(format!("{:?}", two_row(&game).rules), format!("{:?}", entry.setup));
    }
}

#[test]
fn other_spellings_find_their_game() {
    for (spelling, name) in [
        ("Awalé", "oware"),
        ("ayo", "oware"),
        ("Toguz-Korgool", "toguz"),
        ("togyzkumalak", "toguz"),
        ("Тоғызқұмалақ", "toguz"),
        ("congklak", "dakon"),
        ("En Gehé", "en-gehe"),
        ("hoyito-ii", "hoyito2"),
        ("congkak:pits=5,seeds=5", "congkak:pits=5"),
    ] {
        assert_eq!(spec(spelling).to_string(), name);
    }
}
