//! What every task of a server may use.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio_util::task::TaskTracker;

use super::clock::Clock;
use super::config::Config;
use super::hasher::Hasher;
use super::limits::Address;
use super::metrics::Metrics;
use super::pool::Pool;
use super::tournament::Tournaments;
use super::{joined, secret_rng};
use crate::games::GameRng;
use crate::protocol::{ErrorCode, Failure};
use crate::store::Store;
use crate::table::{AccountId, GameId, Token};

/// Bounds their index, which is in memory and is read at each start.
const MAX_KEPT_GAMES: usize = 200_000;

pub(crate) struct Shared {
    pub(crate) config: Config,
    pub(crate) clock: Clock,
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) hasher: Hasher,
    pub(crate) tournaments: Tournaments,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) sessions: TaskTracker,
    blocking_threads: Semaphore,
    tables_opened: AtomicU64,
}

impl Shared {
    pub(crate) fn new(config: Config, store: Store, metrics: Arc<Metrics>) -> io::Result<Self> {
        Ok(Self {
            pool: Pool::start(config.search_threads, Arc::clone(&metrics))?,
            hasher: Hasher::start()?,
            tournaments: Tournaments::default(),
            blocking_threads: Semaphore::new(config.search_threads + 1),
            config,
            clock: Clock::new(),
            store,
            metrics,
            sessions: TaskTracker::new(),
            tables_opened: AtomicU64::new(0),
        })
    }

    /// Runs work that is too long for the threads that serve sockets.
    pub(crate) async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let _permit = self.blocking_threads.acquire().await;
        joined(spawn_blocking(work)).await
    }

    /// Call before a command that could add a game that outlasts its connections.
    pub(crate) fn check_kept_limit(&self, Address(address): Address) -> Result<(), Failure> {
        let kept = &self.store.kept;
        let message = match self.config.max_per_address {
            Some(limit) if kept.count_of(address) >= limit.get() => {
                format!(
                    "The limit of {limit} kept games for one address is reached. Finish one first."
                )
            }
            _ if kept.total() >= MAX_KEPT_GAMES => {
                format!("The server is at its limit of {MAX_KEPT_GAMES} kept games. Try later.")
            }
            _ => return Ok(()),
        };
        Err(ErrorCode::ServerFull.failure(message))
    }

    /// An account's token can be made again, so that `mine` can give it to any device.
    pub(crate) fn new_token(&self, game: GameId, account: Option<AccountId>) -> Token {
        match account {
            Some(account) => self.store.club.account_token(game, account),
            None => Token::random(&mut secret_rng()),
        }
    }

    /// For the next table's deals and bots. `--seed` makes it repeatable.
    pub(crate) fn table_rng(&self) -> GameRng {
        let Some(seed) = self.config.seed else { return secret_rng() };
        let mut rng = GameRng::seed_from_u64(seed);
        rng.set_stream(self.tables_opened.fetch_add(1, Ordering::Relaxed));
        rng
    }
}
