//! Which move the search tries first.
//!
//! The aim is the smallest proof, which is seldom that of the best move: it pays to bank seeds and
//! to leave the opponent few replies. The weights were tuned on the number of positions searched.

use super::board::Child;
use super::position::Row;

/// How promising a move is. Always above zero.
#[inline]
pub(super) fn promise<R: Row>(pits: usize, pit: usize, child: &Child<R>) -> u32 {
    if child.again {
        // From the store outwards, so that one extra move does not spoil the next.
        return 1 << 16 | pit as u32;
    }
    let (mine, theirs) = (child.position.theirs, child.position.mine);
    let mut promise = 1000 + 10 * u32::from(child.banked);
    for pit in 0..R::PITS {
        let options = |row: R| {
            let seeds = usize::from(row.pit(pit));
            u32::from(seeds > 0) + u32::from(pit + seeds == pits)
        };
        promise = promise + 3 * options(mine) - 3 * options(theirs);
    }
    promise
}
