//! The state of a game at one moment, without its history.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::cell::{Cell, Cells};
use super::rule_set::RuleSet;
use crate::games::Seat;
use crate::games::scene::{Direction, Side};

/// Seeds, claims and whose turn it is. Pits are numbered from 1, from their owner's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    seeds: [u16; 2 * Cell::PER_SIDE],
    pits: u8,
    direction: Direction,
    /// The pits that each side plays from. One that neither holds is closed.
    pub(super) held: [Cells; 2],
    /// Tuzdyks and wegs. Each belongs to the side that does not hold the pit.
    pub(super) claimed: Cells,
    /// The pits that may be chosen now, cached because the check for an ending computes them.
    pub(super) legal: Cells,
    pub(super) turn: Side,
    pub(super) verdict: Option<Verdict>,
    pub(super) pie: Option<Pie>,
    /// Whether seat 0 now plays north.
    pub(super) swapped: bool,
    /// Counted from 1.
    pub(super) round: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Won(Side),
    Drawn,
}

/// A pie rule that has yet to be used or declined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pie {
    /// South is still on the first turn.
    Pending,
    Offered,
}

impl Position {
    /// The length of a row.
    pub(crate) fn pits(&self) -> usize {
        self.pits.into()
    }

    /// A row's seeds, from its owner's left.
    pub(crate) fn row(&self, side: Side) -> impl ExactSizeIterator<Item = u16> + Clone {
        self.row_cells(side).map(|cell| self[cell])
    }

    pub(crate) fn store(&self, side: Side) -> u16 {
        self[Cell::store(side)]
    }

    /// The side to move, or `None` when the game is over.
    pub(crate) fn turn(&self) -> Option<Side> {
        self.verdict.is_none().then_some(self.turn)
    }

    /// Who plays a side.
    pub(crate) fn seat(&self, side: Side) -> Seat {
        if (side == Side::South) != self.swapped { Seat::FIRST } else { Seat::SECOND }
    }

    /// The side that a seat plays.
    pub(crate) fn side(&self, seat: Seat) -> Side {
        if self.seat(Side::South) == seat { Side::South } else { Side::North }
    }

    /// The number of the pit in the other row that a side has claimed, if any.
    pub(crate) fn tuzdyk(&self, side: Side) -> Option<usize> {
        self.claims(side).iter().next().map(|cell| self.number(cell))
    }

    /// Whether north may answer `swap` now.
    pub(crate) fn swap_on_offer(&self) -> bool {
        self.pie == Some(Pie::Offered)
    }

    /// The opening layout. Its legal moves have yet to be worked out.
    pub(super) fn initial(rules: &RuleSet) -> Self {
        let mut position = Self {
            seeds: [0; _],
            pits: rules.pits,
            direction: rules.direction,
            held: Side::BOTH.map(|side| rules.row(side)),
            claimed: Cells::NONE,
            legal: Cells::NONE,
            turn: Side::South,
            verdict: None,
            pie: rules.pie.then_some(Pie::Pending),
            swapped: false,
            round: 1,
        };
        for cell in position.open().iter() {
            position[cell] = rules.seeds;
        }
        position
    }

    /// The pit with a number from 1 to the length of a row.
    pub(super) fn cell(&self, side: Side, number: usize) -> Cell {
        Cell::pit(side, self.mirrored(number - 1))
    }

    pub(super) fn number(&self, pit: Cell) -> usize {
        self.mirrored(pit.offset()) + 1
    }

    /// A row's pits, from its owner's left.
    pub(super) fn row_cells(
        &self,
        side: Side,
    ) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        (0..self.pits()).map(move |index| self.cell(side, index + 1))
    }

    /// The pit across the board.
    pub(super) fn opposite(&self, pit: Cell) -> Cell {
        Cell::pit(pit.side().other(), self.pits() - 1 - pit.offset())
    }

    /// The pits that are in play this round.
    pub(super) fn open(&self) -> Cells {
        self.held[0] | self.held[1]
    }

    pub(super) fn closed(&self, side: Side) -> Cells {
        Cells::row(side, self.pits()) - self.open()
    }

    /// The pits of the other row that a side has won in a match.
    pub(super) fn won_pits(&self, side: Side) -> Cells {
        self.held[side.index()].on(side.other())
    }

    pub(super) fn claims(&self, side: Side) -> Cells {
        self.claimed & self.held[side.other().index()]
    }

    /// Who owns an open pit's seeds: the side that claimed it, or else the side that holds it.
    pub(super) fn owner(&self, pit: Cell) -> Side {
        let held_by_south = self.held[0].contains(pit);
        if held_by_south != self.claimed.contains(pit) { Side::South } else { Side::North }
    }

    /// The pits that hold seeds.
    #[inline]
    pub(super) fn occupied(&self) -> Cells {
        let mut bits = [0; 2];
        // Eight pits at a time, so that most boards take one pass.
        let mut first = 0;
        loop {
            for side in Side::BOTH {
                let flags = |first| nonzero_lanes(self.quad(Cell::pit(side, first)));
                bits[side.index()] |= (flags(first) | flags(first + 4) << 4) << first;
            }
            first += 8;
            if first >= self.pits() {
                return Cells(bits);
            }
        }
    }

    /// A side whose row is empty, if there is one.
    pub(super) fn empty_side(&self) -> Option<Side> {
        let occupied = self.occupied();
        Side::BOTH.into_iter().find(|&side| occupied.on(side).is_empty())
    }

    pub(super) fn seeds_in(&self, cells: Cells) -> u16 {
        cells.iter().map(|cell| self[cell]).sum()
    }

    pub(super) fn stores(&self) -> [u16; 2] {
        Side::BOTH.map(|side| self.store(side))
    }

    /// A side's store and the seeds in its claimed pits.
    pub(super) fn score(&self, side: Side) -> u16 {
        self.store(side) + self.seeds_in(self.claims(side))
    }

    /// A hash of the pits and the turn: all that can differ between two captures.
    pub(super) fn fingerprint(&self) -> u64 {
        let firsts = (0..self.pits()).step_by(4);
        let words =
            firsts.flat_map(|first| Side::BOTH.map(|side| self.quad(Cell::pit(side, first))));
        words.fold(mix(0, self.turn().map_or(2, Side::index) as u64), mix)
    }

    /// A hash of the whole position.
    pub(super) fn key(&self) -> u64 {
        let pie = self.pie.map_or(0, |pie| 1 + pie as u16);
        let flags = pie << 1 | u16::from(self.swapped);
        let [south, north] = self.stores();
        let sets = [self.held[0], self.held[1], self.claimed].into_iter().flat_map(|cells| cells.0);
        sets.fold(mix(self.fingerprint(), pack([south, north, self.round.into(), flags])), mix)
    }

    /// Four counts in one word, from a pit whose offset is a multiple of four.
    #[inline]
    fn quad(&self, first: Cell) -> u64 {
        pack(self.seeds.as_chunks::<4>().0[first.index() / 4])
    }

    /// Turns a count from the owner's left into a count in the order of sowing, and back.
    fn mirrored(&self, index: usize) -> usize {
        match self.direction {
            Direction::Anticlockwise => index,
            Direction::Clockwise => self.pits() - 1 - index,
        }
    }
}

impl Index<Cell> for Position {
    type Output = u16;

    fn index(&self, cell: Cell) -> &u16 {
        &self.seeds[cell.index()]
    }
}

impl IndexMut<Cell> for Position {
    fn index_mut(&mut self, cell: Cell) -> &mut u16 {
        &mut self.seeds[cell.index()]
    }
}

fn pack(quad: [u16; 4]) -> u64 {
    quad.into_iter().rev().fold(0, |word, part| word << 16 | u64::from(part))
}

/// One bit for each of a word's four counts that is not zero. Counts are below 2^15.
fn nonzero_lanes(quad: u64) -> u64 {
    const LANES: u64 = 0x0001_0001_0001_0001;
    let flags = (quad + 0x7fff * LANES) >> 15 & LANES;
    // The product gathers bits 0, 16, 32 and 48 at the top.
    flags.wrapping_mul(1 << 60 | 1 << 45 | 1 << 30 | 1 << 15) >> 60
}

/// Folds a word into a hash. Both halves of the product are kept, so every bit affects all.
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
