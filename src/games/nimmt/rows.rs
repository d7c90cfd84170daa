//! The four rows and the rule that places a card.

use super::Card;

/// The cards on the table, small enough to copy for every playout. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rows([Row; Self::COUNT]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Row {
    /// Only the first `length` are in the row.
    cards: [Card; Rows::LENGTH],
    length: u8,
    end: Card,
    heads: u8,
}

impl Rows {
    pub(crate) const COUNT: usize = 4;
    /// The most cards that a row holds.
    pub(crate) const LENGTH: usize = 5;

    pub(crate) fn new(first_cards: [Card; Self::COUNT]) -> Self {
        Self(first_cards.map(Row::starting_with))
    }

    pub(crate) fn cards(&self, row: usize) -> &[Card] {
        let Row { cards, length, .. } = &self.0[row];
        &cards[..usize::from(*length)]
    }

    /// The last card of a row.
    pub(crate) fn end(&self, row: usize) -> Card {
        self.0[row].end
    }

    pub(crate) fn heads(&self, row: usize) -> u8 {
        self.0[row].heads
    }

    /// The row that a card must join, or `None` if it is too low and its player chooses.
    #[inline]
    pub(crate) fn target(&self, card: Card) -> Option<usize> {
        // An end above the card wraps round to a gap wider than any real one.
        let gap = |row: usize| card.number().wrapping_sub(self.end(row).number());
        (0..Self::COUNT).min_by_key(|&row| gap(row)).filter(|&row| self.end(row) < card)
    }

    /// Puts a card on its [`Self::target`] or on the row chosen for it. Returns the heads taken.
    #[inline]
    pub(crate) fn put(&mut self, card: Card, row: usize) -> u8 {
        let row = &mut self.0[row];
        if card < row.end || usize::from(row.length) == Self::LENGTH {
            return std::mem::replace(row, Row::starting_with(card)).heads;
        }
        row.cards[usize::from(row.length)] = card;
        row.length += 1;
        row.end = card;
        row.heads += card.heads();
        0
    }
}

impl Row {
    fn starting_with(card: Card) -> Self {
        Self { cards: [card; Rows::LENGTH], length: 1, end: card, heads: card.heads() }
    }
}
