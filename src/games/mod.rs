//! The rules core: every game behind one interface, with notation and records.
//!
//! Nothing here reads a clock, a socket or the system's randomness. A game is a [`Variant`]
//! file, played by one implementation of [`Rules`]. Everything above works with [`Game`] and [`View`].

mod bit_set;
pub(crate) mod catalogue;
mod counts;
pub(crate) mod decode;
mod directions;
mod ending;
mod family;
mod fault;
mod four_row;
mod game;
mod keys;
pub(crate) mod nimmt;
pub(crate) mod record;
mod rules;
pub(crate) mod scene;
mod seat;
mod setup;
mod spec;
mod story;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod two_row;
pub(crate) mod variant;
mod words;

pub(crate) use catalogue::Catalogue;
pub(crate) use ending::{Ending, Reason};
pub(crate) use family::Family;
pub(crate) use fault::Fault;
pub(crate) use game::{Game, Played, View};
pub(crate) use rules::{BadPosition, GameRng, Move, Moves, Outcome, Refusal, Rules, Score};
pub(crate) use seat::{Seat, Seats};
pub(crate) use setup::Description;
pub(crate) use spec::{GameSpec, Setting, SpecError};
pub(crate) use story::{SeatNames, Step, Story};
pub(crate) use variant::{Values, Variant};
pub(crate) use words::{capitalised, clean, count, edits_within, hyphenate, list, quoted};
