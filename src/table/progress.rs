//! The part of a table that follows from its log alone.

use std::sync::Arc;

use super::Terms;
use super::log::{self, Entry};
use crate::games::{Game, Played, Refusal, Seat, Seats};

/// The most moves that an undo replays.
const CHECKPOINT_INTERVAL: u32 = 64;

/// Why a stored log does not replay.
#[derive(Debug, thiserror::Error)]
#[error("entry {index} of the log is refused: {refusal}")]
pub(crate) struct BadLog {
    pub(super) index: usize,
    pub(super) refusal: Refusal,
}

#[derive(Debug)]
pub(super) struct Progress {
    /// Shared with the views of it, and so copied for the next move.
    pub(super) game: Arc<Game>,
    pub(super) ply: u32,
    pub(super) last: Option<Arc<Played>>,
    /// The seats that a stand-in plays.
    pub(super) forfeited: Seats,
    pub(super) is_paused: bool,
    /// The length of the log when each seat's pending decision arose. The log only grows, so
    /// this identifies the decision uniquely, across undos and restarts.
    asked_at: [u32; Seat::MAX],
    checkpoints: Vec<Checkpoint>,
}

/// The game just before the move at `index` of the log.
#[derive(Debug)]
struct Checkpoint {
    index: usize,
    game: Arc<Game>,
    ply: u32,
    asked_at: [u32; Seat::MAX],
}

impl Progress {
    pub(super) fn new(terms: &Terms) -> Self {
        Self {
            game: Arc::new(terms.first_position()),
            ply: 0,
            last: None,
            forfeited: Seats::NONE,
            is_paused: false,
            asked_at: [0; Seat::MAX],
            checkpoints: Vec::new(),
        }
    }

    pub(super) fn replay(terms: &Terms, log: &[Entry]) -> Result<Self, BadLog> {
        let mut progress = Self::new(terms);
        progress.rewind(terms, log).map(|()| progress)
    }

    /// Follows a log that was cut back or has a new undo, from the last checkpoint still in it.
    pub(super) fn rewind(&mut self, terms: &Terms, log: &[Entry]) -> Result<(), BadLog> {
        let kept = log::not_undone(log);
        let mut checkpoints = std::mem::take(&mut self.checkpoints);
        let position = |index| kept.binary_search_by_key(&index, |&(index, _)| index).ok();
        let latest = std::iter::from_fn(|| checkpoints.pop())
            .find_map(|checkpoint| Some((position(checkpoint.index)?, checkpoint)));
        *self = Self { checkpoints, ..Self::new(terms) };
        let mut start = 0;
        if let Some((position, Checkpoint { game, ply, asked_at, .. })) = latest {
            (start, self.game, self.ply, self.asked_at) = (position, game, ply, asked_at);
        }
        for &(index, entry) in &kept[start..] {
            match entry {
                Entry::Deal(word) => self.deal(word, index),
                Entry::Move(seat, word, _) => self.play(*seat, word, index).map(drop),
                _ => Ok(()),
            }
            .map_err(|refusal| BadLog { index, refusal })?;
        }
        log.iter().enumerate().for_each(|(index, entry)| self.note(entry, index));
        Ok(())
    }

    /// Follows what the entry at `index` changes besides the board. A decision that was
    /// interrupted gets a new ask, so that no answer from before counts for it.
    pub(super) fn note(&mut self, entry: &Entry, index: usize) {
        let renewed = match *entry {
            Entry::Undo(_) | Entry::Unpause => Seats::all(Seat::MAX),
            Entry::Reclaim(seat) => seat.into(),
            _ => Seats::NONE,
        };
        for seat in renewed.iter() {
            self.asked_at[seat.index()] = self.asked_at[seat.index()].max(index as u32 + 1);
        }
        match *entry {
            Entry::Forfeit(seat, _) => self.forfeited = self.forfeited.with(seat),
            Entry::Reclaim(seat) => self.forfeited = self.forfeited.without(seat),
            Entry::Pause => self.is_paused = true,
            Entry::Unpause | Entry::End(_) => self.is_paused = false,
            _ => {}
        }
    }

    /// Plays the move that the log holds, or will hold, at `index`.
    pub(super) fn play(
        &mut self,
        seat: Seat,
        typed: &str,
        index: usize,
    ) -> Result<&Played, Refusal> {
        let still_asked = self.game.to_move().without(seat);
        let is_due = self.ply > 0 && self.ply.is_multiple_of(CHECKPOINT_INTERVAL);
        let before = is_due.then(|| Arc::clone(&self.game));
        let played = Arc::make_mut(&mut self.game).play(seat, typed)?;
        let (ply, asked_at) = (self.ply, self.asked_at);
        self.checkpoints.extend(before.map(|game| Checkpoint { index, game, ply, asked_at }));
        self.ply += 1;
        self.mark_new_asks(still_asked, index);
        Ok(self.last.insert(Arc::new(played)))
    }

    /// Applies the deal that the log holds, or will hold, at `index`.
    pub(super) fn deal(&mut self, word: &str, index: usize) -> Result<(), Refusal> {
        Arc::make_mut(&mut self.game).deal(word)?;
        self.mark_new_asks(Seats::NONE, index);
        Ok(())
    }

    pub(super) fn asked_at(&self, seat: Seat) -> usize {
        self.asked_at[seat.index()] as usize
    }

    fn mark_new_asks(&mut self, still_asked: Seats, index: usize) {
        for seat in self.game.to_move().without(still_asked).iter() {
            self.asked_at[seat.index()] = index as u32 + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::GameRng;

    #[test]
    fn rewinding_from_a_checkpoint_equals_replaying_everything() {
        let (terms, mut from_checkpoints) = (&Terms::new("toguz".parse().unwrap(), None), 0);
        for seed in 0..20 {
            let rng = &mut GameRng::seed_from_u64(seed);
            let (mut progress, mut log) = (Progress::new(terms), Vec::new());
            while let Some(seat) = progress.game.to_move().iter().next() {
                let word = progress.game.view(Some(seat)).legal(seat).choose(rng).unwrap();
                progress.play(seat, &word, log.len()).unwrap();
                log.push(Entry::Move(seat, word, None));
                match rng.random_range(0..12) {
                    0 => log.push(Entry::Undo(rng.random_range(1..=3).min(progress.ply))),
                    1 => log.truncate(log.len().saturating_sub(2)),
                    _ => continue,
                }
                from_checkpoints += usize::from(!progress.checkpoints.is_empty());
                progress.rewind(terms, &log).unwrap();
                let facts = |p: &Progress| format!("{:?}", (&p.game, p.ply, &p.last, p.asked_at));
                assert_eq!(facts(&progress), facts(&Progress::replay(terms, &log).unwrap()));
            }
        }
        assert!(from_checkpoints > 100, "{from_checkpoints}");
    }
}
