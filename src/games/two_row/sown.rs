//! What a move does, as far as score sheets write it down.

use super::cell::{Cell, Way};
use super::event::{Event, TakenBy};
use super::game::TwoRow;
use super::notation::Notator;
use super::rule_set::Notation;
use super::sowing;
use crate::games::scene::Side;

/// A move's sowing and capture, without the sweep that may end the game. Pits count from 1.
#[derive(Clone, Copy, Debug)]
pub(in crate::games) struct Sown {
    pub(in crate::games) from: (Side, usize),
    /// The pit that gets the last seed.
    pub(in crate::games) to: (Side, usize),
    /// Whether it makes a tuzdyk.
    pub(in crate::games) claims: bool,
    /// The seeds that it captures, without those that fall in a tuzdyk.
    pub(in crate::games) captured: u16,
    /// The mover's store after it.
    pub(in crate::games) store: u16,
}

impl Sown {
    /// `76`, or `36x` for a tuzdyk.
    pub(in crate::games) fn digits(&self) -> String {
        format!("{}{}{}", self.from.1, self.to.1, if self.claims { "x" } else { "" })
    }

    /// Some writers leave out the tuzdyk's mark, so only a false one disagrees.
    pub(in crate::games) fn agrees_with(&self, to: usize, says_tuzdyk: bool) -> bool {
        self.to.1 == to && (self.claims || !says_tuzdyk)
    }

    pub(in crate::games) fn explain(&self) -> String {
        let (from, to) = (self.from.1, self.to.1);
        format!("From pit {from} the last seed falls in pit {to}, written {}.", self.digits())
    }
}

impl TwoRow {
    pub(in crate::games) fn notation(&self) -> Notation {
        self.rules.notation
    }

    /// The move from this pit of the mover's, if it is legal and the number says all about it.
    pub(in crate::games) fn sown(&self, number: usize) -> Option<Sown> {
        let Self { rules, position, .. } = self;
        let is_plain = !rules.shape.is_folded && !rules.sows_both_ways() && !self.awaits_deal;
        let side = position.turn().filter(|_| is_plain)?;
        let pit =
            (1..=position.pits()).contains(&number).then(|| rules.shape.cell(side, number))?;
        position.legal.contains((pit, Way::Forward)).then(|| self.notator().sown(pit))
    }
}

impl Notator<'_> {
    /// The pit must be legal.
    pub(super) fn sown(self, pit: Cell) -> Sown {
        let (mut after, mut events, mover) = (*self.position, Vec::new(), self.position.turn);
        sowing::sow(self.rules, &mut after, mover, (pit, Way::Forward), &mut events);
        let (mut last, mut captured) = (pit, 0);
        for event in events {
            match event {
                Event::Dropped(cell) if cell.offset() < self.rules.shape.pits() => last = cell,
                Event::Taken(taken, TakenBy::Capture(_)) => captured += taken.seeds,
                _ => {}
            }
        }
        let named = |pit: Cell| (pit.side(), self.rules.shape.number(pit));
        Sown {
            from: named(pit),
            to: named(last),
            claims: after.claims != self.position.claims,
            captured,
            store: after.store(mover),
        }
    }
}
