//! How fast a connection may send lines.

use std::num::NonZero;
use std::time::Duration;

use tokio::time::Instant;

use super::{Bucket, Rate};
use crate::protocol::{ErrorCode, Failure};

/// This many refused lines without a pause end the connection.
const FLOOD: u32 = 2000;

pub(crate) struct Throttle {
    /// Lines a second.
    limit: Option<NonZero<u32>>,
    lines: Bucket,
    refused: u32,
}

impl Throttle {
    pub(crate) fn new(limit: Option<NonZero<u32>>, now: Instant) -> Self {
        Self { limit, lines: Bucket::full(now), refused: 0 }
    }

    /// Counts a line. Two seconds' worth may come at once.
    pub(crate) fn count(&mut self, now: Instant) -> Result<(), Failure> {
        let Some(limit) = self.limit.map(NonZero::get) else { return Ok(()) };
        if self.lines.is_full(now) {
            self.refused = 0;
        }
        let rate =
            Rate { interval: Duration::from_secs(1) / limit, burst: limit.saturating_mul(2) };
        if self.lines.take(rate, now) {
            return Ok(());
        }
        self.refused += 1;
        let message = format!("The limit is {limit} lines a second. Wait, and send that again.");
        Err(ErrorCode::TooFast.failure(message))
    }

    pub(crate) fn is_flooded(&self) -> bool {
        self.refused >= FLOOD
    }
}
