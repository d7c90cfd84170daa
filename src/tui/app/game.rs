//! The game that the reader plays or watches.
//!
//! The table's news is shown in order, so whatever follows a move waits for its animation.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::animator::{Animator, Highlights};
use super::log::{GameLog, LineKind};
use super::picker::Picker;
use crate::games::scene::Scene;
use crate::games::{Seat, Seats};
use crate::protocol::wire::{Detail, Offer, Start, State, TableEvent};
use crate::table::{Ask, Cause};

/// The longest that one move is animated, and the same where a clock is running meanwhile.
pub(super) const MAX_ANIMATION: Duration = Duration::from_secs(7);
const MAX_ANIMATION_WITH_CLOCK: Duration = Duration::from_millis(1500);
/// With more news than this waiting, the animation is given up.
const MAX_BACKLOG: usize = 32;

#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) start: Start,
    pub(crate) animator: Animator,
    pub(crate) picker: Picker,
    pub(crate) log: GameLog,
    pub(crate) to_move: Seats,
    pub(crate) absent: Seats,
    /// The latest offer that is open, and its sentence.
    pub(crate) offer: Option<(Offer, String)>,
    pub(crate) result: Option<GameResult>,
    /// Who must take the keyboard before their hand is shown.
    pub(crate) handover: Option<String>,
    /// The decision that the reader owes. It is taken away when the move is sent.
    ask: Option<Ask>,
    /// The decision whose move is on its way.
    answered: Option<Ask>,
    clocks: Option<Clocks>,
    /// The state that the animation is leading to.
    pending_state: Option<DetailedState>,
    backlog: VecDeque<Update>,
}

/// Something to show at the table.
#[derive(Debug)]
pub(super) enum Update {
    State(DetailedState),
    /// Any other event, with its sentence.
    Event(TableEvent, String),
    Handover(String),
    Note(String),
}

#[derive(Debug)]
pub(super) struct DetailedState {
    pub(super) state: State,
    pub(super) detail: Box<Detail>,
    pub(super) text: String,
}

#[derive(Debug)]
pub(crate) struct GameResult {
    pub(crate) winners: Seats,
    pub(crate) text: String,
}

#[derive(Debug)]
struct Clocks {
    left: Vec<Duration>,
    ticking: Seats,
    since: Instant,
}

impl Game {
    pub(super) fn new(start: Start, log: GameLog) -> Self {
        Self {
            animator: Animator::new(start.seat),
            start,
            picker: Picker::default(),
            log,
            to_move: Seats::NONE,
            absent: Seats::NONE,
            offer: None,
            result: None,
            handover: None,
            ask: None,
            answered: None,
            clocks: None,
            pending_state: None,
            backlog: VecDeque::new(),
        }
    }

    /// The decision that can be made now.
    pub(crate) fn ask(&self) -> Option<Ask> {
        self.ask
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.start.players.get(seat.index()).map_or("?", String::as_str)
    }

    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        let spent = if clocks.ticking.contains(seat) { now - clocks.since } else { Duration::ZERO };
        Some(clocks.left.get(seat.index())?.saturating_sub(spent))
    }

    /// An open offer that is not the reader's own.
    pub(crate) fn offer_to_answer(&self) -> Option<&(Offer, String)> {
        let own = self.start.seat?;
        self.offer.as_ref().filter(|(offer, _)| offer.seat != own)
    }

    pub(super) fn is_over(&self) -> bool {
        let is_result = |update| matches!(update, &Update::Event(TableEvent::Over { .. }, _));
        self.result.is_some() || self.backlog.iter().any(is_result)
    }

    /// Hands out the decision once, so that no move can be sent twice.
    pub(super) fn take_ask(&mut self) -> Option<Ask> {
        self.answered = Some(self.ask.take()?);
        self.answered
    }

    /// The move was refused, so the decision is open again unless the game has moved on.
    pub(super) fn reopen_ask(&mut self) {
        self.ask = self.ask.or(self.answered.take());
    }

    /// Without a connection the game may have moved on, so nothing is asked until it is seen again.
    pub(super) fn suspend(&mut self, now: Instant) {
        self.advance(false, now);
        self.stop_clocks(now);
        (self.ask, self.answered) = (None, None);
    }

    fn stop_clocks(&mut self, now: Instant) {
        let seats = Seats::all(self.start.players.len()).iter();
        let left = seats.filter_map(|seat| self.time_left(seat, now)).collect();
        if let Some(clocks) = &mut self.clocks {
            *clocks = Clocks { left, ticking: Seats::NONE, since: now };
        }
    }

    pub(super) fn receive(&mut self, update: Update, now: Instant) {
        match &update {
            Update::State(DetailedState { state, detail, .. }) => {
                self.clocks = state.clocks.as_ref().map(|left| {
                    let left = left.iter().map(|&left| left.into()).collect();
                    Clocks { left, ticking: detail.ticking, since: now }
                });
            }
            Update::Event(TableEvent::Over { .. }, _) => self.stop_clocks(now),
            _ => {}
        }
        self.backlog.push_back(update);
    }

    /// Shows all that is due by `now`: everything, if it is not to `animate`.
    pub(super) fn advance(&mut self, animate: bool, now: Instant) {
        loop {
            self.animator.advance(now);
            if !animate || self.backlog.len() > MAX_BACKLOG {
                self.animator.skip();
            }
            if self.animator.is_animating() {
                return;
            }
            if let Some(state) = self.pending_state.take() {
                self.apply_state(state);
            }
            let Some(update) = self.backlog.pop_front() else { return };
            self.show(update, now);
        }
    }

    fn show(&mut self, update: Update, now: Instant) {
        let text = match update {
            Update::State(state) => return self.start_animation(state, now),
            Update::Handover(name) => {
                // Hints and refusals name the cards of the one who had the keyboard.
                self.log.lines.retain(|line| line.kind == LineKind::Story);
                return self.handover = Some(name);
            }
            Update::Event(TableEvent::Over { outcome, .. }, text) => {
                let winners = outcome.winners;
                (self.ask, self.answered, self.handover) = (None, None, None);
                (self.to_move, self.picker) = (Seats::NONE, Picker::default());
                let text = if winners.is_some() { format!("Game over: {text}") } else { text };
                self.result =
                    Some(GameResult { winners: winners.unwrap_or_default(), text: text.clone() });
                text
            }
            Update::Event(TableEvent::Offer(offer), text) => {
                self.offer = offer.open.then(|| (offer, text.clone()));
                text
            }
            Update::Event(TableEvent::Presence { seat, present, .. }, text) => {
                self.absent =
                    if present { self.absent.without(seat) } else { self.absent.with(seat) };
                text
            }
            Update::Event(TableEvent::Renamed { seat, name }, text) => {
                self.rename(seat, name);
                text
            }
            Update::Event(_, text) | Update::Note(text) => text,
        };
        self.log.push(LineKind::Notice, &text);
    }

    pub(super) fn rename(&mut self, seat: Seat, name: String) {
        if let Some(player) = self.start.players.get_mut(seat.index()) {
            *player = name;
        }
    }

    fn start_animation(&mut self, state: DetailedState, now: Instant) {
        let moves_waiting = self.backlog.iter().filter(
            |update| matches!(update, Update::State(next) if !next.detail.steps.is_empty()),
        );
        let limit = if self.clocks.is_some() { MAX_ANIMATION_WITH_CLOCK } else { MAX_ANIMATION };
        let within = limit / (moves_waiting.count() as u32 + 1);
        if state.detail.cause == Cause::Undo {
            self.animator.highlights = Highlights::default();
        }
        self.animator.play(&state.detail.steps, state.detail.layout.clone(), within, now);
        if self.animator.is_animating() {
            (self.ask, self.answered, self.picker) = (None, None, Picker::default());
        }
        self.handover = None;
        self.pending_state = Some(state);
    }

    fn apply_state(&mut self, DetailedState { state, detail, text }: DetailedState) {
        self.log.record_move(&state, &detail);
        // The table shows who has chosen, and saying so too would bury the last reveal.
        if !(matches!(detail.layout, Scene::Cards(_)) && detail.steps.is_empty()) {
            self.log.push(LineKind::Story, &text);
        }
        self.to_move = state.to_move;
        // Where several move at once, another's move leaves the reader's decision as it was.
        if state.ask.is_some() && state.ask == self.ask.or(self.answered) {
            return;
        }
        (self.ask, self.answered) = (state.ask, None);
        self.picker =
            Picker::new(detail.choices, self.animator.scene.as_ref().unwrap_or(&detail.layout));
        self.log.push(LineKind::Notice, &detail.question.unwrap_or_default());
    }
}
