//! A number of searches that may run at once, and a count of those that wait.

use std::sync::Arc;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(crate) struct Slots {
    free: Arc<Semaphore>,
    size: usize,
    waiting: Gauge,
}

/// Adds one to a gauge until it is dropped.
pub(crate) struct Counted<'a>(&'a Gauge);

impl Slots {
    pub(crate) fn new(size: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(size)), size, waiting: Gauge::default() }
    }

    /// First come, first served.
    pub(crate) async fn acquire(&self) -> OwnedSemaphorePermit {
        let _waiting = Counted::new(&self.waiting);
        Arc::clone(&self.free).acquire_owned().await.expect("it is never closed")
    }

    pub(crate) fn waiting(&self) -> usize {
        self.waiting.get() as usize
    }

    pub(crate) fn running(&self) -> usize {
        self.size - self.free.available_permits()
    }

    /// How often every slot must be used, for those running and those waiting to have run.
    pub(crate) fn rounds(&self) -> u32 {
        1 + self.waiting().div_ceil(self.size) as u32
    }
}

impl<'a> Counted<'a> {
    pub(crate) fn new(gauge: &'a Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}
