//! Mancala on two rows.

use super::Entry;

pub(super) const ENTRIES: &[&Entry] = &[];
