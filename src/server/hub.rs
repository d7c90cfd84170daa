//! A running server without its listeners: what any kind of connection plugs into.

use std::io;
use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures::FutureExt;
use futures::future::join_all;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::config::Config;
use super::lobby::Lobby;
use super::messages::{Action, PeerId};
use super::metrics::Metrics;
use super::pool::Pool;
use super::shared::Shared;
use crate::server::limits::gate::Gate;
use crate::store::Store;

/// How many closing connections may wait for their peer to finish sending.
pub(crate) const MAX_LINGERING: usize = 256;
/// For each of the two steps of a stop.
const STOP_TIME: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) struct Server(Arc<ServerInner>);

pub(crate) struct ServerInner {
    pub(crate) shared: Arc<Shared>,
    pub(crate) lobby: Lobby,
    pub(crate) gate: Arc<Gate>,
    pub(crate) lingering: Semaphore,
    pub(crate) connections: TaskTracker,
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
            lobby: Lobby::spawn(Arc::clone(&shared)),
            shared,
            gate,
            lingering: Semaphore::new(MAX_LINGERING),
            connections: TaskTracker::new(),
            accepted: AtomicU64::new(0),
        })))
    }

    /// Numbers a connection and runs it. However that ends, its seat and name are given up.
    pub(crate) fn spawn<F: Future<Output = ()> + Send + 'static>(
        &self,
        serve: impl FnOnce(PeerId) -> F,
    ) {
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

    /// Puts the games away first, so that the goodbyes do not look like players dropping out.
    pub(crate) async fn stop(&self) {
        let sessions = self.lobby.close_doors().await;
        let stops = sessions.into_iter().map(|session| session.ask(PeerId(0), Action::Stop));
        self.shared.sessions.close();
        timeout(STOP_TIME, futures::future::join(join_all(stops), self.shared.sessions.wait()))
            .await
            .ok();
        self.lobby.dismiss_all().await;
        self.connections.close();
        timeout(STOP_TIME, self.connections.wait()).await.ok();
        self.shared.store.close().await;
    }
}

impl Deref for Server {
    type Target = ServerInner;

    fn deref(&self) -> &ServerInner {
        &self.0
    }
}
