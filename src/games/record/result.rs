//! What a file says about the end of its game, checked against how the moves play out.

use super::folding::folded;
use super::movetext::Word;
use super::parts::Parts;
use super::stated::Stated;
use super::tags::{Tag, Tags};
use super::{Fault, Record, quoted, seat_tag, seats};
use crate::games::scene::Side;
use crate::games::two_row::TwoRow;
use crate::games::{Ending, Game, GameSpec, Reason, Score, Seat, Seats, hyphenate, list};

/// The ending of a game whose moves have all been played. `last` is the result after the moves.
pub(super) fn ending(
    game: &Game,
    parts: &Parts<'_>,
    record: &Record,
    last: Option<(Stated, &Word)>,
) -> Result<Option<Ending>, Fault> {
    let ending = stated_ending(game, parts, record.words.len(), last)?
        .or_else(|| game.outcome().map(Ending::from));
    let Some(header) = parts.headers.find("winner") else { return Ok(ending) };
    let reason = header.comment.parse().ok();
    let Some(winners) = header.winners(&record.players) else {
        let forms = "It takes south, north or draw.";
        return ending.map(Some).ok_or_else(|| header.error(forms));
    };
    match ending {
        None => Ok(Some(early_ending(winners, game.score(), reason))),
        Some(ending) if ending.winners.unwrap_or_default() == winners => Ok(Some(ending)),
        Some(_) => Err(header.error("But the game has another result.")),
    }
}

/// The ending that the tags or the last word give.
fn stated_ending(
    game: &Game,
    parts: &Parts<'_>,
    moves: usize,
    last: Option<(Stated, &Word)>,
) -> Result<Option<Ending>, Fault> {
    let (tags, is_closed, is_over) = (&parts.tags, last.is_some(), game.outcome().is_some());
    let reason = tags.find_known(&["Termination"])?.and_then(termination);
    let Some((stated, line)) = find_stated(tags, last)? else {
        // PlayStrategy calls an aborted game abandoned, and gives it no result.
        let is_aborted = !is_over && matches!(reason, Some(Reason::Aborted | Reason::Abandoned));
        return Ok(
            is_aborted.then(|| early_ending(Seats::NONE, game.score(), Some(Reason::Aborted)))
        );
    };
    let seats = game.spec().seats();
    if matches!(&stated, Stated::Numbers(score) if score.len() != seats) {
        let cause = format!("The result must have {seats} numbers, one for each player.");
        return Err(Fault::at(line, cause));
    }
    let ending = match (stated, tags.find_known(&["Winner"])?, reason) {
        (Stated::Numbers(score), Some(tag), Some(reason)) => {
            let ending = Ending { winners: winners(game.spec(), tag)?, score, reason };
            check_ending(game, &ending).map(|()| ending)
        }
        (stated, ..)
            if !is_over && !is_closed && (parts.repeats_result() || is_final(game, &stated)) =>
        {
            return Err(cut_short(parts, moves));
        }
        (stated, _, reason) => infer_ending(game, stated, reason),
    };
    ending.map(Some).map_err(|cause| Fault::at(line, cause))
}

fn termination(tag: &Tag) -> Option<Reason> {
    let value = folded(tag.value.trim());
    if value.eq_ignore_ascii_case("time forfeit") {
        Some(Reason::Timeout)
    } else {
        value.parse().ok()
    }
}

/// Whether a score counts every seed or reaches the target, as only a finished game's does.
fn is_final(game: &Game, stated: &Stated) -> bool {
    let (Some(board), Stated::Numbers(score)) = (game.downcast::<TwoRow>(), stated) else {
        return false;
    };
    let seeds = |side| board.now().row(side).chain([board.now().store(side)]);
    let total: u32 = Side::BOTH.into_iter().flat_map(seeds).map(u32::from).sum();
    score.iter().copied().map(u32::from).sum::<u32>() == total
        || board.target().is_some_and(|target| score.iter().any(|&seeds| seeds >= target))
}

fn cut_short(parts: &Parts<'_>, moves: usize) -> Fault {
    let cause = format!(
        "The record is cut short: move {} is missing, and the moves so far do not give the Result \
         tag's result. If the game did end there, repeat that result after the last move.",
        moves + 1
    );
    Fault::at(parts.last_line(), cause)
}

/// The result and its line, unless the file calls the game unfinished.
fn find_stated(
    tags: &Tags,
    last: Option<(Stated, &Word)>,
) -> Result<Option<(Stated, usize)>, Fault> {
    let forms = "Write a score such as 25-17, or 1-0, 0-1, 1/2-1/2 or *.";
    let tagged = tags.find_known(&["Result"])?;
    let tagged = tagged
        .map(|tag| Stated::parse(&tag.value).zip(Some(tag)).ok_or_else(|| tag.error(forms)))
        .transpose()?;
    let tagged = tagged.filter(|(stated, _)| *stated != Stated::Unfinished);
    match (tagged, last.filter(|(stated, _)| *stated != Stated::Unfinished)) {
        (Some((one, tag)), Some((other, word))) if one != other => Err(tag.error(&format!(
            "But line {} ends the moves with {}. Keep one of them.",
            word.line,
            quoted(&word.text)
        ))),
        (Some((stated, tag)), _) => Ok(Some((stated, tag.line))),
        (None, last) => Ok(last.map(|(stated, word)| (stated, word.line))),
    }
}

fn winners(spec: &GameSpec, tag: &Tag) -> Result<Option<Seats>, Fault> {
    let is_named = |seat, name: &str| {
        let tag = seat_tag(spec, seat);
        tag.eq_ignore_ascii_case(name) || tag.strip_prefix("Player") == Some(name)
    };
    let seat = |name| seats(spec).find(|&seat| is_named(seat, name));
    match tag.value.trim().to_ascii_lowercase().as_str() {
        "none" => Ok(None),
        "draw" => Ok(Some(Seats::NONE)),
        _ => {
            let names = seats(spec).take(2).map(|seat| seat_tag(spec, seat));
            let words = list(names.chain(["draw".into(), "none".into()]), "or");
            let winners: Option<Seats> = tag.value.split_whitespace().map(seat).collect();
            winners.map(Some).ok_or_else(|| tag.error(&format!("It takes a word such as {words}.")))
        }
    }
}

/// Checks an ending that the tags give in full, which also catches a file that was cut short.
fn check_ending(game: &Game, ending: &Ending) -> Result<(), String> {
    let outcome = game.outcome();
    if ending.reason == Reason::Rules && outcome.is_none() {
        return Err("The tags say that the game was played out, but the moves stop early.".into());
    }
    let score = outcome.as_ref().map_or_else(|| game.score(), |outcome| outcome.score.clone());
    if score != ending.score {
        return Err(format!("The moves lead to {}, which is not this result.", hyphenate(&score)));
    }
    // At a larger table, a player who left cannot win even with the best score.
    let decided = outcome.filter(|_| ending.reason == Reason::Rules && score.len() == 2);
    match decided {
        Some(outcome) if Some(outcome.winners) != ending.winners => {
            Err(format!("The Winner tag does not fit the result of {}.", hyphenate(&score)))
        }
        _ => Ok(()),
    }
}

/// Infers the ending from a result alone. Programs count leftover seeds differently, so only the
/// winner is checked.
fn infer_ending(game: &Game, stated: Stated, reason: Option<Reason>) -> Result<Ending, String> {
    let (winners, score) = match stated {
        // Under some rules the higher score loses.
        Stated::Numbers(score) if let Some(end) = game.outcome().filter(|it| it.score == score) => {
            return Ok(end.into());
        }
        Stated::Numbers(score) if score[..] == [1, 0] => (Seat::FIRST.into(), game.score()),
        Stated::Numbers(score) if score[..] == [0, 1] => (Seat::SECOND.into(), game.score()),
        Stated::Numbers(_) if game.has_secrets() => {
            let unclear = "A score alone does not say who won. Add Winner and Termination tags.";
            return game.outcome().map(Ending::from).ok_or_else(|| unclear.into());
        }
        Stated::Numbers(score) if score[0] > score[1] => (Seat::FIRST.into(), score),
        Stated::Numbers(score) if score[0] < score[1] => (Seat::SECOND.into(), score),
        Stated::Numbers(score) => (Seats::NONE, score),
        Stated::Drawn | Stated::Unfinished => (Seats::NONE, game.score()),
    };
    if let Some(outcome) = game.outcome() {
        let why =
            format!("The moves end the game {}, against this result.", hyphenate(&outcome.score));
        return if outcome.winners == winners { Ok(outcome.into()) } else { Err(why) };
    }
    Ok(early_ending(winners, score, reason))
}

/// The ending of a game that the rules did not end.
fn early_ending(winners: Seats, score: Score, reason: Option<Reason>) -> Ending {
    let likely = if winners.is_empty() { Reason::Agreed } else { Reason::Resigned };
    let reason = reason.filter(|&reason| reason != Reason::Rules).unwrap_or(likely);
    Ending { winners: (reason != Reason::Aborted).then_some(winners), score, reason }
}
