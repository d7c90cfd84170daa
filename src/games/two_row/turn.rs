//! A whole move: the sowing, then who is next, the end of a round and the start of another.

use std::cmp::Ordering;

use super::cell::{Cell, Cells};
use super::event::{End, Event, Observer, Transfer};
use super::legality;
use super::position::{Pie, Position, Verdict};
use super::rule_set::{Feeding, GrandSlam, Leftovers, Refill, RuleSet, Starter, Stuck};
use super::sowing::{self, Effect};
use crate::games::Move;
use crate::games::scene::Side;

/// What a player can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Sow(Cell),
    Swap,
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        match action {
            Action::Sow(pit) => Self(pit.index() as u16),
            Action::Swap => Self(u16::MAX),
        }
    }
}

impl From<Move> for Action {
    fn from(decision: Move) -> Self {
        u8::try_from(decision.0).map_or(Self::Swap, |index| Self::Sow(Cell(index)))
    }
}

/// One side's move on a position.
pub(super) struct Turn<'a, O> {
    pub(super) rules: &'a RuleSet,
    pub(super) position: &'a mut Position,
    pub(super) mover: Side,
    pub(super) observer: &'a mut O,
}

impl<O: Observer> Turn<'_, O> {
    /// Plays a legal action, up to the next decision or the end of the game.
    #[inline(always)]
    pub(super) fn play(&mut self, action: Action) {
        self.position.pie.take_if(|pie| *pie == Pie::Offered);
        let Action::Sow(pit) = action else {
            self.position.swapped = true;
            return self.observer.emit(Event::Swapped);
        };
        let effect = sowing::sow(self.rules, self.position, self.mover, pit, self.observer);
        let again = match (effect, self.rules.grand_slam) {
            (Effect::LastFour, _) => return self.end_round(End::LastFour),
            (Effect::GrandSlam, GrandSlam::Ends | GrandSlam::Loses) => {
                return self.end_round(End::GrandSlam);
            }
            (Effect::GrandSlam, rule) => rule == GrandSlam::MovesAgain,
            (Effect::Capture, _) => self.rules.again_after_capture,
            (effect, _) => effect == Effect::OwnStore,
        };
        let next = if again { self.mover } else { self.mover.other() };
        match self.give_turn(next) {
            Ok(()) if again && self.position.turn == next => self.observer.emit(Event::MovesAgain),
            Ok(()) => {}
            Err(end) => self.end_round(end),
        }
    }

    /// Computes the legal moves of a starting position, or ends the round if there are none.
    pub(super) fn begin(&mut self) {
        if let Err(end) = self.give_turn(self.position.turn) {
            self.end_round(end);
        }
    }

    /// Sweeps the board, and then starts the next round or gives the verdict.
    #[cold]
    pub(super) fn end_round(&mut self, end: End) {
        self.observer.emit(Event::Ended(end));
        self.sweep(end);
        if let Some(refill) = self.rules.refill
            && self.position.round < self.rules.rounds
            && end != End::MoveLimit
        {
            let shares = self.shares(refill);
            match Side::BOTH.into_iter().find(|side| shares[side.index()] == 0) {
                Some(side) => self.observer.emit(Event::Eliminated(side)),
                None => return self.next_round(refill, shares),
            }
        }
        self.position.verdict = Some(match end {
            End::GrandSlam if self.rules.grand_slam == GrandSlam::Loses => {
                Verdict::Won(self.mover.other())
            }
            End::Repetition if self.rules.cycle.is_some_and(|cycle| cycle.drawn) => Verdict::Drawn,
            _ => verdict_on_score(self.rules, self.position),
        });
        self.position.legal = Cells::NONE;
        self.position.pie = None;
    }

    /// Gives the turn to a side, or back to the other if it must pass, unless the round is over.
    #[inline(always)]
    fn give_turn(&mut self, mut side: Side) -> Result<(), End> {
        let occupied = self.position.occupied();
        self.check_counts(occupied)?;
        let mut legal = legality::legal(self.rules, self.position, side, occupied);
        if legal.is_empty() {
            if self.rules.stuck != Stuck::Both {
                return Err(self.why_stuck(side, occupied));
            }
            legal = legality::legal(self.rules, self.position, side.other(), occupied);
            if legal.is_empty() {
                return Err(End::NobodyCanMove);
            }
            self.observer.emit(Event::Passed(side));
            side = side.other();
        }
        (self.position.turn, self.position.legal) = (side, legal);
        if self.position.pie.is_some() && side == Side::North {
            self.position.pie = Some(Pie::Offered);
        }
        Ok(())
    }

    /// The endings that do not depend on whose turn it is.
    #[inline(always)]
    fn check_counts(&self, occupied: Cells) -> Result<(), End> {
        for side in Side::BOTH {
            if self.rules.target_score().is_some_and(|target| self.position.store(side) >= target) {
                return Err(End::Target(side));
            }
        }
        for side in Side::BOTH {
            if self.rules.stuck == Stuck::EitherRow && occupied.on(side).is_empty() {
                return Err(End::EmptyRow(side));
            }
        }
        match self.rules.fewest_seeds {
            Some(fewest) if self.position.seeds_in(occupied) < fewest => Err(End::FewSeeds),
            _ => Ok(()),
        }
    }

    fn why_stuck(&self, side: Side, occupied: Cells) -> End {
        if occupied.is_empty() {
            End::NobodyCanMove
        } else if occupied.on(side).is_empty() {
            End::EmptyRow(side)
        } else if self.rules.feeding != Feeding::Nothing && occupied.on(side.other()).is_empty() {
            End::CannotFeed(side)
        } else {
            End::OnlyEndless(side)
        }
    }

    fn sweep(&mut self, end: End) {
        let leftovers = match (end, self.rules.cycle) {
            (End::Repetition | End::NoProgress | End::MoveLimit, Some(cycle)) => cycle.leftovers,
            _ => self.rules.leftovers,
        };
        let taker = match (leftovers, end) {
            (_, End::LastFour) => Some(self.mover),
            (Leftovers::Nobody, _) => return,
            (Leftovers::Starved, End::EmptyRow(_) | End::CannotFeed(_) | End::GrandSlam) => {
                self.position.empty_side()
            }
            _ => None,
        };
        for from in self.position.occupied().iter() {
            let to = taker.unwrap_or_else(|| self.position.owner(from));
            let seeds = std::mem::take(&mut self.position[from]);
            self.position[Cell::store(to)] += seeds;
            self.observer.emit(Event::Swept(Transfer { from, seeds, to }));
        }
    }

    /// How many pits each side would hold in another round.
    fn shares(&self, refill: Refill) -> [usize; 2] {
        let (row, seeds) = (self.rules.row_length(), usize::from(self.rules.seeds));
        let [south, north] = self.position.stores().map(usize::from);
        if refill != Refill::Territory {
            return [south, north].map(|score| (score / seeds).min(row));
        }
        // A pit that lacks only one seed counts as won.
        let winner = ((south.max(north) + 1) / seeds).min(2 * row);
        if south >= north { [winner, 2 * row - winner] } else { [2 * row - winner, winner] }
    }

    fn next_round(&mut self, refill: Refill, shares: [usize; 2]) {
        let (scores, round) = (self.position.stores(), self.position.round + 1);
        let starter = match self.rules.starter {
            Starter::Alternate if round % 2 == 1 => Side::South,
            Starter::Alternate => Side::North,
            Starter::LastMover => self.mover,
        };
        for side in Side::BOTH {
            let share = shares[side.index()];
            let held = self.pits_for(side, share, refill);
            held.iter().for_each(|pit| self.position[pit] = self.rules.seeds);
            self.position.held[side.index()] = held;
            self.position[Cell::store(side)] = match refill {
                Refill::Territory => 0,
                _ => scores[side.index()] - share as u16 * self.rules.seeds,
            };
        }
        self.position.claimed = Cells::NONE;
        (self.position.round, self.position.turn) = (round, starter);
        self.observer.emit(Event::NewRound { scores, round, starter });
        self.begin();
    }

    /// The pits that a side holds with a share of the board.
    fn pits_for(&self, side: Side, share: usize, refill: Refill) -> Cells {
        let (own, other) = (self.position.row_cells(side), self.position.row_cells(side.other()));
        match refill {
            Refill::FromPitOne => own.take(share).collect(),
            Refill::FromStore => self.rules.row(side) - Cells::row(side, own.len() - share),
            Refill::Territory => own.rev().chain(other).take(share).collect(),
        }
    }
}

/// Who has won, going by the stores of a finished game.
pub(super) fn verdict_on_score(rules: &RuleSet, position: &Position) -> Verdict {
    let [south, north] = position.stores();
    if rules.win_needs_target && Some(south.max(north)) < rules.target_score() {
        return Verdict::Drawn;
    }
    match south.cmp(&north) {
        Ordering::Greater => Verdict::Won(Side::South),
        Ordering::Less => Verdict::Won(Side::North),
        Ordering::Equal => Verdict::Drawn,
    }
}
