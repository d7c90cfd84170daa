//! Where each position lies in the endgame table.

use std::ops::Range;

use crate::engine::solver::numbering::Numbering;
use crate::engine::solver::position::{Position, Row};

/// The order of blocks in the table, and of rows in a block.
#[derive(Debug)]
pub(super) struct Index {
    pub(super) numbering: Numbering,
    pits: usize,
    /// By the seeds in a row.
    rows: Vec<Rows>,
    /// Each row's place among its [`Rows`], by the row's number.
    places: Vec<u32>,
    /// Where each block starts, by [`block_number`].
    starts: Vec<usize>,
    len: usize,
}

/// Every row with one number of seeds.
#[derive(Debug)]
pub(super) struct Rows {
    /// Those whose seeds are nearest the store come first.
    pub(super) all: Vec<u128>,
    /// A band is a run of rows that are equally near. A move within a row leads to an earlier band.
    pub(super) bands: Vec<Range<usize>>,
}

impl Index {
    /// A row and its place, allowing for `places` doubling its capacity.
    pub(super) const BYTES_PER_ROW: u64 = 24;

    pub(super) fn new(pits: usize) -> Self {
        let (numbering, rows) = (Numbering::new(pits), vec![Rows::new(pits, 0)]);
        Self { numbering, pits, rows, places: vec![0], starts: vec![0], len: 1 }
    }

    pub(super) fn max_seeds(&self) -> u8 {
        (self.rows.len() - 1) as u8
    }

    /// The positions in all layers.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn rows(&self, seeds: u8) -> &Rows {
        &self.rows[usize::from(seeds)]
    }

    /// How many rows hold this many seeds.
    #[inline]
    pub(super) fn width(&self, seeds: u8) -> usize {
        self.rows(seeds).all.len()
    }

    #[inline]
    pub(super) fn place(&self, row: impl Row) -> usize {
        self.places[self.numbering.row(row)] as usize
    }

    /// Where the block starts whose rows hold these seeds.
    #[inline]
    pub(super) fn start(&self, mine: u8, theirs: u8) -> usize {
        self.starts[block_number(mine, theirs)]
    }

    #[inline(always)]
    pub(super) fn address<R: Row>(&self, Position { mine, theirs }: Position<R>) -> usize {
        let line = self.place(mine) * self.width(theirs.total());
        self.start(mine.total(), theirs.total()) + line + self.place(theirs)
    }

    /// The positions in a block and its mirror image, which follows it.
    pub(super) fn pair_len(&self, fewer: u8, more: u8) -> usize {
        self.width(fewer) * self.width(more) * if fewer == more { 1 } else { 2 }
    }

    /// Makes room for one more layer.
    pub(super) fn grow(&mut self) {
        let seeds = self.max_seeds() + 1;
        let rows = Rows::new(self.pits, seeds);
        self.places.resize(self.places.len() + rows.all.len(), 0);
        for (place, &row) in (0..).zip(&rows.all) {
            self.places[self.numbering.row(row)] = place;
        }
        self.rows.push(rows);
        self.starts.resize(block_number(seeds, 0) + 1, 0);
        for (fewer, more) in (0..=seeds / 2).map(|fewer| (fewer, seeds - fewer)) {
            self.starts[block_number(more, fewer)] = self.len + self.pair_len(fewer, more) / 2;
            self.starts[block_number(fewer, more)] = self.len;
            self.len += self.pair_len(fewer, more);
        }
    }
}

impl Rows {
    fn new(pits: usize, seeds: u8) -> Self {
        // By the steps that would take all of a row's seeds to its last pit.
        let mut by_steps = vec![Vec::new(); (pits - 1) * usize::from(seeds) + 1];
        let mut pending = vec![(0, 0, seeds, 0)];
        while let Some((row, pit, left, steps)) = pending.pop() {
            let with = |here: u8| row | u128::from(here) << (8 * pit);
            if pit + 1 == pits {
                Vec::push(&mut by_steps[steps], with(left));
                continue;
            }
            for here in 0..=left {
                let steps = steps + usize::from(here) * (pits - 1 - pit);
                pending.push((with(here), pit + 1, left - here, steps));
            }
        }
        let mut end = 0;
        let bands = by_steps.iter().map(|band| {
            end += band.len();
            end - band.len()..end
        });
        Self { bands: bands.collect(), all: by_steps.concat() }
    }
}

#[inline]
fn block_number(mine: u8, theirs: u8) -> usize {
    let seeds = usize::from(mine + theirs);
    seeds * (seeds + 1) / 2 + usize::from(mine)
}
