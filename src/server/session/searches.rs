//! The searches running for one game. Each stops once its move is no longer wanted.

use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::BoxFuture;
use smol_str::SmolStr;
use tokio::sync::Mutex;
use tokio::task::AbortHandle;
use tokio_util::task::AbortOnDropHandle;

use crate::engine::{self, Advice, Budget};
use crate::games::Seat;
use crate::server::limits::{Lane, Quota};
use crate::server::messages::{PeerId, Reply};
use crate::server::pool::Class;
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
    shared: Arc<Shared>,
    /// Pays for the bots.
    quota: Arc<Quota>,
    /// Several bots at one table search in turn, so that it gets no more time than another table.
    bot_turn: Option<Arc<Mutex<()>>>,
    running: Vec<Search>,
}

/// Dropping it stops the search.
struct Search {
    seat: Seat,
    ask: Ask,
    result: BoxFuture<'static, SearchResult>,
    stop: AbortHandle,
}

impl Searches {
    pub(super) fn new(seed: u64, shared: Arc<Shared>, quota: Arc<Quota>) -> Self {
        Self { seed, shared, quota, bot_turn: None, running: Vec::new() }
    }

    /// Stops the searches that are out of date, and starts those for bots that are to move.
    pub(super) fn update(&mut self, table: &Table, now: Instant) {
        let stale = self.running.iter().filter(|search| table.ask(search.seat) != Some(search.ask));
        stale.for_each(|search| search.stop.abort());
        for BotTurn { seat, level, ask, time } in table.bot_turns(now) {
            if self.running.iter().any(|search| (search.seat, search.ask) == (seat, ask)) {
                continue;
            }
            // The seed depends on the position, not on the order in which searches finish.
            let view = table.view(Some(seat));
            let seed = self.seed ^ view.key().wrapping_add(seat.index() as u64);
            let game = self.seed;
            let choose = move |budget: &Budget| {
                engine::choose(&view, seat, level, &budget.clone().remembering(game), seed)
            };
            let (shared, quota) = (Arc::clone(&self.shared), Arc::clone(&self.quota));
            let turn = Arc::clone(self.bot_turn.get_or_insert_default());
            let search = async move {
                let _turn = turn.lock().await;
                quota.wait_turn(Lane::Other).await;
                shared.pool.search((&quota, level.into()), time, choose).await?
            };
            self.start((seat, ask), search, SearchResult::Move);
        }
    }

    pub(super) fn hint(
        &mut self,
        table: &Table,
        (seat, ask): (Seat, Ask),
        quota: Arc<Quota>,
        asker: (PeerId, Reply),
    ) {
        let (view, shared) = (table.view(Some(seat)), Arc::clone(&self.shared));
        let hint = move |budget: &Budget| engine::hint(&view, seat, budget);
        let search =
            async move { shared.pool.search((&quota, Class::Deep), HINT_TIME, hint).await? };
        self.start((seat, ask), search, |advice| SearchResult::Hint(advice, asker));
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

    /// A search is a task, because others wait behind it while this session waits for the store.
    fn start<T: Send + 'static>(
        &mut self,
        (seat, ask): (Seat, Ask),
        search: impl Future<Output = Option<T>> + Send + 'static,
        to_result: impl FnOnce(Option<T>) -> SearchResult + Send + 'static,
    ) {
        let task = AbortOnDropHandle::new(tokio::spawn(search));
        let stop = task.abort_handle();
        let result = task.map(|found| to_result(found.ok().flatten())).boxed();
        self.running.push(Search { seat, ask, result, stop });
    }
}
