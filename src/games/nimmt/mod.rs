//! The card game 6 nimmt!.

use super::Entry;

pub(super) const ENTRIES: &[&Entry] = &[];
