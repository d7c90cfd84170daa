//! How long a connection may stay silent.

use std::time::Duration;

use tokio::time::Instant;

const MAX_WARNING: Duration = Duration::from_secs(60);
/// How often to check when there is no limit.
const UNLIMITED_INTERVAL: Duration = Duration::from_secs(86_400);

pub(crate) struct IdleTimer {
    limit: Option<Duration>,
    since: Instant,
    warned: bool,
}

pub(crate) enum IdleAction {
    /// With the time that is left.
    Warn(Duration),
    Close,
}

impl IdleTimer {
    pub(crate) fn new(limit: Option<Duration>, now: Instant) -> Self {
        Self { limit, since: now, warned: false }
    }

    pub(crate) fn reset(&mut self, now: Instant) {
        (self.since, self.warned) = (now, false);
    }

    /// When to call [`Self::check`].
    pub(crate) fn deadline(&self) -> Instant {
        let limit = self.limit.unwrap_or(UNLIMITED_INTERVAL);
        self.since + if self.warned { limit } else { limit - warning_time(limit) }
    }

    pub(crate) fn check(&mut self, now: Instant) -> Option<IdleAction> {
        let Some(limit) = self.limit else {
            self.reset(now);
            return None;
        };
        (now >= self.deadline()).then(|| {
            let was_warned = std::mem::replace(&mut self.warned, true);
            if was_warned { IdleAction::Close } else { IdleAction::Warn(warning_time(limit)) }
        })
    }
}

fn warning_time(limit: Duration) -> Duration {
    MAX_WARNING.min(limit / 3)
}
