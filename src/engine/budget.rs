//! Time and node limits for a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::yielding::yield_if_due;

/// The limits on one decision. The search stops at whichever it reaches first.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    /// Counted from [`Budget::start`].
    pub(crate) time: Duration,
    /// Set from another thread to get an answer at once.
    pub(crate) stop: Arc<AtomicBool>,
    pub(super) nodes: Option<u64>,
    pub(super) memory: Option<u64>,
}

impl Budget {
    pub(crate) fn new(time: Duration) -> Self {
        Self { time, stop: Arc::default(), nodes: None, memory: None }
    }

    /// Adds a node limit. Unlike a time limit, it gives the same result on every run.
    #[must_use]
    pub(crate) fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), memory: None, ..self }
    }

    /// Lets a search use what earlier ones with the same `id` found. They must be of one game.
    ///
    /// It has no effect under a node limit, where results must repeat.
    #[must_use]
    pub(crate) fn remembering(self, id: u64) -> Self {
        Self { memory: self.nodes.is_none().then_some(id), ..self }
    }

    pub(super) fn start(&self) -> Timer<'_> {
        Timer { budget: self, started: Instant::now() }
    }
}

/// A budget and the time at which its search started.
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

    /// Whether a search that has visited `nodes` positions has reached a limit.
    pub(super) fn should_stop(&self, nodes: u64) -> bool {
        yield_if_due();
        self.budget.nodes.is_some_and(|limit| nodes >= limit)
            || self.budget.stop.load(Ordering::Relaxed)
            || self.time_left().is_zero()
    }
}
