//! What every task of a server may use.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio_util::task::TaskTracker;

use super::clock::Clock;
use super::config::Config;
use super::joined;
use super::metrics::Metrics;
use super::pool::Pool;
use crate::games::GameRng;
use crate::store::Store;

pub(crate) struct Shared {
    pub(crate) config: Config,
    pub(crate) clock: Clock,
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) sessions: TaskTracker,
    blocking_threads: Semaphore,
    tables_opened: AtomicU64,
}

impl Shared {
    pub(crate) fn new(config: Config, store: Store, pool: Pool, metrics: Arc<Metrics>) -> Self {
        Self {
            blocking_threads: Semaphore::new(config.search_threads + 1),
            config,
            clock: Clock::new(),
            store,
            pool,
            metrics,
            sessions: TaskTracker::new(),
            tables_opened: AtomicU64::new(0),
        }
    }

    /// Runs work that is too long for the threads that serve sockets.
    pub(crate) async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let _permit = self.blocking_threads.acquire().await;
        joined(spawn_blocking(work)).await
    }

    /// For the next table's deals and bots. `--seed` makes it repeatable.
    pub(crate) fn table_rng(&self) -> GameRng {
        let Some(seed) = self.config.seed else { return secret_rng() };
        let mut rng = GameRng::seed_from_u64(seed);
        rng.set_stream(self.tables_opened.fetch_add(1, Ordering::Relaxed));
        rng
    }
}

/// For tokens, codes and ids. Always seeded by the system.
pub(crate) fn secret_rng() -> GameRng {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).expect("the system has a source of randomness");
    GameRng::from_seed(seed)
}
