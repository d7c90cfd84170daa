//! Formats a solution as text or JSON.

use std::time::Duration;

use indicatif::HumanCount;
use smol_str::SmolStr;

use crate::engine::Evaluation;
use crate::engine::solver::{Solution, Stats};
use crate::games::two_row::TwoRow;
use crate::games::{Game, Move, Seat};

pub(super) fn json(game: &Game, solution: &Solution) -> String {
    // Written by hand to keep the keys in order. A move's word needs no escapes.
    let Solution { value, best, values, .. } = solution;
    let pair = |&(decision, value): &(Move, i32)| format!(r#""{}":{value}"#, word(game, decision));
    let values = match Vec::from_iter(values.iter().map(pair)).join(",") {
        none if none.is_empty() => none,
        pairs => format!(r#","values":{{{pairs}}}"#),
    };
    format!("{{\"value\":{value},\"move\":\"{}\"{values}}}\n", word(game, *best))
}

pub(super) fn text(game: &Game, solution: &Solution, elapsed: Duration) -> String {
    let side = game.downcast::<TwoRow>().and_then(|kalah| kalah.now().turn());
    let mover = side.map_or("the mover", |side| side.name());
    let (result, best) = (Evaluation::Exact(solution.value), word(game, solution.best));
    let mut text = format!("With best play {mover}, to move, {result}. Best move: {best}.\n");
    for &(decision, value) in &solution.values {
        let (word, result) = (word(game, decision), Evaluation::Exact(value));
        let mark = if value == solution.value { " (best)" } else { "" };
        text += &format!("{word:>6}  {result}{mark}\n");
    }
    let Stats { nodes, max_seeds } = solution.stats;
    let (nodes, seconds) = (HumanCount(nodes), elapsed.as_secs_f64());
    text + &format!(
        "Positions searched: {nodes}. Seeds in the table: {max_seeds}. Time: {seconds:.2} s.\n"
    )
}

pub(super) fn word(game: &Game, decision: Move) -> SmolStr {
    game.notate(game.to_move().first().unwrap_or(Seat::FIRST), decision)
}

pub(super) fn signed(value: i32) -> String {
    if value == 0 { "0".into() } else { format!("{value:+}") }
}
