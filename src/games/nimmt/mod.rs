//! The card game 6 nimmt!, by Wolfgang Kramer.
//!
//! [`Nimmt`] is a match and [`Rows`] the table with its placement rule. A seat's view is a
//! `Nimmt` too, with the other hands and chosen cards removed.

mod card;
mod dealing;
mod rows;
mod rules;
mod state;
mod story;
#[cfg(test)]
mod tests;

pub(crate) use card::{Card, Cards};
pub(crate) use rows::Rows;
pub(crate) use state::Nimmt;

use super::spec::{GameOption, Group, Setup};
use super::{BadPosition, Entry, GameSpec, Rules, Seat};
use state::Settings;

pub(super) const ENTRIES: &[&Entry] = &[&NIMMT];

const NIMMT: Entry = Entry {
    name: "nimmt",
    aliases: &["6nimmt", "sechsnimmt", "take6", "take5"],
    title: "6 nimmt!",
    group: Group::Cards,
    summary: "Germany; 2 to 10 players choose cards at once, in secret",
    intro: "Collect as few heads as you can: the sixth card in a row takes the other five. \
        Choose a card from your hand.",
    rules: "The cards run from 1 to 104 and carry heads, which count against you: 7 on the 55, \
        5 on other multiples of 11, 3 on tens, 2 on other fives, and 1 on the rest. Each player \
        gets ten cards, and four more start four rows.\n\n\
        Each turn everyone chooses a card in secret. The cards are shown \
        together and placed from the lowest up, each after the nearest lower card that ends a \
        row. If yours would be the sixth in its row, you take those five and your card starts \
        the row again. If yours is below the end of every row, you take a row of your choice \
        instead.\n\n\
        After ten turns all the cards are dealt again, unless someone has reached the limit of \
        heads. Then the fewest heads win, and a tie is shared.",
    options: &[
        GameOption::range("players", 2, Seat::MAX as u16, "seats at the table").with_default(|_| 2),
        // These two ranges keep every match under 20,000 moves.
        GameOption::range("deals", 0, 100, "deals to play; 0 plays to the limit"),
        // A fixed number of deals replaces the limit, unless one is given as well.
        GameOption::range("limit", 0, 999, "heads that end the match; 0 for none")
            .with_default(|spec| if spec.value("deals") == Some(0) { 66 } else { 0 }),
        GameOption::switch("known_deck", "only cards 1 to 10 x players + 4"),
    ],
    revision: 1,
    setup: &NimmtSetup,
};

#[derive(Debug)]
struct NimmtSetup;

impl Setup for NimmtSetup {
    fn typing_advice(&self) -> &'static str {
        "To choose a card, type its number. To take a row, type row1 to row4."
    }

    fn start(&self, spec: &GameSpec) -> Box<dyn Rules> {
        let players = self.seats(spec);
        let dealt = (players * Nimmt::HAND_SIZE + Rows::COUNT) as u8;
        let if_set = |option| spec.value(option).filter(|&value| value > 0);
        Box::new(Nimmt::new(Settings {
            players,
            deck_size: if spec.is_on("known_deck") { dealt } else { Card::HIGHEST },
            deals: if_set("deals"),
            limit: if_set("limit"),
        }))
    }

    fn load(&self, _: &GameSpec, _: &serde_json::Value) -> Result<Box<dyn Rules>, BadPosition> {
        Err(BadPosition(
            "6 nimmt! has hidden cards, so it starts from a deal or a record only".into(),
        ))
    }

    fn check(&self, spec: &GameSpec) -> Result<(), String> {
        match (spec.value("deals"), spec.value("limit")) {
            (Some(0), Some(0)) => {
                Err("A match without a limit needs a number of deals, as in nimmt:deals=3.".into())
            }
            _ => Ok(()),
        }
    }

    fn seats(&self, spec: &GameSpec) -> usize {
        spec.value("players").map_or(2, usize::from)
    }
}
