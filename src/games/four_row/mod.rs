//! Mancala on four rows, where each player sows round two rows of their own.
//!
//! The games share a board, a position format and the story of a move. Each supplies the
//! rest as a [`Variant`].

mod bao;
mod board;
mod event;
mod omweso;
mod pit;
mod position;
mod state;
mod story;
mod tchouba;
#[cfg(test)]
mod testing;
mod variant;

use self::board::Board;
use self::event::{Event, Log};
use self::pit::{MAX_WIDTH, Pit, Row, seat_of, store_place};
use self::state::{Finish, MOVE_LIMIT, State};
use self::story::MoveStory;
use self::variant::{Variant, VariantSetup};
use super::Entry;
use super::rules::ensure;

pub(super) const ENTRIES: &[&Entry] =
    &[&bao::BAO, &bao::KUJIFUNZA, &omweso::OMWESO, &tchouba::TCHOUBA];
