//! One choice of a pit, played out: its laps, and what they take on the way.
//!
//! Search spends most of its time here, so the usual path is inlined into one function.

mod capture;

use std::ops::ControlFlow::{self, Break, Continue};

use super::cell::{Cell, Cells};
use super::event::{Event, Observer, TakenBy, Transfer};
use super::position::Position;
use super::rule_set::{Fours, LAP_LIMIT, Laps, LastResort, Origin, RuleSet, Stores};
use crate::games::scene::Side;

/// The result of a sowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Quiet,
    /// The last seed fell in the mover's store and earned another move.
    OwnStore,
    Capture,
    /// It took, or would have taken, every seed of the other row.
    GrandSlam,
    /// A capture left only the last four seeds in play.
    LastFour,
    /// It was abandoned at the limit on laps.
    Endless,
}

/// Sows a pit that holds seeds, and leaves the turn as it was.
#[inline(always)]
pub(super) fn sow(
    rules: &RuleSet,
    position: &mut Position,
    mover: Side,
    pit: Cell,
    observer: &mut impl Observer,
) -> Effect {
    Sowing { rules, position, mover, observer }.run(pit)
}

/// Whether a pit's seeds would be handed to the opponent instead of being sown.
pub(super) fn is_gift(rules: &RuleSet, position: &Position, pit: Cell) -> bool {
    rules.last_resort == Some(LastResort::Gift)
        && pit.offset() + 1 == rules.row_length()
        && position[pit] <= 2
}

struct Sowing<'a, O> {
    rules: &'a RuleSet,
    position: &'a mut Position,
    mover: Side,
    observer: &'a mut O,
}

impl<O: Observer> Sowing<'_, O> {
    #[inline(always)]
    fn run(&mut self, pit: Cell) -> Effect {
        if is_gift(self.rules, self.position, pit) {
            self.take_all(pit, self.mover.other(), TakenBy::Gift);
            return Effect::Quiet;
        }
        let (mut from, mut laps) = (pit, 1);
        loop {
            match self.lap(from) {
                Break(effect) => return effect,
                Continue(_) if laps == LAP_LIMIT && self.rules.has_endless_relays() => {
                    return Effect::Endless;
                }
                Continue(next) => (from, laps) = (next, laps + 1),
            }
        }
    }

    /// Sows one lap. `Continue` holds the pit to lift next.
    #[inline(always)]
    fn lap(&mut self, from: Cell) -> ControlFlow<Effect, Cell> {
        let kept = u16::from(self.rules.origin == Origin::KeepsOne && self.position[from] > 1);
        let seeds = std::mem::replace(&mut self.position[from], kept) - kept;
        self.observer.emit(Event::Lifted { from, seeds });

        let last = self.drop_seeds(from, seeds)?;
        if last.is_store() {
            let earns_move = self.rules.stores == Stores::Own;
            return Break(if earns_move { Effect::OwnStore } else { Effect::Quiet });
        }
        self.capture(last, seeds)?;
        match self.rules.laps {
            Laps::Relay if self.position[last] > 1 => Continue(last),
            Laps::NextPit => match self.position.open().cycle_from(last).step() {
                next if self.position[next] > 0 => Continue(next),
                _ => Break(Effect::Quiet),
            },
            _ => Break(Effect::Quiet),
        }
    }

    /// Drops the lifted seeds one by one. `Continue` holds the cell of the last.
    #[inline(always)]
    fn drop_seeds(&mut self, from: Cell, seeds: u16) -> ControlFlow<Effect, Cell> {
        let mut path = self.path(from).cycle_from(from);
        let mut last = from;
        let takes_on_the_way = self.rules.fours.is_some() || self.rules.tuzdyks;
        // Most games need nothing of the second loop, which is slower.
        if !takes_on_the_way && self.rules.origin != Origin::Overflow {
            for _ in 0..seeds {
                last = path.step();
                self.drop_seed(last);
            }
            return Continue(last);
        }
        // What is still in hand when an overflowing lap has been round the board once.
        let overflow = match self.rules.origin {
            Origin::Overflow => seeds.saturating_sub(self.circuit()),
            _ => 0,
        };
        for in_hand in (1..=seeds).rev() {
            if in_hand == overflow {
                path = self.rules.row(self.mover.other()).cycle_from(from);
            }
            last = path.step();
            self.drop_seed(last);
            self.take_on_the_way(last, in_hand - 1)?;
        }
        Continue(last)
    }

    /// The cells that a lap from this pit sows.
    #[inline(always)]
    fn path(&self, from: Cell) -> Cells {
        let pits = match self.rules.origin {
            Origin::Sown | Origin::KeepsOne => self.position.open(),
            Origin::Skipped | Origin::Overflow => self.position.open() - from,
        };
        match self.rules.stores {
            Stores::Neither => pits,
            Stores::Own => pits | Cell::store(self.mover),
            Stores::Both => pits | Cell::store(Side::South) | Cell::store(Side::North),
        }
    }

    /// How many seeds it takes to sow every pit but the origin.
    fn circuit(&self) -> u16 {
        2 * u16::from(self.rules.pits) - 1
    }

    fn take_on_the_way(&mut self, cell: Cell, in_hand: u16) -> ControlFlow<Effect> {
        if self.rules.tuzdyks && self.position.claimed.contains(cell) {
            self.take_all(cell, self.position.owner(cell), TakenBy::InTuzdyk);
        }
        if let Some(fours) = self.rules.fours
            && self.position[cell] == 4
            && !cell.is_store()
        {
            let taker = if fours == Fours::Mover { self.mover } else { cell.side() };
            self.take_all(cell, taker, TakenBy::Four);
            if self.leaves_last_four(in_hand) {
                (0..in_hand).for_each(|_| self.drop_seed(Cell::store(self.mover)));
                return Break(Effect::LastFour);
            }
        }
        Continue(())
    }

    fn leaves_last_four(&self, in_hand: u16) -> bool {
        self.rules.last_four && self.position.seeds_in(self.position.open()) + in_hand <= 4
    }

    #[inline(always)]
    fn drop_seed(&mut self, cell: Cell) {
        self.position[cell] += 1;
        self.observer.emit(Event::Dropped(cell));
    }

    fn take_all(&mut self, from: Cell, to: Side, rule: TakenBy) {
        self.take(Transfer { from, seeds: self.position[from], to }, rule);
    }

    fn take(&mut self, transfer: Transfer, rule: TakenBy) {
        self.position[transfer.from] -= transfer.seeds;
        self.position[Cell::store(transfer.to)] += transfer.seeds;
        self.observer.emit(Event::Taken(transfer, rule));
    }
}
