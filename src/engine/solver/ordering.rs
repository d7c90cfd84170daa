//! Which move the search tries first.
//!
//! The aim is the smallest proof, which is often not that of the best move: it pays to bank seeds
//! and to leave the opponent few replies. The weights were tuned on the positions searched.

use super::board::{Board, Child};
use super::position::Row;

/// Moves of equal promise are tried from the store outwards.
pub(super) type Priority = u32;

/// For a move that waits until there is no other.
pub(super) const DEFERRED: Priority = 1;
const NORMAL: Priority = 1 << 8;
const EXTRA_MOVE: Priority = 1 << 16;
const PROVEN: Priority = 1 << 17;

/// A move's promise, by the look of it.
#[inline]
pub(super) fn from_position<R: Row>(board: &Board, child: &Child<R>) -> Priority {
    let (pits, replies) = (board.variant.pits as u32, child.position.mine);
    let occupied = |row: R| u32::from(row.occupied().total());
    let extra_moves = pits - occupied(replies ^ board.distances());
    // On a crowded board the replies soon come back, and counting them misleads.
    let is_crowded = u32::from(child.position.seeds() + child.banked) > 6 * pits + 2;
    let mobility = if is_crowded { 0 } else { 2 * occupied(replies) + extra_moves };
    if child.again { EXTRA_MOVE } else { NORMAL + 5 * u32::from(child.banked) - mobility }
}

/// The promise of a move that an earlier search showed to secure `share`, if that is nearly enough.
#[inline]
pub(super) fn from_table<R>(child: &Child<R>, share: u8, goal: u8) -> Option<Priority> {
    (share > child.banked && goal - share <= 2).then_some(PROVEN + u32::from(share))
}
