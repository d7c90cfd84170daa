//! Pauses, and the other ways in which a game outlasts its players' connections.

use std::time::{Duration, Instant};

use super::Table;
use crate::games::{Reason, Seat, Seats};
use crate::table::{Cause, Denied, Entry, NoticeKind};

/// How long a kept game waits while no clock runs.
pub(crate) const KEPT_FOR_DAYS: u64 = 90;
const MAX_PAUSES: usize = 200;

impl Table {
    pub(crate) fn is_paused(&self) -> bool {
        self.progress.is_paused
    }

    /// Whether the game is running, and nobody can lose it by being disconnected.
    pub(crate) fn is_kept(&self) -> bool {
        let terms = &self.header.terms;
        self.ending().is_none()
            && (self.is_paused() || terms.is_slow() || terms.pauses_after_grace())
    }

    /// Whether a player who leaves now keeps their seat, where they would otherwise resign.
    pub(crate) fn is_free_to_leave(&self) -> bool {
        let is_held_up = self.is_paused() || !self.absent().is_empty();
        self.is_kept() && (is_held_up || self.header.terms.is_slow())
    }

    /// Pauses the game during another player's grace.
    pub(crate) fn wait(&mut self, seat: Seat, now: Instant) -> Result<(), Denied> {
        self.tick(now);
        self.check_unpaused(seat)?;
        self.check_not_tournament()?;
        if self.header.terms.rated {
            return Err(Denied::RatedPause);
        }
        if self.absent().is_empty() || self.header.terms.is_slow() {
            return Err(Denied::NobodyToWaitFor);
        }
        self.wait_for_absent(now)
    }

    /// The time until a running clock of days runs out.
    pub(crate) fn days_left(&self, now: Instant) -> Option<Duration> {
        let clocks = self.clocks.as_ref().filter(|_| self.header.terms.is_slow())?;
        self.ticking_seats().iter().map(|seat| clocks.left(seat, now)).min()
    }

    /// Whether a bot must move in a slow game, which it does even if no player is there.
    pub(crate) fn owes_slow_move(&self, now: Instant) -> bool {
        self.header.terms.is_slow() && self.bot_turns(now).next().is_some()
    }

    /// How long a kept game can be left alone: until a clock runs out, a bot is overdue with its
    /// move, or the game expires.
    pub(crate) fn time_to_keep(&self, now: Instant) -> Duration {
        match self.days_left(now) {
            Some(left) => left,
            None if self.are_days_passing() => Duration::ZERO,
            None => Duration::from_hours(24 * KEPT_FOR_DAYS),
        }
    }

    /// Applies the time that a restored game has spent in the store. `left` is what remains of
    /// its [`Self::time_to_keep`], or of the time for which any other game is resumable.
    pub(crate) fn catch_up(&mut self, left: Duration, now: Instant) {
        let days_pass = self.are_days_passing();
        match &mut self.clocks {
            Some(clocks) if days_pass => {
                clocks.cut_to(left, now);
                self.tick(now);
            }
            _ if left.is_zero() => self.end_without_winner(Reason::Abandoned, now),
            _ => {}
        }
    }

    fn are_days_passing(&self) -> bool {
        self.header.terms.is_slow() && !self.is_paused()
    }

    /// Who must resume before a paused game goes on.
    pub(super) fn awaited(&self) -> Seats {
        let awaited = self.pending.awaited.iter();
        awaited.filter(|&seat| self.is_paused() && self.is_active(seat)).collect()
    }

    pub(super) fn check_pause_limit(&self) -> Result<(), Denied> {
        let pauses = self.count_entries(|entry| *entry == Entry::Pause);
        if pauses < MAX_PAUSES { Ok(()) } else { Err(Denied::TooManyPauses(MAX_PAUSES)) }
    }

    pub(super) fn wait_for_absent(&mut self, now: Instant) -> Result<(), Denied> {
        self.check_pause_limit().map(|()| self.pause(self.absent(), now))
    }

    pub(super) fn pause(&mut self, awaited: Seats, now: Instant) {
        self.lapse_offers();
        self.log_clocks(now);
        self.append(Entry::Pause, now);
        self.pending.awaited = awaited;
        self.notify_state(Cause::Look, now);
        self.notify_all(NoticeKind::Paused { awaited, token: None });
    }

    pub(super) fn unpause_if_ready(&mut self, now: Instant) {
        if self.is_paused() && self.awaited().is_empty() {
            self.append(Entry::Unpause, now);
            self.notify_all(NoticeKind::Unpaused);
            self.notify_state(Cause::Look, now);
        }
    }
}
