//! The JSON of tournaments.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Terms;
use crate::club::{EndReason, Points, Status, System};
use crate::table::{Millis, ShownRating, Side};

/// A row of `tournaments`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TournamentRow {
    pub(crate) code: String,
    pub(crate) status: Status,
    /// The latest that has begun, or 0.
    pub(crate) round: usize,
    pub(crate) rounds: usize,
    pub(crate) system: System,
    pub(crate) games: Vec<String>,
    pub(crate) clock: String,
    pub(crate) rated: bool,
    pub(crate) maker: String,
    pub(crate) entrants: usize,
    /// Whether a newcomer could enter now.
    pub(crate) entry_open: bool,
    /// The reader's, as its maker or an entrant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) token: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    #[serde(flatten)]
    pub(crate) row: TournamentRow,
    pub(crate) cause: TournamentCause,
    /// Those who have not withdrawn, in the order of entering.
    pub(crate) players: Arc<[String]>,
    pub(crate) break_ms: Millis,
    pub(crate) held: bool,
    /// During a break that is not held.
    pub(crate) next_round_ms: Option<Millis>,
    pub(crate) ending: Option<EndReason>,
    /// The reader's part in it, if any.
    pub(crate) you: Option<Part>,
    /// For a browser, if the server has a page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) link: Option<String>,
    /// The server keeps nothing past its stop.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) ephemeral: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) maker: bool,
    /// They have entered, and have not withdrawn.
    pub(crate) playing: bool,
    /// Their games are not rated.
    pub(crate) guest: bool,
}

/// Why a `tournament` is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TournamentCause {
    Made,
    /// The reader has entered.
    Joined,
    Left,
    Removed,
    /// The reader has been withdrawn for missing a game.
    NoShow,
    /// Another connection has taken the reader's place.
    Replaced,
    /// The reader has resumed one of its games.
    Seated,
    /// Others have entered or withdrawn.
    Entries,
    Round,
    /// A break has begun, or the maker has held, released or ended it.
    Schedule,
    Finished,
    #[serde(other)]
    Look,
}

/// What one entrant does in a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pairing {
    pub(crate) code: String,
    pub(crate) round: usize,
    pub(crate) rounds: usize,
    pub(crate) kind: PairingKind,
    #[serde(flatten)]
    pub(crate) terms: Terms,
    pub(crate) opponent: Option<String>,
    /// The opponent's.
    pub(crate) rating: Option<ShownRating>,
    /// `None` without a game, and in one that has no sides.
    pub(crate) side: Option<Side>,
    pub(crate) board: Option<usize>,
    pub(crate) id: Option<String>,
    /// The time for a first move. `None` with a clock of days.
    pub(crate) grace_ms: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PairingKind {
    Bye,
    /// A round robin's round without a game or a point.
    Rest,
    /// The opponent has withdrawn.
    Forfeit,
    #[serde(other)]
    Game,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standings {
    pub(crate) code: String,
    pub(crate) round: usize,
    pub(crate) rounds: usize,
    pub(crate) finished: bool,
    /// Best first.
    pub(crate) players: Arc<[Standing]>,
    /// Those of `round`. Empty unless the standings were asked for.
    pub(crate) boards: Vec<BoardRow>,
    /// The index of the reader's row.
    pub(crate) own: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) name: String,
    pub(crate) rank: usize,
    pub(crate) points: Points,
    /// A round robin has none.
    pub(crate) buchholz: Option<Points>,
    #[serde(rename = "sb")]
    pub(crate) sonneborn_berger: Points,
    /// A medley has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rating: Option<ShownRating>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoardRow {
    pub(crate) south: String,
    /// `None` for a bye.
    pub(crate) north: Option<String>,
    pub(crate) id: Option<String>,
    /// `None` while the game runs.
    pub(crate) result: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crosstable {
    pub(crate) code: String,
    /// The round of each player's first result.
    pub(crate) first: usize,
    /// The round to ask from for the rest, if there is more.
    pub(crate) next: Option<usize>,
    /// One for each round shown.
    pub(crate) games: Vec<String>,
    /// As in the standings.
    pub(crate) players: Vec<CrosstableRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CrosstableRow {
    pub(crate) name: String,
    pub(crate) rank: usize,
    pub(crate) points: Points,
    /// `None` for a rest, or a round that they missed.
    pub(crate) results: Vec<Option<RoundResult>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoundResult {
    /// Their row, from 1. `None` for a bye.
    pub(crate) opponent: Option<usize>,
    pub(crate) side: Side,
    /// `None` while the game runs.
    pub(crate) points: Option<Points>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) forfeit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
}
