//! Where a connection stands, as far as it has been told.

use std::sync::Arc;

use crate::games::GameSpec;
use crate::protocol::wire::Hosted;
use crate::protocol::{ErrorCode, Event, Failure, Message};
use crate::server::messages::SessionHandle;
use crate::table::{Cause, Notice, NoticeKind, Token};

pub(super) struct PeerState {
    pub(super) name: String,
    pub(super) session: Option<SessionHandle>,
    pub(super) token: Option<Token>,
    /// The `waiting` or `hosted` event that still holds.
    pub(super) waiting: Option<Arc<Event>>,
    latest_state: Option<Arc<Event>>,
    /// Whether this is a player who can still win.
    is_contending: bool,
}

impl PeerState {
    pub(super) fn new(name: String) -> Self {
        Self {
            name,
            session: None,
            token: None,
            waiting: None,
            latest_state: None,
            is_contending: false,
        }
    }

    pub(super) fn attach(&mut self, session: SessionHandle) {
        *self = Self { session: Some(session), ..Self::new(self.name.clone()) };
    }

    pub(super) fn detach(&mut self) {
        *self = Self::new(self.name.clone());
    }

    /// Takes note of an event, and returns whether it shows the game at hand moving on.
    pub(super) fn observe(&mut self, event: &Arc<Event>) -> bool {
        match &**event {
            Event::Table(notice) => return self.observe_table(notice, event),
            Event::Message(Message::Named { name }) => self.name = name.clone(),
            Event::Message(Message::Waiting { .. } | Message::Hosted(_)) => {
                self.waiting = Some(Arc::clone(event))
            }
            Event::Message(Message::Seating(hosted)) => {
                self.waiting = Some(Arc::new(Message::Hosted(hosted.clone()).into()))
            }
            _ => {}
        }
        false
    }

    /// The latest state of the table that it is at.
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

    /// The refusal of a command that needs a game.
    pub(super) fn no_game(&self) -> Failure {
        let not_yet = "Your game has not started. Wait for a player, or type 'bot'.";
        if self.waiting.is_some() {
            ErrorCode::NotPlaying.failure(not_yet)
        } else {
            Failure::not_playing()
        }
    }

    /// The latest state, if it asks for a move that is still owed.
    pub(super) fn decision(&self) -> Option<&Notice> {
        self.table().filter(|notice| self.is_contending && notice.asked().is_some())
    }

    /// Whether silence is only proper, because it is someone else's turn.
    pub(super) fn waits_for_others(&self) -> bool {
        self.is_contending && self.decision().is_none()
    }

    pub(super) fn token_worth_keeping(&self) -> Option<Token> {
        self.token.filter(|_| self.is_contending)
    }

    pub(super) fn is_others_chat(&self, event: &Event) -> bool {
        let own_seat = self.table().and_then(|notice| notice.reader);
        matches!(event, Event::Message(Message::Chat { from, seat, .. }) if *seat != own_seat || seat.is_none() && *from != self.name)
    }

    fn observe_table(&mut self, notice: &Notice, event: &Arc<Event>) -> bool {
        match &notice.kind {
            NoticeKind::Start { token } => {
                (self.token, self.is_contending) = (*token, token.is_some())
            }
            NoticeKind::State(state) => {
                self.latest_state = Some(Arc::clone(event));
                self.is_contending &= !state.to_move.is_empty();
                return state.cause != Cause::Look;
            }
            NoticeKind::Over(_) => self.is_contending = false,
            NoticeKind::StandIn { seat, .. } => self.is_contending &= notice.reader != Some(*seat),
            _ => return false,
        }
        true
    }
}
