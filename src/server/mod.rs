//! The server: a task for each connection, an actor for each game and tournament, and one lobby.
//!
//! A move goes from a door to its peer, to its session, and back to each reader. The lobby only
//! seats people. Peers wait for tournaments, both wait for sessions, and all for the lobby and the
//! store, but never the other way round, so nothing can deadlock and no game waits for a reader.

mod archive;
mod backlog;
mod channel;
mod clock;
mod config;
pub(crate) mod doors;
mod hasher;
mod limits;
mod lobby;
mod messages;
mod metrics;
mod mutes;
mod peer;
mod pool;
mod session;
mod shared;
#[cfg(test)]
mod tests;
mod tournament;
mod web_url;

use std::io;
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use derive_more::Deref;
use futures::FutureExt;
use futures::future::{join, join_all};
use rand::SeedableRng;
use tokio::sync::{Semaphore, SetOnce};
use tokio::task::{AbortHandle, JoinError};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

pub(crate) use self::config::{Config, OperatorKey};
use self::doors::Refusals;
use self::limits::Gate;
use self::lobby::LobbyHandle;
use self::messages::{Action, PeerId};
pub(crate) use self::metrics::Metrics;
use self::shared::Shared;
pub(crate) use self::web_url::WebUrl;
use crate::games::GameRng;
use crate::store::{Store, StoreError};

/// How many closing connections may wait for their client to finish sending.
pub(crate) const MAX_LINGERING: usize = 256;
/// How many refused connections may go through a handshake, to be told why.
pub(crate) const MAX_REFUSING: usize = 32;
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
    refusals: Refusals,
    connections: TaskTracker,
    accepted: AtomicU64,
    /// The name of the first task to end that the server cannot do without.
    failed: SetOnce<&'static str>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} has failed; no move that was shown is lost, so start the server again")]
pub(crate) struct TaskFailed(&'static str);

impl Server {
    pub(crate) fn start(config: Config, store: Store, metrics: Arc<Metrics>) -> io::Result<Self> {
        let shared = Arc::new(Shared::new(config, store, metrics)?);
        let (lobby, lobby_task) = LobbyHandle::new(Arc::clone(&shared));
        let gate = Gate::new(&shared.config);
        let server = Self(Arc::new(ServerInner {
            refusals: Refusals::new(&gate),
            gate,
            lobby,
            shared,
            lingering: Semaphore::new(MAX_LINGERING),
            connections: TaskTracker::new(),
            accepted: AtomicU64::new(0),
            failed: SetOnce::new(),
        }));
        server.supervise("lobby", |_| lobby_task);
        server.supervise("clock", |server| async move { server.shared.clock.run().await });
        server.supervise(
            "database writer",
            |server| async move { server.shared.store.stopped().await },
        );
        server.supervise("expiry of old games", archive::tidy);
        Ok(server)
    }

    /// Goes on with the stored tournaments. Call it before a door opens.
    pub(crate) async fn reopen_tournaments(&self) -> Result<(), StoreError> {
        tournament::reopen_all(self).await
    }

    /// Runs a task that should last as long as the server. See [`Self::run_until`].
    pub(crate) fn supervise<F: Future<Output = ()> + Send + 'static>(
        &self,
        name: &'static str,
        task: impl FnOnce(Self) -> F,
    ) -> AbortHandle {
        let (server, task) = (self.clone(), AssertUnwindSafe(task(self.clone())));
        let supervised = task.catch_unwind().map(move |_| server.failed.set(name).ok());
        tokio::spawn(supervised).abort_handle()
    }

    /// Serves until `stop`, or until a supervised task ends. Either way it then stops in order.
    pub(crate) async fn run_until(
        &self,
        stop: impl Future<Output = ()>,
        listeners: &[AbortHandle],
    ) -> Result<(), TaskFailed> {
        let result = tokio::select! {
            () = stop => Ok(()),
            &name = self.failed.wait() => Err(TaskFailed(name)),
        };
        match &result {
            Ok(()) => tracing::info!("stopping"),
            Err(error) => tracing::error!(%error, "stopping"),
        }
        listeners.iter().for_each(AbortHandle::abort);
        self.stop().await;
        result
    }

    /// Puts the games away first, so that closing connections start no grace.
    async fn stop(&self) {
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

/// A task's result. Its panic goes on in the caller.
async fn joined<T>(task: impl Future<Output = Result<T, JoinError>>) -> T {
    match task.await.map_err(JoinError::try_into_panic) {
        Ok(result) => result,
        Err(Ok(panic)) => resume_unwind(panic),
        // Only a runtime that is stopping cancels a task that is being awaited.
        Err(Err(_)) => std::future::pending().await,
    }
}

/// No update leaves the data under one of our locks unusable, so a poisoned lock is safe to use.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For tokens, codes and ids. Always seeded by the system.
fn secret_rng() -> GameRng {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).expect("the system has a source of randomness");
    GameRng::from_seed(seed)
}
