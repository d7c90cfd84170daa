//! The JSON of accounts, ratings and the operator's acts.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Listing;
use crate::protocol::{Sanction, Secret};
use crate::table::ShownRating;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoggedIn {
    pub(crate) name: String,
    pub(crate) key: Secret,
    pub(crate) cause: LoginCause,
    /// The server keeps nothing past its stop.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) ephemeral: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LoginCause {
    Register,
    Password,
    Key,
    #[serde(other)]
    Login,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LogoutReason {
    /// Another connection has changed the password.
    Password,
    Reset,
    Banned,
    Deleted,
    #[serde(other)]
    Logout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ladder {
    pub(crate) game: String,
    /// Best first.
    pub(crate) players: Vec<LadderRow>,
    /// How many have a rating in the game.
    pub(crate) total: usize,
    /// The reader's row, whether it is in `players` or not.
    pub(crate) own: Option<LadderRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LadderRow {
    pub(crate) rank: usize,
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) strength: Strength,
}

/// One account's rating in one game, and the rated games behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Strength {
    #[serde(flatten)]
    pub(crate) shown: ShownRating,
    pub(crate) deviation: u16,
    pub(crate) games: u32,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(crate) name: String,
    /// The day of registering, in UTC.
    pub(crate) since: String,
    /// The most played first.
    pub(crate) ratings: Vec<GameRating>,
    /// The latest, newest first.
    pub(crate) games: Vec<Listing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameRating {
    pub(crate) game: String,
    #[serde(flatten)]
    pub(crate) strength: Strength,
    /// After each of the latest games, oldest first.
    pub(crate) history: Vec<PastRating>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastRating {
    /// Milliseconds since 1970.
    pub(crate) time: i64,
    pub(crate) rating: i32,
}

/// What a game has done to one player's rating.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NewRating {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) shown: ShownRating,
    pub(crate) change: i32,
}

/// The answer to one of the operator's commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OperatorAct {
    /// The command's name.
    pub(crate) act: String,
    pub(crate) text: String,
    /// After a reset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) password: Option<Secret>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SanctionRow {
    pub(crate) kind: Sanction,
    /// An account's name, or that of the guest who was meant.
    pub(crate) name: Option<String>,
    /// `None` for an account.
    pub(crate) address: Option<String>,
    pub(crate) date: String,
}
