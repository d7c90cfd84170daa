//! The events of a move, from which its story is built.

use super::cell::Cell;
use crate::games::scene::Side;

/// Receives the events of a move. Search passes `()`, for which the calls compile to nothing.
pub(super) trait Observer {
    fn emit(&mut self, event: Event);
}

impl Observer for () {
    #[inline]
    fn emit(&mut self, _: Event) {}
}

impl Observer for Vec<Event> {
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Swapped,
    /// A lap began.
    Lifted {
        from: Cell,
        seeds: u16,
    },
    Dropped(Cell),
    Taken(Transfer, TakenBy),
    /// The mover made a tuzdyk or a weg.
    Claimed(Cell),
    /// A grand slam took nothing.
    GrandSlamVoided,
    MovesAgain,
    Passed(Side),
    Ended(End),
    Swept(Transfer),
    /// A match went on after a round with these scores, south's first.
    NewRound {
        scores: [u16; 2],
        round: u8,
        starter: Side,
    },
    /// A match ended early, because this side had too few seeds to go on.
    Eliminated(Side),
}

/// Seeds that went from a pit to a side's store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Transfer {
    pub(super) from: Cell,
    pub(super) seeds: u16,
    pub(super) to: Side,
}

/// The rule by which seeds were taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TakenBy {
    /// A pit reached four in the middle of sowing.
    Four,
    /// A seed fell in a tuzdyk.
    InTuzdyk,
    Opposite,
    Count,
    /// The last seed of a full circuit, alone.
    FullCircuit,
    BeyondGap,
    NewTuzdyk,
    /// From the opponent's weg.
    FromWeg,
    /// Seeds that had to be handed to the opponent.
    Gift,
}

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// This side's row is empty.
    EmptyRow(Side),
    /// This side cannot reach the other's empty row.
    CannotFeed(Side),
    /// This side has seeds, but every move is an endless relay.
    OnlyEndless(Side),
    NobodyCanMove,
    Target(Side),
    FewSeeds,
    LastFour,
    GrandSlam,
    Repetition,
    NoProgress,
    MoveLimit,
}
