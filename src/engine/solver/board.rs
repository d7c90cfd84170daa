//! Kalah's rules on packed positions, where a sowing adds a precomputed word to each row.

use super::position::{Position, Row};

/// The Kalah options that the solver's tables depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variant {
    pub(super) pits: usize,
    /// Whether a lone last seed is banked even when the facing pit is empty.
    pub(super) empty_capture: bool,
}

impl Variant {
    pub(super) const STANDARD: Self = Self { pits: 6, empty_capture: false };
}

/// The precomputed sowings of one variant.
#[derive(Debug)]
pub(super) struct Board {
    pub(super) variant: Variant,
    /// By pit, then by the seeds in it.
    sowings: Vec<[Sowing; 256]>,
    distances: u128,
}

/// The effect of sowing one pit, before any capture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sowing {
    /// The seeds dropped in the mover's row.
    pub(super) to_mine: u128,
    /// The seeds dropped in the other row.
    pub(super) to_theirs: u128,
    pub(super) banked: u8,
    /// Whether the last seed reached the store.
    pub(super) again: bool,
    /// The mover's pit that took the last seed, if one did.
    pub(super) last: Option<u8>,
}

/// The position after a move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Child<R = u128> {
    /// From the side of whoever moves next.
    pub(super) position: Position<R>,
    pub(super) banked: u8,
    pub(super) again: bool,
}

impl Board {
    pub(super) fn new(variant: Variant) -> Self {
        let sowings = (0..variant.pits).map(|pit| sowings_from(pit, variant.pits)).collect();
        let distances = (1..=variant.pits as u128).fold(0, |row, distance| row << 8 | distance);
        Self { variant, sowings, distances }
    }

    /// The row in which each pit holds just enough seeds to reach the store.
    pub(super) fn distances<R: Row>(&self) -> R {
        R::narrow(self.distances)
    }

    pub(super) fn opposite(&self, pit: usize) -> usize {
        self.variant.pits - 1 - pit
    }

    /// Sows a pit that holds seeds, and gives the mover's row before any capture.
    #[inline]
    pub(super) fn sow<R: Row>(&self, mine: R, pit: usize) -> (R, &Sowing) {
        let sowing = &self.sowings[pit][usize::from(mine.pit(pit))];
        (mine.emptied(pit) + R::narrow(sowing.to_mine), sowing)
    }

    /// Plays a pit that holds seeds.
    #[inline]
    pub(super) fn play<R: Row>(&self, position: Position<R>, pit: usize) -> Child<R> {
        let (mut mine, sowing) = self.sow(position.mine, pit);
        let mut theirs = position.theirs + R::narrow(sowing.to_theirs);
        let mut banked = sowing.banked;
        if let Some(last) = sowing.lone_seed(mine) {
            let captured = theirs.pit(self.opposite(last));
            if captured > 0 || self.variant.empty_capture {
                (mine, theirs) = (mine.emptied(last), theirs.emptied(self.opposite(last)));
                banked += captured + 1;
            }
        }
        if !sowing.again {
            (mine, theirs) = (theirs, mine);
        }
        Child { position: Position { mine, theirs }, banked, again: sowing.again }
    }
}

impl Sowing {
    /// The mover's pit that took the last seed, if that seed is alone in it.
    #[inline]
    pub(super) fn lone_seed(&self, sown: impl Row) -> Option<usize> {
        self.last.map(usize::from).filter(|&last| sown.pit(last) == 1)
    }
}

impl<R: Row> Child<R> {
    /// The share of whoever made the move, given the share of whoever moves next.
    pub(super) fn share_before(&self, share: u8) -> u8 {
        self.banked + if self.again { share } else { self.position.seeds() - share }
    }
}

/// Builds each sowing from the one with a seed fewer.
fn sowings_from(pit: usize, pits: usize) -> [Sowing; 256] {
    let mut sowings = [Sowing::default(); 256];
    for seeds in 1..sowings.len() {
        let mut sowing = Sowing { again: false, last: None, ..sowings[seeds - 1] };
        let cell = (pit + seeds) % (2 * pits + 1);
        if cell < pits {
            sowing.to_mine += 1 << (8 * cell);
            sowing.last = Some(cell as u8);
        } else if cell == pits {
            sowing.banked += 1;
            sowing.again = true;
        } else {
            sowing.to_theirs += 1 << (8 * (cell - pits - 1));
        }
        sowings[seeds] = sowing;
    }
    sowings
}
