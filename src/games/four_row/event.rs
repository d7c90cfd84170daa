//! The events of a move, from which its story is built.

use super::Pit;
use crate::games::scene::{Direction, Side};

/// Something that the mover did or caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// A seed went from the store into this pit.
    Entered(Pit),
    Lifted {
        pit: Pit,
        seeds: u8,
    },
    Sowed {
        origin: Pit,
        seeds: u8,
        direction: Direction,
        last: Pit,
    },
    /// The pit is the opponent's.
    Captured {
        pit: Pit,
        seeds: u8,
    },
    Taxed,
    StoppedInHouse,
    StoppedByTakasia,
    LostHouse(Side),
    /// This pit of the opponent's came under takasia.
    Blocked(Pit),
    /// The lap from this pit went clockwise, to capture.
    Reversed(Pit),
    /// The move waits for the direction of a lap from `origin`.
    Paused {
        origin: Pit,
        /// Whether that lap's seeds are a capture that is still on the board.
        after_capture: bool,
    },
    /// The move waits for this many extra captures.
    ExtraPitsOwed(u8),
    BeganArranging,
    /// The arrangement has this many seeds in this pit.
    LeftInPit {
        pit: Pit,
        seeds: u8,
    },
    Arranged,
}

/// Where events go. A search passes `()`, and the reporting compiles away.
pub(super) trait Log {
    fn push(&mut self, event: Event);
}

impl Log for () {
    fn push(&mut self, _: Event) {}
}

impl Log for Vec<Event> {
    fn push(&mut self, event: Event) {
        Vec::push(self, event);
    }
}
