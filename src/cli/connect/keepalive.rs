//! When a silent link counts as dead. Pings would tell too, but would defeat the idle limit.

use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

#[derive(Clone, Copy, Debug)]
pub(super) struct Keepalive {
    interval: Duration,
    /// This many unanswered probes close the connection.
    probes: u32,
}

impl Keepalive {
    /// For the full screen, which connects again.
    pub(super) const QUICK: Self = Self { interval: Duration::from_secs(2), probes: 3 };
    /// For line mode, which ends with its connection. The probes span the server's 90 seconds.
    pub(super) const PATIENT: Self = Self { interval: Duration::from_secs(15), probes: 7 };

    /// A system that lacks an option keeps its own, longer limit.
    pub(super) fn apply(self, stream: &TcpStream) {
        let Self { interval, probes } = self;
        let keepalive = TcpKeepalive::new().with_time(interval).with_interval(interval);
        let socket = SockRef::from(stream);
        socket.set_tcp_keepalive(&keepalive.with_retries(probes)).ok();
        // No probes are sent while data is unacknowledged.
        #[cfg(target_os = "linux")]
        socket.set_tcp_user_timeout(Some(interval * (probes + 1))).ok();
    }
}
