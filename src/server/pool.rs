//! The threads that search for bots and hints.
//!
//! Each [`Class`] of search has threads of its own, so a quick one never waits for a deep one.
//! Within a class, an address may use half of the threads, and its searches wait in order. A
//! search's time starts when it is asked for, and is shared with those that wait. So under load
//! bots search less deeply rather than answer late.
//!
//! Reviews have threads of their own too, at the lowest priority, and give way to all of these.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::runtime::{self, Runtime};
use tokio::time::{self, sleep, timeout, timeout_at};

use super::limits::{Counted, Quota, Slots};
use super::metrics::Metrics;
use crate::engine::{Budget, Level, enable_yielding};

/// More threads than cores, so that a search which comes late starts at once. The system shares
/// the cores out.
const THREADS_PER_CORE: usize = 4;
/// When this many wait for each core, a hint would be too shallow to be useful.
const HINT_QUEUE: usize = 64;
const MIN_TIME: Duration = Duration::from_millis(1);
/// How often a running search checks whether others have come to wait.
const CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// How long a part of a review waits for a core that no game's search is using.
const MAX_GIVE_WAY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Class {
    /// Levels 1 and 2.
    Quick,
    /// Levels 3 and 4.
    Medium,
    /// Level 5 and hints, which use all the time that they get.
    Deep,
}

pub(crate) struct Pool {
    /// By [`Class`].
    classes: [Threads; 3],
    reviews: Threads,
    cores: usize,
    metrics: Arc<Metrics>,
}

struct Threads {
    /// Only for its blocking threads, which end when idle and so free their tables.
    runtime: Option<Runtime>,
    slots: Slots,
}

/// Stops a search that nobody waits for any more.
struct StopOnDrop(Arc<AtomicBool>);

impl Pool {
    pub(crate) fn start(cores: usize, metrics: Arc<Metrics>) -> io::Result<Self> {
        let threads = |niceness| Threads::start(THREADS_PER_CORE * cores, niceness);
        let classes = [threads(5)?, threads(10)?, threads(15)?];
        Ok(Self { classes, reviews: Threads::start(cores.div_ceil(2), 19)?, cores, metrics })
    }

    pub(crate) fn has_room_for_hint(&self, quota: &Quota) -> bool {
        let queues = self.queues(quota, Class::Deep);
        queues.iter().map(|slots| slots.waiting()).sum::<usize>() < HINT_QUEUE * self.cores
    }

    /// Runs a search that should end within `time`. `None` if it panicked.
    ///
    /// The caller must keep polling or drop this, because other searches wait behind it.
    pub(crate) async fn search<T: Send + 'static>(
        &self,
        (quota, class): (&Quota, Class),
        time: Duration,
        search: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Option<T> {
        let (due, [own, all]) = (Instant::now() + time, self.queues(quota, class));
        let waiting = Counted::new(&self.metrics.search_queue);
        let permits = (own.acquire().await, all.acquire().await);
        drop(waiting);

        let started = Instant::now();
        let share = || ((due - started) / own.rounds().max(all.rounds())).max(MIN_TIME);
        let budget = Budget::new(share());
        let stop = StopOnDrop(Arc::clone(&budget.stop));
        let runtime = self.classes[class as usize].runtime.as_ref()?;
        let mut result = pin!(runtime.spawn_blocking(move || (search(&budget), drop(permits)).0));
        loop {
            match timeout(CHECK_INTERVAL, &mut result).await {
                Ok(found) => return found.inspect_err(|_| _ = self.metrics.panics.inc()).ok(),
                Err(_) if started.elapsed() >= share() => stop.0.store(true, Ordering::Relaxed),
                Err(_) => {}
            }
        }
    }

    /// Runs a part of a review. `None` if it cannot start by the deadline, or if it panicked.
    ///
    /// An address has one part at a time, so the parts of different addresses take turns.
    pub(crate) async fn review<T: Send + 'static>(
        &self,
        quota: &Quota,
        deadline: time::Instant,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let turn = async {
            let permits = (quota.reviews.acquire().await, self.reviews.slots.acquire().await);
            timeout(MAX_GIVE_WAY, self.until_core_is_free()).await.ok();
            (time::Instant::now() < deadline).then_some(permits)
        };
        let permits = timeout_at(deadline, turn).await.ok()??;
        let result =
            self.reviews.runtime.as_ref()?.spawn_blocking(move || (work(), drop(permits)).0);
        result.await.inspect_err(|_| _ = self.metrics.panics.inc()).ok()
    }

    async fn until_core_is_free(&self) {
        while self.classes.iter().map(|class| class.slots.running()).sum::<usize>() >= self.cores {
            sleep(CHECK_INTERVAL).await;
        }
    }

    fn queues<'a>(&'a self, quota: &'a Quota, class: Class) -> [&'a Slots; 2] {
        [&quota.searches[class as usize], &self.classes[class as usize].slots]
    }
}

impl From<Level> for Class {
    fn from(level: Level) -> Self {
        match level.get() {
            1 | 2 => Self::Quick,
            3 | 4 => Self::Medium,
            _ => Self::Deep,
        }
    }
}

impl Threads {
    fn start(count: usize, niceness: i32) -> io::Result<Self> {
        let prepare = move || {
            enable_yielding();
            lower_priority(niceness);
        };
        let runtime = runtime::Builder::new_current_thread()
            .max_blocking_threads(count)
            .thread_name("search")
            .on_thread_start(prepare)
            .build()?;
        Ok(Self { runtime: Some(runtime), slots: Slots::new(count) })
    }
}

/// For the calling thread, so that sockets always come first. Only Linux can do it for one thread.
pub(super) fn lower_priority(niceness: i32) {
    if cfg!(target_os = "linux") {
        #[cfg(unix)]
        rustix::process::nice(niceness).ok();
    }
}

/// A runtime's own drop waits for its threads, which a task must not do.
impl Drop for Threads {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use futures::future::{join_all, select};

    use super::*;
    use crate::server::Config;
    use crate::server::limits::Gate;

    const HOUR: Duration = Duration::from_secs(3600);

    fn quota(host: u8) -> Arc<Quota> {
        let permit =
            Gate::new(&Config::for_tests()).admit(std::net::IpAddr::from([10, 0, 0, host]).into());
        Arc::clone(&permit.unwrap().quota)
    }

    fn until_stopped(budget: &Budget) -> Duration {
        while !budget.stop.load(Ordering::Relaxed) {
            std::thread::sleep(MIN_TIME);
        }
        budget.time
    }

    /// The time that a search gets while 100 deep ones of address 1 want an hour each.
    async fn time_beside_a_crowd(host: u8, class: Class) -> Duration {
        let (pool, busy) = (Pool::start(1, Metrics::new(false).into()).unwrap(), quota(1));
        let own = if host == 1 { Arc::clone(&busy) } else { quota(host) };
        let crowd = (0..100).map(|_| pool.search((&busy, Class::Deep), HOUR, until_stopped));
        let search = pin!(async {
            tokio::task::yield_now().await;
            pool.search((&own, class), HOUR, |budget| budget.time).await
        });
        match select(join_all(crowd), search).await {
            futures::future::Either::Right((time, _)) => time.unwrap(),
            futures::future::Either::Left(_) => panic!("it waited for the crowd"),
        }
    }

    #[tokio::test]
    async fn a_quick_search_does_not_wait_for_deep_ones() {
        assert!(time_beside_a_crowd(1, Class::Quick).await > HOUR / 2);
        assert!(time_beside_a_crowd(1, Class::Medium).await > HOUR / 2);
    }

    #[tokio::test]
    async fn one_address_takes_no_time_from_another() {
        assert!(time_beside_a_crowd(2, Class::Deep).await > HOUR / 2);
    }

    #[tokio::test(start_paused = true)]
    async fn a_review_gives_way_to_a_search_but_not_for_ever() {
        let (pool, quota) = (Pool::start(1, Metrics::new(false).into()).unwrap(), quota(1));
        let review = |limit| pool.review(&quota, time::Instant::now() + limit, || 7);
        let search = pool.classes[Class::Deep as usize].slots.acquire().await;
        assert_eq!(review(MAX_GIVE_WAY / 2).await, None);
        assert_eq!(review(MAX_GIVE_WAY * 2).await, Some(7));
        drop(search);
        assert_eq!(review(CHECK_INTERVAL / 2).await, Some(7));
    }

    #[tokio::test]
    async fn running_searches_are_cut_short_for_those_that_come_to_wait() {
        let (pool, quota) = (Pool::start(1, Metrics::new(false).into()).unwrap(), quota(1));
        let deep = || pool.search((&quota, Class::Deep), HOUR / 60, until_stopped);
        let (first, second) = (Box::pin(deep()), Box::pin(deep()));
        let waiting = futures::stream::FuturesUnordered::from_iter((0..2000).map(|_| deep()));
        let waiting = pin!(futures::StreamExt::count(waiting));
        let began = Instant::now();
        let futures::future::Either::Left((times, _)) =
            select(join_all([first, second]), waiting).await
        else {
            panic!("those that came later ended first");
        };
        assert!(times.iter().all(|time| time.unwrap() > began.elapsed() * 2));
    }
}
