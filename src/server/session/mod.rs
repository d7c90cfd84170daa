//! The session actor: one task for each table, from its first guest through all its rematches.
//!
//! It hands requests and the time to the [`Table`], stores what that logged, and only then passes
//! its notices on. While it waits for the store it does nothing else, so nothing unsaved is shown.

mod attendance;
mod description;
mod new_game;
mod opening;
mod participants;
mod requests;
mod searches;
mod waiting_room;

use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

pub(super) use self::description::{describe_invitation, describe_table};
pub(super) use self::new_game::NewGame;
pub(super) use self::opening::Opening;
use self::participants::Participants;
use self::searches::{SearchResult, Searches};
pub(super) use self::waiting_room::check_guest;
use super::archive::keeping_of;
use super::limits::{Lane, Quota};
use super::messages::{Action, Inbox, PeerId, Reply, SessionHandle, SessionId, SessionRequest};
use super::mutes::Mutes;
use super::shared::Shared;
use crate::games::Seat;
use crate::protocol::{ErrorCode, Failure, Message};
use crate::store::{Journal, Keeping, RatingChanges};
use crate::table::{Ask, Header, Player, Table, has_moves};

const RETRY_STORAGE: Duration = Duration::from_secs(1);

/// What a session tells the lobby. It does so before it answers the request that caused it.
pub(super) enum Report {
    /// The session has a new game, a new player or name at its table, or a result.
    Changed {
        header: Arc<Header>,
        stage: Stage,
        players: Vec<PeerId>,
    },
    Left(PeerId),
    /// Another player aborted this peer's game.
    Requeue {
        peer: PeerId,
        chose_game: bool,
    },
    /// The answer is all that the peer has muted from now on.
    Resumed(Box<Resumed>, oneshot::Sender<Arc<Mutes>>),
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Waiting,
    Playing,
    Over,
}

/// A peer has resumed a seat, and should have its player's name, identity and mutes.
pub(super) struct Resumed {
    pub(super) peer: PeerId,
    pub(super) player: Player,
    pub(super) muted: Vec<Player>,
    pub(super) replacing: Option<PeerId>,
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
    /// That of whoever opened the table. It pays for the bots and the stored moves.
    quota: Arc<Quota>,
    /// As last stored, if this game has ever been kept.
    keeping: Option<Box<Keeping>>,
    /// The address that the game counts against while it is kept.
    owner: IpAddr,
    /// Whether the lobby has been told that this game is over.
    reported_over: bool,
    /// What the stored result has done to the ratings, until that is shown.
    rating_changes: Option<RatingChanges>,
    /// When to try the store again, while it is failing.
    retry_at: Option<Instant>,
}

/// Starts a session. `opener` learns how the opening went.
pub(super) fn spawn(
    context: SessionContext,
    mut inbox: Inbox,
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
            // Boxed, as each step is, to keep a quiet table's task small.
            let open = Session::open(&context, &mut peers, *opening, &mut opener, &mut inbox);
            let Some(mut session) = Box::pin(open).await? else {
                return Ok(opener.take().map(|(_, reply)| (reply, Ok(()))));
            };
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

/// What a session wakes up for.
enum Input {
    Deadline,
    Search(Seat, Ask, SearchResult),
    Request(SessionRequest),
}

impl Session<'_> {
    /// Runs until nobody is left. Returns the last answer, to be sent once the lobby knows.
    async fn run(&mut self, inbox: &mut Inbox) -> Option<Answer> {
        let (mut timer, mut timer_is_for) = (Box::pin(sleep_until(Instant::now())), None);
        let mut answer: Option<Answer> = None;
        while !self.table.has_no_players()
            || self.table.runs_unattended()
            || self.table.owes_slow_move(self.context.now())
        {
            if let Some((reply, result)) = answer {
                reply.send(result).ok();
            }
            let deadline = self.retry_at.or(self.table.deadline().map(Instant::from_std));
            if let Some(deadline) = deadline.filter(|_| deadline != timer_is_for) {
                timer.as_mut().reset(self.context.shared.clock.to_system(deadline));
                timer_is_for = Some(deadline);
            }
            let input = tokio::select! {
                biased;
                () = &mut timer, if deadline.is_some() => {
                    // After a stall the deadline is still ahead, and the timer must be set again.
                    timer_is_for = None;
                    Input::Deadline
                }
                (seat, ask, result) = self.searches.next() => Input::Search(seat, ask, result),
                request = inbox.recv() => match request.action {
                    Action::Stop => return Box::pin(self.stop(request.reply)).await,
                    _ => Input::Request(request),
                },
            };
            let (quota, lane) = self.payer_of(&input);
            answer = quota.measure(lane, Box::pin(self.step(input)).as_mut()).await;
        }
        Box::pin(self.put_away()).await;
        answer
    }

    async fn step(&mut self, input: Input) -> Option<Answer> {
        let answer = match input {
            Input::Deadline => {
                match self.retry_at {
                    Some(_) => self.table.probe_storage(self.context.now()),
                    None => self.table.tick(self.context.now()),
                }
                None
            }
            Input::Search(seat, ask, result) => self.on_search(seat, ask, result),
            Input::Request(request) => self.handle(request).await,
        };
        // A request has stored its own entries already, so a failure here cannot undo it.
        self.settle().await.ok();
        answer
    }

    /// Whose time it takes to handle an input.
    fn payer_of(&mut self, input: &Input) -> (Arc<Quota>, Lane) {
        let Input::Request(SessionRequest { from, action, .. }) = input else {
            return (Arc::clone(&self.quota), Lane::Other);
        };
        let quota = match action {
            Action::Watch(peer) | Action::Join(peer) => &peer.quota,
            Action::Resume(claim) => &claim.0.quota,
            _ => self.peers.find(*from).map_or(&self.quota, |(peer, _)| &peer.quota),
        };
        let lane = if matches!(action, Action::Move(..)) { Lane::Moves } else { Lane::Other };
        (Arc::clone(quota), lane)
    }

    /// Stores new log entries, sends the notices, and starts any rematch or bot search.
    async fn settle(&mut self) -> Result<(), Failure> {
        let stored = self.store().await;
        let has_ended =
            self.table.ending().is_some() && !std::mem::replace(&mut self.reported_over, true);
        if has_ended {
            tracing::debug!(ending = ?self.table.ending(), "game over");
            Box::pin(self.report_change()).await;
        }
        self.table.take_notices().for_each(|notice| self.peers.show(notice));
        if has_ended {
            self.show_rating_changes();
            self.context.shared.tournaments.report_result(&self.table);
        }
        if self.table.take_rematch() {
            // If the rematch fails, the next `settle` tells the players.
            return Box::pin(self.rematch()).await.inspect_err(|_| self.table.rematch_failed());
        }
        self.searches.update(&self.table, self.context.now());
        stored
    }

    async fn store(&mut self) -> Result<(), Failure> {
        let (_, entries) = self.table.unsaved();
        let is_stored = |keeping: &Keeping| keeping.pending == *self.table.pending();
        if entries.is_empty() && self.keeping.as_deref().is_none_or(is_stored) {
            return Ok(());
        }
        let keeping = (self.keeping.is_some() || self.table.is_kept())
            .then(|| keeping_of(&self.table, self.owner, self.context.now()));
        let count = entries.len() as u32;
        if let Ok(changes) = self.quota.write(self.journal.save(&self.table, keeping.clone())).await
        {
            self.rating_changes = changes;
            self.quota.count_entries(count.max(1));
            self.table.saved(self.context.now());
            (self.keeping, self.retry_at) = (keeping, None);
            return Ok(());
        }
        self.table.save_failed(self.context.now());
        self.retry_at = Some(self.context.shared.clock.now() + RETRY_STORAGE);
        // An offer or a line of chat is not rolled back, and the retry stores it.
        if count == 0 { Ok(()) } else { Err(Failure::not_saved()) }
    }

    fn show_rating_changes(&mut self) {
        if let Some(changes) = self.rating_changes.take() {
            self.peers.send_to_all_but(None, description::rated(self.table.header(), &changes));
        }
    }

    /// For a write that the table must not wait for.
    fn write_in_background<F: Future + Unpin + Send + 'static>(
        &self,
        write: F,
        then: impl FnOnce(F::Output) + Send + 'static,
    ) {
        let quota = Arc::clone(&self.quota);
        self.context.shared.sessions.spawn(async move { then(quota.write(write).await) });
    }

    /// Leaves everyone attached, so that each `bye` can repeat its token.
    async fn stop(&mut self, reply: Reply) -> Option<Answer> {
        self.table.log_running_clocks(self.context.now());
        Some((reply, self.store().await))
    }

    async fn put_away(&mut self) {
        let unfinished = self.table.ending().is_none();
        if unfinished && !self.table.is_kept() {
            // If these fail, the game is still stored up to its last move.
            self.table.log_running_clocks(self.context.now());
            self.store().await.ok();
            self.quota.write(self.journal.set_left(Some(Timestamp::now()))).await.ok();
        } else if !unfinished && !has_moves(self.table.log()) {
            self.quota.write(self.journal.discard_if_unplayed()).await;
        }
        let id = self.table.header().id.to_string();
        self.peers.send_to_all_but(None, Message::Closed { id, unfinished });
        self.peers.detach_all();
    }

    async fn report_change(&mut self) {
        let stage = if self.table.ending().is_some() { Stage::Over } else { Stage::Playing };
        let (header, players) = (Arc::clone(self.table.header()), self.peers.player_ids());
        self.context.report(Report::Changed { header, stage, players }).await;
    }
}

impl SessionContext {
    fn now(&self) -> std::time::Instant {
        self.shared.clock.now().into_std()
    }

    async fn report(&self, report: Report) {
        // The lobby outlives every session, except in the last moments of a stopping server.
        self.lobby.send((self.id, report)).await.ok();
    }
}

fn crashed() -> Failure {
    let message = "This table hit a fault in the server. Type 'resume' and your token to go on.";
    ErrorCode::NotPlaying.failure(message)
}
