//! Places at a table.

use derive_more::Display;
use serde::{Deserialize, Deserializer, Serialize};

use super::bit_set::bit_set;

/// One player's place, counted from 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
#[serde(try_from = "u8")]
pub(crate) struct Seat(u8);

impl Seat {
    /// The most seats that any game has.
    pub(crate) const MAX: usize = 10;
    pub(crate) const FIRST: Self = Self(0);
    pub(crate) const SECOND: Self = Self(1);

    pub(crate) fn new(index: usize) -> Option<Self> {
        (index < Self::MAX).then_some(Self(index as u8))
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index.into()).ok_or("seats run from 0 to 9")
    }
}

/// A set of seats. In JSON it is a rising list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seats(u16);

bit_set!(Seats of Seat);

impl Seats {
    /// Every seat at a table of `count`.
    pub(crate) fn all(count: usize) -> Self {
        Self((1 << count.min(Seat::MAX)) - 1)
    }

    pub(crate) fn first(self) -> Option<Seat> {
        self.iter().next()
    }
}

impl<'de> Deserialize<'de> for Seats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Seat>::deserialize(deserializer).map(Self::from_iter)
    }
}
