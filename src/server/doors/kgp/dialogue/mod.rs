//! The conversation with one agent, as a state machine without I/O.
//!
//! It avoids what breaks real clients. The Python client loses whatever it has read ahead each
//! time it writes, so nothing follows a line that calls for an answer until that answer is in.
//! The Java client quits at any unknown command and can crash at an `error`, so comments go out as
//! `set` lines, and `error` comes only before `goodbye`.

#[cfg(test)]
mod tests;

use std::time::Duration;

use rand::seq::IndexedRandom;
use tokio::time::Instant;

use super::board::Question;
use super::line::{Command, Id, Line, Quoted, Writer};
use crate::games::{GameRng, list};
use crate::table::Ask;

/// For `mode`, and for `pong`.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);
const MOVE_TIME: Duration = Duration::from_secs(5);
/// Comes between `yield` and `stop`, and after a `stop` that interrupts, while the agent may still
/// be writing. It also keeps games slow enough to watch.
const SETTLE_TIME: Duration = Duration::from_millis(100);
const QUIET_TIME: Duration = Duration::from_secs(20);
/// Within [`ANSWER_TIMEOUT`], since a late move can make the Python client miss one.
const PINGS: u32 = 4;
/// How often a state is sent again after a `yield` without a move. The Java client drops the
/// moves that its agent finds too quickly, on a busy machine many times in a row.
const REPEATS: u32 = 20;
/// The most `set` lines that wait to be sent. Past it, the oldest are dropped.
const MAX_DEFERRED: usize = 16;

pub(super) struct Dialogue {
    phase: Phase,
    /// When the phase runs out.
    deadline: Instant,
    /// The move that the table is waiting for, until it is answered or withdrawn.
    question: Option<Question>,
    deferred: Vec<String>,
    writer: Writer,
    rng: GameRng,
}

enum Phase {
    /// Until `mode`.
    Greeted,
    /// No reply is pending, so the server may write.
    Quiet,
    Thinking(Turn),
    Yielded(Turn),
    /// Until `pong`, with the number of pings so far.
    AwaitingPong(u32),
}

/// A state that has had no `stop` yet.
#[derive(Clone, Copy)]
struct Turn {
    state: Id,
    deadline: Instant,
    repeats: u32,
    best: Option<usize>,
    had_illegal_move: bool,
}

/// What the caller must do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The agent wants games from now on.
    Ready,
    Rename(String),
    Play(usize, Ask),
    /// With the error to send first, if any.
    Close(Option<&'static str>),
}

impl Dialogue {
    /// Greets the agent. `rng` picks a move when the agent gives none.
    pub(super) fn new(rng: GameRng, now: Instant) -> Self {
        let mut writer = Writer::default();
        writer.send(None, "kgp 1 0 1");
        let deadline = now + ANSWER_TIMEOUT;
        Self { phase: Phase::Greeted, deadline, question: None, deferred: Vec::new(), writer, rng }
    }

    /// When to call [`Self::on_deadline`].
    pub(super) fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Whether the agent has answered all that it was asked.
    pub(super) fn is_ready(&self) -> bool {
        matches!(self.phase, Phase::Quiet)
    }

    pub(super) fn on_line(&mut self, line: Line, now: Instant) -> Option<Effect> {
        let is_about = |turn: &Turn| line.reference.is_none_or(|state| state == turn.state);
        match (line.command, &mut self.phase) {
            (Command::Goodbye, _) => return Some(Effect::Close(None)),
            (Command::Name(name), _) => return Some(Effect::Rename(name)),
            (Command::OtherMode, _) => {
                return Some(Effect::Close(Some("The only mode is freeplay.")));
            }
            (Command::Freeplay, Phase::Greeted) => {
                self.accept_mode(line.id, now);
                return Some(Effect::Ready);
            }
            (Command::Ping, _) => _ = self.writer.send(line.id, "pong"),
            (Command::Pong, Phase::AwaitingPong(_)) => self.enter(Phase::Quiet, now + QUIET_TIME),
            (Command::Move(pit), Phase::Thinking(turn)) if is_about(turn) => {
                let legal = &self.question.as_ref()?.legal;
                let pit = pit.filter(|pit| legal.contains(pit));
                turn.had_illegal_move |= pit.is_none();
                turn.best = pit.or(turn.best);
            }
            (Command::Yield, Phase::Thinking(turn)) if is_about(turn) => {
                let turn = *turn;
                self.enter(Phase::Yielded(turn), now + SETTLE_TIME);
            }
            _ => {}
        }
        None
    }

    pub(super) fn on_deadline(&mut self, now: Instant) -> Option<Effect> {
        match self.phase {
            Phase::Greeted => return Some(Effect::Close(Some("Send 'mode freeplay' to play."))),
            Phase::Quiet => self.ping(0, now),
            Phase::AwaitingPong(PINGS) => {
                return Some(Effect::Close(Some("No pong came for the pings.")));
            }
            Phase::AwaitingPong(pings) => self.ping(pings, now),
            Phase::Yielded(turn) if turn.should_repeat(now) => {
                self.stop(now);
                self.send_state(turn.deadline, turn.repeats + 1);
            }
            Phase::Thinking(turn) | Phase::Yielded(turn) => {
                self.stop(now);
                return self.decide(turn);
            }
        }
        None
    }

    /// Replaces the question. The same question again changes nothing.
    pub(super) fn set_question(&mut self, question: Option<Question>, now: Instant) {
        let ask = |question: &Option<Question>| question.as_ref().map(|question| question.ask);
        if ask(&question) != ask(&self.question) {
            self.stop(now);
            self.question = question;
        }
    }

    /// Sends a `set` line when it is safe to.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        if self.deferred.len() == MAX_DEFERRED {
            self.deferred.remove(0);
        }
        self.deferred.push(format!("set {key} {}", Quoted(value)));
    }

    pub(super) fn comment(&mut self, text: &str) {
        self.set("info:comment", text);
    }

    /// All that can be sent now.
    pub(super) fn take_output(&mut self, now: Instant) -> String {
        if self.is_ready() {
            self.deferred.drain(..).for_each(|line| _ = self.writer.send(None, line));
            self.send_state(now + MOVE_TIME, 0);
        }
        std::mem::take(&mut self.writer.text)
    }

    /// The last lines of a connection.
    pub(super) fn close(mut self, error: Option<&str>, now: Instant) -> String {
        self.stop(now);
        if let Some(error) = error {
            self.writer.send(None, format_args!("error {}", Quoted(error)));
        }
        self.writer.send(None, "goodbye");
        self.writer.text
    }

    fn accept_mode(&mut self, mode: Option<Id>, now: Instant) {
        self.writer.send(mode, "ok");
        // The Java client insists on the quotes, and on a bare number.
        self.writer.send(None, r#"set info:name "mancala-server""#);
        self.writer.send(None, r#"set time:mode "relative""#);
        self.writer.send(None, format_args!("set time:clock {}", MOVE_TIME.as_secs()));
        self.enter(Phase::Quiet, now + QUIET_TIME);
    }

    fn send_state(&mut self, deadline: Instant, repeats: u32) {
        let Some(question) = &self.question else { return };
        let state = self.writer.send(None, format_args!("state {}", question.board));
        let turn = Turn { state, deadline, repeats, best: None, had_illegal_move: false };
        self.enter(Phase::Thinking(turn), deadline);
    }

    /// Closes the open state, if there is one. An agent that is interrupted must answer a ping
    /// before it gets more lines. That flushes out its late moves, and detects a dead agent.
    fn stop(&mut self, now: Instant) {
        let (state, next, lasts) = match self.phase {
            Phase::Yielded(turn) => (turn.state, Phase::Quiet, QUIET_TIME),
            Phase::Thinking(turn) => (turn.state, Phase::AwaitingPong(0), SETTLE_TIME),
            _ => return,
        };
        self.writer.send(Some(state), "stop");
        self.enter(next, now + lasts);
    }

    fn decide(&mut self, turn: Turn) -> Option<Effect> {
        let Question { ask, legal, .. } = self.question.take()?;
        if turn.had_illegal_move {
            let pits = list(&legal, "or");
            self.comment(&format!("An illegal move was ignored. You could play {pits}."));
        }
        let pit = turn.best.or_else(|| legal.choose(&mut self.rng).copied())?;
        if turn.best.is_none() {
            self.comment(&format!("No legal move came, so {pit} was chosen at random."));
        }
        Some(Effect::Play(pit, ask))
    }

    fn ping(&mut self, earlier: u32, now: Instant) {
        self.writer.send(None, "ping");
        self.enter(Phase::AwaitingPong(earlier + 1), now + ANSWER_TIMEOUT / PINGS);
    }

    fn enter(&mut self, phase: Phase, deadline: Instant) {
        (self.phase, self.deadline) = (phase, deadline);
    }
}

impl Turn {
    fn should_repeat(self, now: Instant) -> bool {
        let is_unanswered = self.best.is_none() && !self.had_illegal_move;
        is_unanswered && self.repeats < REPEATS && now < self.deadline
    }
}
