//! Cards and sets of cards.

use derive_more::Display;
use serde::Serialize;

use crate::games::bit_set::bit_set;
use crate::games::scene;

/// A card, from 1 to 104.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Display)]
pub(crate) struct Card(u8);

/// Looked up rather than worked out, since playouts ask millions of times a second.
static HEADS: [u8; 256] = {
    let mut heads = [0; 256];
    let mut number = 1;
    while number <= Card::HIGHEST as usize {
        heads[number] = match (number % 11, number % 10) {
            (0, 5) => 7,
            (0, _) => 5,
            (_, 0) => 3,
            (_, 5) => 2,
            _ => 1,
        };
        number += 1;
    }
    heads
};

impl Card {
    pub(crate) const HIGHEST: u8 = 104;

    pub(crate) fn new(number: u8) -> Option<Self> {
        (1..=Self::HIGHEST).contains(&number).then_some(Self(number))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    /// The penalty for taking it.
    pub(crate) fn heads(self) -> u8 {
        HEADS[usize::from(self.0)]
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        Self::new(text.parse().ok()?)
    }
}

impl From<Card> for scene::Card {
    fn from(card: Card) -> Self {
        Self { number: card.number(), heads: card.heads() }
    }
}

/// A set of cards. In JSON it is a rising list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cards(u128);

bit_set!(Cards of Card);

impl Cards {
    /// The cards from 1 to `highest`.
    pub(crate) fn up_to(highest: u8) -> Self {
        Self((2 << highest.min(Card::HIGHEST)) - 2)
    }
}
