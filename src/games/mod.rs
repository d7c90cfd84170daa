//! The rules core: every game behind one interface, with notation and records.
//!
//! Nothing here reads a clock, a socket or the system's randomness. A game implements [`Rules`]
//! and has an [`Entry`] in the catalogue; everything above works with [`Game`] and [`View`].

pub(crate) mod catalogue;
mod ending;
mod four_row;
mod game;
pub(crate) mod nimmt;
pub(crate) mod record;
mod rules;
pub(crate) mod scene;
mod seat;
mod spec;
mod story;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod two_row;
mod words;

pub(crate) use catalogue::SpecError;
pub(crate) use ending::{Ending, Reason};
pub(crate) use game::{Game, Played, View};
pub(crate) use rules::{BadPosition, GameRng, Move, Moves, Outcome, Refusal, Rules, Score};
pub(crate) use seat::{Seat, Seats};
pub(crate) use spec::{Entry, GameSpec};
pub(crate) use story::{SeatNames, Step, Story};
pub(crate) use words::{clean, count, edits_within, hyphenate, list};
