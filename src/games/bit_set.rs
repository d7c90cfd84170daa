//! What the sets of seats and of cards share.

/// Makes a newtype of an integer into a set. Its members are newtypes of a bit's number, as a `u8`.
macro_rules! bit_set {
    ($set:ident of $member:ident) => {
        impl $set {
            pub(crate) const NONE: Self = Self(0);

            pub(crate) fn contains(self, member: $member) -> bool {
                self.0 & Self::from(member).0 != 0
            }

            pub(crate) fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub(crate) fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            #[must_use]
            pub(crate) fn with(self, other: impl Into<Self>) -> Self {
                Self(self.0 | other.into().0)
            }

            #[must_use]
            pub(crate) fn without(self, other: impl Into<Self>) -> Self {
                Self(self.0 & !other.into().0)
            }

            /// In rising order.
            pub(crate) fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || {
                    let lowest = (!self.is_empty()).then(|| self.0.trailing_zeros() as u8)?;
                    self.0 &= self.0 - 1;
                    Some($member(lowest))
                })
            }
        }

        impl From<$member> for $set {
            fn from(member: $member) -> Self {
                Self(1 << member.0)
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, Self::with)
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter())
            }
        }
    };
}

pub(super) use bit_set;
