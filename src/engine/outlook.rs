//! What a player can expect of a position.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::search::Value;

/// A margin in points for one player, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outlook {
    /// The final margin with best play on both sides.
    Exact(i32),
    /// The player can force a win, by a margin that is only a guess.
    Won(f64),
    /// The opponent can force a win.
    Lost(f64),
    Guess(f64),
}

impl Outlook {
    /// `exact` says whether the search behind the value saw every line to its end.
    pub(super) fn of(value: Value, exact: bool) -> Self {
        let margin = value.as_points();
        match value {
            _ if exact && value == Value::finished(margin as i32) => Self::Exact(margin as i32),
            _ if value.is_win() => Self::Won(margin),
            _ if value.is_loss() => Self::Lost(margin),
            _ => Self::Guess(margin),
        }
    }

    pub(crate) fn margin(self) -> f64 {
        match self {
            Self::Exact(margin) => margin.into(),
            Self::Won(margin) | Self::Lost(margin) | Self::Guess(margin) => margin,
        }
    }

    /// How the player's final score compares with the opponent's, if that is proven.
    pub(crate) fn result(self) -> Option<Ordering> {
        match self {
            Self::Exact(margin) => Some(margin.cmp(&0)),
            Self::Won(_) => Some(Ordering::Greater),
            Self::Lost(_) => Some(Ordering::Less),
            Self::Guess(_) => None,
        }
    }
}

/// The opponent's outlook.
impl Neg for Outlook {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Exact(margin) => Self::Exact(-margin),
            Self::Won(margin) => Self::Lost(-margin),
            Self::Lost(margin) => Self::Won(-margin),
            Self::Guess(margin) => Self::Guess(-margin),
        }
    }
}

/// A few words for a table: "wins by 8", "draws", "-1.5".
impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(0) => f.write_str("draws"),
            Self::Exact(margin @ 1..) => write!(f, "wins by {margin}"),
            Self::Exact(margin) => write!(f, "loses by {}", -margin),
            Self::Won(_) => f.write_str("wins"),
            Self::Lost(margin) if margin <= -1.0 => write!(f, "loses by about {:.0}", -margin),
            Self::Lost(_) => f.write_str("loses"),
            Self::Guess(margin) => write!(f, "{margin:+.1}"),
        }
    }
}
