//! All that one address may use, however many connections it makes.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::logins::LoginLimits;
use super::memory::{BYTES_IN_ALL, BYTES_PER_ADDRESS, Memory, Reservation};
use super::time_share::{self, TimeShare};
use super::writes::WriteLimit;
use super::{Address, Bucket, Rate, Slots};
use crate::protocol::{ErrorCode, Failure};
use crate::server::config::Config;
use crate::server::{joined, lock};

/// For codes alone, since ids and tokens are too long to guess. A whole classroom may mistype a
/// code; trying every code would still take decades.
const GUESSES: Rate = Rate { interval: Duration::from_secs(1), burst: 200 };
/// Entries of games' logs. The steady rate is that of 250 tables with a move in 2.5 seconds.
const ENTRIES: Rate = Rate { interval: Duration::from_millis(10), burst: 500_000 };
/// What a new game counts as.
const ENTRIES_PER_GAME: u32 = 100;
/// Leaving a stranger before one's first move. Half a classroom may do that on arriving.
const NO_SHOWS: Rate = Rate { interval: Duration::from_secs(5), burst: 100 };
/// How long an address is kept apart after its last no-show, at most.
const MAX_ISOLATION: Duration = Duration::from_secs(600);
/// Lines of talk in the lobby, where one with many listeners counts as several.
const LOBBY_CHAT: Rate = Rate { interval: Duration::from_millis(500), burst: 40 };
/// The `--max-per-address` that the limits on the store are for. A higher one scales them.
const USUAL_CONNECTIONS: usize = 500;

/// An address waits in two queues, so that its other lines cannot hold up its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Moves,
    Other,
}

pub(crate) struct Quota {
    pub(crate) address: Address,
    /// For each class of search.
    pub(crate) searches: [Slots; 3],
    /// Its reviews take turns.
    pub(crate) reviews: Slots,
    pub(crate) logins: LoginLimits,
    /// By [`Lane`]. `None` if the limits on addresses are lifted.
    time: Option<[TimeShare; 2]>,
    /// `None` if the limits on addresses or on rates are lifted, which also allows no-shows.
    entry_rate: Option<Rate>,
    /// `None` when `entry_rate` is.
    writes: Option<WriteLimit>,
    memory: Memory,
    background: tokio::sync::Mutex<()>,
    used: Mutex<Used>,
}

struct Used {
    guesses: Bucket,
    entries: Bucket,
    no_shows: Bucket,
    lobby_chat: Bucket,
}

impl Quota {
    /// `all_memory` has a permit for each byte that the server's readers may hold.
    pub(super) fn new(address: Address, config: &Config, all_memory: Arc<Semaphore>) -> Self {
        let rated = config.max_per_address.filter(|_| config.max_rate.is_some());
        let scale = rated.map(|limit| limit.get().div_ceil(USUAL_CONNECTIONS).min(1000) as u32);
        let shares = || [2, 4].map(|divisor| TimeShare::new(rated.map(|_| divisor)));
        let bytes = config.max_per_address.map_or(BYTES_IN_ALL, |_| BYTES_PER_ADDRESS);
        let full = Bucket::full(Instant::now());
        Self {
            address,
            searches: std::array::from_fn(|_| Slots::new(2 * config.search_threads)),
            reviews: Slots::new(1),
            logins: LoginLimits::new(rated.is_some()),
            time: config.max_per_address.map(|_| shares()),
            entry_rate: scale.map(|scale| Rate {
                interval: ENTRIES.interval / scale,
                burst: ENTRIES.burst * scale,
            }),
            writes: scale.map(WriteLimit::new),
            memory: Memory([Arc::new(Semaphore::new(bytes)), all_memory]),
            background: tokio::sync::Mutex::default(),
            used: Mutex::new(Used {
                guesses: full,
                entries: full,
                no_shows: full,
                lobby_chat: full,
            }),
        }
    }

    /// Call before each step that a client can cause.
    pub(crate) async fn wait_turn(&self, lane: Lane) {
        if let Some(share) = self.share(lane) {
            share.wait_turn().await;
        }
    }

    /// Runs `work`, and charges the time that it keeps a thread.
    pub(crate) fn measure<F: Future>(
        &self,
        lane: Lane,
        work: Pin<&mut F>,
    ) -> impl Future<Output = F::Output> {
        time_share::measure(self.share(lane), work)
    }

    pub(crate) fn charge(&self, work: Duration) {
        self.share(Lane::Other).inspect(|share| share.charge(work, Instant::now()));
    }

    /// For work that keeps another thread busy: an address has one such at a time, and is charged
    /// for all of it. It is a task, because a peer whose write is stalled polls nothing else.
    pub(crate) async fn in_background<T: Send + 'static>(
        self: Arc<Self>,
        work: impl Future<Output = T> + Send + 'static,
    ) -> T {
        let task = tokio::spawn(async move {
            let _only = self.background.lock().await;
            self.wait_turn(Lane::Other).await;
            let (began, result) = (Instant::now(), work.await);
            self.charge(began.elapsed());
            result
        });
        joined(AbortOnDropHandle::new(task)).await
    }

    /// Runs a write to the store, once the address has room in its queue.
    pub(crate) async fn write<F: Future + Unpin>(&self, write: F) -> F::Output {
        match &self.writes {
            // Boxed to keep every table's task small.
            Some(limit) => Box::pin(limit.run(write)).await,
            None => write.await,
        }
    }

    /// Memory for output that a reader has yet to take.
    pub(crate) fn reserve(&self, bytes: usize) -> Option<Reservation> {
        self.memory.reserve(bytes)
    }

    /// Running games are never refused, so they may take an address past its limit.
    pub(crate) fn check_new_game(&self) -> Result<(), Failure> {
        let Some(rate) = self.entry_rate else { return Ok(()) };
        let wait = lock(&self.used).entries.time_to_token(rate, Instant::now());
        if wait.is_zero() {
            return Ok(());
        }
        let seconds = wait.as_secs() + 1;
        Err(ErrorCode::TooFast.failure(format!(
            "This address is at its limit of new games and moves. Try again in {seconds} s."
        )))
    }

    pub(crate) fn count_game(&self) {
        self.count_entries(ENTRIES_PER_GAME);
    }

    pub(crate) fn count_entries(&self, entries: u32) {
        if let Some(rate) = self.entry_rate {
            lock(&self.used).entries.charge(entries, rate, Instant::now());
        }
    }

    pub(crate) fn count_no_show(&self) {
        let (no_shows, now) = (&mut lock(&self.used).no_shows, Instant::now());
        if no_shows.time_to_token(NO_SHOWS, now) < MAX_ISOLATION {
            no_shows.charge(1, NO_SHOWS, now);
        }
    }

    /// True after too many no-shows. Its players then meet only each other in the queues.
    pub(crate) fn is_isolated(&self) -> bool {
        self.entry_rate.is_some() && lock(&self.used).no_shows.is_empty(NO_SHOWS, Instant::now())
    }

    pub(crate) fn may_chat(&self, now: Instant) -> bool {
        self.entry_rate.is_none() || !lock(&self.used).lobby_chat.is_empty(LOBBY_CHAT, now)
    }

    pub(crate) fn count_chat(&self, lines: u32, now: Instant) {
        lock(&self.used).lobby_chat.charge(lines, LOBBY_CHAT, now);
    }

    pub(super) fn may_guess(&self, now: Instant) -> bool {
        !lock(&self.used).guesses.is_empty(GUESSES, now)
    }

    pub(super) fn count_wrong_guess(&self, now: Instant) {
        lock(&self.used).guesses.charge(1, GUESSES, now);
    }

    fn share(&self, lane: Lane) -> Option<&TimeShare> {
        self.time.as_ref().map(|shares| &shares[lane as usize])
    }
}
