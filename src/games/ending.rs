//! How a game at a table ended, by the rules or otherwise.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Outcome, Score, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// Empty for a draw, and `None` for an aborted game, which has no result.
    pub(crate) winners: Option<Seats>,
    /// The final score, or the score so far if the game ended early.
    pub(crate) score: Score,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Reason {
    Rules,
    Resigned,
    Agreed,
    Timeout,
    Abandoned,
    Aborted,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { winners: Some(outcome.winners), score: outcome.score, reason: Reason::Rules }
    }
}
