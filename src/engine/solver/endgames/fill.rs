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
const OUT_OF_RANGE: usize = usize::MAX / 2;

/// How many of the opponent's rows are processed together, so that their reads stay in cache.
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
        let (mover_empty, opponent_empty) = cells.split_at_mut(cells.len() / 2);
        mover_empty.fill(0);
        opponent_empty.fill(more);
        return;
    }
    let moves = BlockMoves::new(board, index, fewer, more);
    let mirror = (fewer < more).then(|| BlockMoves::new(board, index, more, fewer));
    for moves in [&moves].into_iter().chain(&mirror) {
        moves.bank(lower, cells);
    }
    for (done, short) in index.rows(fewer).bands.iter().enumerate() {
        let bands = &index.rows(more).bands;
        // A block that is its own mirror image needs only half the pairs: each fills both sides.
        for long in if mirror.is_some() { bands } else { &bands[..=done] } {
            moves.shift(short, long, cells);
            mirror.as_ref().unwrap_or(&moves).shift(long, short, cells);
        }
    }
}

/// A generous estimate of the memory that one call of [`pair`] takes.
pub(super) fn scratch_bytes(pits: usize, seeds: u8) -> u64 {
    let for_each_row = layouts(pits - 1, seeds).saturating_mul(24 * pits as u64);
    for_each_row.saturating_add(layouts(2 * pits - 1, seeds) / 16)
}

/// The moves of one block.
struct BlockMoves {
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
    moves: Vec<ListedMove>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
}

struct ListedMove {
    effect: usize,
    /// The mover's part of the address.
    offset: usize,
}

/// What a move does to the opponent's row, the store and the turn.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effect {
    to_theirs: u128,
    /// Not counting the opponent's seeds.
    banked: u8,
    again: bool,
    opposite: OppositePit,
}

/// The condition on the opponent's pit opposite the last seed, under which an [`Effect`] applies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OppositePit {
    Any,
    /// The pit is captured, unless it is empty and the rules then allow no capture.
    Captured(usize),
    /// The last seed stays, provided that the pit is empty.
    Empty(usize),
}

impl BlockMoves {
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
                    let offsets = offsets.map(|offset| offset.map_or(OUT_OF_RANGE, |at| at - base));
                    effects.push((effect, offsets.collect()));
                    effects.len() - 1
                });
                let stride =
                    if effect.again { index.width(theirs + effect.to_theirs.total()) } else { 1 };
                lists.moves.push(ListedMove { effect: number, offset: index.place(left) * stride });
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

    /// Adds the moves that bank nothing, for one band of the mover's rows and one of the
    /// opponent's.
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
    fn best(&self, moves: &[ListedMove], strip: &Range<usize>, source: &[u8]) -> [u8; STRIP] {
        let mut best = [0; STRIP];
        for listed in moves {
            let (effect, offsets) = &self.effects[listed.effect];
            let (source, offsets) = (&source[listed.offset..], &offsets[strip.clone()]);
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

    fn list(&self, row: usize) -> &[ListedMove] {
        &self.moves[self.starts[row]..self.starts[row + 1]]
    }
}

impl Effect {
    /// The opponent's part of the address, for a move that leaves the mover `left` seeds.
    fn offset(&self, board: &Board, index: &Index, left: u8, row: u128) -> Option<usize> {
        let row = row + self.to_theirs;
        let row = match self.opposite {
            OppositePit::Any => row,
            OppositePit::Captured(pit) if row.pit(pit) > 0 || board.variant.empty_capture => {
                row.emptied(pit)
            }
            OppositePit::Empty(pit) if row.pit(pit) == 0 => row,
            OppositePit::Captured(_) | OppositePit::Empty(_) => return None,
        };
        Some(if self.again {
            index.start(left, row.total()) + index.place(row)
        } else {
            index.start(row.total(), left) + index.place(row) * index.width(left)
        })
    }
}

/// Reports the row that each move leaves, and its effect. A possible capture is reported twice.
fn for_each_move(board: &Board, row: u128, mut report: impl FnMut(u128, Effect)) {
    for pit in (0..board.variant.pits).filter(|&pit| row.pit(pit) > 0) {
        let (sown, sowing) = board.sow(row, pit);
        let (to_theirs, banked, again) = (sowing.to_theirs, sowing.banked, sowing.again);
        let plain = Effect { to_theirs, banked, again, opposite: OppositePit::Any };
        let Some(last) = sowing.lone_seed(sown) else {
            report(sown, plain);
            continue;
        };
        let opposite = OppositePit::Captured(board.opposite(last));
        report(sown.emptied(last), Effect { banked: banked + 1, opposite, ..plain });
        if !board.variant.empty_capture {
            report(sown, Effect { opposite: OppositePit::Empty(board.opposite(last)), ..plain });
        }
    }
}

fn strips(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(STRIP).map(move |first| first..rows.end.min(first + STRIP))
}
