//! Explains a mancala move: its immediate gain, its purpose and the expected result.

use super::effect::{self, Effect};
use crate::engine::Evaluation;
use crate::games::{Game, count, list};

/// A capture within this many moves of the expected line counts as the move's purpose.
const CAPTURE_LOOKAHEAD: usize = 4;

/// Explains the first move of the expected line.
pub(super) fn explain(
    game: &Game,
    line: &[Effect],
    value: Evaluation,
    turns: u8,
) -> Option<String> {
    let chosen = line.first()?;
    let mut others = effect::of_each_move(game);
    others.retain(|other| other.word != chosen.word);
    let only = others.is_empty().then(|| "It is your only move.".to_owned());
    let gain = immediate_gain(chosen);
    let purpose = if others.is_empty() {
        None
    } else if gain.is_some() {
        prepared_capture(line)
    } else {
        let purpose = prepared_capture(line).or_else(|| avoided_capture(chosen, &others));
        Some(purpose.unwrap_or_else(|| quiet_move(chosen, &others)))
    };
    let result = expected_result(value, turns, chosen.after.outcome().is_some());
    Some([only, gain, purpose, Some(result)].into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn immediate_gain(chosen: &Effect) -> Option<String> {
    if chosen.ends_in_store && chosen.moves_again() && chosen.captured == 0 {
        return Some("The last seed lands in your store, so you move again.".into());
    }
    let gains = [
        (chosen.captured > 0).then(|| format!("captures {}", count(chosen.captured, "seed"))),
        chosen.new_mark.as_ref().map(|new_mark| format!("wins you a {new_mark}")),
        chosen.moves_again().then(|| "lets you move again".into()),
    ];
    let gains = list(gains.into_iter().flatten(), "and");
    (!gains.is_empty()).then(|| format!("It {gains}."))
}

/// The next capture in the expected line, if it comes soon and is the mover's.
fn prepared_capture(line: &[Effect]) -> Option<String> {
    let seat = line.first()?.seat;
    let mut soon = line.iter().enumerate().take(CAPTURE_LOOKAHEAD).skip(1);
    let (index, capture) = soon.find(|(_, effect)| effect.captured > 0)?;
    if capture.seat != seat {
        return None;
    }
    let (word, seeds) = (&capture.word, count(capture.captured, "seed"));
    Some(match &line[1..index] {
        [] => format!("Then {word} captures {seeds}."),
        [reply] if reply.seat != seat => {
            format!("If your opponent answers {}, your {word} captures {seeds}.", reply.word)
        }
        _ => format!("It prepares a capture of {seeds} a few moves from now."),
    })
}

/// A larger capture that another move would allow.
fn avoided_capture(chosen: &Effect, others: &[Effect]) -> Option<String> {
    let risk = chosen.max_reply_capture()?;
    let risks = others.iter().filter_map(|other| Some((other.max_reply_capture()?, &other.word)));
    let (worse, word) = risks.max().filter(|&(worse, _)| worse > risk)?;
    let (worse, most) = (count(worse, "seed"), count(risk, "seed"));
    Some(match risk {
        0 => format!("It leaves your opponent nothing to capture; {word} would expose {worse}."),
        _ => format!("It lets your opponent capture {most} at most; {word} would expose {worse}."),
    })
}

fn quiet_move(chosen: &Effect, others: &[Effect]) -> String {
    match others.iter().max_by_key(|other| other.captured) {
        Some(greedy) if greedy.captured > 0 => {
            let (word, seeds) = (&greedy.word, count(greedy.captured, "seed"));
            format!(
                "You could capture {seeds} with {word}, but that gains nothing in the long run."
            )
        }
        _ if chosen.banked > 0 => {
            format!("It puts {} in your store.", count(chosen.banked, "seed"))
        }
        _ => "There is nothing to capture yet, and this keeps your seeds well placed.".into(),
    }
}

fn expected_result(value: Evaluation, turns: u8, is_last: bool) -> String {
    let lead_in = if is_last { "That ends the game, and" } else { "With best play on both sides" };
    let ahead = format!("Looking {} ahead", count(turns.max(1), "turn"));
    match value {
        Evaluation::Exact(0) => format!("{lead_in} it is a draw."),
        Evaluation::Exact(margin @ 1..) => format!("{lead_in} you win by {margin}."),
        Evaluation::Exact(margin) => format!("{lead_in} you lose by {}.", -margin),
        Evaluation::Won(_) if is_last => "That wins the game.".into(),
        Evaluation::Won(_) => "You can force a win from here.".into(),
        Evaluation::Lost(_) => "Your opponent can force a win, but may yet go wrong.".into(),
        Evaluation::Estimate(margin) if margin.abs() < 1.0 => {
            format!("{ahead}, the game is about even.")
        }
        Evaluation::Estimate(margin) => {
            let verb = if margin > 0.0 { "lead" } else { "trail" };
            format!(
                "{ahead}, you {verb} by about {}.",
                count(margin.abs().round() as usize, "seed")
            )
        }
    }
}
