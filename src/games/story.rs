//! What a move did: in words for readers, and in steps for animation.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::Seat;
use super::scene::{Card, Place};

/// The report of one move. It holds nothing that a spectator may not know.
///
/// Most programs ask for neither form, so a story keeps the bare facts and formats on demand.
pub(crate) trait Story: Debug + Send + Sync {
    /// A few ASCII sentences, unwrapped. A line feed starts a new line.
    fn tell(&self, names: &SeatNames<'_>) -> String;

    /// The steps that turn the scene before the move into the scene after it.
    fn steps(&self) -> Vec<Step>;

    /// The memory that it holds, where that grows with the length of the move.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Whether the move itself stays hidden from the other seats for now.
    fn is_secret(&self) -> bool {
        false
    }
}

/// One thing that happened on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(crate) enum Step {
    /// Seeds go from a place into the mover's hand.
    Lift { from: Place, seeds: u16 },
    /// One seed goes from the hand into each place in turn.
    Sow { into: Vec<Place> },
    /// Captured seeds go to a store, into the hand, or else out of the game.
    Capture {
        from: Place,
        seeds: u16,
        to: Option<Place>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        to_hand: bool,
    },
    /// Seeds are moved without being sown or captured, as leftovers are: to a place, or to nobody.
    Sweep { from: Place, seeds: u16, to: Option<Place> },
    /// The table is laid out afresh: a new round, deal or arrangement.
    Reset,
    /// The chosen cards are turned over, listed by seat.
    Reveal { cards: Vec<Card> },
    /// A seat takes all the cards of a row, counted from 0.
    Take { seat: Seat, row: usize, heads: u16 },
    /// A seat's card goes to the end of a row.
    Put { seat: Seat, card: Card, row: usize },
}

impl Step {
    /// One, or the number of seeds that it sows.
    pub(crate) fn length(&self) -> usize {
        if let Self::Sow { into } = self { into.len() } else { 1 }
    }
}

/// Names the seats for one reader, who is "you".
///
/// Sentences in the past tense read the same for "You" and for a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatNames<'a> {
    pub(crate) reader: Option<Seat>,
    pub(crate) by_seat: &'a [&'a str],
}

impl<'a> SeatNames<'a> {
    pub(crate) fn is_reader(&self, seat: Seat) -> bool {
        self.reader == Some(seat)
    }

    /// "You" or the name, to start a sentence.
    pub(crate) fn subject(&self, seat: Seat) -> &'a str {
        if self.is_reader(seat) { "You" } else { self.name(seat) }
    }

    /// "you" or the name, inside a sentence.
    pub(crate) fn object(&self, seat: Seat) -> &'a str {
        if self.is_reader(seat) { "you" } else { self.name(seat) }
    }

    /// "your" or "Ben's".
    pub(crate) fn possessive(&self, seat: Seat) -> String {
        if self.is_reader(seat) { "your".into() } else { [self.name(seat), "'s"].concat() }
    }

    /// "You move" or "Ben moves", given both forms of the verb.
    pub(crate) fn does(&self, seat: Seat, you: &str, they: &str) -> String {
        format!("{} {}", self.subject(seat), if self.is_reader(seat) { you } else { they })
    }

    pub(crate) fn name(&self, seat: Seat) -> &'a str {
        self.by_seat.get(seat.index()).copied().unwrap_or("?")
    }
}
