//! Lets other threads run in the middle of a search.
//!
//! Low priority is not enough: on Linux, a thread that wakes can still wait several milliseconds
//! for a search's time slice to end.

use std::cell::Cell;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_micros(500);

thread_local! {
    /// `None` on a thread that never yields.
    static LAST_YIELD: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// From now on, searches on this thread yield at intervals.
pub(crate) fn enable_yielding() {
    LAST_YIELD.set(Some(Instant::now()));
}

pub(super) fn yield_if_due() {
    if LAST_YIELD.get().is_some_and(|last| last.elapsed() >= INTERVAL) {
        std::thread::yield_now();
        LAST_YIELD.set(Some(Instant::now()));
    }
}
