//! Ping frames, which keep a proxy from cutting a quiet socket and show that the client is there.
//!
//! TCP keepalive would reach only the proxy. A browser answers these even in a hidden tab.

use std::pin::Pin;
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

use crate::server::clock::Clock;

const PING_INTERVAL: Duration = Duration::from_secs(25);
const MAX_SILENCE: Duration = Duration::from_secs(75);

pub(super) struct Heartbeat {
    /// On the clock that stalls with the server.
    deadline: Instant,
    has_unanswered_ping: bool,
    timer: Pin<Box<Sleep>>,
}

pub(super) enum Due {
    Ping,
    Drop,
}

impl Heartbeat {
    pub(super) fn new(clock: &Clock) -> Self {
        let (deadline, timer) = (clock.now() + MAX_SILENCE, Box::pin(sleep(PING_INTERVAL)));
        Self { deadline, has_unanswered_ping: false, timer }
    }

    pub(super) fn heard(&mut self, clock: &Clock) {
        (self.deadline, self.has_unanswered_ping) = (clock.now() + MAX_SILENCE, false);
    }

    /// Safe to cancel.
    pub(super) async fn due(&mut self, clock: &Clock) -> Due {
        self.timer.as_mut().await;
        let now = clock.now();
        if !std::mem::replace(&mut self.has_unanswered_ping, true) {
            // A slow write can hold the first ping up, and the client still needs time to answer.
            self.deadline = self.deadline.max(now + MAX_SILENCE - PING_INTERVAL);
        }
        self.timer.as_mut().reset(clock.to_system(self.deadline.min(now + PING_INTERVAL)));
        if now < self.deadline { Due::Ping } else { Due::Drop }
    }
}
