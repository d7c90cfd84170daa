//! What a game for two counts as, and a board of a tournament's round.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::games::{Reason, Seat};
use crate::table::{Entry, GameId, ending_of, movers};

/// South is seat 0, whatever a swap does to the sides. The words are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
pub(crate) enum GameResult {
    #[strum(to_string = "1-0")]
    SouthWon,
    #[strum(to_string = "0-1")]
    NorthWon,
    #[strum(to_string = "1/2")]
    Draw,
    #[strum(to_string = "+-")]
    NorthForfeited,
    #[strum(to_string = "-+")]
    SouthForfeited,
    #[strum(to_string = "--")]
    BothForfeited,
    #[strum(to_string = "bye")]
    Bye,
}

/// A score or a tie-break. All are whole quarters, so sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub(crate) struct Points {
    quarters: u32,
}

/// Its players are indices into the tournament's entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) south: usize,
    /// `None` for a bye.
    pub(crate) north: Option<usize>,
    /// `None` if the result was known when the round began.
    pub(crate) game: Option<GameId>,
    pub(crate) result: Option<GameResult>,
}

impl GameResult {
    /// `None` while the game runs, and for one that was aborted.
    pub(crate) fn of(log: &[Entry]) -> Option<Self> {
        let ending = ending_of(log)?;
        let (winners, moved) = (ending.winners?, movers(log));
        let is_lost_by_absence = matches!(ending.reason, Reason::Abandoned | Reason::Timeout);
        let is_no_show = |seat| is_lost_by_absence && !moved.contains(seat);
        Some(match [Seat::FIRST, Seat::SECOND].map(|seat| winners.contains(seat)) {
            [true, false] if is_no_show(Seat::SECOND) => Self::NorthForfeited,
            [false, true] if is_no_show(Seat::FIRST) => Self::SouthForfeited,
            [false, false] if is_lost_by_absence => Self::BothForfeited,
            [true, false] => Self::SouthWon,
            [false, true] => Self::NorthWon,
            _ => Self::Draw,
        })
    }

    pub(crate) fn is_played(self) -> bool {
        matches!(self, Self::SouthWon | Self::NorthWon | Self::Draw)
    }

    /// South's and north's.
    pub(crate) fn points(self) -> [Points; 2] {
        match self {
            Self::SouthWon | Self::NorthForfeited | Self::Bye => [Points::WIN, Points::ZERO],
            Self::NorthWon | Self::SouthForfeited => [Points::ZERO, Points::WIN],
            Self::Draw => [Points::DRAW; 2],
            Self::BothForfeited => [Points::ZERO; 2],
        }
    }
}

impl Points {
    pub(crate) const ZERO: Self = Self { quarters: 0 };
    pub(crate) const DRAW: Self = Self { quarters: 2 };
    pub(crate) const WIN: Self = Self { quarters: 4 };

    pub(super) fn halves(halves: usize) -> Self {
        Self { quarters: 2 * halves as u32 }
    }

    pub(super) fn quarters(self) -> u32 {
        self.quarters
    }

    /// Exact where both are whole halves.
    pub(super) fn times(self, other: Self) -> Self {
        Self { quarters: self.quarters * other.quarters / 4 }
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { quarters: self.quarters + other.quarters }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Self::add)
    }
}

impl From<f64> for Points {
    fn from(points: f64) -> Self {
        Self { quarters: (points * 4.0) as u32 }
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.quarters) / 4.0
    }
}

/// As in `2`, `2.5` or `5.75`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl Board {
    pub(super) fn new(south: usize, north: usize) -> Self {
        Self { south, north: Some(north), game: None, result: None }
    }

    pub(super) fn bye(player: usize) -> Self {
        Self { south: player, north: None, game: None, result: Some(GameResult::Bye) }
    }

    /// Each player, with their seat and their opponent.
    pub(crate) fn seats(self) -> impl Iterator<Item = (usize, Seat, Option<usize>)> {
        let north = self.north.map(|north| (north, Seat::SECOND, Some(self.south)));
        [(self.south, Seat::FIRST, self.north)].into_iter().chain(north)
    }

    /// Its game, while that has no result.
    pub(crate) fn running_game(self) -> Option<GameId> {
        self.game.filter(|_| self.result.is_none())
    }
}
