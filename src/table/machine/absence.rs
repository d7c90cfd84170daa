//! Arrivals, departures, timeouts and forfeits.

use std::time::Instant;

use super::Table;
use crate::games::{Reason, Seat, Seats};
use crate::table::{Cause, Entry, Name, NoticeKind, Presence, log};

/// After so many returns, the stand-ins keep their seats.
const MAX_RECLAIMS: usize = 200;

impl Table {
    /// A player has sent `resume`. They get no state, since the driver shows them the table.
    pub(crate) fn arrive(&mut self, seat: Seat, now: Instant) {
        let (was_absent, was_awaited) =
            (!self.present.contains(seat), self.awaited().contains(seat));
        (self.present, self.not_returned) =
            (self.present.with(seat), self.not_returned.without(seat));
        self.pending.awaited = self.pending.awaited.without(seat);
        self.graces.retain(|&(absent, _)| absent != seat);
        self.run_clocks(now);
        if was_absent || was_awaited && !self.awaited().is_empty() {
            self.notify_others(seat, self.presence(seat, now));
        }
        self.let_players_in(now);
        self.notices.retain(|notice| notice.reader != Some(seat) || notice.state().is_none());
    }

    /// A player has gone. Unless the game is paused, their clock runs on.
    pub(crate) fn depart(&mut self, seat: Seat, now: Instant) {
        self.set_absent(seat.into(), now);
        // Everyone leaves a tournament's table for the next round, which is no news.
        if self.header.tournament.is_none() || self.ending().is_none() {
            self.notify_others(seat, self.presence(seat, now));
        }
        self.update_rematch_offer(seat);
    }

    /// Call on a new game whose table was kept for players who are not here.
    pub(crate) fn start_without(&mut self, absent: Seats, now: Instant) {
        self.set_absent(absent, now);
        let terms = &self.header.terms;
        if !absent.is_empty() && !terms.pauses_after_grace() && !terms.is_slow() {
            self.pause(absent, now);
            self.notices.clear();
        }
    }

    /// Keeps a player's line of chat for those who are away.
    pub(crate) fn keep_chat(&mut self, seat: Seat, text: &str) {
        self.pending.keep_line(seat, text, self.header.people().without(self.present));
    }

    /// The lines that were kept for a player, each with its speaker.
    pub(crate) fn take_chat(&mut self, reader: Seat) -> Vec<(Seat, String)> {
        self.pending.take_lines(reader)
    }

    /// Remembers whom a player has muted, for when they come back.
    pub(crate) fn set_muted(&mut self, seat: Seat, muted: &[(Seat, Name)]) {
        self.pending.set_muted(seat, muted);
    }

    /// Whether the game is running and this person has not forfeited.
    pub(crate) fn is_active(&self, seat: Seat) -> bool {
        self.active_players().contains(seat)
    }

    /// Whether this player was paired with strangers, and has yet to make a move.
    pub(crate) fn would_be_no_show(&self, seat: Seat) -> bool {
        let is_expected = self.header.is_from_queue() && !self.is_kept();
        is_expected && self.is_active(seat) && !log::movers(&self.log).contains(seat)
    }

    /// Whether this player has yet to make a move in a tournament's game.
    pub(crate) fn is_new_in_tournament(&self, seat: Seat) -> bool {
        self.header.tournament.is_some() && !log::movers(&self.log).contains(seat)
    }

    /// Whether a player from the queue who has not moved is absent. The others may then leave at no cost.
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

    /// Whether the game goes on with nobody at it, because a tournament's round waits for it.
    pub(crate) fn runs_unattended(&self) -> bool {
        self.header.tournament.is_some() && self.ending().is_none() && !self.header.terms.is_slow()
    }

    /// Logs the clocks of a running game, which the driver is about to put away. The last
    /// such entry is overwritten, so that resuming and leaving in a loop does not grow the log.
    pub(crate) fn log_running_clocks(&mut self, now: Instant) {
        if self.ending().is_none() && self.clocks.is_some() && !self.is_kept() {
            self.log.pop_if(|entry| matches!(entry, Entry::Clocks(_)));
            self.saved = self.saved.min(self.log.len());
            self.log_clocks(now);
        }
    }

    /// When [`Self::tick`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.next_expiry().map(|(when, ..)| when)
    }

    /// Acts on the clocks and graces that have expired, earliest first.
    pub(crate) fn tick(&mut self, now: Instant) {
        while let Some((_, seats, reason)) = self.next_expiry().filter(|&(when, ..)| when <= now) {
            if reason == Reason::Abandoned && self.pauses_for(seats) {
                self.wait_for_absent(now).unwrap_or_else(|_| self.graces.clear());
            } else {
                self.forfeit(seats, reason, now);
            }
        }
    }

    /// Whether the end of these seats' grace pauses the game. In a rated game that was put away,
    /// whoever came back first could otherwise choose a time when the other is asleep.
    fn pauses_for(&self, seats: Seats) -> bool {
        let is_reopened =
            self.header.tournament.is_none() && seats.without(self.not_returned).is_empty();
        self.header.terms.pauses_after_grace() || self.header.terms.rated && is_reopened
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
            self.append(Entry::Forfeit(seat, reason), now);
            self.notify_all(NoticeKind::StandIn { seat, reason });
        }
        self.unpause_if_ready(now);
    }

    /// Gives seats back from their stand-ins, and ends a pause, as far as those present allow.
    pub(super) fn let_players_in(&mut self, now: Instant) {
        for (seat, reason) in self.stand_ins() {
            let may_reclaim = reason == Reason::Abandoned
                && self.present.contains(seat)
                && self.count_entries(|entry| matches!(entry, Entry::Reclaim(_))) < MAX_RECLAIMS;
            if may_reclaim {
                self.append(Entry::Reclaim(seat), now);
                self.notify_all(NoticeKind::Reclaimed { seat });
                let state = self.state(Some(seat), self.view(Some(seat)), Cause::Look, now);
                self.notify(Some(seat), NoticeKind::State(state));
            }
        }
        self.unpause_if_ready(now);
    }

    /// The seats that a stand-in plays in a running game, and why.
    pub(super) fn stand_ins(&self) -> Vec<(Seat, Reason)> {
        let last_forfeit = |seat| {
            self.log.iter().rev().find_map(|entry| match *entry {
                Entry::Forfeit(loser, reason) if loser == seat => Some((seat, reason)),
                _ => None,
            })
        };
        let seats = self.progress.forfeited.iter().filter(|_| self.ending().is_none());
        seats.filter_map(last_forfeit).collect()
    }

    /// Nobody could come back to a game while it was stopped, so that time does not count.
    pub(crate) fn restart_graces(&mut self, now: Instant) {
        self.graces.iter_mut().for_each(|(_, until)| *until = now + self.config.grace);
        self.turn_began = now;
    }

    pub(super) fn set_absent(&mut self, seats: Seats, now: Instant) {
        self.present = self.present.without(seats);
        let is_slow = self.header.terms.is_slow();
        for seat in seats.iter() {
            // The players of a slow game may never meet, so only those to move must be present.
            if self.is_paused() && (!is_slow || self.to_move().contains(seat)) {
                self.pending.awaited = self.pending.awaited.with(seat);
            } else if self.is_active(seat) && !is_slow {
                self.graces.push((seat, now + self.config.grace));
            }
        }
    }

    pub(super) fn presence(&self, seat: Seat, now: Instant) -> NoticeKind {
        let grace = self.running_graces().find(|&(absent, _)| absent == seat);
        let presence = match (self.present.contains(seat), grace) {
            (true, _) if self.awaited().is_empty() => Presence::Back,
            (true, _) => Presence::Ready { awaited: self.awaited() },
            (false, Some((_, until))) => Presence::Grace {
                left: (until - now).into(),
                no_show: self.would_be_no_show(seat),
                may_abort: self.may_abort(),
                pauses: self.pauses_for(seat.into()),
            },
            (false, None) if self.is_active(seat) => Presence::Away,
            (false, None) => Presence::Left,
        };
        NoticeKind::Presence { seat, presence }
    }

    /// The people who could still win, and are not here.
    pub(super) fn absent(&self) -> Seats {
        self.active_players().without(self.present)
    }

    /// The graces that are running, with their ends.
    fn running_graces(&self) -> impl Iterator<Item = (Seat, Instant)> {
        self.graces.iter().copied().filter(|&(seat, _)| self.is_active(seat) && !self.is_paused())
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
        let expiries = timeout.into_iter().chain(grace).chain(self.first_move_expiry());
        let (when, mut seats, reason) = expiries.min_by_key(|&(when, ..)| when)?;
        // Nobody wins a tournament's game without having come to it.
        if self.runs_unattended() && !self.absent().is_empty() {
            seats = seats.with(self.absent().without(log::movers(&self.log)));
        }
        Some((when, seats, reason))
    }

    /// In a tournament, a first move must come within the grace, even from someone who is here.
    fn first_move_expiry(&self) -> Option<(Instant, Seats, Reason)> {
        let to_move = self.runs_unattended().then(|| self.to_move())?;
        let late = to_move.without(log::movers(&self.log));
        (!late.is_empty()).then(|| (self.turn_began + self.config.grace, late, Reason::Abandoned))
    }
}
