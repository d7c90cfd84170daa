//! The session actor: one task for each table, through all its rematches.
//!
//! It hands requests and the time to the [`Table`], stores what that logged, and only then passes
//! its notices on. While it waits for the store it does nothing else, so nothing unsaved is shown.

mod opening;
mod participants;
mod requests;
mod searches;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

pub(super) use self::opening::{NewGame, Opening};
use self::participants::Participants;
use self::searches::Searches;
use super::channel::Receiver;
use super::messages::{Action, PeerId, Reply, SessionHandle, SessionId, SessionRequest};
use super::shared::Shared;
use crate::protocol::{ErrorCode, Failure, Message};
use crate::store::Journal;
use crate::table::{Header, Name, Table};

const RETRY_STORAGE: Duration = Duration::from_secs(1);

/// What a session tells the lobby. It does so before it answers the request that caused it.
pub(super) enum Report {
    /// The session has a new game, a new name at its table, or a result.
    Changed {
        header: Arc<Header>,
        running: bool,
    },
    Left(PeerId),
    /// Another player aborted this peer's game.
    Requeue {
        peer: PeerId,
        chose_game: bool,
    },
    /// This peer has resumed a seat, and should have its name.
    Resumed {
        peer: PeerId,
        name: Name,
        replacing: Option<PeerId>,
        done: oneshot::Sender<()>,
    },
    Closed,
}

/// A session's id, and its handles to the rest of the server.
pub(super) struct SessionContext {
    pub(super) id: SessionId,
    pub(super) handle: SessionHandle,
    pub(super) lobby: mpsc::Sender<(SessionId, Report)>,
    pub(super) shared: Arc<Shared>,
}

struct Session<'a> {
    context: &'a SessionContext,
    /// Owned by the task, so that it outlives a panic in here.
    peers: &'a mut Participants,
    table: Table,
    journal: Journal,
    searches: Searches,
    /// Whether the lobby has been told that this game is over.
    reported_over: bool,
    /// When to try the store again, while it is failing.
    retry_at: Option<Instant>,
}

/// Starts a session. `opener` learns how the opening went.
pub(super) fn spawn(
    context: SessionContext,
    mut inbox: Receiver<SessionRequest>,
    opening: Box<Opening>,
    mut opener: Option<(PeerId, Reply)>,
) {
    let span = tracing::debug_span!("table", game = tracing::field::Empty);
    let tasks = context.shared.sessions.clone();
    let task = async move {
        let metrics = &context.shared.metrics;
        metrics.tables.inc();
        let mut peers = Participants::default();
        let run = async {
            // Boxed, as the rarer paths are, to keep a quiet table's task small.
            let mut session =
                Box::pin(Session::open(&context, &mut peers, *opening, &mut opener)).await?;
            Ok::<_, Failure>(session.run(&mut inbox).await)
        };
        let last_answer = match AssertUnwindSafe(run).catch_unwind().await {
            Ok(Ok(last_answer)) => last_answer,
            Ok(Err(failure)) => {
                peers.send_to_all_but(opener.as_ref().map(|(id, _)| *id), failure.clone());
                peers.detach_all();
                opener.take().map(|(_, reply)| (reply, Err(failure)))
            }
            Err(_panic) => {
                metrics.panics.inc();
                peers.send_to_all_but(None, crashed());
                peers.detach_all();
                None
            }
        };
        metrics.tables.dec();
        context.report(Report::Closed).await;
        if let Some((reply, result)) = last_answer {
            reply.send(result).ok();
        }
    };
    tasks.spawn(task.instrument(span));
}

/// An answer that has not been sent yet.
type Answer = (Reply, Result<(), Failure>);

impl Session<'_> {
    /// Runs until nobody is left. Returns the last answer, to be sent once the lobby knows.
    async fn run(&mut self, inbox: &mut Receiver<SessionRequest>) -> Option<Answer> {
        let mut timer = std::pin::pin!(sleep_until(Instant::now()));
        let mut answer: Option<Answer> = None;
        while !self.table.has_no_players() {
            if let Some((reply, result)) = answer {
                reply.send(result).ok();
            }
            let deadline = self.retry_at.or(self.table.deadline().map(Instant::from_std));
            if let Some(deadline) = deadline.filter(|&deadline| deadline != timer.deadline()) {
                timer.as_mut().reset(deadline);
            }
            answer = tokio::select! {
                biased;
                () = &mut timer, if deadline.is_some() => self.on_timer(),
                (seat, ask, result) = self.searches.next() => self.on_search(seat, ask, result),
                request = inbox.recv() => match request.action {
                    Action::Stop => return Box::pin(self.stop(request.reply)).await,
                    _ => self.handle(request).await,
                },
            };
            // A request has stored its own entries already, so a failure here cannot undo it.
            self.settle().await.ok();
        }
        Box::pin(self.put_away()).await;
        answer
    }

    fn on_timer(&mut self) -> Option<Answer> {
        match self.retry_at {
            Some(_) => self.table.probe_storage(now()),
            None => self.table.tick(now()),
        }
        None
    }

    /// Stores new log entries, sends the notices, and starts any rematch or bot search.
    async fn settle(&mut self) -> Result<(), Failure> {
        let stored = self.store().await;
        if self.table.ending().is_some() && !std::mem::replace(&mut self.reported_over, true) {
            tracing::debug!(ending = ?self.table.ending(), "game over");
            Box::pin(self.report_change()).await;
        }
        self.table.take_notices().for_each(|notice| self.peers.show(notice));
        if self.table.take_rematch() {
            // If the rematch fails, the next `settle` tells the players.
            return Box::pin(self.rematch()).await.inspect_err(|_| self.table.rematch_failed());
        }
        self.searches.update(&self.table, &self.context.shared, now());
        stored
    }

    async fn store(&mut self) -> Result<(), Failure> {
        let (first, entries @ [_, ..]) = self.table.unsaved() else { return Ok(()) };
        if self.journal.append(first, entries).await.is_ok() {
            self.table.saved(now());
            self.retry_at = None;
            return Ok(());
        }
        self.table.save_failed(now());
        self.retry_at = Some(Instant::now() + RETRY_STORAGE);
        Err(storage_failed())
    }

    /// Leaves everyone attached, so that each `bye` can repeat its token.
    async fn stop(&mut self, reply: Reply) -> Option<Answer> {
        self.table.log_running_clocks(now());
        Some((reply, self.store().await))
    }

    async fn put_away(&mut self) {
        let unfinished = self.table.ending().is_none();
        if unfinished {
            // If these fail, the game is still stored up to its last move.
            self.table.log_running_clocks(now());
            self.store().await.ok();
            self.journal.set_left(Some(Timestamp::now())).await.ok();
        }
        let id = self.table.header().id.to_string();
        self.peers.send_to_all_but(None, Message::Closed { id, unfinished });
        self.peers.detach_all();
    }

    async fn report_change(&mut self) {
        let (header, running) = (Arc::clone(self.table.header()), self.table.ending().is_none());
        self.context.report(Report::Changed { header, running }).await;
    }
}

impl SessionContext {
    async fn report(&self, report: Report) {
        // The lobby outlives every session, except in the last moments of a stopping server.
        self.lobby.send((self.id, report)).await.ok();
    }
}

/// Tokio's clock, which tests can pause.
fn now() -> std::time::Instant {
    Instant::now().into_std()
}

fn storage_failed() -> Failure {
    ErrorCode::StorageFailed
        .failure("The server could not save that, so nothing changed. Try again soon.")
}

fn crashed() -> Failure {
    let message = "This table hit a fault in the server. Type 'resume' and your token to go on.";
    ErrorCode::NotPlaying.failure(message)
}
