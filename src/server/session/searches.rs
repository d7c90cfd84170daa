//! The searches running for one game. Each stops once its move is no longer wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::BoxFuture;
use smol_str::SmolStr;

use crate::engine::{self, Advice, Budget};
use crate::games::Seat;
use crate::server::messages::{PeerId, Reply};
use crate::server::shared::Shared;
use crate::table::{Ask, BotTurn, Table};

const HINT_TIME: Duration = Duration::from_millis(500);

/// What a finished search found, or `None` if it failed.
pub(super) enum SearchResult {
    Move(Option<SmolStr>),
    /// With the peer that asked, and its reply.
    Hint(Option<Advice>, (PeerId, Reply)),
}

/// Each seat has at most one current search, so a `Vec` is enough.
pub(super) struct Searches {
    seed: u64,
    running: Vec<Search>,
}

struct Search {
    seat: Seat,
    ask: Ask,
    stop: Arc<AtomicBool>,
    result: BoxFuture<'static, SearchResult>,
}

impl Searches {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, running: Vec::new() }
    }

    /// Stops the searches that are out of date, and starts those for bots that are to move.
    pub(super) fn update(&mut self, table: &Table, shared: &Arc<Shared>, now: Instant) {
        let stale = self.running.iter().filter(|search| table.ask(search.seat) != Some(search.ask));
        stale.for_each(|search| search.stop.store(true, Ordering::Relaxed));
        for BotTurn { seat, level, ask, time } in table.bot_turns(now) {
            if self.running.iter().any(|search| (search.seat, search.ask) == (seat, ask)) {
                continue;
            }
            // The seed depends on the position, not on the order in which searches finish.
            let view = table.view(Some(seat));
            let seed = self.seed ^ view.key().wrapping_add(seat.index() as u64);
            let search = move |budget: &Budget| engine::choose(&view, seat, level, budget, seed);
            self.start(shared, (seat, ask), time, search, SearchResult::Move);
        }
    }

    pub(super) fn hint(
        &mut self,
        table: &Table,
        shared: &Arc<Shared>,
        (seat, ask): (Seat, Ask),
        asker: (PeerId, Reply),
    ) {
        let view = table.view(Some(seat));
        let search = move |budget: &Budget| engine::hint(&view, seat, budget);
        self.start(shared, (seat, ask), HINT_TIME, search, |advice| {
            SearchResult::Hint(advice, asker)
        });
    }

    /// Waits for any search to finish. Never completes while there is none.
    pub(super) async fn next(&mut self) -> (Seat, Ask, SearchResult) {
        std::future::poll_fn(|context| {
            for index in 0..self.running.len() {
                if let Poll::Ready(result) = self.running[index].result.poll_unpin(context) {
                    let search = self.running.remove(index);
                    return Poll::Ready((search.seat, search.ask, result));
                }
            }
            Poll::Pending
        })
        .await
    }

    fn start<T: Send + 'static>(
        &mut self,
        shared: &Arc<Shared>,
        (seat, ask): (Seat, Ask),
        time: Duration,
        search: impl FnOnce(&Budget) -> Option<T> + Send + 'static,
        to_result: impl FnOnce(Option<T>) -> SearchResult + Send + 'static,
    ) {
        let (shared, stop) = (Arc::clone(shared), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&stop);
        let result =
            async move { to_result(shared.pool.search(time, flag, search).await.flatten()) };
        self.running.push(Search { seat, ask, stop, result: result.boxed() });
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
