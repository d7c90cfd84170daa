//! The limits on one connection: not too silent, and not too fast.

use std::num::NonZero;
use std::time::Duration;

use tokio::time::Instant;

use crate::protocol::{ErrorCode, Failure};
use crate::server::limits::bucket::{Bucket, Rate};

const MAX_WARNING: Duration = Duration::from_secs(60);
/// How often to look when there is no idle limit.
const RARELY: Duration = Duration::from_secs(86_400);
/// So many refused lines without a pause make a flood, and end the connection.
const FLOOD: u32 = 2000;

pub(crate) struct Idleness {
    since: Instant,
    warned: bool,
}

pub(crate) enum Verdict {
    Fine,
    /// With the time that is left.
    Warn(Duration),
    Close,
}

impl Idleness {
    pub(crate) fn new(since: Instant) -> Self {
        Self { since, warned: false }
    }

    pub(crate) fn next_check(&self, limit: Option<Duration>) -> Instant {
        let limit = limit.unwrap_or(RARELY);
        self.since + if self.warned { limit } else { limit - warning_time(limit) }
    }

    pub(crate) fn check(&mut self, limit: Option<Duration>, now: Instant) -> Verdict {
        match limit.filter(|_| now >= self.next_check(limit)) {
            None => Verdict::Fine,
            Some(_) if self.warned => Verdict::Close,
            Some(limit) => {
                self.warned = true;
                Verdict::Warn(warning_time(limit))
            }
        }
    }
}

fn warning_time(limit: Duration) -> Duration {
    MAX_WARNING.min(limit / 3)
}

pub(crate) struct Throttle {
    lines: Bucket,
    refused: u32,
}

impl Throttle {
    pub(crate) fn new(now: Instant) -> Self {
        Self { lines: Bucket::full(now), refused: 0 }
    }

    /// Counts a line. Two seconds' worth may come at once.
    pub(crate) fn count(
        &mut self,
        limit: Option<NonZero<u32>>,
        now: Instant,
    ) -> Result<(), Failure> {
        let Some(limit) = limit else { return Ok(()) };
        if self.lines.is_full(now) {
            self.refused = 0;
        }
        let rate = Rate {
            interval: Duration::from_secs(1) / limit.get(),
            burst: limit.get().saturating_mul(2),
        };
        if self.lines.take(rate, now) {
            return Ok(());
        }
        self.refused += 1;
        Err(ErrorCode::TooFast
            .failure(format!("The limit is {limit} lines a second. Wait, and send that again.")))
    }

    pub(crate) fn is_flooded(&self) -> bool {
        self.refused >= FLOOD
    }
}
