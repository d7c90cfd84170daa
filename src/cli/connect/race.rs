//! Connects to whichever of a host's addresses answers first: Happy Eyeballs, RFC 8305.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;

/// How long an attempt has to itself before the next one starts beside it.
const HEAD_START: Duration = Duration::from_millis(250);

/// The first attempt that succeeds. The others are dropped.
pub(super) async fn first_to_connect<S, F: Future<Output = io::Result<S>>>(
    addresses: Vec<SocketAddr>,
    connect: impl Fn(SocketAddr) -> F,
) -> io::Result<S> {
    let mut untried = interleave_families(addresses).into_iter();
    let mut attempts = FuturesUnordered::new();
    let mut failure = io::Error::other("the host has no address");
    loop {
        attempts.extend(untried.next().map(&connect));
        match tokio::time::timeout(HEAD_START, attempts.next()).await {
            Ok(Some(Ok(stream))) => return Ok(stream),
            // A refusal came from the host, so it says more than a missing route to another address.
            Ok(Some(Err(error))) if failure.kind() != io::ErrorKind::ConnectionRefused => {
                failure = error;
            }
            Ok(Some(Err(_))) | Err(_) => {}
            Ok(None) => return Err(failure),
        }
    }
}

/// Alternates between IPv6 and IPv4, and otherwise keeps the resolver's order.
fn interleave_families(mut addresses: Vec<SocketAddr>) -> Vec<SocketAddr> {
    for index in 1..addresses.len() {
        let was_ipv6 = addresses[index - 1].is_ipv6();
        let rest = &mut addresses[index..];
        if let Some(other) = rest.iter().position(|address| address.is_ipv6() != was_ipv6) {
            rest[..=other].rotate_right(1);
        }
    }
    addresses
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::io::ErrorKind::{self, ConnectionRefused, NetworkUnreachable, TimedOut};

    use tokio::time::{Instant, sleep};

    use super::*;

    const V4: &str = "127.0.0.1";
    const V6: &str = "[::1]";
    const SILENT: (u64, Option<ErrorKind>) = (60_000, Some(TimedOut));

    /// Each address has the milliseconds until its answer, and the error if that is one. Returns
    /// the index of the winner, and the index and starting time of each attempt.
    async fn race(
        host: &[(&str, (u64, Option<ErrorKind>))],
    ) -> (Result<usize, ErrorKind>, Vec<(usize, u128)>) {
        let addresses = (0..).zip(host).map(|(port, (ip, _))| format!("{ip}:{port}"));
        let (start, started) = (Instant::now(), RefCell::new(Vec::new()));
        let connect = |address: SocketAddr| {
            let index = usize::from(address.port());
            started.borrow_mut().push((index, start.elapsed().as_millis()));
            let (millis, error) = host[index].1;
            async move {
                sleep(Duration::from_millis(millis)).await;
                error.map_or(Ok(index), |kind| Err(kind.into()))
            }
        };
        let addresses = addresses.map(|address| address.parse().unwrap()).collect();
        let winner = first_to_connect(addresses, connect).await;
        (winner.map_err(|error| error.kind()), started.take())
    }

    #[tokio::test(start_paused = true)]
    async fn silent_addresses_are_passed_over_and_the_families_take_turns() {
        let host = [(V6, SILENT), (V6, SILENT), (V6, SILENT), (V4, SILENT), (V4, (10, None))];
        assert_eq!(race(&host).await, (Ok(4), vec![(0, 0), (3, 250), (1, 500), (4, 750)]));
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_address_can_still_win() {
        assert_eq!(race(&[(V4, (900, None)), (V6, SILENT)]).await, (Ok(0), vec![(0, 0), (1, 250)]));
    }

    #[tokio::test(start_paused = true)]
    async fn a_failure_starts_the_next_attempt_at_once_and_a_refusal_is_what_is_reported() {
        let host = [(V4, (10, Some(ConnectionRefused))), (V6, (10, Some(NetworkUnreachable)))];
        assert_eq!(race(&host).await, (Err(ConnectionRefused), vec![(0, 0), (1, 10)]));
        assert_eq!(race(&[]).await, (Err(ErrorKind::Other), vec![]));
    }
}
