//! The JSON of the computer's verdict on a game, and of a pasted record.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::games::Seat;
use crate::games::scene::Selector;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Review {
    pub(crate) id: String,
    pub(crate) game: String,
    pub(crate) players: Vec<String>,
    /// How many moves the game has.
    pub(crate) plies: u32,
    /// Whether it is a card game, whose figures are heads.
    pub(crate) cards: bool,
    /// Those that were graded, in order.
    pub(crate) moves: Vec<Lead>,
    pub(crate) mistakes: Vec<Mistake>,
    /// The first move of the next part, if this is a part and not the last.
    pub(crate) next: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lead {
    pub(crate) ply: u32,
    pub(crate) seat: Seat,
    /// How far the first seat is ahead after the move.
    pub(crate) lead: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    pub(crate) ply: u32,
    pub(crate) seat: Seat,
    #[serde(rename = "move")]
    pub(crate) word: SmolStr,
    pub(crate) better: SmolStr,
    /// What a player points at to make the better move.
    #[serde(flatten)]
    pub(crate) selector: Selector,
    pub(crate) blunder: bool,
    /// How much the move lost against the better one.
    pub(crate) cost: f64,
    pub(crate) text: String,
}

/// A record that has been read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pasted {
    pub(crate) game: String,
    pub(crate) players: Vec<String>,
    pub(crate) plies: u32,
    /// Which game of the file it is, from 1, and how many the file has.
    pub(crate) number: usize,
    pub(crate) games: usize,
    /// Why the moves stop early, if they do.
    pub(crate) fault: Option<String>,
}

impl Mistake {
    /// The sign that follows the move in a list.
    pub(crate) fn mark(&self) -> &'static str {
        if self.blunder { "??" } else { "?" }
    }
}
