//! Which move the search tries first.
//!
//! The aim is the smallest proof, which is often not that of the best move: it pays to bank seeds
//! and to leave the opponent few replies. The weights were tuned on the positions searched.

use super::board::{Board, Child};
use super::position::Row;

/// Moves of equal promise are tried from the store outwards.
pub(super) type Promise = u32;

/// For a move that waits until there is no other.
pub(super) const PUT_OFF: Promise = 1;
const PLAIN: Promise = 1 << 8;
const EXTRA_MOVE: Promise = 1 << 16;
const PROVEN: Promise = 1 << 17;

/// A move's promise, by the look of it.
#[inline]
pub(super) fn by_sight<R: Row>(board: &Board, child: &Child<R>) -> Promise {
    let (pits, replies) = (board.variant.pits as u32, child.position.mine);
    let occupied = |row: R| u32::from(row.occupied().total());
    let extra_moves = pits - occupied(replies ^ board.distances());
    // On a crowded board the replies soon come back, and counting them misleads.
    let is_crowded = u32::from(child.position.seeds() + child.banked) > 6 * pits + 2;
    let freedom = if is_crowded { 0 } else { 2 * occupied(replies) + extra_moves };
    if child.again { EXTRA_MOVE } else { PLAIN + 5 * u32::from(child.banked) - freedom }
}

/// The promise of a move that an earlier search showed to secure `share`, if that is nearly enough.
#[inline]
pub(super) fn by_memory<R>(child: &Child<R>, share: u8, goal: u8) -> Option<Promise> {
    (share > child.banked && goal - share <= 2).then_some(PROVEN + u32::from(share))
}
