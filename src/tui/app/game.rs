//! The game that the user plays or watches.
//!
//! Updates are shown in order, so those after a move wait for its animation to end.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::animator::{Animator, Highlights};
use super::log::{GameLog, LineKind};
use super::picker::Picker;
use crate::games::scene::Scene;
use crate::games::{Seat, Seats};
use crate::protocol::wire::{Detail, Offer, Start, State, TableEvent};
use crate::table::{Ask, Cause, OfferKind};

/// The longest that one move is animated.
pub(super) const MAX_ANIMATION: Duration = Duration::from_secs(7);
const MAX_ANIMATION_WITH_CLOCK: Duration = Duration::from_millis(1500);
/// With more updates than this queued, animation is skipped.
const MAX_BACKLOG: usize = 32;

#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) start: Start,
    pub(crate) animator: Animator,
    pub(crate) picker: Picker,
    pub(crate) log: GameLog,
    pub(crate) to_move: Seats,
    pub(crate) absent: Seats,
    /// The absent who never moved. While there are any, leaving costs nothing.
    pub(super) no_shows: Seats,
    /// The absent whose grace is running, if the user may wait for them.
    in_grace: Seats,
    /// While the game is paused, who has yet to resume.
    pub(crate) awaited: Option<Seats>,
    /// The latest offer that is open, and its sentence.
    pub(crate) offer: Option<(Offer, String)>,
    pub(crate) result: Option<GameResult>,
    /// In local play, the next player, while their hand is still hidden.
    pub(crate) handover: Option<String>,
    /// The ask that the user can answer now. Sending a move clears it.
    ask: Option<Ask>,
    /// The ask whose move has been sent.
    answered: Option<Ask>,
    clocks: Option<Clocks>,
    /// No clock runs while the server cannot save moves.
    storage_works: bool,
    /// Of the latest state that was received, which may not be shown yet.
    latest_ply: Option<u32>,
    /// Applied when the animation ends.
    pending_state: Option<DetailedState>,
    backlog: VecDeque<Update>,
}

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
            no_shows: Seats::NONE,
            in_grace: Seats::NONE,
            awaited: None,
            offer: None,
            result: None,
            handover: None,
            ask: None,
            answered: None,
            clocks: None,
            storage_works: true,
            latest_ply: None,
            pending_state: None,
            backlog: VecDeque::new(),
        }
    }

    pub(crate) fn ask(&self) -> Option<Ask> {
        self.ask
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.start.players.get(seat.index()).map_or("?", String::as_str)
    }

    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        let is_running = self.storage_works && clocks.ticking.contains(seat);
        let spent = if is_running { now - clocks.since } else { Duration::ZERO };
        Some(clocks.left.get(seat.index())?.saturating_sub(spent))
    }

    /// An open offer from another player.
    pub(crate) fn offer_to_answer(&self) -> Option<&(Offer, String)> {
        let own = self.start.seat?;
        self.offer.as_ref().filter(|(offer, _)| offer.seat != own)
    }

    /// Whether it is paused until the user resumes. In local play that is every pause.
    pub(crate) fn awaits_user(&self) -> bool {
        let is_own = |awaited: Seats| self.start.seat.is_none_or(|seat| awaited.contains(seat));
        self.awaited.is_some_and(is_own)
    }

    pub(super) fn has_grace(&self) -> bool {
        !self.in_grace.is_empty()
    }

    pub(super) fn is_in_tournament(&self) -> bool {
        self.start.tournament.is_some()
    }

    fn may_wait(&self) -> bool {
        self.start.seat.is_some() && !self.start.words.rated && !self.is_in_tournament()
    }

    pub(super) fn is_kept(&self) -> bool {
        self.awaited.is_some() || self.start.waits_for_players()
    }

    /// Whether `leave` keeps the user's seat.
    pub(super) fn is_free_to_leave(&self) -> bool {
        let is_held_up = self.is_kept() && !self.absent.is_empty();
        is_held_up || self.awaited.is_some() || self.start.words.days.is_some()
    }

    pub(super) fn may_abort(&self) -> bool {
        let movers: Seats = self.log.moves.iter().map(|ply| ply.seat).collect();
        movers.len() < self.start.players.len() && !self.is_in_tournament()
    }

    pub(super) fn is_over(&self) -> bool {
        let is_result = |update| matches!(update, &Update::Event(TableEvent::Over { .. }, _));
        self.result.is_some() || self.backlog.iter().any(is_result)
    }

    /// Returns each ask once, so that no move can be sent twice.
    pub(super) fn take_ask(&mut self) -> Option<Ask> {
        self.answered = Some(self.ask.take()?);
        self.answered
    }

    /// Restores the ask after a refused move, unless a newer state has replaced it.
    pub(super) fn reopen_ask(&mut self) {
        self.ask = self.ask.or(self.answered.take());
    }

    /// After a disconnect the position may be stale, so no move is taken until the next state.
    pub(super) fn suspend(&mut self, now: Instant) {
        self.advance(false, now);
        self.stop_clocks(now);
        (self.ask, self.answered) = (None, None);
    }

    fn stop_clocks(&mut self, now: Instant) {
        self.charge_clocks(now);
        self.clocks.iter_mut().for_each(|clocks| clocks.ticking = Seats::NONE);
    }

    fn charge_clocks(&mut self, now: Instant) {
        let seats = Seats::all(self.start.players.len()).iter();
        let left = seats.filter_map(|seat| self.time_left(seat, now)).collect();
        if let Some(clocks) = &mut self.clocks {
            (clocks.left, clocks.since) = (left, now);
        }
    }

    /// Whether states were left out before this one, as they are for a slow spectator.
    pub(super) fn has_skipped_to(&self, state: &State, cause: Cause) -> bool {
        self.latest_ply.is_some_and(|latest| match cause {
            Cause::Move => state.ply.checked_sub(1) != Some(latest),
            Cause::Undo => state.ply >= latest,
            Cause::Look => state.ply != latest,
        })
    }

    pub(super) fn receive(&mut self, mut update: Update, now: Instant) {
        match &mut update {
            Update::State(DetailedState { state, detail, .. }) => {
                if self.has_skipped_to(state, detail.cause) {
                    self.advance(false, now);
                    // The steps start from a layout that never arrived.
                    detail.steps.clear();
                    self.animator.highlights = Highlights::default();
                }
                self.latest_ply = Some(state.ply);
                self.clocks = state.clocks.as_ref().map(|left| {
                    let left = left.iter().map(|&left| left.into()).collect();
                    Clocks { left, ticking: detail.ticking, since: now }
                });
            }
            Update::Event(TableEvent::Over { .. }, _) => self.stop_clocks(now),
            Update::Event(TableEvent::Storage { working }, _) => {
                self.charge_clocks(now);
                self.storage_works = *working;
            }
            _ => {}
        }
        self.backlog.push_back(update);
    }

    /// Applies the updates that are due, or all of them if `animate` is false.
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
                // Hints and errors may reveal the previous player's cards.
                self.log
                    .lines
                    .retain(|line| matches!(line.kind, LineKind::Intro | LineKind::Story));
                return self.handover = Some(name);
            }
            Update::Event(TableEvent::Over { outcome, .. }, text) => {
                let winners = outcome.winners;
                (self.ask, self.answered, self.handover) = (None, None, None);
                (self.to_move, self.picker, self.awaited) = (Seats::NONE, Picker::default(), None);
                let text = if winners.is_some() { format!("Game over: {text}") } else { text };
                self.result =
                    Some(GameResult { winners: winners.unwrap_or_default(), text: text.clone() });
                text
            }
            Update::Event(TableEvent::Offer(offer), text) => {
                self.offer = offer.open.then(|| (offer, text.clone()));
                text
            }
            Update::Event(TableEvent::PauseOffer { seat, open, status }, text) => {
                self.offer = open
                    .then(|| (Offer { kind: OfferKind::Pause, seat, open, status }, text.clone()));
                text
            }
            Update::Event(TableEvent::Paused { paused, waiting_for, .. }, text) => {
                self.awaited = paused.then_some(waiting_for);
                (self.in_grace, self.no_shows) = (Seats::NONE, Seats::NONE);
                text
            }
            Update::Event(TableEvent::Presence { seat, present, no_show, grace_ms }, text) => {
                let set =
                    |seats: Seats, on| if on { seats.with(seat) } else { seats.without(seat) };
                self.absent = set(self.absent, !present);
                self.no_shows = set(self.no_shows, no_show && self.start.seat.is_some());
                self.in_grace = set(self.in_grace, grace_ms.is_some() && self.may_wait());
                self.awaited = self.awaited.map(|awaited| set(awaited, !present));
                if self.no_shows.contains(seat) {
                    format!("{text} To meet someone else, press Esc and then o.")
                } else if self.in_grace.contains(seat) {
                    format!("{text} To wait for them, press Esc and then t.")
                } else {
                    text
                }
            }
            Update::Event(TableEvent::StandIn { seat, .. }, text) => {
                (self.no_shows, self.in_grace) =
                    (self.no_shows.without(seat), self.in_grace.without(seat));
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
        let is_hurried = self.clocks.is_some() && self.start.words.days.is_none();
        let limit = if is_hurried { MAX_ANIMATION_WITH_CLOCK } else { MAX_ANIMATION };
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
        // The scene shows who has chosen. Logging that too would scroll the last reveal away.
        if !(matches!(detail.layout, Scene::Cards(_)) && detail.steps.is_empty()) {
            self.log.push(LineKind::Story, &text);
        }
        self.to_move = state.to_move;
        // With simultaneous moves, another player's move must not reset the user's selection.
        if state.ask.is_some() && state.ask == self.ask.or(self.answered) {
            return;
        }
        (self.ask, self.answered) = (state.ask, None);
        self.picker =
            Picker::new(detail.choices, self.animator.scene.as_ref().unwrap_or(&detail.layout));
        self.log.push(LineKind::Notice, &detail.question.unwrap_or_default());
    }
}
