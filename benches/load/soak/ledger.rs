//! Everything that the clients have been shown.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use serde::Deserialize;
use smol_str::SmolStr;

use crate::party::Observer;

/// The games by their id, or by a token: `record` takes either.
#[derive(Clone, Default)]
pub(super) struct Ledger(Rc<RefCell<BTreeMap<String, Shown>>>);

/// One game. Nobody takes a move back, so what was shown first must stay true.
#[derive(Clone, Default)]
pub(super) struct Shown {
    /// `None` where a client learnt only that a move was made.
    pub(super) moves: Vec<Option<SmolStr>>,
    pub(super) outcome: Option<Outcome>,
    /// One for each person, once they have read it. Empty in a tournament.
    pub(super) tokens: BTreeMap<u8, Option<String>>,
}

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    /// Sorted, since only JSON gives it by seat.
    pub(super) score: Vec<u32>,
    pub(super) reason: String,
    /// `None` unless it was given by seat.
    pub(super) winners: Option<Vec<u8>>,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    Start {
        id: String,
        seat: Option<u8>,
        token: Option<String>,
        bots: Vec<u8>,
        tournament: Option<String>,
    },
    State {
        id: String,
        ply: usize,
        last: Option<Last>,
    },
    Over {
        id: String,
        winners: Option<Vec<u8>>,
        score: Vec<u32>,
        reason: String,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Last {
    r#move: Option<SmolStr>,
}

impl Ledger {
    pub(super) fn games(&self) -> RefMut<'_, BTreeMap<String, Shown>> {
        self.0.borrow_mut()
    }

    pub(super) fn game(&self, key: &str) -> RefMut<'_, Shown> {
        RefMut::map(self.games(), |games| games.entry(key.into()).or_default())
    }

    /// Notes what a guest reads.
    pub(super) fn observer(&self) -> Observer {
        let ledger = self.clone();
        Box::new(move |line| {
            // The welcome comes in text.
            if line.starts_with('{') {
                ledger.note(serde_json::from_str(line).expect("events are well formed"));
            }
        })
    }

    fn note(&self, event: Event) {
        match event {
            Event::Start { id, seat: Some(own), token, bots, tournament: None } => {
                let tokens = &mut self.game(&id).tokens;
                tokens.insert(own, token);
                if bots.is_empty() {
                    tokens.entry(1 - own).or_default();
                }
            }
            Event::State { id, ply, last: Some(last) } => {
                self.game(&id).note_move(ply, last.r#move)
            }
            Event::Over { id, winners, mut score, reason } => {
                score.sort_unstable();
                self.game(&id).outcome.get_or_insert(Outcome { score, reason, winners });
            }
            Event::Start { .. } | Event::State { .. } | Event::Other => {}
        }
    }
}

impl Shown {
    /// `ply` counts from 1.
    pub(super) fn note_move(&mut self, ply: usize, word: Option<SmolStr>) {
        self.moves.resize(self.moves.len().max(ply), None);
        let known = &mut self.moves[ply - 1];
        *known = known.take().or(word);
    }
}

impl Outcome {
    /// The score is the first word of `text` like `30-18`.
    pub(super) fn read(text: &str, reason: &str) -> Result<Self> {
        let score = text.split([' ', ',', '.']).find_map(|word| {
            let (one, other) = word.split_once('-')?;
            Some(vec![one.parse().ok()?, other.parse().ok()?])
        });
        let mut score = score.with_context(|| format!("no score in '{text}'"))?;
        score.sort_unstable();
        Ok(Self { score, reason: reason.into(), winners: None })
    }
}
