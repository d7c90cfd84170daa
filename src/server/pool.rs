//! The threads that search for bots and hints.
//!
//! A search's time starts when it is asked for, and is shared with those waiting behind it. So
//! under load bots search less deeply rather than answer late.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use super::metrics::Metrics;
use crate::engine::Budget;

/// When this many searches wait, bots wait for room in the queue.
const QUEUE: usize = 1024;
/// When this many wait for each thread, a hint would be too shallow to be useful.
const HINT_QUEUE: usize = 64;
const MIN_TIME: Duration = Duration::from_millis(1);

pub(crate) struct Pool {
    jobs: mpsc::Sender<Job>,
    threads: usize,
    metrics: Arc<Metrics>,
}

struct Job {
    due: Instant,
    stop: Arc<AtomicBool>,
    work: Box<dyn FnOnce(&Budget) + Send>,
}

impl Pool {
    /// The threads end when the pool is dropped.
    pub(crate) fn start(threads: usize, metrics: Arc<Metrics>) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel(QUEUE);
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let (queue, metrics) = (Arc::clone(&queue), Arc::clone(&metrics));
            std::thread::Builder::new()
                .name("search".into())
                .spawn(move || work(&queue, threads, &metrics))?;
        }
        Ok(Self { jobs, threads, metrics })
    }

    pub(crate) fn has_room_for_hint(&self) -> bool {
        QUEUE - self.jobs.capacity() < QUEUE.min(HINT_QUEUE * self.threads)
    }

    /// Runs a search that should end within `time`, or when `stop` is set. `None` if it panicked.
    pub(crate) async fn search<T: Send + 'static>(
        &self,
        time: Duration,
        stop: Arc<AtomicBool>,
        search: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Option<T> {
        let due = Instant::now() + time;
        let (found, result) = oneshot::channel();
        let work = Box::new(move |budget: &Budget| drop(found.send(search(budget))));
        let permit = self.jobs.reserve().await.ok()?;
        self.metrics.search_queue.inc();
        permit.send(Job { due, stop, work });
        result.await.ok()
    }
}

fn work(queue: &Mutex<mpsc::Receiver<Job>>, threads: usize, metrics: &Metrics) {
    // On Linux this lowers one thread's priority, so that sockets always come first.
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
    let next = || {
        let mut queue = queue.lock().ok()?;
        Some((queue.blocking_recv()?, queue.len()))
    };
    while let Some((job, waiting)) = next() {
        metrics.search_queue.dec();
        let share =
            job.due.saturating_duration_since(Instant::now()) / (waiting / threads + 1) as u32;
        let mut budget = Budget::new(share.max(MIN_TIME));
        budget.stop = job.stop;
        if catch_unwind(AssertUnwindSafe(|| (job.work)(&budget))).is_err() {
            metrics.panics.inc();
        }
    }
}
