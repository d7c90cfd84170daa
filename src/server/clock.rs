//! The time by which games, graces and idle limits run. It stands still while the server does.
//!
//! A task ticks at a steady interval. The clock runs at most [`MAX_GAP`] past the last tick, and
//! the next tick counts the rest of the gap as lost.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

const TICK: Duration = Duration::from_millis(50);
/// The most that one stall costs a player.
pub(super) const MAX_GAP: Duration = Duration::from_millis(100);

/// Its readings lag behind the system's by the time lost, so the two must not be compared.
pub(crate) struct Clock {
    origin: Instant,
    lost_nanos: AtomicU64,
    /// The latest reading before the next tick, counted from the origin.
    limit_nanos: AtomicU64,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self { origin: Instant::now(), lost_nanos: 0.into(), limit_nanos: nanos(MAX_GAP).into() }
    }

    pub(crate) fn now(&self) -> Instant {
        self.origin + Duration::from_nanos(self.read().0)
    }

    /// When a timer should fire for this reading. After a stall, it fires too early.
    pub(crate) fn to_system(&self, reading: Instant) -> Instant {
        let left = reading - self.now();
        Instant::now() + left
    }

    pub(crate) async fn sleep_until(&self, reading: Instant) {
        while self.now() < reading {
            sleep_until(self.to_system(reading)).await;
        }
    }

    /// Never returns. The clock runs only while this does.
    pub(super) async fn run(&self) {
        loop {
            let (reading, lost) = self.read();
            // In this order, so that whoever sees the new limit also sees the loss.
            let before = self.lost_nanos.swap(lost, SeqCst);
            self.limit_nanos.store(reading + nanos(MAX_GAP), SeqCst);
            let stall = Duration::from_nanos(lost - before);
            if stall >= Duration::from_secs(1) {
                tracing::warn!(?stall, "the server stood still, and so did the games' clocks");
            }
            sleep(TICK).await;
        }
    }

    /// The reading and all the time lost, in nanoseconds.
    fn read(&self) -> (u64, u64) {
        let (limit, lost) = (self.limit_nanos.load(SeqCst), self.lost_nanos.load(SeqCst));
        let elapsed = nanos(self.origin.elapsed());
        let reading = limit.min(elapsed - lost);
        (reading, elapsed - reading)
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}
