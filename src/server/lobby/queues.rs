//! The people who wait for anyone to play with, by what they want to play.

use std::collections::{BTreeMap, HashMap};

use super::Waiter;
use crate::server::messages::PeerId;
use crate::table::Terms;

#[derive(Default)]
pub(super) struct Queues {
    by_terms: HashMap<Terms, Queue>,
    /// By their numbers, so oldest first.
    opened: BTreeMap<u64, Terms>,
}

/// Never empty. It holds a whole table's worth only if some may not meet.
struct Queue {
    number: u64,
    waiters: Vec<Waiter>,
}

impl Queues {
    /// Opens the queue if need be. The caller must add someone.
    pub(super) fn open(&mut self, terms: &Terms) -> &mut Vec<Waiter> {
        let new_queue = || {
            let number = self.opened.last_key_value().map_or(0, |(last, _)| last + 1);
            self.opened.insert(number, terms.clone());
            Queue { number, waiters: Vec::new() }
        };
        &mut self.by_terms.entry(terms.clone()).or_insert_with(new_queue).waiters
    }

    pub(super) fn waiters(&self, terms: &Terms) -> &[Waiter] {
        self.by_terms.get(terms).map_or(&[], |queue| &queue.waiters)
    }

    pub(super) fn remove(&mut self, terms: &Terms, id: PeerId) {
        let Some(queue) = self.by_terms.get_mut(terms) else { return };
        queue.waiters.retain(|waiter| waiter.id != id);
        if queue.waiters.is_empty() {
            self.opened.remove(&queue.number);
            self.by_terms.remove(terms);
        }
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = &Terms> {
        self.opened.values().rev()
    }
}
