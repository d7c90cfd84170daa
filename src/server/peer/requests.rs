//! When a request runs and how it is answered: order, tags, limits and timers.

use std::time::Duration;

use tokio::time::Instant;

use super::answer::{Answer, Work, later};
use super::club_state::Call;
use super::{Peer, lookups};
use crate::protocol::{ByeReason, Command, ErrorCode, Event, Failure, Message, Mode, Request, Tag};
use crate::server::limits::{IdleAction, Secret};
use crate::server::lobby::Intent;
use crate::table::Code;

/// Time for a script to say what it wants, before it is paired for the default game.
pub(super) const PAIRING_DELAY: Duration = Duration::from_millis(200);
/// A move that a script sends along with its connection waits this long for a game.
const EARLY_MOVE_WAIT: Duration = Duration::from_secs(1);

pub(super) struct Running {
    pub(super) work: Work,
    tag: Option<Tag>,
    kind: Kind,
}

/// A request whose answer waits for the events that it caused.
pub(super) struct Finished {
    /// Boxed to keep every peer small.
    result: Result<Option<Box<Message>>, Failure>,
    tag: Option<Tag>,
    kind: Kind,
}

/// The commands that need something done when they finish.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Move,
    Quit,
    /// Not a command: the way to a tournament's game.
    Call,
    Guess(Secret),
    Other,
}

impl Peer {
    /// One request may wait behind the one that is running.
    pub(crate) fn accepts_request(&self) -> bool {
        self.queued.is_none() && !self.has_input_ended
    }

    /// Call only while [`Self::accepts_request`].
    pub(crate) fn submit(&mut self, request: Request) {
        self.keep_alive();
        (self.queued, self.deliveries_taken) = (Some(Box::new(request)), 0);
    }

    /// For input that is no request, but shows that the client is there.
    pub(crate) fn keep_alive(&mut self) {
        self.idle.reset(self.server.shared.clock.now());
    }

    /// For a door's own messages, such as pings. They count as lines, but not as a sign of life.
    pub(crate) fn count_control_message(&mut self) {
        if self.throttle.count(Instant::now()).is_err() && self.throttle.is_flooded() {
            self.bye_reason = Some(ByeReason::TooFast);
        }
    }

    /// The peer closes once the earlier requests are answered.
    pub(crate) fn end_input(&mut self) {
        self.has_input_ended = true;
    }

    /// Answers the request that has finished, or else starts the next.
    pub(super) fn advance_requests(&mut self) {
        if let Some(Finished { result, tag, kind }) = self.finished.take() {
            // The game that `resume` or `login` leads to is a part of its answer.
            let may_go_on = matches!((&result, kind), (Ok(None), Kind::Guess(_) | Kind::Other));
            if !(may_go_on && self.start_call(tag.clone())) {
                self.answer(result.map(|message| message.map(|boxed| *boxed)), tag, kind);
            }
        }
        // Only after the answer, because a request may change the style of all that follows it.
        if self.events.is_empty() {
            self.start_queued();
        }
    }

    fn start_queued(&mut self) {
        if self.running.is_some() || self.bye_reason.is_some() {
            return;
        }
        if self.start_call(None) {
            return;
        }
        if self.pasting.is_some() {
            self.take_pasted_line();
        } else if let (Some(request), Mode::Text) = (&mut self.queued, self.style.mode) {
            self.state.read_informally(request);
        }
        if let Some(deadline) = self.early_move_deadline() {
            return self.timer.as_mut().reset(deadline);
        }
        let Some(Request { tag, command, chooses_game, is_unfinished, .. }) =
            self.queued.take().map(|request| *request)
        else {
            self.bye_reason = self.has_input_ended.then_some(ByeReason::EndOfInput);
            return;
        };
        self.auto_pair &= !chooses_game;
        let (kind, command) = match command.map(|command| self.state.recognise_move(command)) {
            Ok(Command::Move { .. }) if is_unfinished => (Kind::Other, Err(unfinished_move())),
            // Only refused moves count against the rate limit.
            command @ Ok(Command::Move { .. }) => (Kind::Move, command),
            command @ Ok(Command::Quit) => (Kind::Quit, command),
            // If a paste's first or last line were refused, its lines would be taken wrongly.
            command @ Ok(Command::Nothing | Command::Paste(_) | Command::EndPaste) => {
                self.throttle.count(Instant::now()).ok();
                (Kind::Other, command)
            }
            command => self.check_limits(command),
        };
        match command.and_then(|command| self.start(command)) {
            Ok(Answer::Later(work)) => self.running = Some(Running { work, tag, kind }),
            Ok(Answer::Now(message)) => self.answer(Ok(message), tag, kind),
            Err(failure) => self.answer(Err(failure), tag, kind),
        }
    }

    /// Sets off for a tournament's game, if one has begun and nothing holds the peer back.
    fn start_call(&mut self, tag: Option<Tag>) -> bool {
        let Some(Call { claim, is_deferred }) = self.club.call.as_deref().copied() else {
            return false;
        };
        if self.state.token == Some(claim.token) {
            self.club.call = None;
        } else if !(is_deferred && self.is_playing())
            && let Answer::Later(work) = self.move_to(Intent::TournamentGame(claim), None)
        {
            self.club.call = (!is_deferred).then(|| Box::new(Call { claim, is_deferred: true }));
            self.auto_pair = false;
            self.running = Some(Running { work, tag, kind: Kind::Call });
        }
        self.running.is_some()
    }

    pub(super) fn finish(&mut self, result: Result<Option<Message>, Failure>) {
        let result = result.map(|message| message.map(Box::new));
        self.finished =
            self.running.take().map(|Running { tag, kind, .. }| Finished { result, tag, kind });
        self.deliveries_taken = 0;
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.kind_under_way() == Some(Kind::Quit)
    }

    /// True on the way to a tournament's game.
    pub(super) fn is_called(&self) -> bool {
        self.kind_under_way() == Some(Kind::Call)
    }

    fn kind_under_way(&self) -> Option<Kind> {
        let running = self.running.as_ref().map(|running| running.kind);
        running.or(self.finished.as_ref().map(|finished| finished.kind))
    }

    fn answer(
        &mut self,
        mut result: Result<Option<Message>, Failure>,
        tag: Option<Tag>,
        kind: Kind,
    ) {
        if let (Err(Failure { code: ErrorCode::NotYourTurn, message }), Some(_)) =
            (&mut result, self.active_mutes())
        {
            // The usual message has the names of those to move.
            *message = "You have no move to make now. Wait for the others.".into();
        }
        if kind == Kind::Move {
            self.was_move_refused = result.is_err();
        }
        match (result, kind) {
            (Err(mut failure), Kind::Call) => {
                if failure.code == ErrorCode::AlreadyPlaying {
                    failure.message =
                        "Your tournament game has begun. Finish or 'resign' this one to go to it."
                            .into();
                }
                self.emit(failure);
                self.answer(Ok(None), tag, kind);
            }
            // The next part is read only once this one has been written.
            (Ok(Some(Message::Records { code, text, next: Some(next) })), _) => {
                let rest = Code::parse(&code).map(|code| later(self.caller().records(code, next)));
                self.emit(Message::Records { code, text, next: Some(next) });
                if let Some(Answer::Later(work)) = rest {
                    self.running = Some(Running { work, tag, kind });
                }
            }
            (Err(failure), Kind::Move) => {
                let failure = self.throttle.count(Instant::now()).err().unwrap_or(failure);
                self.emit(Message::Error { failure, tag });
                if let Some(decision) = self.state.decision() {
                    self.emit(Event::Prompt(decision.clone()));
                }
            }
            (Err(failure), Kind::Guess(_) | Kind::Other) => {
                if let (Kind::Guess(secret), ErrorCode::NotFound) = (kind, failure.code) {
                    self.permit.guessed_wrong(secret, Instant::now());
                }
                self.emit(Message::Error { failure, tag });
            }
            (answer @ Ok(_), _) | (answer, Kind::Quit) => {
                let ok = tag.map(|tag| Message::Ok { tag });
                answer.unwrap_or_default().into_iter().chain(ok).for_each(|m| self.emit(m));
            }
        }
        if kind == Kind::Quit {
            self.bye_reason = Some(ByeReason::Quit);
        } else if self.throttle.is_flooded() {
            self.bye_reason = Some(ByeReason::TooFast);
        }
    }

    pub(super) fn on_timer(&mut self) {
        let now = self.server.shared.clock.now();
        if self.is_shut_out() {
            return self.dismiss(ByeReason::Banned);
        }
        let is_in_tournament = self.own_tournaments().any(|(.., it)| !it.settings().is_slow());
        if self.state.is_never_idle() || self.queued.is_some() || is_in_tournament {
            self.idle.reset(now);
        }
        if std::mem::take(&mut self.auto_pair)
            && let Answer::Later(work) = self.move_to(Intent::Pair, None)
        {
            self.running = Some(Running { work, tag: None, kind: Kind::Other });
        }
        match self.idle.check(now) {
            Some(IdleAction::Warn(left)) => {
                self.emit(Message::IdleWarning { closes_in_ms: left.into() });
            }
            Some(IdleAction::Close) => self.bye_reason = Some(ByeReason::Idle),
            None => {}
        }
        self.timer.as_mut().reset(self.server.shared.clock.to_system(self.idle.deadline()));
    }

    /// If the queued request is a move that must wait for a first game, when to look again.
    fn early_move_deadline(&self) -> Option<Instant> {
        let has_board = self.state.table().is_some() || self.state.learner.is_some();
        let request = self.queued.as_ref().filter(|_| !has_board)?;
        let is_move = matches!(request.command, Ok(Command::Move { .. })) && !request.is_unfinished;
        let deadline =
            self.connected + if self.auto_pair { PAIRING_DELAY } else { EARLY_MOVE_WAIT };
        (is_move && (self.auto_pair || Instant::now() < deadline)).then_some(deadline)
    }

    /// Applies the rate limit, and to a command that names a secret the limit on guesses.
    fn check_limits(
        &mut self,
        command: Result<Command, Failure>,
    ) -> (Kind, Result<Command, Failure>) {
        let now = Instant::now();
        let command = self.throttle.count(now).and(command);
        match command.as_ref().ok().and_then(lookups::secret_in) {
            Some(secret) => {
                (Kind::Guess(secret), self.permit.check_guesses(secret, now).and(command))
            }
            None => (Kind::Other, command),
        }
    }
}

fn unfinished_move() -> Failure {
    Failure::bad_argument("A move may be cut short unless its line is ended, so it was not played.")
}
