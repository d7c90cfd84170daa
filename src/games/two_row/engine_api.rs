//! What an engine with a packed position of its own needs to know about a game.

use std::sync::{Arc, LazyLock};

use super::cell::Way;
use super::game::TwoRow;
use super::position::Position;
use super::rule_set::{Ending, RuleSet, Start};
use super::shape::Shape;
use super::turn::Action;
use crate::games::{Catalogue, Game, Move};

/// The rules that each family plays by. Kalah's stand for any size of board.
static FAMILIES: LazyLock<[(RuleSet, Family); 6]> = LazyLock::new(|| {
    let kalah = |empty_capture| Family::Kalah { empty_capture, early_end: false };
    let families = [
        ("kalah", kalah(false)),
        ("kalah:empty_capture=on", kalah(true)),
        ("oware", Family::Abapa { both_rows: false }),
        ("oware:both_rows=on", Family::Abapa { both_rows: true }),
        ("toguz", Family::Toguz),
        ("bestemshe", Family::Bestemshe),
    ];
    families.map(|(name, family)| {
        let game = Game::new(&Catalogue::bundled().parse(name).expect("the game is bundled"));
        (RuleSet::clone(&game.downcast::<TwoRow>().expect("it has two rows").rules), family)
    })
});

/// The rule sets that have a specialised engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// On a board of any size, from any start, with or without the pie rule.
    Kalah {
        empty_capture: bool,
        early_end: bool,
    },
    /// Tournament Oware: a grand slam is void, and the first repetition ends the game.
    Abapa {
        /// Whether a repetition counts only with seeds in both rows.
        both_rows: bool,
    },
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
        Action::Sow(self.rules.shape.cell(self.position.turn, number), Way::Forward).into()
    }

    /// The store that ends the game at once, if the rules have one.
    pub(crate) fn target(&self) -> Option<u16> {
        self.rules.ending.target
    }

    /// Recognises the rules by what they do, whatever the game is called.
    pub(crate) fn family(&self) -> Option<Family> {
        let rules = &*self.rules;
        let early_end = rules.ending.target == Some(rules.start.total() as u16 / 2 + 1);
        FAMILIES.iter().find_map(|(known, family)| {
            let mut known = RuleSet { notation: rules.notation, ..known.clone() };
            known.start.is_random = rules.start.is_random;
            let Family::Kalah { empty_capture, .. } = *family else {
                return (known == *rules).then_some(*family);
            };
            let resized = RuleSet {
                shape: Shape { pits: rules.shape.pits, ..known.shape },
                start: Start { pits: rules.start.pits.clone(), ..known.start },
                pie: rules.pie,
                ring: Arc::clone(&rules.ring),
                shortcuts: rules.shortcuts.clone(),
                ending: Ending {
                    target: rules.ending.target.filter(|_| early_end),
                    ..known.ending
                },
                ..known
            };
            (resized == *rules).then_some(Family::Kalah { empty_capture, early_end })
        })
    }
}
