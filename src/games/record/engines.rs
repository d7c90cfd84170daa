//! Games that an engine prints on one line: Aalina's Oware, and Irving's Kalah.

use serde_json::{Value, json};

use super::folding::folded;
use crate::games::Seat;

/// Aalina's `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe`, also as its `position` command.
pub(super) struct AalinaLine<'a> {
    /// `None` for `startpos`.
    pub(super) fen: Option<&'a str>,
    pub(super) moves: &'a str,
}

impl<'a> AalinaLine<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let text = skip_word(skip_word(text, "position"), "fen").trim_start();
        let (start, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let is_fen = start.ends_with(['S', 'N', 's', 'n'])
            && start.starts_with(|c: char| c.is_ascii_digit())
            && start.matches('-').count() > 3;
        (is_fen || start.eq_ignore_ascii_case("startpos"))
            .then(|| Self { fen: is_fen.then_some(start), moves: skip_word(rest, "moves") })
    }
}

/// Whether a line is either engine's game.
pub(super) fn is_game(text: &str) -> bool {
    let text = folded(text);
    AalinaLine::parse(&text).is_some() || kalah_turns(&text).is_some()
}

/// The word of Irving's `Moves: 25-10-3`. Without the label, it must not look like pits from 1.
pub(super) fn kalah_turns(text: &str) -> Option<&str> {
    let word = skip_word(text, "moves:").trim();
    let turns = || word.split('-');
    let is_labelled = word != text.trim();
    let is_turns = word.contains('-')
        && word.starts_with(|c: char| c.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    // Ten numbers could be the score of a card game.
    let is_distinct = || {
        let is_pit = |turn: &str| matches!(turn.parse(), Ok(1..=12_u8));
        turns().count() > Seat::MAX && !turns().all(is_pit)
    };
    (is_turns && (is_labelled || is_distinct())).then_some(word)
}

/// The line with which Irving's program starts: south's pits and store, then north's.
pub(super) fn kalah_position(text: &str) -> Option<Value> {
    const MAX_BYTES: usize = 200;
    let numbers = (text.len() <= MAX_BYTES).then(|| text.split_whitespace())?;
    let counts: Vec<u16> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let (south, north) = counts.split_at(counts.len() / 2);
    let ((south_store, south), (north_store, north)) = (south.split_last()?, north.split_last()?);
    (south.len() > 1 && south.len() == north.len()).then(|| {
        json!({"south": south, "north": north, "stores": [south_store, north_store], "turn": "south"})
    })
}

/// The text after this first word, or else all of it.
fn skip_word<'a>(text: &'a str, word: &str) -> &'a str {
    match text.trim_start().split_at_checked(word.len()) {
        Some((first, rest)) if first.eq_ignore_ascii_case(word) => rest,
        _ => text,
    }
}
