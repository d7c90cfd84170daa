//! One client, whichever door it came through: requests in, events out.
//!
//! A door renders some [`Peer::next_event`]s, and then waits for its socket and [`Peer::wait`]
//! together. Requests run one at a time, which keeps their answers in order.

mod accounts;
mod answer;
mod caller;
mod club_state;
mod commands;
mod invitations;
mod lessons;
mod lookups;
mod operator;
mod opponents;
mod output;
mod own_games;
mod past_games;
mod paste;
mod ratings;
mod render_cache;
mod requests;
mod review;
mod state;
mod tournament_views;
mod tournaments;

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::OptionFuture;
use tokio::time::{Instant, Sleep, sleep_until};

use self::club_state::{LazyClubState, address_banned};
use self::paste::{PastedGame, Pasting};
use self::requests::{Finished, PAIRING_DELAY, Running};
use self::state::PeerState;
use super::Server;
use super::backlog::Backlog;
use super::limits::{IdleTimer, Lane, Permit, Quota, Reservation, Throttle};
use super::messages::{Delivery, Mailbox, Outbox, PeerId};
use super::mutes::Mutes;
use crate::games::catalogue;
use crate::protocol::{self, ByeReason, Event, Failure, Message, Mode, Request};
use crate::text::Style;

/// About what it takes to accept, greet and close a connection, which no step measures.
const CONNECTION_COST: Duration = Duration::from_micros(150);

/// For a connection from a banned address.
const TIME_TO_LOG_IN: Duration = Duration::from_secs(30);

/// What differs between doors.
#[derive(Default)]
pub(super) struct PeerOptions {
    /// Whether to queue for the default game unless the client asks for another.
    pub(super) auto_pair: bool,
    pub(super) idle_limit: Option<Duration>,
    /// In JSON, a connection begins with a `hello`.
    pub(super) mode: Mode,
}

pub(super) struct Peer {
    pub(super) server: Server,
    pub(super) id: PeerId,
    pub(super) throttle: Throttle,
    mailbox: Mailbox,
    permit: Permit,
    state: PeerState,
    club: LazyClubState,
    style: Style,
    /// `None` until it first mutes someone.
    mutes: Option<Arc<Mutes>>,
    /// Set between `paste` and its dot.
    pasting: Option<Box<Pasting>>,
    /// Filled by the task that reads a record, and dropped at the next table.
    pasted: Option<Arc<Mutex<Option<Arc<PastedGame>>>>>,
    /// The few that one delivery or one answer made, waiting for the door.
    events: VecDeque<Arc<Event>>,
    /// The deliveries taken since a request came or finished.
    deliveries_taken: usize,
    /// True if the door has stopped before the last event.
    has_more_events: bool,
    /// For long output that the door has yet to send.
    reservation: Option<Box<Reservation>>,
    /// That of its latest turn, to which its work is charged.
    lane: Lane,
    was_move_refused: bool,
    running: Option<Running>,
    finished: Option<Finished>,
    queued: Option<Box<Request>>,
    has_input_ended: bool,
    bye_reason: Option<ByeReason>,
    connected: Instant,
    auto_pair: bool,
    idle: IdleTimer,
    /// Not reset for each line: the idle deadline is checked again when it fires.
    timer: Pin<Box<Sleep>>,
}

impl Peer {
    /// Enters the lobby under a guest name, if the gate has given a permit.
    pub(super) async fn admit(
        server: &Server,
        id: PeerId,
        permit: Result<Permit, Failure>,
        PeerOptions { auto_pair, idle_limit, mode }: PeerOptions,
    ) -> Result<Box<Self>, Failure> {
        let count = |failure: &Failure| server.shared.metrics.refused(failure.code);
        let permit = permit.inspect_err(count)?;
        let quota = &permit.quota;
        quota.wait_turn(Lane::Other).await;
        quota.charge(CONNECTION_COST);
        let (connected, (outbox, mailbox)) = (Instant::now(), Outbox::new(Arc::clone(quota)));
        let name = server.lobby.enter(id, Arc::clone(quota), outbox).await.inspect_err(count)?;
        tracing::debug!("connected");
        let idle = IdleTimer::new(idle_limit, server.shared.clock.now());
        let deadline = if auto_pair {
            connected + PAIRING_DELAY
        } else {
            server.shared.clock.to_system(idle.deadline())
        };
        let mut peer = Box::new(Self {
            server: server.clone(),
            id,
            mailbox,
            throttle: Throttle::new(server.shared.config.max_rate, connected),
            permit,
            state: PeerState::new(name.to_string()),
            club: LazyClubState::default(),
            style: Style { mode, ..Style::default() },
            mutes: None,
            pasting: None,
            pasted: None,
            events: VecDeque::new(),
            deliveries_taken: 0,
            has_more_events: false,
            reservation: None,
            lane: Lane::Other,
            was_move_refused: false,
            running: None,
            finished: None,
            queued: None,
            has_input_ended: false,
            bye_reason: None,
            connected,
            auto_pair,
            idle,
            timer: Box::pin(sleep_until(deadline)),
        });
        if mode != Mode::Text {
            peer.emit_hello();
        }
        peer.take_on_sanctions();
        if peer.is_shut_out() {
            peer.emit(address_banned());
            peer.auto_pair = false;
            peer.timer.as_mut().reset(connected + TIME_TO_LOG_IN);
        }
        Ok(peer)
    }

    pub(super) fn name(&self) -> &str {
        &self.state.name
    }

    /// How to render the event that [`Self::next_event`] last returned.
    pub(super) fn style(&self) -> Style {
        self.style
    }

    /// Set once the door should close the connection.
    pub(super) fn bye_reason(&self) -> Option<ByeReason> {
        self.bye_reason
    }

    /// Closes without answering what is left.
    pub(super) fn dismiss(&mut self, reason: ByeReason) {
        self.bye_reason = Some(reason);
    }

    /// True for a player who can still win.
    pub(super) fn is_playing(&self) -> bool {
        self.state.running_token().is_some()
    }

    pub(super) fn quota(&self) -> &Arc<Quota> {
        &self.permit.quota
    }

    pub(super) fn lane(&self) -> Lane {
        self.lane
    }

    /// Call after each read, and before any work on it.
    pub(super) async fn wait_turn_to_read(&mut self, resembles_move: bool) {
        let is_move = resembles_move && self.state.decision().is_some() && !self.was_move_refused;
        self.wait_turn(if is_move { Lane::Moves } else { Lane::Other }).await;
    }

    /// Call before each chunk of output. A player's first chunk needs no turn, because the move
    /// that caused it had one.
    pub(super) async fn wait_turn_to_write(&mut self) {
        if self.state.is_watching() || self.has_more_events {
            self.wait_turn(if self.is_playing() { Lane::Moves } else { Lane::Other }).await;
        }
    }

    pub(super) fn next_event(&mut self) -> Option<Arc<Event>> {
        while self.events.is_empty() && self.bye_reason.is_none() {
            // A request waits for the deliveries before it, but not for an endless stream of them.
            let is_overdue = self.deliveries_taken > Backlog::MAX_DELIVERIES;
            let Some(delivery) = (!is_overdue).then(|| self.mailbox.try_recv()).flatten() else {
                self.deliveries_taken = 0;
                self.advance_requests();
                break;
            };
            self.deliveries_taken += 1;
            self.receive(delivery);
        }
        self.has_more_events = !self.events.is_empty();
        self.events.pop_front()
    }

    /// Waits until there may be another event, or room for another request. Safe to cancel.
    pub(super) async fn wait(&mut self) {
        let is_running = self.running.is_some();
        let work = OptionFuture::from(self.running.as_mut().map(|running| &mut running.work));
        tokio::select! {
            biased;
            Some(result) = work => self.finish(result),
            () = async {}, if self.has_more_events => {}
            delivery = self.mailbox.recv() => self.receive(delivery),
            () = &mut self.timer, if !is_running => self.on_timer(),
        }
    }

    /// Frees the seat, the name and the permit, and only then returns the `bye`, if one is due.
    pub(super) async fn close(self: Box<Self>) -> Option<Message> {
        tracing::debug!(reason = ?self.bye_reason, "closing");
        self.server.lobby.hang_up(self.id).await;
        let reason = self.bye_reason?;
        let is_kept = reason != ByeReason::Shutdown || self.server.shared.store.is_durable();
        let token = self.state.unfinished_token().or_else(|| self.tournament_token());
        let token = token.filter(|_| is_kept && reason != ByeReason::Banned);
        let url = self.server.shared.config.web_url.as_ref();
        let url = url.filter(|_| reason == ByeReason::WrongProtocol).map(ToString::to_string);
        Some(Message::Bye { reason, token: token.map(|token| token.to_string()), url })
    }

    fn emit_hello(&mut self) {
        let config = &self.server.shared.config;
        self.emit(Message::Hello {
            protocol: protocol::VERSION,
            name: self.state.name.clone(),
            game: config.game.to_string(),
            url: config.public_url.as_ref().map(ToString::to_string),
            build: config.build.clone(),
            variants: catalogue::added().map(|game| game.variant().name.clone()).collect(),
            page: config.web_url.as_ref().map(ToString::to_string),
        });
    }

    async fn wait_turn(&mut self, lane: Lane) {
        self.lane = lane;
        self.permit.quota.wait_turn(lane).await;
    }

    fn receive(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Event(event) => self.emit_shared(event),
            Delivery::Attach(session) => {
                self.pasted = None;
                self.state.set_session(Some(session));
            }
            Delivery::Detach => self.state.set_session(None),
            Delivery::Mutes(mutes) => {
                self.emit(mutes.settings(self.style.colour));
                self.mutes = Some(mutes);
            }
            Delivery::Club(change) => self.apply(*change),
            Delivery::Close(reason) => self.bye_reason = Some(reason),
        }
    }

    fn emit(&mut self, event: impl Into<Event>) {
        self.emit_shared(Arc::new(event.into()));
    }

    fn emit_shared(&mut self, mut event: Arc<Event>) {
        match (&*event, self.active_mutes()) {
            (Event::Table(notice), Some(mutes)) => {
                let shown = self.state.table().map(|shown| &*shown.header);
                let Some(notice) = mutes.with_old_names(notice, shown) else { return };
                event = Arc::new(Event::Table(notice));
            }
            // The `bye` has the token instead.
            (Event::Message(Message::Kept { .. }), _) if self.is_quitting() => {
                self.state.is_kept = true;
                return;
            }
            (Event::Message(Message::Named { name }), _)
                if *name == self.state.name && self.is_called() =>
            {
                return;
            }
            _ => {}
        }
        if self.state.observe(&event) {
            self.keep_alive();
        }
        if let Event::Message(Message::Error { failure, .. }) = &*event {
            self.server.shared.metrics.refused(failure.code);
        }
        self.events.push_back(event);
    }

    fn active_mutes(&self) -> Option<&Mutes> {
        self.mutes.as_deref().filter(|mutes| mutes.hides_anyone())
    }
}
