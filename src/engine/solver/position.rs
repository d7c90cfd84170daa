//! A Kalah position packed into two machine words.
//!
//! The stores are left out, since best play does not depend on them, and the rows are named from
//! the mover's side. So one position stands for both players and for every score.

use std::fmt::Debug;
use std::iter;
use std::ops::{Add, BitAnd, BitXor, Not, Shl, Shr, Sub};

/// The most pits in a row.
pub(super) const MAX_PITS: usize = 12;

/// The most seeds in play. Any sum of pits, plus one, then fits a byte.
pub(super) const MAX_SEEDS: u8 = 254;

/// The seeds in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position<R = u128> {
    pub(super) mine: R,
    pub(super) theirs: R,
}

impl Position {
    /// Packs two rows in sowing order. `None` beyond [`MAX_PITS`] or [`MAX_SEEDS`].
    pub(super) fn pack(mine: &[u16], theirs: &[u16]) -> Option<Self> {
        let seeds: u32 = mine.iter().chain(theirs).copied().map(u32::from).sum();
        let fits = mine.len().max(theirs.len()) <= MAX_PITS && seeds <= MAX_SEEDS.into();
        let row = |pits: &[u16]| pits.iter().rfold(0, |row, &pit| row << 8 | u128::from(pit));
        fits.then(|| Self { mine: row(mine), theirs: row(theirs) })
    }

    pub(super) fn narrow<R: Row>(self) -> Position<R> {
        Position { mine: R::narrow(self.mine), theirs: R::narrow(self.theirs) }
    }
}

impl<R: Row> Position<R> {
    pub(super) fn seeds(self) -> u8 {
        (self.mine + self.theirs).total()
    }

    pub(super) fn is_over(self) -> bool {
        self.mine == R::EMPTY || self.theirs == R::EMPTY
    }

    /// The pits that the mover may sow, unless the game is over.
    pub(super) fn pits(self) -> impl Iterator<Item = usize> {
        let mut left = self.mine;
        iter::from_fn(move || {
            let pit = (left != R::EMPTY).then(|| left.first_occupied())?;
            left = left.emptied(pit);
            Some(pit)
        })
    }
}

/// A row with a byte for each pit. The lowest byte is the pit farthest from its owner's store.
pub(super) trait Row:
    Copy
    + Debug
    + Default
    + Eq
    + From<u8>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The longest row that this word is used for.
    const PITS: usize;
    const EMPTY: Self;

    /// The low bytes of a wide row.
    fn narrow(row: u128) -> Self;

    fn low_byte(self) -> u8;

    /// In each pit, the seeds in it and in all the pits before it.
    fn running_totals(self) -> Self;

    /// A row with 1 wherever this one has seeds.
    fn occupied(self) -> Self;

    /// The first pit that has seeds, in a row that has any.
    fn first_occupied(self) -> usize;

    fn pit(self, pit: usize) -> u8 {
        (self >> (8 * pit)).low_byte()
    }

    fn total(self) -> u8 {
        self.running_totals().pit(Self::PITS - 1)
    }

    #[must_use]
    fn emptied(self, pit: usize) -> Self {
        self & !(Self::from(u8::MAX) << (8 * pit))
    }
}

macro_rules! row {
    ($word:ty, $pits:expr) => {
        impl Row for $word {
            const PITS: usize = $pits;
            const EMPTY: Self = 0;

            fn narrow(row: u128) -> Self {
                row as Self
            }

            fn low_byte(self) -> u8 {
                self as u8
            }

            fn running_totals(self) -> Self {
                self.wrapping_mul(Self::MAX / 0xff)
            }

            fn occupied(self) -> Self {
                let ones = Self::MAX / 0xff;
                (((self & (ones * 0x7f)) + ones * 0x7f) | self) >> 7 & ones
            }

            fn first_occupied(self) -> usize {
                self.trailing_zeros() as usize / 8
            }
        }
    };
}

// A `u64` could hold eight pits, but six lets loops unroll for the standard board.
row!(u64, 6);
row!(u128, MAX_PITS);
