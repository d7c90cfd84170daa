//! Everything that has happened at a table and must survive a restart.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Header, Millis};
use crate::games::record::{Record, ReplayError};
use crate::games::{Ending, Game, Reason, Seat, Seats};

/// One line of a table's log, which only grows. Its JSON is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// Cards were dealt.
    Deal(SmolStr),
    /// A move, with the mover's clock after it.
    Move(Seat, SmolStr, Option<Millis>),
    /// This many moves were taken back.
    Undo(u32),
    /// A stand-in took the seat over.
    Forfeit(Seat, Reason),
    /// The player took the seat back from the stand-in.
    Reclaim(Seat),
    Pause,
    Unpause,
    /// Every clock, when play stopped or the turn changed without a move.
    Clocks(Vec<Millis>),
    End(Box<Ending>),
}

impl Entry {
    /// A deal or a move, as a record writes it.
    pub(crate) fn word(&self) -> Option<SmolStr> {
        match self {
            Self::Deal(word) | Self::Move(_, word, _) => Some(word.clone()),
            _ => None,
        }
    }
}

/// The result, if the game has ended.
pub(crate) fn ending_of(log: &[Entry]) -> Option<&Ending> {
    match log.last()? {
        Entry::End(ending) => Some(ending),
        _ => None,
    }
}

/// Whether a move was ever made, even one that was taken back.
pub(crate) fn has_moves(log: &[Entry]) -> bool {
    log.iter().any(|entry| matches!(entry, Entry::Move(..)))
}

/// The seats that have made a move, even one that was taken back.
pub(crate) fn movers(log: &[Entry]) -> Seats {
    let mover = |entry: &Entry| if let Entry::Move(seat, ..) = entry { Some(*seat) } else { None };
    log.iter().filter_map(mover).collect()
}

/// The game as a record that anyone may read.
///
/// No move is replayed, so the record outlives a change to the rules. While a game with secrets
/// runs, its current deal is left out.
pub(crate) fn record_of(header: &Header, log: &[Entry]) -> Record {
    let mut entries: Vec<&Entry> = not_undone(log).into_iter().map(|(_, entry)| entry).collect();
    let ending = ending_of(log).cloned();
    if ending.is_none() && Game::new(&header.terms.spec).has_secrets() {
        while entries.pop_if(|entry| matches!(entry, Entry::Move(..))).is_some() {}
        while entries.pop_if(|entry| matches!(entry, Entry::Deal(_))).is_some() {}
    }
    Record {
        id: Some(header.id.to_string()),
        event: header.tournament.map(|it| (format!("Tournament {}", it.code), it.round)),
        players: header.names().into_iter().map(String::from).collect(),
        clock: header.terms.clock.map(|clock| clock.to_string()),
        start: header.terms.start.as_ref().map(|start| (**start.json()).clone()),
        words: entries.into_iter().filter_map(Entry::word).collect(),
        ending,
        ..Record::new(&header.terms.spec)
    }
}

/// A record's deals and moves.
pub(crate) fn log_of(record: &Record) -> Result<Vec<Entry>, ReplayError> {
    let (mut moves, mut log) = (record.replay()?, Vec::new());
    for word in &record.words {
        if word.starts_with("deal:") {
            log.push(Entry::Deal(word.clone()));
        } else if let Some((played, _)) = moves.next().transpose()? {
            log.push(Entry::Move(played.seat, played.word, None));
        }
    }
    Ok(log)
}

/// The deals and moves that have not been taken back, each with its index in the log.
pub(super) fn not_undone(log: &[Entry]) -> Vec<(usize, &Entry)> {
    let mut kept = Vec::new();
    for (index, entry) in log.iter().enumerate() {
        match entry {
            Entry::Deal(_) | Entry::Move(..) => kept.push((index, entry)),
            Entry::Undo(moves) => kept.truncate(kept.len().saturating_sub(*moves as usize)),
            _ => {}
        }
    }
    kept
}
