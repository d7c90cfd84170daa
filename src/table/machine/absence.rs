//! Arrivals, departures, timeouts and forfeits.

use std::time::{Duration, Instant};

use super::Table;
use crate::games::{Reason, Seat, Seats};
use crate::table::{Entry, NoticeKind};

impl Table {
    /// A player has taken their seat again.
    pub(crate) fn arrive(&mut self, seat: Seat, now: Instant) {
        if self.present.contains(seat) {
            return;
        }
        (self.present, self.not_returned) =
            (self.present.with(seat), self.not_returned.without(seat));
        self.graces.retain(|&(absent, _)| absent != seat);
        self.run_clocks(now);
        self.notify_others(seat, self.presence(seat, None));
    }

    /// A player has gone. If they could still win, their grace starts; their clock runs on.
    pub(crate) fn depart(&mut self, seat: Seat, now: Instant) {
        self.present = self.present.without(seat);
        let grace = self.is_active(seat).then_some(self.config.grace);
        self.graces.extend(grace.map(|grace| (seat, now + grace)));
        self.notify_others(seat, self.presence(seat, grace));
        self.update_rematch_offer(seat);
    }

    /// Whether the game is running and this person has not forfeited.
    pub(crate) fn is_active(&self, seat: Seat) -> bool {
        self.active_players().contains(seat)
    }

    /// Whether this player was paired with strangers, and has yet to make a move.
    pub(crate) fn would_be_no_show(&self, seat: Seat) -> bool {
        let is_own_move = |entry: &Entry| matches!(entry, Entry::Move(mover, ..) if *mover == seat);
        let is_from_queue = self.header.code.is_none() && self.header.people().len() > 1;
        is_from_queue && self.is_active(seat) && !self.log.iter().any(is_own_move)
    }

    /// Whether such a player is absent. The others may then leave at no cost.
    pub(crate) fn has_no_show(&self) -> bool {
        self.header.seats().without(self.present).iter().any(|seat| self.would_be_no_show(seat))
    }

    /// Whether nobody is left to play on, or to ask for a rematch.
    pub(crate) fn has_no_players(&self) -> bool {
        match self.ending() {
            Some(_) => self.present.is_empty(),
            None => !self.present.iter().any(|seat| self.is_active(seat)),
        }
    }

    /// Logs the clocks of a running game, which the driver is about to put away. The last
    /// such entry is overwritten, so that resuming and leaving in a loop does not grow the log.
    pub(crate) fn log_running_clocks(&mut self, now: Instant) {
        if self.ending().is_none() && self.clocks.is_some() {
            self.log.pop_if(|entry| matches!(entry, Entry::Clocks(_)));
            self.saved = self.saved.min(self.log.len());
            self.log_clocks(now);
        }
    }

    /// When [`Self::tick`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.next_expiry().map(|(when, ..)| when)
    }

    /// Forfeits the seats whose clock or grace has expired, earliest first.
    pub(crate) fn tick(&mut self, now: Instant) {
        while let Some((_, seats, reason)) = self.next_expiry().filter(|&(when, ..)| when <= now) {
            self.forfeit(seats, reason, now);
        }
    }

    /// Hands these seats to stand-ins, or ends the game if too few players remain.
    pub(super) fn forfeit(&mut self, seats: Seats, reason: Reason, now: Instant) {
        let rest = self.header.seats().without(self.progress.forfeited).without(seats);
        if rest.len() < 2 || self.active_players().without(seats).is_empty() {
            return self.end(Some(self.progress.game.leaders(rest)), reason, now);
        }
        self.lapse_offers();
        self.log_clocks(now);
        for seat in seats.iter() {
            self.progress.forfeited = self.progress.forfeited.with(seat);
            self.append(Entry::Forfeit(seat, reason), now);
            self.notify_all(NoticeKind::StandIn { seat, reason });
        }
    }

    /// Nobody could come back to a game while it was stopped, so that time does not count.
    pub(crate) fn restart_graces(&mut self, now: Instant) {
        self.graces.iter_mut().for_each(|(_, until)| *until = now + self.config.grace);
    }

    pub(super) fn presence(&self, seat: Seat, grace: Option<Duration>) -> NoticeKind {
        let present = self.present.contains(seat);
        let no_show = !present && self.would_be_no_show(seat);
        NoticeKind::Presence { seat, present, grace: grace.map(Into::into), no_show }
    }

    /// The graces that are running, with their ends.
    pub(super) fn running_graces(&self) -> impl Iterator<Item = (Seat, Instant)> {
        self.graces.iter().copied().filter(|&(seat, _)| self.is_active(seat))
    }

    fn next_expiry(&self) -> Option<(Instant, Seats, Reason)> {
        if !self.storage_works {
            return None;
        }
        let timeout = self.clocks.as_ref().and_then(|clocks| clocks.next_timeout());
        let grace = self.running_graces().map(|(_, until)| until).min().map(|first| {
            let seats = self.running_graces().filter(|&(_, until)| until == first);
            (first, seats.map(|(seat, _)| seat).collect(), Reason::Abandoned)
        });
        let timeout = timeout.map(|(when, seats)| (when, seats, Reason::Timeout));
        timeout.into_iter().chain(grace).min_by_key(|&(when, ..)| when)
    }
}
