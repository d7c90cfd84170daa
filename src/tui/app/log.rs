//! The messages and the move list of a table.

use std::collections::VecDeque;

use smol_str::{SmolStr, ToSmolStr};

use crate::games::record::Record;
use crate::games::{Played, Seat, Step};
use crate::protocol::wire::{Detail, Last, State};
use crate::table::Cause;

const MAX_LINES: usize = 200;
const MAX_MOVES: usize = 20_000;

#[derive(Debug, Default)]
pub(crate) struct GameLog {
    pub(crate) lines: VecDeque<LogLine>,
    pub(crate) moves: VecDeque<Ply>,
}

#[derive(Clone, Debug)]
pub(crate) struct LogLine {
    pub(crate) kind: LineKind,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// What the game is, as told at the start.
    Intro,
    Story,
    Chat,
    Notice,
    /// From the club, and not to be missed.
    News,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    /// Counted from 1.
    pub(crate) number: u32,
    pub(crate) seat: Seat,
    /// `None` while it is a secret.
    pub(crate) word: Option<SmolStr>,
}

impl GameLog {
    pub(super) fn push(&mut self, kind: LineKind, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.lines.len() == MAX_LINES {
            // The latest move stays, however much is said after it.
            let latest_story = self.lines.iter().rposition(|line| line.kind == LineKind::Story);
            self.lines.remove(usize::from(latest_story == Some(0)));
        }
        self.lines.push_back(LogLine { kind, text: text.into() });
    }

    pub(super) fn record_move(&mut self, state: &State, detail: &Detail) {
        let last = state.last.as_ref().filter(|_| detail.cause == Cause::Move);
        let kept = state.ply.saturating_sub(last.is_some().into());
        while self.moves.pop_back_if(|ply| ply.number > kept).is_some() {}
        if let Some(Last { seat, word }) = last.cloned() {
            if self.moves.len() >= MAX_MOVES {
                self.moves.pop_front();
            }
            self.moves.push_back(Ply { number: state.ply, seat, word });
        }
        if let Some(Step::Reveal { cards }) = detail.steps.first() {
            // The list may have gaps, so the turn's moves go by their numbers.
            let turn_start = state.ply.saturating_sub(cards.len() as u32);
            for ply in self.moves.iter_mut().rev().take_while(|ply| ply.number > turn_start) {
                let card = cards.get(ply.seat.index());
                ply.word = ply.word.take().or(card.map(|card| card.number.to_smolstr()));
            }
        }
    }

    /// Whether the state follows moves that are not in the list.
    pub(super) fn lacks_moves(&self, state: &State, detail: &Detail) -> bool {
        detail.cause == Cause::Look && state.ply > self.moves.back().map_or(0, |ply| ply.number)
    }

    /// Replaces the list with a record's moves, but keeps any later ones.
    pub(super) fn fill_from(&mut self, record: &Record) {
        let mut moves = plies(record);
        let reached = moves.back().map_or(0, |ply| ply.number);
        moves.extend(self.moves.drain(..).filter(|ply| ply.number > reached));
        self.moves = moves;
    }
}

pub(super) fn plies(record: &Record) -> VecDeque<Ply> {
    let played = record.replay().into_iter().flatten().map_while(Result::ok).take(MAX_MOVES);
    let ply = |(number, Played { seat, word, .. })| Ply { number, seat, word: Some(word) };
    (1..).zip(played.map(|(played, _)| played)).map(ply).collect()
}
