//! Kalah as agents know it.

use crate::games::two_row::TwoRow;
use crate::games::{Family, Game, GameSpec};
use crate::table::{Ask, Notice};

/// A decision that the table wants from an agent.
#[derive(Clone, Debug)]
pub(super) struct Question {
    pub(super) ask: Ask,
    /// `<pits, own store, other store, own row..., other row...>`, without blanks.
    pub(super) board: String,
    /// The pits that may be sown, counted from 1. Never empty.
    pub(super) legal: Vec<usize>,
}

impl Question {
    /// `None` unless the notice asks its reader to move. An agent always sees itself as south.
    pub(super) fn of(notice: &Notice) -> Option<Self> {
        let state = notice.state()?;
        let position = state.view.downcast::<TwoRow>()?.now();
        let own = position.side(notice.asked()?);
        let sides = [own, own.other()];
        let stores = sides.map(|side| position.store(side));
        let rows = sides.into_iter().flat_map(|side| position.row(side));
        let counts: String = stores.into_iter().chain(rows).map(|n| format!(",{n}")).collect();
        Some(Self {
            ask: state.ask?,
            board: format!("<{}{counts}>", position.pits()),
            legal: notice.legal().filter_map(|word| word.parse().ok()).collect(),
        })
    }
}

/// The preferred game if it has the rules that agents assume, and otherwise plain Kalah.
pub(super) fn playable(preferred: GameSpec) -> GameSpec {
    let family = Game::new(&preferred).downcast::<TwoRow>().and_then(TwoRow::family);
    match family {
        Some(Family::Kalah { empty_capture: false, .. }) if !preferred.setup().has_pie_rule() => {
            preferred
        }
        _ => "kalah".parse().expect("the catalogue has Kalah"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agents_play_only_the_rules_that_they_know() {
        let chosen = |spec: &str| playable(spec.parse().unwrap()).to_string();
        for spec in ["kalah", "kalah:pits=8,seeds=8", "kalah:early_end=on"] {
            assert_eq!(chosen(spec), spec);
        }
        for spec in ["kalah:pits=8,pie=on", "kalah:empty_capture=on", "capture", "oware", "nimmt"] {
            assert_eq!(chosen(spec), "kalah");
        }
    }
}
