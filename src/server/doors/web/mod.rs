//! The web door: the page's files over HTTP, and the line protocol over a WebSocket at `/ws`.

mod files;
pub(crate) mod frames;
pub(crate) mod headers;
mod heartbeat;
mod http;
mod websocket;

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::Instant;

pub(crate) use self::files::Files;
use self::http::Connection;
use super::admission::Admission;
use super::socket::Stream;
use super::tls::{Handshake, Tls};
use crate::server::limits::{Bucket, Rate};
use crate::server::{Server, lock};

/// For warnings that any client can cause.
const WARNINGS: Rate = Rate { interval: Duration::from_secs(60), burst: 10 };

pub(crate) struct Door {
    server: Server,
    files: Files,
    tls: Option<Tls>,
    /// Whose `X-Forwarded-For` is believed.
    proxies: Vec<IpAddr>,
    warnings: Mutex<Bucket>,
}

impl Door {
    pub(crate) fn new(
        server: Server,
        files: Files,
        tls: Option<Tls>,
        proxies: &[IpAddr],
    ) -> Arc<Self> {
        let proxies = proxies.iter().map(IpAddr::to_canonical).collect();
        let warnings = Mutex::new(Bucket::full(Instant::now()));
        Arc::new(Self { server, files, tls, proxies, warnings })
    }

    pub(crate) fn spawn(self: &Arc<Self>, stream: impl Stream, peer: SocketAddr) {
        let (door, gate, peer) = (Arc::clone(self), &self.server.gate, peer.ip().to_canonical());
        let is_proxy = self.proxies.contains(&peer);
        let permit = if is_proxy { gate.admit_proxy(peer.into()) } else { gate.admit(peer.into()) };
        let Some(admission) = Admission::from_permit(&self.server, permit) else { return };
        tokio::spawn(async move {
            let connection = Connection { door: &door, peer, is_proxy, needs_tls: false };
            let Some(tls) = &door.tls else { return connection.serve(stream, admission).await };
            match admission.in_turns(tls.accept(stream)).await {
                Ok(Handshake::Done(stream)) => connection.serve(stream, admission).await,
                Ok(Handshake::Plain(stream)) => {
                    Connection { needs_tls: true, ..connection }.serve(stream, admission).await;
                }
                Err(error) => tracing::debug!(%error, %peer, "no TLS handshake"),
            }
        });
    }

    fn may_warn(&self) -> bool {
        lock(&self.warnings).take(WARNINGS, Instant::now())
    }
}
