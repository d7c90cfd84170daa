//! Fills a block of the endgame table and its mirror image.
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

/// How many of the opponent's rows are taken together, so that the lines they read stay cached.
const STRIP: usize = 64;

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
    for plan in [&plan].into_iter().chain(&mirror) {
        plan.bank(lower, cells);
    }
    for (done, short) in index.rows(fewer).bands.iter().enumerate() {
        let bands = &index.rows(more).bands;
        // A block that is its own mirror image is met from both sides of its diagonal.
        for long in if mirror.is_some() { bands } else { &bands[..=done] } {
            plan.shift(short, long, cells);
            mirror.as_ref().unwrap_or(&plan).shift(long, short, cells);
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
    height: usize,
    /// The moves that bank a seed.
    banking: MoveLists,
    /// The moves that only shift seeds within the mover's row.
    shifting: MoveLists,
    /// Each effect, with the opponent's part of the address for each of the opponent's rows.
    effects: Vec<(Effect, Vec<usize>)>,
}

/// A list of moves for each of the mover's rows.
struct MoveLists {
    moves: Vec<PlannedMove>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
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
        let (mut banking, mut shifting) = (MoveLists::new(), MoveLists::new());
        let mut effects: Vec<(Effect, Vec<usize>)> = Vec::new();
        for &row in &index.rows(mine).all {
            for_each_move(board, row, |left, effect| {
                let (lists, base) = if effect.banked == 0 {
                    (&mut shifting, pair_start)
                } else {
                    (&mut banking, 0)
                };
                let known = effects.iter().position(|(known, _)| *known == effect);
                let number = known.unwrap_or_else(|| {
                    let offset = |&row| effect.offset(board, index, left.total(), row);
                    let offsets = index.rows(theirs).all.iter().map(offset);
                    let offsets = offsets.map(|offset| offset.map_or(NOWHERE, |at| at - base));
                    effects.push((effect, offsets.collect()));
                    effects.len() - 1
                });
                let stride =
                    if effect.again { index.width(theirs + effect.spilt.total()) } else { 1 };
                lists
                    .moves
                    .push(PlannedMove { effect: number, offset: index.place(left) * stride });
            });
            banking.end_list();
            shifting.end_list();
        }
        let (width, height) = (index.width(theirs), index.width(mine));
        let start = index.start(mine, theirs) - pair_start;
        Self { seeds: mine + theirs, start, width, height, banking, shifting, effects }
    }

    /// Gives each position the best of its moves that bank a seed.
    fn bank(&self, lower: &[u8], cells: &mut [u8]) {
        let block = &mut cells[self.start..][..self.width * self.height];
        for strip in strips(0..self.width) {
            for (row, line) in block.chunks_exact_mut(self.width).enumerate() {
                let best = self.best(self.banking.list(row), &strip, lower);
                line[strip.clone()].copy_from_slice(&best[..strip.len()]);
            }
        }
    }

    /// Adds the other moves, where a band of the mover's rows meets a band of the opponent's.
    fn shift(&self, mine: &Range<usize>, theirs: &Range<usize>, cells: &mut [u8]) {
        for strip in strips(theirs.clone()) {
            for row in mine.clone().filter(|&row| !self.shifting.list(row).is_empty()) {
                let best = self.best(self.shifting.list(row), &strip, cells);
                let line = &mut cells[self.start + row * self.width..][strip.clone()];
                line.iter_mut().zip(best).for_each(|(share, best)| *share = best.max(*share));
            }
        }
    }

    /// The best of one row's `moves` against each of a strip of the opponent's rows.
    #[inline]
    fn best(&self, moves: &[PlannedMove], strip: &Range<usize>, source: &[u8]) -> [u8; STRIP] {
        let mut best = [0; STRIP];
        for planned in moves {
            let (effect, offsets) = &self.effects[planned.effect];
            let (source, offsets) = (&source[planned.offset..], &offsets[strip.clone()]);
            let (banked, seeds) = (effect.banked, self.seeds);
            // Reading first, and comparing afterwards, lets the comparisons be vectorised.
            let mut shares = [0; STRIP];
            for (share, &offset) in shares.iter_mut().zip(offsets) {
                *share = source.get(offset).copied().unwrap_or(u8::MAX);
            }
            for (best, share) in best.iter_mut().zip(shares) {
                let before =
                    if effect.again { banked + share } else { seeds.saturating_sub(share) };
                *best = before.max(*best);
            }
        }
        best
    }
}

impl MoveLists {
    fn new() -> Self {
        Self { moves: Vec::new(), starts: vec![0] }
    }

    fn end_list(&mut self) {
        self.starts.push(self.moves.len());
    }

    fn list(&self, row: usize) -> &[PlannedMove] {
        &self.moves[self.starts[row]..self.starts[row + 1]]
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

/// Reports the row that each move leaves, and its effect. A move that may capture is reported twice.
fn for_each_move(board: &Board, row: u128, mut report: impl FnMut(u128, Effect)) {
    for pit in (0..board.variant.pits).filter(|&pit| row.pit(pit) > 0) {
        let (sown, sowing) = board.sow(row, pit);
        let (spilt, banked, again) = (sowing.spilt, sowing.banked, sowing.again);
        let plain = Effect { spilt, banked, again, facing: Facing::Nothing };
        let Some(last) = sowing.lone_seed(sown) else {
            report(sown, plain);
            continue;
        };
        let facing = Facing::Captured(board.facing(last));
        report(sown.emptied(last), Effect { banked: banked + 1, facing, ..plain });
        if !board.variant.empty_capture {
            report(sown, Effect { facing: Facing::Empty(board.facing(last)), ..plain });
        }
    }
}

fn strips(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(STRIP).map(move |first| first..rows.end.min(first + STRIP))
}
