//! Adding to the log, and what stands still until the driver has stored it.

use std::time::{Duration, Instant};

use super::Table;
use crate::games::Seats;
use crate::table::{Cause, Entry, NoticeKind, TimeControl};

impl Table {
    /// The entries that must be stored before any notice is shown, and the index of the first.
    pub(crate) fn unsaved(&self) -> (usize, &[Entry]) {
        (self.saved, &self.log[self.saved..])
    }

    /// Appends a harmless entry, so that the driver can test whether storage works again.
    pub(crate) fn probe_storage(&mut self, now: Instant) {
        let all = self.clocks.as_ref().map(|clocks| clocks.read(now));
        self.append(Entry::Clocks(all.unwrap_or_default()), now);
        self.let_players_in(now);
    }

    /// Marks the whole log as stored, and restarts the clocks.
    pub(crate) fn saved(&mut self, now: Instant) {
        let recovered = !std::mem::replace(&mut self.storage_works, true);
        (self.saved, self.clocks_before) = (self.log.len(), None);
        let waited = self.unsaved_since.take().map_or(Duration::ZERO, |since| now - since);
        self.graces.iter_mut().for_each(|(_, until)| *until += waited);
        self.turn_began = now;
        self.run_clocks(now);
        if recovered {
            let later = std::mem::take(&mut self.notices);
            self.notify_all(NoticeKind::Storage { working: true });
            if later.iter().all(|notice| notice.state().is_none()) && self.ending().is_none() {
                self.notify_state(Cause::Look, now);
            }
            self.notices.extend(later);
            self.restart_graces(now);
        }
    }

    /// Rolls back the unsaved entries, and stops clocks and graces until [`Self::saved`].
    pub(crate) fn save_failed(&mut self, now: Instant) {
        if self.log.len() > self.saved {
            self.log.truncate(self.saved);
            self.replay();
            self.clocks = self.clocks_before.take().map(|clocks| *clocks);
            self.notices.retain_mut(|notice| notice.kind.survives_rollback());
        }
        if std::mem::replace(&mut self.storage_works, false) {
            self.notify_all(NoticeKind::Storage { working: false });
        }
        self.run_clocks(now);
    }

    pub(super) fn append(&mut self, entry: Entry, now: Instant) {
        self.stop_clocks(now);
        self.unsaved_since.get_or_insert(now);
        self.progress.note(&entry, self.log.len());
        self.log.push(entry);
    }

    pub(super) fn log_clocks(&mut self, now: Instant) {
        if let Some(all) = self.clocks.as_ref().map(|clocks| clocks.read(now)) {
            self.append(Entry::Clocks(all), now);
        }
    }

    pub(super) fn stop_clocks(&mut self, now: Instant) {
        if let Some(clocks) = &mut self.clocks {
            clocks.run(Seats::NONE, now);
            self.clocks_before.get_or_insert_with(|| Box::new(clocks.clone()));
        }
    }

    pub(super) fn run_clocks(&mut self, now: Instant) {
        let ticking = if self.storage_works { self.ticking_seats() } else { Seats::NONE };
        if let Some(clocks) = &mut self.clocks {
            clocks.run(ticking, now);
        }
    }

    pub(super) fn ticking_seats(&self) -> Seats {
        let exempt = match self.header.terms.clock {
            _ if self.is_paused() => return Seats::NONE,
            // A bot cannot move while the server is down, so its days must not pass.
            Some(TimeControl::Days(_)) => self.header.seats().without(self.header.people()),
            _ => self.not_returned,
        };
        self.to_move().without(self.progress.forfeited).without(exempt)
    }
}
