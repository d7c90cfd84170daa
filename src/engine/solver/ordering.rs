//! Move ordering for the solver.
//!
//! The aim is the smallest proof tree, which is often not the best move's. Moves that bank seeds
//! and leave few replies go first. The weights were tuned to minimise the positions searched.

use super::board::{Board, Child};
use super::position::Row;

/// Higher goes first. Moves of equal priority are tried from the store outwards.
pub(super) type Priority = u32;

/// For a move that another thread is searching. It goes last.
pub(super) const DEFERRED: Priority = 1;
const NORMAL: Priority = 1 << 8;
const EXTRA_MOVE: Priority = 1 << 16;
const PROVEN: Priority = 1 << 17;

/// A move's priority from the position after it, without any lookup.
#[inline]
pub(super) fn from_position<R: Row>(board: &Board, child: &Child<R>) -> Priority {
    let (pits, replies) = (board.variant.pits as u32, child.position.mine);
    let occupied = |row: R| u32::from(row.occupied().total());
    let extra_moves = pits - occupied(replies ^ board.distances());
    // On a crowded board empty pits soon refill, so the number of replies is a poor guide.
    let is_crowded = u32::from(child.position.seeds() + child.banked) > 6 * pits + 2;
    let mobility = if is_crowded { 0 } else { 2 * occupied(replies) + extra_moves };
    if child.again { EXTRA_MOVE } else { NORMAL + 5 * u32::from(child.banked) - mobility }
}

/// The priority of a move whose stored lower bound is `share`, if that is close to `goal`.
#[inline]
pub(super) fn from_table<R>(child: &Child<R>, share: u8, goal: u8) -> Option<Priority> {
    (share > child.banked && goal - share <= 2).then_some(PROVEN + u32::from(share))
}
