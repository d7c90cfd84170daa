//! Fills a block of the endgame table and its mirror image in one pass.
//!
//! Kalah has no cycles. A move either banks a seed, and leads to a lower layer, or shifts seeds
//! towards the mover's store, and leads to an earlier band of the mirror image.
//!
//! The address that a move leads to is a sum of two parts. One depends on the mover's row alone,
//! and the other on the opponent's row and what the move does to it. Both are listed in advance,
//! so that the innermost loop only adds, reads and compares.

use std::ops::Range;

use super::index::Index;
use crate::engine::solver::board::Board;
use crate::engine::solver::numbering::layouts;
use crate::engine::solver::position::Row;

/// An offset beyond any table, for the opponent's rows to which an [`Effect`] does not apply.
const NOWHERE: usize = usize::MAX / 2;

/// Fills `cells`, the two blocks whose rows hold `fewer` and `more` seeds, given the lower layers.
pub(super) fn pair(
    board: &Board,
    index: &Index,
    [fewer, more]: [u8; 2],
    lower: &[u8],
    cells: &mut [u8],
) {
    if fewer == 0 {
        // The game is over, and the row that has seeds keeps them.
        let (starved, fed) = cells.split_at_mut(cells.len() / 2);
        starved.fill(0);
        fed.fill(more);
        return;
    }
    let plan = Plan::new(board, index, fewer, more);
    let mirror = (fewer < more).then(|| Plan::new(board, index, more, fewer));
    let mut best = vec![0; index.width(more)];
    for (done, short) in index.rows(fewer).bands.iter().enumerate() {
        let bands = &index.rows(more).bands;
        // A block that is its own mirror image is met from both sides of its diagonal.
        for long in if mirror.is_some() { bands } else { &bands[..=done] } {
            plan.fill(short, long, lower, cells, &mut best);
            mirror.as_ref().unwrap_or(&plan).fill(long, short, lower, cells, &mut best);
        }
    }
}

/// A generous estimate of the memory that one call of [`pair`] takes.
pub(super) fn scratch_bytes(pits: usize, seeds: u8) -> u64 {
    let for_each_row = layouts(pits - 1, seeds).saturating_mul(24 * pits as u64);
    for_each_row.saturating_add(layouts(2 * pits - 1, seeds) / 16)
}

/// The moves of one block.
struct Plan {
    seeds: u8,
    /// Where the block starts within its pair.
    start: usize,
    width: usize,
    /// The moves of all the mover's rows, one row after another.
    moves: Vec<PlannedMove>,
    /// Where each row's moves start, and where the last row's end.
    firsts: Vec<usize>,
    /// Each effect, with the opponent's part of the address for each of the opponent's rows.
    effects: Vec<(Effect, Vec<usize>)>,
}

struct PlannedMove {
    effect: usize,
    /// The mover's part of the address.
    offset: usize,
}

/// All that a move's outcome owes to the mover's row, apart from the layout that it leaves there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effect {
    spilt: u128,
    /// Not counting the opponent's seeds.
    banked: u8,
    again: bool,
    facing: Facing,
}

/// What a move asks of the pit that faces its last seed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Facing {
    Nothing,
    /// The pit is captured, unless it is empty and the rules then allow no capture.
    Captured(usize),
    /// The last seed stays, provided that the pit is empty.
    Empty(usize),
}

impl Plan {
    fn new(board: &Board, index: &Index, mine: u8, theirs: u8) -> Self {
        let pair_start = index.start(mine.min(theirs), mine.max(theirs));
        let (mut moves, mut firsts, mut effects) = (Vec::new(), vec![0], Vec::new());
        let mut add = |left: u128, effect: Effect| {
            let known = effects.iter().position(|(known, _)| *known == effect);
            let number = known.unwrap_or_else(|| {
                let base = if effect.banked == 0 { pair_start } else { 0 };
                let offset = |&row| effect.offset(board, index, left.total(), row);
                let offsets = index.rows(theirs).all.iter().map(offset);
                effects
                    .push((effect, offsets.map(|at| at.map_or(NOWHERE, |at| at - base)).collect()));
                effects.len() - 1
            });
            let stride = if effect.again { index.width(theirs + effect.spilt.total()) } else { 1 };
            PlannedMove { effect: number, offset: index.place(left) * stride }
        };
        for &row in &index.rows(mine).all {
            for pit in (0..board.variant.pits).filter(|&pit| row.pit(pit) > 0) {
                let (sown, sowing) = board.sow(row, pit);
                let (spilt, banked, again) = (sowing.spilt, sowing.banked, sowing.again);
                let plain = Effect { spilt, banked, again, facing: Facing::Nothing };
                let Some(last) = sowing.lone_seed(sown) else {
                    moves.push(add(sown, plain));
                    continue;
                };
                let facing = Facing::Captured(board.facing(last));
                moves.push(add(sown.emptied(last), Effect { banked: banked + 1, facing, ..plain }));
                if !board.variant.empty_capture {
                    moves.push(add(
                        sown,
                        Effect { facing: Facing::Empty(board.facing(last)), ..plain },
                    ));
                }
            }
            firsts.push(moves.len());
        }
        let start = index.start(mine, theirs) - pair_start;
        Self { seeds: mine + theirs, start, width: index.width(theirs), moves, firsts, effects }
    }

    /// Fills the tile where a band of the mover's rows meets a band of the opponent's.
    fn fill(
        &self,
        mine: &Range<usize>,
        theirs: &Range<usize>,
        lower: &[u8],
        cells: &mut [u8],
        best: &mut [u8],
    ) {
        let best = &mut best[..theirs.len()];
        for row in mine.clone() {
            best.fill(0);
            for planned in &self.moves[self.firsts[row]..self.firsts[row + 1]] {
                let (effect, offsets) = &self.effects[planned.effect];
                let source = &(if effect.banked == 0 { &*cells } else { lower })[planned.offset..];
                let offsets = &offsets[theirs.clone()];
                if effect.again {
                    improve(best, source, offsets, |share| effect.banked + share);
                } else {
                    improve(best, source, offsets, |share| self.seeds - share);
                }
            }
            cells[self.start + row * self.width..][theirs.clone()].copy_from_slice(best);
        }
    }
}

impl Effect {
    /// The opponent's part of the address, for a move that leaves the mover `left` seeds.
    fn offset(&self, board: &Board, index: &Index, left: u8, row: u128) -> Option<usize> {
        let row = row + self.spilt;
        let row = match self.facing {
            Facing::Nothing => row,
            Facing::Captured(pit) if row.pit(pit) > 0 || board.variant.empty_capture => {
                row.emptied(pit)
            }
            Facing::Empty(pit) if row.pit(pit) == 0 => row,
            Facing::Captured(_) | Facing::Empty(_) => return None,
        };
        Some(if self.again {
            index.start(left, row.total()) + index.place(row)
        } else {
            index.start(row.total(), left) + index.place(row) * index.width(left)
        })
    }
}

#[inline]
fn improve(best: &mut [u8], source: &[u8], offsets: &[usize], share_before: impl Fn(u8) -> u8) {
    for (best, &offset) in best.iter_mut().zip(offsets) {
        if let Some(&share) = source.get(offset) {
            *best = share_before(share).max(*best);
        }
    }
}
