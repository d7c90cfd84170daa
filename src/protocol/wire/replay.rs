//! The JSON of a game as it stood after one of its moves.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::table::known_steps;
use super::{Last, Listing};
use crate::games::scene::Scene;
use crate::games::{Seat, Seats, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Replay {
    #[serde(flatten)]
    pub(crate) listing: Listing,
    /// Whose view this is. `None` for a spectator's.
    pub(crate) seat: Option<Seat>,
    pub(crate) ply: u32,
    /// How many moves the game has.
    pub(crate) plies: u32,
    /// The nearest plies at which something can be seen to change.
    pub(crate) previous: Option<u32>,
    pub(crate) next: Option<u32>,
    pub(crate) to_move: Seats,
    pub(crate) layout: Scene,
    /// Those of the move that led here.
    #[serde(deserialize_with = "known_steps")]
    pub(crate) steps: Vec<Step>,
    /// The latest moves up to here, oldest first, without the secret ones.
    pub(crate) story: Vec<Told>,
    /// Not `position`, which is the one that the game started from.
    pub(crate) reached: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Told {
    pub(crate) ply: u32,
    #[serde(flatten)]
    pub(crate) played: Last,
    pub(crate) text: String,
}
