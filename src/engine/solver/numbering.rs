//! A minimal perfect hash of rows and positions: numbers with no gaps and no two alike.
//!
//! The running totals of a layout never fall, so the combinatorial number system applies: a
//! layout's number is a sum of one binomial for each pit, and fewer seeds give lower numbers.

use super::position::{MAX_PITS, Position, Row};

/// The binomials for one length of row.
#[derive(Debug)]
pub(super) struct Numbering {
    /// By pit, then by running total. Zero for pits beyond the row's end.
    first_row: Box<[[u64; 256]; MAX_PITS]>,
    /// The same for a second row that continues the first.
    second_row: Box<[[u64; 256]; MAX_PITS]>,
}

impl Numbering {
    pub(super) fn new(pits: usize) -> Self {
        let blank = || Box::new([[0; 256]; MAX_PITS]);
        let (mut first_row, mut second_row) = (blank(), blank());
        let mut previous = [1; 256];
        for weights in first_row[..pits].iter_mut().chain(&mut second_row[..pits]) {
            for total in 1..weights.len() {
                weights[total] = u64::saturating_add(weights[total - 1], previous[total]);
            }
            previous = *weights;
        }
        Self { first_row, second_row }
    }

    #[inline]
    pub(super) fn row<R: Row>(&self, row: R) -> usize {
        sum_binomials(&self.first_row, row) as usize
    }

    /// The caller makes sure, with [`layouts`], that the number fits.
    #[inline]
    pub(super) fn position<R: Row>(&self, position: Position<R>) -> u64 {
        let continued = position.theirs + position.mine.total().into();
        sum_binomials(&self.first_row, position.mine) + sum_binomials(&self.second_row, continued)
    }
}

/// The ways to lay out at most `seeds` seeds in `pits` pits, or `u64::MAX` if they are more.
pub(super) fn layouts(pits: usize, seeds: u8) -> u64 {
    let step = |ways: u128, pit| Some(ways.checked_mul(u128::from(seeds) + pit)? / pit);
    let ways = (1..=pits as u128).try_fold(1, step);
    ways.and_then(|ways| ways.try_into().ok()).unwrap_or(u64::MAX)
}

#[inline]
fn sum_binomials<R: Row>(weights: &[[u64; 256]; MAX_PITS], row: R) -> u64 {
    let totals = row.running_totals();
    (0..R::PITS).map(|pit| weights[pit][usize::from(totals.pit(pit))]).sum()
}
