//! The server: a task for each connection, a session actor for each game, and one lobby actor.
//!
//! A move goes from a door to its peer, to its session, and back to each reader. The lobby only
//! seats people. Peers wait for the lobby and for sessions, and sessions for the lobby and the
//! store, but never the other way round, so nothing can deadlock and no game waits for a reader.

mod channel;
mod config;
pub(crate) mod doors;
mod limits;
mod lobby;
mod messages;
mod metrics;
mod peer;
mod pool;
mod session;
mod shared;
#[cfg(test)]
mod tests;

use std::io;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use derive_more::Deref;
use futures::FutureExt;
use futures::future::{join, join_all};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

pub(crate) use self::config::Config;
use self::limits::Gate;
use self::lobby::LobbyHandle;
use self::messages::{Action, PeerId};
pub(crate) use self::metrics::Metrics;
use self::pool::Pool;
use self::shared::Shared;
use crate::store::Store;

/// How many closing connections may wait for their client to finish sending.
pub(crate) const MAX_LINGERING: usize = 256;
/// For each of the two steps of a stop.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

/// A running server without its listeners. Every door hands its connections to one.
#[derive(Clone, Deref)]
pub(crate) struct Server(Arc<ServerInner>);

pub(crate) struct ServerInner {
    shared: Arc<Shared>,
    lobby: LobbyHandle,
    gate: Arc<Gate>,
    lingering: Semaphore,
    connections: TaskTracker,
    accepted: AtomicU64,
}

impl Server {
    pub(crate) fn start(
        config: Config,
        store: Store,
        metrics: Arc<Metrics>,
        search_threads: usize,
    ) -> io::Result<Self> {
        let (gate, pool) = (Gate::new(&config), Pool::start(search_threads, Arc::clone(&metrics))?);
        let shared = Arc::new(Shared::new(config, store, pool, metrics));
        Ok(Self(Arc::new(ServerInner {
            lobby: LobbyHandle::spawn(Arc::clone(&shared)),
            shared,
            gate,
            lingering: Semaphore::new(MAX_LINGERING),
            connections: TaskTracker::new(),
            accepted: AtomicU64::new(0),
        })))
    }

    /// Puts the games away first, so that closing connections start no grace.
    pub(crate) async fn stop(&self) {
        let sessions = self.lobby.stop_seating().await;
        let stops = sessions.into_iter().map(|session| session.request(PeerId(0), Action::Stop));
        self.shared.sessions.close();
        timeout(STOP_TIMEOUT, join(join_all(stops), self.shared.sessions.wait())).await.ok();
        self.lobby.close_peers().await;
        self.connections.close();
        timeout(STOP_TIMEOUT, self.connections.wait()).await.ok();
        self.shared.store.close().await;
    }

    /// Numbers a connection and runs it. Its seat and name are freed even if it panics.
    fn spawn<F: Future<Output = ()> + Send + 'static>(&self, serve: impl FnOnce(PeerId) -> F) {
        let id = PeerId(self.accepted.fetch_add(1, Ordering::Relaxed) + 1);
        let (server, connection) = (self.clone(), Box::pin(serve(id)));
        self.connections.spawn(async move {
            server.shared.metrics.connections.inc();
            if AssertUnwindSafe(connection).catch_unwind().await.is_err() {
                server.shared.metrics.panics.inc();
                Box::pin(server.lobby.hang_up(id)).await;
            }
            server.shared.metrics.connections.dec();
        });
    }
}
