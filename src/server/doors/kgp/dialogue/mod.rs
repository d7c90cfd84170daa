//! The conversation with one agent, as a state machine without I/O.
//!
//! It keeps to what real clients can take. The Python client loses whatever it has read ahead each
//! time it writes, so nothing follows a line that calls for an answer until that answer is in.
//! The Java client quits at any unknown command and can crash at an `error`, so news travels as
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
const ANSWER_TIME: Duration = Duration::from_secs(20);
const MOVE_TIME: Duration = Duration::from_secs(5);
/// Comes between `yield` and `stop`, and after a `stop` that interrupts, while the agent may still
/// be writing. It also keeps games slow enough to watch.
const SETTLE_TIME: Duration = Duration::from_millis(100);
const QUIET_TIME: Duration = Duration::from_secs(20);
/// Within [`ANSWER_TIME`], since a late move can make the Python client miss one.
const PINGS: u32 = 4;
/// How often a state is sent again after a `yield` without a move. The Java client drops the
/// moves that its agent finds too quickly, on a busy machine many times in a row.
const REPEATS: u32 = 20;
/// The most `set` lines that wait for their turn. The oldest give way.
const MAX_HELD: usize = 16;

pub(super) struct Dialogue {
    phase: Phase,
    /// When the phase runs out.
    due: Instant,
    /// What the table wants, until it is answered or withdrawn.
    question: Option<Question>,
    held: Vec<String>,
    writer: Writer,
    rng: GameRng,
}

enum Phase {
    /// Until `mode`.
    Greeted,
    /// The agent owes nothing, so the server may speak.
    Quiet,
    Thinking(Turn),
    Yielded(Turn),
    /// Until `pong`, with the number of pings so far.
    Doubted(u32),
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

/// What the conversation asks of its driver.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The agent wants games from now on.
    Ready,
    Rename(String),
    Play(usize, Ask),
    /// With the agent's fault, if it is one.
    Part(Option<&'static str>),
}

impl Dialogue {
    /// Greets the agent. `rng` chooses the moves that it fails to.
    pub(super) fn new(rng: GameRng, now: Instant) -> Self {
        let mut writer = Writer::default();
        writer.send(None, "kgp 1 0 1");
        let due = now + ANSWER_TIME;
        Self { phase: Phase::Greeted, due, question: None, held: Vec::new(), writer, rng }
    }

    /// When to call [`Self::wake`].
    pub(super) fn due(&self) -> Instant {
        self.due
    }

    /// Whether the agent has answered all that it was asked.
    pub(super) fn is_quiet(&self) -> bool {
        matches!(self.phase, Phase::Quiet)
    }

    pub(super) fn hear(&mut self, line: Line, now: Instant) -> Option<Effect> {
        let is_about = |turn: &Turn| line.reference.is_none_or(|state| state == turn.state);
        match (line.command, &mut self.phase) {
            (Command::Goodbye, _) => return Some(Effect::Part(None)),
            (Command::Name(name), _) => return Some(Effect::Rename(name)),
            (Command::OtherMode, _) => {
                return Some(Effect::Part(Some("The only mode is freeplay.")));
            }
            (Command::Freeplay, Phase::Greeted) => {
                self.accept_mode(line.id, now);
                return Some(Effect::Ready);
            }
            (Command::Ping, _) => _ = self.writer.send(line.id, "pong"),
            (Command::Pong, Phase::Doubted(_)) => self.enter(Phase::Quiet, now + QUIET_TIME),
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

    pub(super) fn wake(&mut self, now: Instant) -> Option<Effect> {
        match self.phase {
            Phase::Greeted => return Some(Effect::Part(Some("Send 'mode freeplay' to play."))),
            Phase::Quiet => self.ping(0, now),
            Phase::Doubted(PINGS) => {
                return Some(Effect::Part(Some("No pong came for the pings.")));
            }
            Phase::Doubted(pings) => self.ping(pings, now),
            Phase::Yielded(turn) if turn.deserves_repeat(now) => {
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

    /// Replaces what the table wants. The same question again changes nothing.
    pub(super) fn pose(&mut self, question: Option<Question>, now: Instant) {
        let ask = |question: &Option<Question>| question.as_ref().map(|question| question.ask);
        if ask(&question) != ask(&self.question) {
            self.stop(now);
            self.question = question;
        }
    }

    /// Sends a `set` line when it is safe to.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        if self.held.len() == MAX_HELD {
            self.held.remove(0);
        }
        self.held.push(format!("set {key} {}", Quoted(value)));
    }

    pub(super) fn comment(&mut self, text: &str) {
        self.set("info:comment", text);
    }

    /// All that can be sent now.
    pub(super) fn speak(&mut self, now: Instant) -> String {
        if self.is_quiet() {
            self.held.drain(..).for_each(|line| _ = self.writer.send(None, line));
            self.send_state(now + MOVE_TIME, 0);
        }
        std::mem::take(&mut self.writer.text)
    }

    /// The last lines of a connection.
    pub(super) fn part(mut self, fault: Option<&str>, now: Instant) -> String {
        self.stop(now);
        if let Some(fault) = fault {
            self.writer.send(None, format_args!("error {}", Quoted(fault)));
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
    /// before it hears more: its late moves are then past, and a dead one is found out.
    fn stop(&mut self, now: Instant) {
        let (state, next, lasts) = match self.phase {
            Phase::Yielded(turn) => (turn.state, Phase::Quiet, QUIET_TIME),
            Phase::Thinking(turn) => (turn.state, Phase::Doubted(0), SETTLE_TIME),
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
        self.enter(Phase::Doubted(earlier + 1), now + ANSWER_TIME / PINGS);
    }

    fn enter(&mut self, phase: Phase, due: Instant) {
        (self.phase, self.due) = (phase, due);
    }
}

impl Turn {
    fn deserves_repeat(self, now: Instant) -> bool {
        let is_unanswered = self.best.is_none() && !self.had_illegal_move;
        is_unanswered && self.repeats < REPEATS && now < self.deadline
    }
}
