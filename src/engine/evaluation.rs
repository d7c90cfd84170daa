//! A position's value as it is shown to users.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::search::Value;

/// A margin in points for one player, and whether it is proven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Evaluation {
    /// The final margin with best play on both sides.
    Exact(i32),
    /// The player can force a win. The margin is an estimate.
    Won(f64),
    /// The opponent can force a win.
    Lost(f64),
    Estimate(f64),
}

impl Evaluation {
    /// `exact` says whether the search behind the value saw every line to its end.
    pub(super) fn of(value: Value, exact: bool) -> Self {
        let margin = value.as_points();
        if exact && value == Value::finished(margin as i32) {
            Self::Exact(margin as i32)
        } else if value.is_win() {
            Self::Won(margin)
        } else if value.is_loss() {
            Self::Lost(margin)
        } else {
            Self::Estimate(margin)
        }
    }

    pub(crate) fn margin(self) -> f64 {
        match self {
            Self::Exact(margin) => margin.into(),
            Self::Won(margin) | Self::Lost(margin) | Self::Estimate(margin) => margin,
        }
    }

    /// How the player's final score compares with the opponent's, if that is proven.
    pub(crate) fn result(self) -> Option<Ordering> {
        match self {
            Self::Exact(margin) => Some(margin.cmp(&0)),
            Self::Won(_) => Some(Ordering::Greater),
            Self::Lost(_) => Some(Ordering::Less),
            Self::Estimate(_) => None,
        }
    }
}

/// The same position from the opponent's side.
impl Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Exact(margin) => Self::Exact(-margin),
            Self::Won(margin) => Self::Lost(-margin),
            Self::Lost(margin) => Self::Won(-margin),
            Self::Estimate(margin) => Self::Estimate(-margin),
        }
    }
}

/// A few words for a table: "wins by 8", "draws", "-1.5".
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(0) => f.write_str("draws"),
            Self::Exact(margin @ 1..) => write!(f, "wins by {margin}"),
            Self::Exact(margin) => write!(f, "loses by {}", -margin),
            Self::Won(_) => f.write_str("wins"),
            Self::Lost(margin) if margin <= -1.0 => write!(f, "loses by about {:.0}", -margin),
            Self::Lost(_) => f.write_str("loses"),
            Self::Estimate(margin) => write!(f, "{margin:+.1}"),
        }
    }
}
