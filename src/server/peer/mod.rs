//! One client, whichever door it came through: requests in, events out.
//!
//! A door renders every [`Peer::next_event`], and then waits for its socket and [`Peer::wait`]
//! together. Requests run one at a time, which keeps their answers in order.

mod commands;
mod lookups;
mod requests;
mod state;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until};

use self::requests::{PAIRING_DELAY, Running};
use self::state::PeerState;
use super::Server;
use super::limits::{IdleTimer, Permit, Throttle};
use super::messages::{Delivery, Mailbox, Outbox, PeerId};
use crate::protocol::{ByeReason, Event, Failure, Message, Request};
use crate::text::Style;

/// Room for events that is kept after a burst.
const SPARE_EVENTS: usize = 4;

/// What differs between doors.
#[derive(Default)]
pub(super) struct PeerOptions {
    /// Whether to queue for the default game unless the client asks for another.
    pub(super) auto_pair: bool,
    pub(super) idle_limit: Option<Duration>,
}

pub(super) struct Peer {
    pub(super) server: Server,
    pub(super) id: PeerId,
    pub(super) mailbox: Mailbox,
    pub(super) throttle: Throttle,
    permit: Permit,
    state: PeerState,
    style: Style,
    muted: bool,
    /// Waiting for the door. Refilled only when empty, so the mailbox's limit bounds it.
    events: VecDeque<Arc<Event>>,
    running: Option<Running>,
    queued: Option<Request>,
    has_input_ended: bool,
    bye_reason: Option<ByeReason>,
    connected: Instant,
    auto_pair: bool,
    idle: IdleTimer,
    /// Not reset for each line: the idle deadline is checked again when it fires.
    timer: Pin<Box<Sleep>>,
}

impl Peer {
    /// Checks the connection limits, and enters the lobby under a guest name.
    pub(super) async fn admit(
        server: &Server,
        id: PeerId,
        address: IpAddr,
        PeerOptions { auto_pair, idle_limit }: PeerOptions,
    ) -> Result<Box<Self>, Failure> {
        let (connected, (outbox, mailbox)) = (Instant::now(), Outbox::new());
        let count = |failure: &Failure| server.shared.metrics.refused(failure.code);
        let permit = server.gate.admit(address.into()).inspect_err(count)?;
        let name = server.lobby.enter(id, permit.address, outbox).await.inspect_err(count)?;
        tracing::debug!("connected");
        let idle = IdleTimer::new(idle_limit, connected);
        let deadline = if auto_pair { connected + PAIRING_DELAY } else { idle.deadline() };
        Ok(Box::new(Self {
            server: server.clone(),
            id,
            mailbox,
            throttle: Throttle::new(server.shared.config.max_rate, connected),
            permit,
            state: PeerState::new(name.to_string()),
            style: Style::default(),
            muted: false,
            events: VecDeque::new(),
            running: None,
            queued: None,
            has_input_ended: false,
            bye_reason: None,
            connected,
            auto_pair,
            idle,
            timer: Box::pin(sleep_until(deadline)),
        }))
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

    pub(super) fn next_event(&mut self) -> Option<Arc<Event>> {
        if self.events.is_empty() {
            self.events.shrink_to(SPARE_EVENTS);
            self.drain_mailbox();
        }
        // Only now, because a request may change the style of all that follows it.
        if self.events.is_empty() {
            self.start_queued();
        }
        self.events.pop_front()
    }

    /// Waits until there may be another event, or room for another request. Safe to cancel.
    pub(super) async fn wait(&mut self) {
        match &mut self.running {
            Some(running) => tokio::select! {
                biased;
                result = &mut running.work => self.finish(result),
                delivery = self.mailbox.recv() => self.receive(delivery),
            },
            None => tokio::select! {
                biased;
                delivery = self.mailbox.recv() => self.receive(delivery),
                () = &mut self.timer => self.on_timer(),
            },
        }
    }

    /// Frees the seat, the name and the permit, and only then returns the `bye`, if one is due.
    pub(super) async fn close(self: Box<Self>) -> Option<Message> {
        tracing::debug!(reason = ?self.bye_reason, "closing");
        self.server.lobby.hang_up(self.id).await;
        let reason = self.bye_reason?;
        let is_kept = reason != ByeReason::Shutdown || self.server.shared.store.is_durable();
        let token = self.state.running_token().filter(|_| is_kept);
        Some(Message::Bye { reason, token: token.map(|token| token.to_string()) })
    }

    fn drain_mailbox(&mut self) {
        while self.bye_reason.is_none()
            && let Some(delivery) = self.mailbox.try_recv()
        {
            self.receive(delivery);
        }
    }

    fn receive(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Event(event) => self.emit_shared(event),
            Delivery::Attach(session) => self.state.set_session(Some(session)),
            Delivery::Detach => self.state.set_session(None),
            Delivery::Close(reason) => self.bye_reason = Some(reason),
        }
    }

    fn emit(&mut self, event: impl Into<Event>) {
        self.emit_shared(Arc::new(event.into()));
    }

    fn emit_shared(&mut self, event: Arc<Event>) {
        if self.state.observe(&event) {
            self.idle.reset(Instant::now());
        }
        if let Event::Message(Message::Error { failure, .. }) = &*event {
            self.server.shared.metrics.refused(failure.code);
        }
        if !(self.muted && self.state.is_others_chat(&event)) {
            self.events.push_back(event);
        }
    }
}
