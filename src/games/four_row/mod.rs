//! Mancala on four rows.

use super::Entry;

pub(super) const ENTRIES: &[&Entry] = &[];
