//! The search's score type.

use std::ops::{Add, Neg, Sub};

/// A margin for one player in hundredths of a point, plus or minus [`WIN_BONUS`] once the winner is
/// proven. So any proven win ranks above any estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(pub(super) i32);

const WIN_BONUS: i32 = 4_000_000;
/// The cap on margins, which keeps estimates and proven results in separate ranges.
const MAX_MARGIN: i32 = WIN_BONUS / 4;

impl Value {
    pub(crate) const ZERO: Self = Self(0);
    /// Above every value that a position can have.
    pub(super) const INFINITE: Self = Self(2 * WIN_BONUS);
    pub(super) const NEG_INFINITE: Self = Self(-2 * WIN_BONUS);

    /// An estimate.
    pub(crate) const fn hundredths(margin: i32) -> Self {
        debug_assert!(margin.abs() <= MAX_MARGIN);
        Self(margin)
    }

    /// An estimate, clamped to [`MAX_MARGIN`].
    pub(crate) fn clamped(hundredths: i32) -> Self {
        Self(hundredths.clamp(-MAX_MARGIN, MAX_MARGIN))
    }

    /// A finished game that the larger score wins.
    pub(crate) fn finished(points: i32) -> Self {
        Self(points * 100 + points.signum() * WIN_BONUS)
    }

    /// The same margin, for a player who is sure to win.
    #[must_use]
    pub(crate) fn won(self) -> Self {
        Self(self.0 + WIN_BONUS)
    }

    /// The same margin, for a player who is sure to lose.
    #[must_use]
    pub(crate) fn lost(self) -> Self {
        Self(self.0 - WIN_BONUS)
    }

    pub(crate) fn is_win(self) -> bool {
        self.0 > WIN_BONUS / 2
    }

    pub(crate) fn is_loss(self) -> bool {
        (-self).is_win()
    }

    pub(crate) fn is_decided(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The margin, without the bonus for a proven result.
    pub(crate) fn as_hundredths(self) -> i32 {
        if self.is_decided() { self.0 - self.0.signum() * WIN_BONUS } else { self.0 }
    }

    pub(crate) fn as_points(self) -> f64 {
        f64::from(self.as_hundredths()) / 100.0
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Value {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
