//! When to reconnect, and what to send afterwards to get back to the same table or queue.

use std::time::{Duration, Instant};

use super::tags::REJOIN_TAG;
use crate::tui::input::BackendRequest;

const RETRY_DELAY: Duration = Duration::from_secs(1);
/// As a rejoin command, this stops the server from pairing the user.
pub(super) const LEAVE: &str = "leave";
/// After a restart a table opens only when its players are back, so a spectator may need several.
const MAX_REJOIN_RETRIES: u8 = 5;

#[derive(Debug, Default)]
pub(crate) struct Connection {
    state: ConnectionState,
    /// Sent on each new connection. With `None`, the server pairs the user.
    rejoin_command: Option<String>,
    rejoin_at: Option<Instant>,
    rejoin_retries: u8,
    was_lost: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ConnectionState {
    AwaitingHello,
    #[default]
    Up,
    RetryAt(Instant),
    Reconnecting,
    /// The server closed the connection on purpose, so the user decides whether to reconnect.
    Kicked,
}

impl Connection {
    pub(super) fn opening(rejoin_command: Option<String>) -> Self {
        Self { state: ConnectionState::AwaitingHello, rejoin_command, ..Self::default() }
    }

    pub(crate) fn state(&self) -> ConnectionState {
        self.state
    }

    /// The token that it takes a seat back with.
    pub(super) fn resumed_token(&self) -> Option<&str> {
        self.rejoin_command.as_ref()?.strip_prefix("resume ")
    }

    pub(super) fn set_rejoin_command(&mut self, command: String) {
        self.rejoin_command = Some(command);
    }

    /// Without a command, a user whom the server paired is paired again, and may still leave.
    pub(super) fn update_rejoin_command(&mut self, command: String) {
        self.rejoin_command = self.rejoin_command.take().and(Some(command));
    }

    pub(super) fn replace_rejoin_command(&mut self, old: &str, new: &str) {
        if self.rejoin_command.as_deref() == Some(old) {
            self.set_rejoin_command(new.into());
        }
    }

    /// Whether the command leads to a queue or a table.
    pub(super) fn has_destination(&self) -> bool {
        self.rejoin_command.as_ref().is_some_and(|command| command != LEAVE)
    }

    /// Does not send the command on this connection.
    pub(super) fn skip_rejoin(&mut self) {
        self.rejoin_at = None;
    }

    pub(super) fn rejoin(&mut self, command: String, now: Instant) {
        (self.rejoin_command, self.rejoin_at) = (Some(command), Some(now));
    }

    /// Schedules another try, and returns whether there was one left.
    pub(super) fn retry_rejoin(&mut self, now: Instant) -> bool {
        let can_retry = self.rejoin_retries < MAX_REJOIN_RETRIES;
        if can_retry {
            self.rejoin_retries += 1;
            self.rejoin_at = Some(now + RETRY_DELAY);
        }
        can_retry
    }

    pub(super) fn reconnect(&mut self, now: Instant) {
        self.state = ConnectionState::RetryAt(now);
    }

    pub(super) fn on_connected(&mut self, now: Instant) {
        self.state = ConnectionState::AwaitingHello;
        (self.rejoin_at, self.rejoin_retries) = (Some(now), 0);
    }

    /// Returns whether this replaces a lost connection.
    pub(super) fn on_hello(&mut self) -> bool {
        self.state = ConnectionState::Up;
        std::mem::take(&mut self.was_lost)
    }

    pub(super) fn on_kicked(&mut self) {
        (self.state, self.was_lost) = (ConnectionState::Kicked, true);
    }

    /// Returns whether the connection had been up.
    pub(super) fn on_disconnected(&mut self, now: Instant) -> bool {
        let was_up = self.state == ConnectionState::Up;
        if self.state != ConnectionState::Kicked {
            self.reconnect(now + RETRY_DELAY);
        }
        self.was_lost |= was_up;
        self.rejoin_at = None;
        was_up
    }

    /// Takes the next request that is due.
    pub(super) fn poll(&mut self, now: Instant) -> Option<BackendRequest> {
        if matches!(self.state, ConnectionState::RetryAt(at) if at <= now) {
            self.state = ConnectionState::Reconnecting;
            return Some(BackendRequest::Reconnect);
        }
        self.rejoin_at.take_if(|at| *at <= now)?;
        Some(BackendRequest::Send(format!("#{REJOIN_TAG} {}", self.rejoin_command.as_ref()?)))
    }
}
