//! One game's text taken apart, and the marks of the program that wrote it.

use serde_json::Value;

use super::engines::{self, AalinaLine};
use super::folding::folded;
use super::headers::Headers;
use super::lines::{Body, is_ignored};
use super::movetext::{self, Movetext, Word};
use super::tags::{self, Tags};
use super::{FORMAT, Fault, bao};

pub(super) struct Parts<'a> {
    pub(super) tags: Tags,
    pub(super) headers: Headers,
    pub(super) movetext: Movetext,
    pub(super) engine: Option<Engine>,
    /// Whether this program wrote it.
    pub(super) is_ours: bool,
    body: Body<'a>,
}

/// The engine whose line holds the moves, with the first position and its line.
pub(super) enum Engine {
    Aalina(Option<(usize, String)>),
    Irving(Option<(usize, Value)>),
}

impl<'a> Parts<'a> {
    pub(super) fn of(first_line: usize, lines: &'a [&'a str]) -> Result<Self, Fault> {
        let (tags, headers, body) = tags::split(first_line, lines)?;
        let is_ours = is_our_format(&tags)?;
        let first = (body.first_line..).zip(body.lines).find(|(_, text)| !is_ignored(text));
        let first = first.filter(|_| body.comment.is_none());
        let (line, first) = first.map_or((first_line, "".into()), |(at, text)| (at, folded(text)));
        let (movetext, engine) = if let Some(turns) = engines::kalah_turns(&first) {
            // The boards above it and the statistics below it are not moves.
            let mut above = (first_line..line).zip(lines);
            let start = above.find_map(|(at, text)| Some((at, engines::kalah_position(text)?)));
            let words = vec![Word::new(line, turns)];
            (Movetext { words, fault: rest_of_turns(&body, line) }, Some(Engine::Irving(start)))
        } else if let Some(AalinaLine { fen, .. }) = AalinaLine::parse(&first) {
            let moves = movetext::read(&body, |it| AalinaLine::parse(it).map_or(it, |it| it.moves));
            (moves, Some(Engine::Aalina(fen.map(|fen| (line, fen.into())))))
        } else {
            (movetext::read(&body, |text| text), None)
        };
        Ok(Self { tags, headers, movetext, engine, is_ours, body })
    }

    /// Reads the moves again, now that they are known to be Bao's.
    pub(super) fn read_as_bao(&mut self) {
        let is_from_program = self.headers.are_closed();
        self.movetext = movetext::read(&self.body, |it| bao::without_comment(it, is_from_program));
    }

    pub(super) fn is_empty(&self) -> bool {
        let Movetext { words, fault } = &self.movetext;
        let has_head = !self.tags.is_empty() || self.headers.are_closed() || self.engine.is_some();
        !has_head && words.is_empty() && fault.is_none()
    }

    pub(super) fn is_from_playok(&self) -> bool {
        self.tags.mentions("Site", "playok")
    }

    pub(super) fn is_from_playstrategy(&self) -> bool {
        self.tags.has("P1") || self.tags.mentions("Site", "playstrategy")
    }

    /// Whether its writer always repeats the result after the last move.
    pub(super) fn repeats_result(&self) -> bool {
        self.is_from_playok() || self.is_from_playstrategy() || self.tags.mentions("FEN", "/")
    }

    /// The line of the last move, or else the one before the moves.
    pub(super) fn last_line(&self) -> usize {
        self.movetext.words.last().map_or(self.body.first_line.max(2) - 1, |word| word.line)
    }
}

/// Irving's program prints no more digits at the start of a line, so those are a broken-off rest.
fn rest_of_turns(body: &Body<'_>, turns_line: usize) -> Option<Fault> {
    let mut later = (body.first_line..).zip(body.lines).filter(|&(line, _)| line > turns_line);
    let is_moves = |text: &str| text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let (line, _) = later.find(|(_, text)| is_moves(text))?;
    Some(Fault::at(line, format!("The moves of line {turns_line} must stay on that one line.")))
}

/// A later version's files are refused.
fn is_our_format(tags: &Tags) -> Result<bool, Fault> {
    let Some(tag) = tags.find_known(&["Format"])? else { return Ok(false) };
    let value = tag.value.trim().to_ascii_lowercase();
    match value.strip_prefix("mancala").map(|version| version.trim().parse::<u16>()) {
        None => Ok(false),
        Some(Ok(..=FORMAT)) => Ok(true),
        Some(_) => Err(tag.error(&format!("This program reads format {FORMAT}. Try a newer one."))),
    }
}
