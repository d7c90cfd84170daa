//! The part of a table that follows from its log alone.

use std::sync::Arc;

use super::log::{self, Entry};
use crate::games::{Game, GameSpec, Played, Refusal, Seat, Seats};

/// Why a stored log does not replay.
#[derive(Debug, thiserror::Error)]
#[error("entry {index} of the log is refused: {refusal}")]
pub(crate) struct BadLog {
    index: usize,
    refusal: Refusal,
}

#[derive(Debug)]
pub(super) struct Progress {
    pub(super) game: Game,
    pub(super) ply: u32,
    pub(super) last: Option<Arc<Played>>,
    /// The seats that a stand-in plays.
    pub(super) forfeited: Seats,
    /// The length of the log when each seat's pending decision arose. The log only grows, so
    /// this identifies the decision uniquely, across undos and restarts.
    asked_at: [u32; Seat::MAX],
}

impl Progress {
    pub(super) fn new(spec: GameSpec) -> Self {
        let game = Game::new(spec);
        Self { game, ply: 0, last: None, forfeited: Seats::NONE, asked_at: [0; Seat::MAX] }
    }

    pub(super) fn replay(spec: GameSpec, log: &[Entry]) -> Result<Self, BadLog> {
        let mut progress = Self::new(spec);
        for (index, entry) in log::not_undone(log) {
            match entry {
                Entry::Deal(word) => progress.deal(word, index),
                Entry::Move(seat, word, _) => progress.play(*seat, word, index).map(drop),
                _ => Ok(()),
            }
            .map_err(|refusal| BadLog { index, refusal })?;
        }
        for (length, entry) in (1..).zip(log) {
            match entry {
                Entry::Undo(_) => progress.asked_at = progress.asked_at.map(|at| at.max(length)),
                Entry::Forfeit(seat, _) => progress.forfeited = progress.forfeited.with(*seat),
                _ => {}
            }
        }
        Ok(progress)
    }

    /// Plays the move that the log holds, or will hold, at `index`.
    pub(super) fn play(
        &mut self,
        seat: Seat,
        typed: &str,
        index: usize,
    ) -> Result<&Played, Refusal> {
        let still_asked = self.game.to_move().without(seat);
        let played = self.game.play(seat, typed)?;
        self.ply += 1;
        self.mark_new_asks(still_asked, index);
        Ok(self.last.insert(Arc::new(played)))
    }

    /// Applies the deal that the log holds, or will hold, at `index`.
    pub(super) fn deal(&mut self, word: &str, index: usize) -> Result<(), Refusal> {
        self.game.deal(word)?;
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
