//! A peer's name, seat and game, as learnt from the events sent to it.

use std::sync::Arc;

use crate::games::GameSpec;
use crate::protocol::wire::Hosted;
use crate::protocol::{Command, ErrorCode, Event, Failure, Message};
use crate::server::messages::SessionHandle;
use crate::table::{Cause, Notice, NoticeKind, Token};

#[derive(Default)]
pub(super) struct PeerState {
    pub(super) name: String,
    pub(super) session: Option<SessionHandle>,
    pub(super) token: Option<Token>,
    /// The `waiting` or `hosted` event that still holds.
    pub(super) waiting: Option<Arc<Event>>,
    latest_state: Option<Arc<Event>>,
    /// True for a player who can still win.
    is_active: bool,
}

impl PeerState {
    pub(super) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Forgets all but the name.
    pub(super) fn set_session(&mut self, session: Option<SessionHandle>) {
        *self = Self { session, ..Self::new(std::mem::take(&mut self.name)) };
    }

    /// Returns true if the event shows progress in the game, which restarts the idle time.
    pub(super) fn observe(&mut self, event: &Arc<Event>) -> bool {
        match &**event {
            Event::Table(notice) => return self.observe_table(notice, event),
            Event::Message(Message::Named { name }) => self.name.clone_from(name),
            Event::Message(Message::Waiting { .. } | Message::Hosted(_)) => {
                self.waiting = Some(Arc::clone(event));
            }
            Event::Message(Message::Seating(hosted)) => {
                self.waiting = Some(Arc::new(Message::Hosted(hosted.clone()).into()));
            }
            Event::Message(Message::Left) => self.waiting = None,
            _ => {}
        }
        false
    }

    /// The latest state of its table.
    pub(super) fn table(&self) -> Option<&Notice> {
        match self.latest_state.as_deref()? {
            Event::Table(notice) => Some(notice),
            _ => None,
        }
    }

    /// The game that it is at, or waiting for.
    pub(super) fn game(&self) -> Option<GameSpec> {
        match self.waiting.as_deref() {
            Some(Event::Message(
                Message::Waiting { game, .. } | Message::Hosted(Hosted { game, .. }),
            )) => game.parse().ok(),
            _ => self.table().map(|notice| notice.header.spec),
        }
    }

    /// Turns a word that its game knows, such as `swap`, into a move.
    pub(super) fn recognise_move(&self, command: Command) -> Command {
        let view = self.table().and_then(Notice::state).map(|state| &state.view);
        match command {
            Command::Unknown { first_word, typed, ask }
                if view.is_some_and(|view| view.knows_word(&first_word)) =>
            {
                Command::Move { typed, ask }
            }
            command => command,
        }
    }

    /// The refusal of a command that needs a game.
    pub(super) fn no_game(&self) -> Failure {
        if self.waiting.is_none() {
            return Failure::not_playing();
        }
        ErrorCode::NotPlaying
            .failure("Your game has not started. Wait for a player, or type 'bot'.")
    }

    /// The latest state, if it asks this peer for a move.
    pub(super) fn decision(&self) -> Option<&Notice> {
        self.table().filter(|notice| self.is_active && notice.asked().is_some())
    }

    pub(super) fn is_watching(&self) -> bool {
        self.table().is_some_and(|notice| notice.reader.is_none())
    }

    /// True while another player is to move.
    pub(super) fn waits_for_others(&self) -> bool {
        self.is_active && self.decision().is_none()
    }

    /// The token, while its game is running.
    pub(super) fn running_token(&self) -> Option<Token> {
        self.token.filter(|_| self.is_active)
    }

    pub(super) fn has_token(&self, typed: &str) -> bool {
        self.token.is_some() && self.token == Token::parse(typed)
    }

    pub(super) fn is_others_chat(&self, event: &Event) -> bool {
        let Event::Message(Message::Chat { from, seat, .. }) = event else { return false };
        *seat != self.table().and_then(|notice| notice.reader)
            || seat.is_none() && *from != self.name
    }

    fn observe_table(&mut self, notice: &Notice, event: &Arc<Event>) -> bool {
        match &notice.kind {
            NoticeKind::Start { token } => {
                (self.token, self.is_active) = (*token, token.is_some());
            }
            NoticeKind::State(state) => {
                self.latest_state = Some(Arc::clone(event));
                self.is_active &= !state.to_move.is_empty();
                return state.cause != Cause::Look;
            }
            NoticeKind::Over(_) => self.is_active = false,
            NoticeKind::StandIn { seat, .. } => self.is_active &= notice.reader != Some(*seat),
            _ => return false,
        }
        true
    }
}
