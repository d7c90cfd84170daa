//! What an engine with a packed position of its own needs to know about a game.

use std::sync::Arc;

use super::cell::Way;
use super::game::TwoRow;
use super::position::Position;
use super::rule_set::{Ending, RuleSet, Start};
use super::shape::Shape;
use super::turn::Action;
use crate::games::Move;

impl TwoRow {
    /// The position now. One that a user set up may hold more seeds than the usual game.
    pub(crate) fn now(&self) -> &Position {
        &self.position
    }

    /// The earlier positions that count for repetition, oldest first.
    pub(crate) fn earlier(&self) -> impl Iterator<Item = Position> {
        self.history.iter().flat_map(|history| history.earlier(&self.rules))
    }

    /// The move that sows the mover's own pit, numbered from 1 to the length of a row.
    pub(crate) fn pit_move(&self, number: usize) -> Move {
        Action::Sow(self.rules.shape.cell(self.position.turn, number), Way::Forward).into()
    }

    /// The store that ends the game at once, if the rules have one.
    pub(crate) fn target(&self) -> Option<u16> {
        self.rules.ending.target
    }

    /// Whether that store is a bare majority of the seeds.
    pub(in crate::games) fn ends_at_majority(&self) -> bool {
        self.target() == Some(self.rules.start.total() as u16 / 2 + 1)
    }

    pub(in crate::games) fn has_rules_of(&self, other: &Self) -> bool {
        self.restyled(other) == *self.rules
    }

    /// The same on a board of any size, from any start, with or without the pie rule and an end at
    /// a majority.
    pub(in crate::games) fn has_resized_rules_of(&self, other: &Self) -> bool {
        let (rules, other) = (&*self.rules, self.restyled(other));
        let resized = RuleSet {
            shape: Shape { pits: rules.shape.pits, ..other.shape },
            start: Start { pits: rules.start.pits.clone(), ..other.start },
            pie: rules.pie,
            ring: Arc::clone(&rules.ring),
            shortcuts: rules.shortcuts.clone(),
            ending: Ending {
                target: self.target().filter(|_| self.ends_at_majority()),
                ..other.ending
            },
            ..other
        };
        resized == *rules
    }

    /// The other game's rules, with what this one has that changes no move.
    fn restyled(&self, other: &Self) -> RuleSet {
        let mut rules = RuleSet { notation: self.rules.notation, ..RuleSet::clone(&other.rules) };
        rules.start.is_random = self.rules.start.is_random;
        rules
    }
}
