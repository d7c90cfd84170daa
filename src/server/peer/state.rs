//! A peer's name, seat and game, as learnt from the events sent to it.

use std::sync::Arc;

use super::past_games::GameKey;
use crate::games::GameSpec;
use crate::lessons::{Course, Learner};
use crate::protocol::informal::Situation;
use crate::protocol::wire::{Lesson, LessonCause};
use crate::protocol::{Command, Event, Failure, LessonAction, Message, Request};
use crate::server::messages::SessionHandle;
use crate::table::{Cause, Notice, NoticeKind, Token};

#[derive(Default)]
pub(super) struct PeerState {
    pub(super) name: String,
    pub(super) session: Option<SessionHandle>,
    pub(super) token: Option<Token>,
    /// That of its latest seat, even after leaving it.
    pub(super) last_token: Option<Token>,
    /// True once it has quit a game that waits for it.
    pub(super) is_kept: bool,
    /// The `waiting`, the `hosted` or its own `challenge` that still holds.
    pub(super) waiting: Option<Arc<Event>>,
    /// Never set together with `session` or `waiting`.
    pub(super) learner: Option<Box<Learner>>,
    latest_state: Option<Arc<Event>>,
    /// True for a player who can still win.
    is_active: bool,
}

impl PeerState {
    pub(super) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Forgets all but the name and the last token.
    pub(super) fn set_session(&mut self, session: Option<SessionHandle>) {
        *self = Self {
            session,
            last_token: self.last_token,
            ..Self::new(std::mem::take(&mut self.name))
        };
    }

    /// Returns true if the event shows progress in the game, which restarts the idle time.
    pub(super) fn observe(&mut self, event: &Arc<Event>) -> bool {
        match &**event {
            Event::Table(notice) => return self.observe_table(notice, event),
            Event::Message(Message::Named { name }) => self.name.clone_from(name),
            Event::Message(Message::Waiting { .. }) => self.waiting = Some(Arc::clone(event)),
            Event::Message(Message::Hosted(hosted)) => {
                self.set_token(hosted.token.as_deref().and_then(Token::parse));
                self.waiting = Some(Arc::clone(event));
            }
            Event::Message(Message::Challenge(challenge)) if !challenge.incoming => {
                self.waiting = challenge.open.then(|| Arc::clone(event));
            }
            Event::Message(Message::Seating(hosted)) => {
                self.waiting = Some(Arc::new(Message::Hosted(hosted.clone()).into()));
            }
            Event::Message(Message::Left) => (self.waiting, self.learner) = (None, None),
            Event::Message(Message::Lesson(lesson)) if lesson.cause == LessonCause::Start => {
                self.begin_lesson(lesson);
            }
            _ => {}
        }
        if self.waiting.is_some() {
            self.learner = None;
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

    /// The game that it is at, waiting for, or learning.
    pub(super) fn game(&self) -> Option<GameSpec> {
        if let Some(learner) = &self.learner {
            return Some(learner.spec().clone());
        }
        let terms = match self.waiting() {
            Some(Message::Waiting { terms, .. }) => terms,
            Some(Message::Hosted(hosted)) => &hosted.terms,
            Some(Message::Challenge(challenge)) => &challenge.terms,
            _ => return self.table().map(|notice| notice.header.terms.spec.clone()),
        };
        terms.spec.clone()
    }

    pub(super) fn waiting(&self) -> Option<&Message> {
        if let Event::Message(message) = self.waiting.as_deref()? { Some(message) } else { None }
    }

    pub(super) fn is_in_lobby(&self) -> bool {
        self.session.is_none() || self.waiting.is_some()
    }

    /// The game at its table, or else the last that it played.
    pub(super) fn latest_game(&self) -> Option<GameKey> {
        let at_table = self.table().map(|notice| GameKey::Id(notice.header.id));
        at_table.or(self.last_token.map(GameKey::Token))
    }

    pub(super) fn read_informally(&self, request: &mut Request) {
        let state = self.table().and_then(Notice::state);
        // A newcomer with a friend's code has often been paired before they can type it.
        let is_newly_paired = self.table().zip(state).is_some_and(|(notice, state)| {
            notice.header.is_from_queue() && (state.ply as usize) < notice.header.players.len()
        });
        let is_learning = self.learner.is_some();
        request.read_informally(&Situation {
            is_playing: self.is_active || is_learning,
            may_join: !self.is_active || is_newly_paired,
            knows_word: &|word| {
                state.is_some_and(|state| state.view.knows_word(word))
                    || is_learning && LessonAction::from_word(word).is_some()
            },
            may_talk: true,
        });
    }

    /// Turns a word that its game knows, such as `swap`, into a move, and in a lesson a move into
    /// an answer.
    pub(super) fn recognise_move(&self, command: Command) -> Command {
        if self.learner.is_some() {
            return command.in_lesson();
        }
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
        if self.waiting.is_some() { Failure::not_started() } else { Failure::not_playing() }
    }

    /// The latest state, if it asks this peer for a move.
    pub(super) fn decision(&self) -> Option<&Notice> {
        self.table().filter(|notice| self.is_active && notice.asked().is_some())
    }

    pub(super) fn is_watching(&self) -> bool {
        self.table().is_some_and(|notice| notice.reader.is_none())
    }

    /// True while another player is to move, or its own clock runs.
    pub(super) fn is_never_idle(&self) -> bool {
        let state = self.table().and_then(Notice::state).filter(|_| self.is_active);
        state.is_some_and(|state| {
            !state.is_paused && (state.ask.is_none() || state.clocks.is_some())
        })
    }

    /// The token, while its game is running.
    pub(super) fn running_token(&self) -> Option<Token> {
        self.token.filter(|_| self.is_active)
    }

    /// The token of a game or a table that could go on after this connection.
    pub(super) fn unfinished_token(&self) -> Option<Token> {
        let held = self.token.filter(|_| self.is_active || self.waiting.is_some());
        held.or(self.last_token.filter(|_| self.is_kept))
    }

    fn begin_lesson(&mut self, Lesson { course, number, .. }: &Lesson) {
        if self.session.is_none() {
            let course = course.game.parse().ok().and_then(|game| Course::of(&game).ok());
            let learner = course.and_then(|course| Learner::new(course, *number).ok());
            (self.waiting, self.learner) = (None, learner.map(Box::new));
        }
    }

    fn set_token(&mut self, token: Option<Token>) {
        (self.token, self.last_token) = (token, token.or(self.last_token));
    }

    fn observe_table(&mut self, notice: &Notice, event: &Arc<Event>) -> bool {
        match &notice.kind {
            NoticeKind::Start { token, .. } => {
                self.set_token(*token);
                self.is_active = token.is_some();
            }
            NoticeKind::State(state) => {
                self.latest_state = Some(Arc::clone(event));
                self.is_active &= !state.to_move.is_empty();
                return state.cause != Cause::Look;
            }
            NoticeKind::Over(_) => self.is_active = false,
            NoticeKind::StandIn { seat, .. } => self.is_active &= notice.reader != Some(*seat),
            NoticeKind::Reclaimed { seat } => self.is_active |= notice.reader == Some(*seat),
            NoticeKind::Paused { .. } | NoticeKind::Unpaused => {}
            _ => return false,
        }
        true
    }
}
