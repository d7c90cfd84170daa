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
    heard: Instant,
    timer: Pin<Box<Sleep>>,
}

pub(super) enum Due {
    Ping,
    Drop,
}

impl Heartbeat {
    pub(super) fn new(clock: &Clock) -> Self {
        Self { heard: clock.now(), timer: Box::pin(sleep(PING_INTERVAL)) }
    }

    pub(super) fn heard(&mut self, clock: &Clock) {
        self.heard = clock.now();
    }

    /// Safe to cancel.
    pub(super) async fn due(&mut self, clock: &Clock) -> Due {
        self.timer.as_mut().await;
        let (now, deadline) = (clock.now(), self.heard + MAX_SILENCE);
        self.timer.as_mut().reset(clock.to_system(deadline.min(now + PING_INTERVAL)));
        if now < deadline { Due::Ping } else { Due::Drop }
    }
}
