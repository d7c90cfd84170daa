//! The task that owns one tournament. It changes a copy, stores that, and only then tells anyone.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::time::{Instant, timeout_at};

use super::Input;
use super::readers::Reader;
use crate::club::{PersonId, Status, Tournament};
use crate::protocol::Failure;
use crate::server::channel::Receiver;
use crate::server::limits::{Lane, Quota};
use crate::server::{Server, lock};
use crate::table::Code;

/// How often the running games are checked against the store.
const CHECK_INTERVAL: Duration = Duration::from_secs(30);
/// Before a round that could not begin is tried again.
const RETRY: Duration = Duration::from_secs(1);
/// The least time between news that a client can cause at will, since each goes to everyone.
const NEWS_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct Actor {
    pub(super) server: Server,
    pub(super) code: Code,
    pub(super) state: Arc<Tournament>,
    /// That of its maker's address.
    pub(super) quota: Arc<Quota>,
    /// At most one for each person.
    pub(super) readers: Vec<Reader>,
    /// Further connections of an account, oldest first. One takes over when its reader has gone.
    pub(super) standby: Vec<Reader>,
    next_news: Instant,
    pub(super) next_check: Instant,
    next_try: Instant,
}

pub(super) fn spawn(
    server: Server,
    (code, state): (Code, Arc<Tournament>),
    quota: Arc<Quota>,
    mut inbox: Receiver<VecDeque<Input>>,
) {
    let (shared, now) = (Arc::clone(&server.shared), Instant::now());
    let mut actor = Actor {
        server,
        code,
        state,
        quota,
        readers: Vec::new(),
        standby: Vec::new(),
        next_news: now,
        next_check: now,
        next_try: now,
    };
    tokio::spawn(async move {
        if AssertUnwindSafe(actor.run(&mut inbox)).catch_unwind().await.is_err() {
            shared.metrics.panics.inc();
            tracing::error!(%code, "a tournament has failed, and waits for the next start");
            lock(&shared.tournaments.0).unfinished.remove(&code);
        }
    });
}

impl Actor {
    async fn run(&mut self, inbox: &mut Receiver<VecDeque<Input>>) {
        let owner = Arc::clone(&self.quota);
        owner.measure(Lane::Other, pin!(self.do_what_is_due())).await;
        while self.state.status() != Status::Finished {
            let answer = match timeout_at(self.deadline(), inbox.recv()).await {
                Ok(Input::Request(peer, action, reply)) => {
                    let payer = Arc::clone(&peer.quota);
                    Some((reply, payer.measure(Lane::Other, pin!(self.handle(peer, action))).await))
                }
                Ok(Input::Result(game, result)) => {
                    self.record(game, result);
                    None
                }
                Ok(Input::Detach(peer, person)) => {
                    self.detach(peer, person);
                    None
                }
                Err(_) => None,
            };
            owner.measure(Lane::Other, pin!(self.do_what_is_due())).await;
            answer.map(|(reply, result)| reply.send(result));
        }
    }

    fn deadline(&self) -> Instant {
        let advance = self.state.deadline().map(|deadline| {
            let left = Duration::try_from(deadline.duration_since(Timestamp::now()));
            self.next_try.max(Instant::now() + left.unwrap_or_default())
        });
        let news = self.has_unsent_news().then_some(self.next_news);
        advance.into_iter().chain(news).fold(self.next_check, Instant::min)
    }

    pub(super) async fn do_what_is_due(&mut self) {
        self.promote_standby();
        let now = Instant::now();
        if now >= self.next_check {
            self.next_check = now + CHECK_INTERVAL;
            self.check_games().await;
        }
        let is_due = self.state.deadline().is_some_and(|deadline| deadline <= Timestamp::now());
        if is_due && now >= self.next_try {
            match self.advance().await {
                Ok(()) => self.set_unsent(|_| true, None),
                Err(_) => self.next_try = Instant::now() + RETRY,
            }
        }
        if now >= self.next_news && self.has_unsent_news() {
            self.next_news = now + NEWS_INTERVAL;
            self.send_unsent_news();
        }
    }

    pub(super) async fn save(
        &self,
        state: &Arc<Tournament>,
        newcomer: Option<PersonId>,
    ) -> Result<(), Failure> {
        let (club, key) = (&self.server.shared.store.club, (self.code, self.quota.address.0));
        club.save_tournament(key, Arc::clone(state), newcomer)
            .await
            .map_err(|_| Failure::not_saved())
    }

    pub(super) fn publish(&mut self, state: Arc<Tournament>) {
        self.server.shared.tournaments.publish(self.code, Arc::clone(&state));
        self.state = state;
    }
}
