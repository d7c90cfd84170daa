//! The endgame table: the mover's share of every position with few seeds, a byte each.
//!
//! It is built a layer at a time. A layer holds the positions with one number of seeds, in a block
//! for each way to divide them between the rows. A block is a matrix, with a line for each of the
//! mover's rows and a column for each of the opponent's.

mod fill;
mod index;

use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use memmap2::MmapMut;

use super::board::{Board, Variant};
use super::numbering::{Numbering, layouts};
use super::position::{MAX_SEEDS, Position, Row};
use index::Index;

/// A variant's rules, and its endgames as far as they have been built.
#[derive(Debug)]
pub(super) struct Endgames {
    pub(super) board: Board,
    index: Index,
    /// Mapped at its final size. Only the pages that have been written take memory.
    shares: MmapMut,
    limit: u8,
}

impl Endgames {
    /// A table that can grow to positions of `limit` seeds. It starts with the empty board.
    pub(super) fn new(variant: Variant, limit: u8) -> io::Result<Self> {
        let size = layouts(2 * variant.pits, limit).try_into().map_err(io::Error::other)?;
        let shares = MmapMut::map_anon(size)?;
        // Reads are scattered, so huge pages save many TLB misses. The kernel may refuse.
        #[cfg(target_os = "linux")]
        let _ = shares.advise(memmap2::Advice::HugePage);
        Ok(Self { board: Board::new(variant), index: Index::new(variant.pits), shares, limit })
    }

    /// The most seeds whose table `threads` threads can build within `memory` bytes.
    pub(super) fn limit_within(pits: usize, memory: u64, threads: usize) -> u8 {
        let bytes = |seeds: u8| {
            let builders = threads.min(usize::from(seeds) / 2 + 1) as u64;
            let rows = layouts(pits, seeds).saturating_mul(Index::BYTES_PER_ROW);
            let plans = fill::scratch_bytes(pits, seeds).saturating_mul(builders);
            layouts(2 * pits, seeds).saturating_add(rows).saturating_add(plans)
        };
        (1..=MAX_SEEDS).take_while(|&seeds| bytes(seeds) <= memory).last().unwrap_or(0)
    }

    /// Every position with at most this many seeds is in the table.
    pub(super) fn max_seeds(&self) -> u8 {
        self.index.max_seeds()
    }

    pub(super) fn numbering(&self) -> &Numbering {
        &self.index.numbering
    }

    /// The positions in the next layer, if there is room for it.
    pub(super) fn next_layer(&self) -> Option<u64> {
        let pits = 2 * self.board.variant.pits;
        (self.max_seeds() < self.limit).then(|| layouts(pits - 1, self.max_seeds() + 1))
    }

    /// The address of a position of up to [`Self::max_seeds`]. Address 0 is the empty board.
    #[inline(always)]
    pub(super) fn address<R: Row>(&self, position: Position<R>) -> usize {
        self.index.address(position)
    }

    /// The mover's share of the position at an address.
    #[inline]
    pub(super) fn share(&self, address: usize) -> u8 {
        self.shares[address]
    }

    /// Builds the next layer. [`Self::next_layer`] must be `Some`.
    pub(super) fn grow(&mut self, threads: usize) {
        let built = self.index.len();
        self.index.grow();
        let (board, index, seeds) = (&self.board, &self.index, self.index.max_seeds());
        let (lower, mut layer) = self.shares.split_at_mut(built);
        let mut pairs = Vec::new();
        for fewer in 0..=seeds / 2 {
            let (cells, rest) = layer.split_at_mut(index.pair_len(fewer, seeds - fewer));
            pairs.push((fewer, cells));
            layer = rest;
        }
        // The largest pairs are last, and so are taken first.
        let helpers = threads.min(pairs.len()) - 1;
        let pairs = Mutex::new(pairs);
        let next = || pairs.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let work = || {
            while let Some((fewer, cells)) = next() {
                fill::pair(board, index, [fewer, seeds - fewer], lower, cells);
            }
        };
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system refuses a thread, the others do its work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}
