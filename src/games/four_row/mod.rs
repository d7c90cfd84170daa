//! Mancala on four rows, where each player sows round two rows of their own.
//!
//! The games share a board, a position format and a way of telling a move. Each supplies the
//! rest as a [`variant::Variant`].

mod bao;
mod board;
mod omweso;
mod position;
mod state;
mod story;
mod tchouba;
#[cfg(test)]
mod testing;
mod variant;

use super::Entry;

pub(super) const ENTRIES: &[&Entry] =
    &[&bao::BAO, &bao::KUJIFUNZA, &omweso::OMWESO, &tchouba::TCHOUBA];
