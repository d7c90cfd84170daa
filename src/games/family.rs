//! Recognises the games that have an engine of their own by their rules, whatever they are called.

use std::sync::LazyLock;

use super::two_row::TwoRow;
use super::{Catalogue, Game};

/// A game of each family. Kalah's stand for any size of board.
static FAMILIES: LazyLock<[(TwoRow, Family); 6]> = LazyLock::new(|| {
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
        (game.downcast::<TwoRow>().expect("it has two rows").clone(), family)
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
    pub(crate) fn family(&self) -> Option<Family> {
        FAMILIES.iter().find_map(|(known, family)| match *family {
            Family::Kalah { empty_capture, .. } => self
                .has_resized_rules_of(known)
                .then(|| Family::Kalah { empty_capture, early_end: self.ends_at_majority() }),
            family => self.has_rules_of(known).then_some(family),
        })
    }
}
