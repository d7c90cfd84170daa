//! How well a bot plays.

use std::str::FromStr;

use derive_more::Display;

/// A bot's strength, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub(crate) struct Level(u8);

/// Some text that names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A level is a number from 1 (easiest) to 5 (strongest).")]
pub(crate) struct BadLevel;

impl Level {
    pub(crate) const DEFAULT: Self = Self(2);
    pub(crate) const BEST: Self = Self(5);

    pub(crate) fn new(number: u8) -> Option<Self> {
        (1..=Self::BEST.0).contains(&number).then_some(Self(number))
    }

    pub(crate) fn get(self) -> u8 {
        self.0
    }
}

impl FromStr for Level {
    type Err = BadLevel;

    fn from_str(text: &str) -> Result<Self, BadLevel> {
        text.trim().parse().ok().and_then(Self::new).ok_or(BadLevel)
    }
}
