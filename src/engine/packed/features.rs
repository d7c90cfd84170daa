//! The evaluation: the difference of the stores, plus a weighted sum of features.
//!
//! Weights are in hundredths of a seed, in lines of [`WIDTH`]. The first line is for the whole
//! board. Then each own pit and each other pit has a line, indexed by its seeds.

use super::sides::Sides;

pub(super) const WIDTH: usize = 16;

pub(super) type Weights<const LINES: usize> = [[i16; WIDTH]; LINES];

/// The columns of the first line.
#[derive(Clone, Copy, Debug)]
pub(super) enum BoardFeature {
    /// Having the move.
    Turn,
    /// Each seed in the own row.
    OwnSeeds,
    OtherSeeds,
    /// The difference of the rows, times the seeds in play over 32.
    EarlySurplus,
    /// Each seed that the best capture on offer would take.
    Capture,
}

/// The features that every game has. `column` maps a pit's seeds to one of [`WIDTH`] columns.
#[inline(always)]
pub(super) fn of_rows<const WORDS: usize>(
    sides: &Sides<WORDS>,
    pits: usize,
    column: impl Fn(u8) -> u8,
    add: &mut impl FnMut(usize, usize, i32),
) {
    let (own, other) = (i32::from(sides.own.total()), i32::from(sides.other.total()));
    add(0, BoardFeature::Turn as usize, 1);
    add(0, BoardFeature::OwnSeeds as usize, own);
    add(0, BoardFeature::OtherSeeds as usize, other);
    add(0, BoardFeature::EarlySurplus as usize, (own - other) * (own + other) / 32);
    for pit in 0..pits {
        add(1 + pit, column(sides.own.get(pit)).into(), 1);
        add(1 + pits + pit, column(sides.other.get(pit)).into(), 1);
    }
}

/// One column for each count of seeds. Larger counts share the last.
#[inline(always)]
pub(super) fn capped(seeds: u8) -> u8 {
    seeds.min(WIDTH as u8 - 1)
}
