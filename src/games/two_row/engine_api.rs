//! What an engine with a packed position of its own needs to know about a game.

use super::entries::{ABAPA, BESTEMSHE, KALAH, TOGUZ};
use super::game::TwoRow;
use super::position::Position;
use super::rule_set::{Capture, RuleSet, Target};
use super::turn::Action;
use crate::games::Move;

/// The rule sets that have a specialised engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// On a board of any size, with or without the pie rule.
    Kalah {
        empty_capture: bool,
        early_end: bool,
    },
    /// Tournament Oware: a grand slam is void, and the first repetition ends the game.
    Abapa,
    Toguz,
    Bestemshe,
}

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
        Action::Sow(self.position.cell(self.position.turn, number)).into()
    }

    /// The store that ends the game at once, if the rules have one.
    pub(crate) fn target(&self) -> Option<u16> {
        self.rules.target_score()
    }

    /// Recognises the rules by what they do, whatever the game is called.
    pub(crate) fn family(&self) -> Option<Family> {
        let rules = self.rules;
        let empty_capture = rules.capture == Capture::Opposite { even_if_empty: true };
        let early_end = rules.target.is_some();
        let kalah = RuleSet {
            pits: rules.pits,
            seeds: rules.seeds,
            pie: rules.pie,
            capture: Capture::Opposite { even_if_empty: empty_capture },
            target: early_end.then_some(Target::Majority),
            ..KALAH
        };
        let known = [
            (kalah, Family::Kalah { empty_capture, early_end }),
            (ABAPA, Family::Abapa),
            (TOGUZ, Family::Toguz),
            (BESTEMSHE, Family::Bestemshe),
        ];
        known.into_iter().find_map(|(known, family)| (known == rules).then_some(family))
    }
}
