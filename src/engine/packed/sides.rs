//! The seeds of a two-row board, as the player to move sees them.

use super::network::Inputs;
use super::row::Row;
use crate::engine::search::{Value, mix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sides<const WORDS: usize> {
    pub(super) own: Row<WORDS>,
    pub(super) other: Row<WORDS>,
    pub(super) own_store: u8,
    pub(super) other_store: u8,
}

impl<const WORDS: usize> Sides<WORDS> {
    /// The start of a game.
    pub(super) fn filled(pits: usize, seeds: usize) -> Self {
        let row = Row::leftmost(pits).times(seeds);
        Self { own: row, other: row, own_store: 0, other_store: 0 }
    }

    /// The same board as the other player sees it.
    #[inline]
    pub(super) fn flipped(self) -> Self {
        Self {
            own: self.other,
            other: self.own,
            own_store: self.other_store,
            other_store: self.own_store,
        }
    }

    /// The difference of the stores.
    #[inline]
    pub(super) fn lead(&self) -> i32 {
        i32::from(self.own_store) - i32::from(self.other_store)
    }

    #[inline]
    pub(super) fn in_play(&self) -> u8 {
        (self.own + self.other).total()
    }

    pub(super) fn seeds(&self) -> u8 {
        self.in_play() + self.own_store + self.other_store
    }

    /// The pits alone, as a network's inputs.
    #[inline]
    pub(super) fn inputs(&self) -> Inputs<WORDS> {
        Inputs { sides: [self.own, self.other], in_play: self.in_play() }
    }

    /// The estimate if the seeds in play add `gain` hundredths to the lead.
    #[inline]
    pub(super) fn estimate(&self, gain: i32) -> Value {
        Value::hundredths(100 * self.lead() + gain)
    }

    /// The result if the game ends here and each player keeps their own row.
    #[inline]
    pub(super) fn final_value(&self) -> Value {
        Value::finished(self.lead() + i32::from(self.own.total()) - i32::from(self.other.total()))
    }

    /// A hash of the seeds and of up to 48 bits that the game adds.
    #[inline]
    pub(super) fn key(&self, more: u64) -> u64 {
        let stores = u64::from(self.own_store) << 8 | u64::from(self.other_store);
        self.other.hash(self.own.hash(mix(more << 16 | stores)))
    }

    /// Drops seeds one by one after own pit `from`, round a ring that holds both rows of `pits`
    /// and, if `store` is set, the own store between them. Returns the place of the last seed in
    /// that ring, counted from the own first pit.
    #[inline]
    pub(super) fn sow(&mut self, pits: usize, store: bool, from: usize, mut seeds: usize) -> usize {
        let across = pits + usize::from(store);
        let ring = across + pits;
        if seeds >= ring {
            let laps = seeds / ring;
            self.own = self.own + Row::leftmost(pits).times(laps);
            self.other = self.other + Row::leftmost(pits).times(laps);
            self.own_store += u8::from(store) * laps as u8;
            seeds %= ring;
        }
        let end = from + seeds + 1;
        let onward = Row::leftmost(end.min(pits)) - Row::leftmost(from + 1);
        self.own = self.own + onward + Row::leftmost(end.saturating_sub(ring));
        self.other = self.other + Row::leftmost(end.saturating_sub(across).min(pits));
        self.own_store += u8::from(store && end > pits);
        if end > ring { end - 1 - ring } else { end - 1 }
    }
}
