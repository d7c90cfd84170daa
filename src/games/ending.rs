//! How a game at a table ended, by the rules or otherwise.

use serde::{Deserialize, Serialize};

use super::{Outcome, Score, Seats};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// Empty for a draw, and `None` for an aborted game, which has no result.
    pub(crate) winners: Option<Seats>,
    /// The final score, or the score so far if the game ended early.
    pub(crate) score: Score,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    Rules,
    Resigned,
    Agreed,
    Timeout,
    Abandoned,
    Aborted,
}

impl Reason {
    const ALL: [Self; 6] =
        [Self::Rules, Self::Resigned, Self::Agreed, Self::Timeout, Self::Abandoned, Self::Aborted];

    /// The word that records and the store use.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Resigned => "resigned",
            Self::Agreed => "agreed",
            Self::Timeout => "timeout",
            Self::Abandoned => "abandoned",
            Self::Aborted => "aborted",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|reason| reason.name().eq_ignore_ascii_case(name))
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { winners: Some(outcome.winners), score: outcome.score, reason: Reason::Rules }
    }
}
