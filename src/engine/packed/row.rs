//! A row of pits with a byte for each, so that a sowing is a few additions.

use std::array;
use std::ops::{Add, Sub};

use crate::engine::search::mix;

const ONES: u64 = 0x0101_0101_0101_0101;
const LOW_BITS: u64 = 0x7f * ONES;

/// One or two words of eight pits, counted from 0 at the owner's left, with at most 255 seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Row<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    /// `LEFTMOST[n]` has one seed in each of the first `n` pits.
    const LEFTMOST: [Self; 16] = {
        let mut rows = [Self::EMPTY; 16];
        let mut pit = 0;
        while pit < 15 {
            rows[pit + 1] = rows[pit];
            if pit / 8 < WORDS {
                rows[pit + 1].0[pit / 8] += 1 << (pit % 8 * 8);
            }
            pit += 1;
        }
        rows
    };

    pub(super) fn new(seeds: impl IntoIterator<Item = u8>) -> Self {
        let mut words = [0; WORDS];
        for (pit, seeds) in seeds.into_iter().enumerate() {
            words[pit / 8] |= u64::from(seeds) << (pit % 8 * 8);
        }
        Self(words)
    }

    /// One seed in each of the first `pits`, which are fewer than 16.
    #[inline]
    pub(super) fn leftmost(pits: usize) -> Self {
        Self::LEFTMOST[pits % 16]
    }

    #[inline]
    pub(super) fn times(self, factor: usize) -> Self {
        Self(self.0.map(|word| word * factor as u64))
    }

    #[inline]
    pub(super) fn get(self, pit: usize) -> u8 {
        let word = if pit < 8 { self.0[0] } else { self.0[WORDS - 1] };
        (word >> (pit % 8 * 8)) as u8
    }

    /// Empties a pit and returns what it held.
    #[inline]
    pub(super) fn take(&mut self, pit: usize) -> u8 {
        let seeds = self.get(pit);
        self.remove(pit, seeds);
        seeds
    }

    /// Removes some of a pit's seeds.
    #[inline]
    pub(super) fn remove(&mut self, pit: usize, seeds: u8) {
        let seeds = u64::from(seeds) << (pit % 8 * 8);
        *self =
            *self - Self(array::from_fn(|word| if word == pit / 8 % WORDS { seeds } else { 0 }));
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub(super) fn total(self) -> u8 {
        (self.0.iter().sum::<u64>().wrapping_mul(ONES) >> 56) as u8
    }

    /// The pits that hold seeds.
    #[inline]
    pub(super) fn occupied(self) -> Pits {
        Pits(self.0.iter().rev().fold(0, |pits, &word| {
            let top_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
            // The product gathers the eight top bits in its last byte.
            pits << 8 | ((top_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
        }))
    }

    /// The pits in which two rows differ.
    #[inline]
    pub(super) fn differences(self, other: Self) -> Pits {
        Self(array::from_fn(|word| self.0[word] ^ other.0[word])).occupied()
    }

    /// The same row, with `seeds` in a pit that was empty.
    #[inline]
    pub(super) fn with(mut self, pit: usize, seeds: u8) -> Self {
        self.0[pit / 8] |= u64::from(seeds) << (pit % 8 * 8);
        self
    }

    /// Mixes this row into a hash.
    #[inline]
    pub(super) fn hash(self, hash: u64) -> u64 {
        self.0.iter().fold(hash, |hash, word| mix(hash ^ word))
    }
}

impl<const WORDS: usize> Add for Row<WORDS> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] + other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Row<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] - other.0[word]))
    }
}

/// A set of pits. It is listed from the owner's right, where the better moves tend to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pits(u32);

impl Pits {
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Pits {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let pit = self.0.checked_ilog2()?;
        self.0 ^= 1 << pit;
        Some(pit as u8)
    }
}

impl FromIterator<u8> for Pits {
    fn from_iter<I: IntoIterator<Item = u8>>(pits: I) -> Self {
        Self(pits.into_iter().fold(0, |set, pit| set | 1 << pit))
    }
}
