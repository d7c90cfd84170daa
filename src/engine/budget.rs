//! What a decision may cost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The limits on one decision. Whichever is met first ends the thinking.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    /// A cap, counted from the call that is given this budget.
    pub(crate) time: Duration,
    /// Raised from another thread to get an answer at once.
    pub(crate) stop: Arc<AtomicBool>,
    pub(super) nodes: Option<u64>,
}

impl Budget {
    pub(crate) fn new(time: Duration) -> Self {
        Self { time, stop: Arc::default(), nodes: None }
    }

    /// Also caps the positions visited, which unlike time repeats exactly.
    #[must_use]
    pub(crate) fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Starts the clock.
    pub(super) fn start(&self) -> Timer<'_> {
        Timer { budget: self, started: Instant::now() }
    }
}

/// A budget that is being spent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timer<'a> {
    pub(super) budget: &'a Budget,
    started: Instant,
}

impl Timer<'_> {
    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn time_left(&self) -> Duration {
        self.budget.time.saturating_sub(self.elapsed())
    }

    /// Whether thinking must end, having visited this many positions.
    pub(super) fn should_stop(&self, nodes: u64) -> bool {
        self.budget.nodes.is_some_and(|limit| nodes >= limit)
            || self.budget.stop.load(Ordering::Relaxed)
            || self.time_left().is_zero()
    }
}
