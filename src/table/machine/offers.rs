//! Draws, undos, pauses and rematches, which need everyone's consent.

use std::time::Instant;

use super::{Table, stand_in_level};
use crate::games::{Reason, Seat, Seats, list};
use crate::table::pending::Offer;
use crate::table::{
    Cause, Denied, Entry, GameId, Header, NoticeKind, OfferKind, OfferStatus, Player, Serial, log,
};

const MAX_UNDOS: usize = 200;

impl Table {
    /// Makes an offer, or accepts the open one of that kind. Bots accept all but draws.
    pub(crate) fn offer(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        now: Instant,
    ) -> Result<(), Denied> {
        self.tick(now);
        let open = self.pending.offers.iter().position(|offer| offer.kind == kind);
        if matches!(kind, OfferKind::Rematch | OfferKind::Pause) {
            self.check_not_tournament()?;
        }
        match kind {
            OfferKind::Rematch => self.check_rematch()?,
            OfferKind::Undo if open.is_none() => self.check_undo(seat)?,
            OfferKind::Undo | OfferKind::Draw => self.check_playing(seat)?,
            OfferKind::Pause => self.check_unpaused(seat).and(self.check_pause_limit())?,
        }
        let bots = self.header.seats().without(self.header.people());
        if let (OfferKind::Draw, Some(bot)) = (kind, bots.first()) {
            if self.header.people().len() > 1 {
                self.pending.count_offer(seat, kind, self.progress.ply)?;
            }
            self.notify_all(NoticeKind::Offer { kind, seat: bot, status: OfferStatus::Declined });
            return Ok(());
        }
        let mut offer = match open {
            Some(index) => self.pending.offers.remove(index),
            None => Offer { kind, by: seat, agreed: Seats::NONE },
        };
        let is_repeat = offer.agreed.contains(seat);
        offer.agreed = offer.agreed.with(seat);
        if !self.is_agreed(offer) {
            if open.is_none() {
                self.pending.count_offer(seat, kind, self.progress.ply)?;
            }
            self.pending.offers.push(offer);
            let offered = NoticeKind::Offer { kind, seat, status: OfferStatus::Open };
            // A repeated offer is confirmed only to its sender.
            if is_repeat {
                self.notify(Some(seat), offered)
            } else {
                self.notify_all(offered)
            }
            return Ok(());
        }
        if open.is_some() {
            self.notify_all(NoticeKind::Offer { kind, seat, status: OfferStatus::Accepted });
        }
        self.pending.forget_offers(offer.by, kind);
        match kind {
            OfferKind::Pause => self.pause(self.active_players(), now),
            OfferKind::Draw => self.end_without_winner(Reason::Agreed, now),
            OfferKind::Undo => self.undo(offer.by, now),
            OfferKind::Rematch => self.pending.offers.push(offer),
        }
        Ok(())
    }

    /// The one open offer that a plain yes from this seat would accept.
    pub(crate) fn offer_to_accept(&self, seat: Seat) -> Result<OfferKind, Denied> {
        let open = self.pending.offers.iter().filter(|offer| !offer.agreed.contains(seat));
        match open.map(|offer| offer.kind).collect::<Vec<_>>()[..] {
            [] => Err(Denied::NoOffer),
            [kind] => Ok(kind),
            ref kinds => {
                Err(Denied::SeveralOffers(list(kinds.iter().map(|kind| format!("'{kind}'")), "or")))
            }
        }
    }

    /// Declines the others' offers and withdraws the seat's own.
    pub(crate) fn decline(&mut self, seat: Seat) -> Result<(), Denied> {
        if self.pending.offers.is_empty() {
            return Err(Denied::NoOffer);
        }
        if self.ending().is_none() {
            self.check_playing(seat)?;
        }
        for Offer { kind, by, .. } in std::mem::take(&mut self.pending.offers) {
            let status = if by == seat { OfferStatus::Withdrawn } else { OfferStatus::Declined };
            self.notify_all(NoticeKind::Offer { kind, seat, status });
        }
        Ok(())
    }

    /// Whether everyone has agreed to play again. True only once for each agreement.
    pub(crate) fn take_rematch(&mut self) -> bool {
        let agreed = self
            .pending
            .offers
            .first()
            .is_some_and(|&offer| offer.kind == OfferKind::Rematch && self.is_agreed(offer));
        if agreed {
            self.pending.offers.clear();
        }
        agreed
    }

    /// Tells the table that the agreed rematch could not begin. It may be offered again.
    pub(crate) fn rematch_failed(&mut self) {
        let Some(seat) = self.present.first() else { return };
        let (kind, status) = (OfferKind::Rematch, OfferStatus::Lapsed);
        self.notify_all(NoticeKind::Offer { kind, seat, status });
    }

    /// The next game's header: the seats rotate, and bots fill those that people have left.
    pub(crate) fn rematch(&self, id: GameId, serial: Serial) -> Header {
        let header =
            self.ending().map_or_else(|| (*self.header).clone(), |e| self.header.with_result(e));
        let mut next = Header { id, serial, ..header };
        let seats = next.players.len();
        for seat in self.header.people().without(self.present).iter() {
            next.players[seat.index()] = Player::bot(stand_in_level(), seat.index(), seats);
        }
        next.players.rotate_left(1);
        next
    }

    /// Closes the open offers, because the position has changed.
    pub(super) fn lapse_offers(&mut self) {
        for Offer { kind, by, .. } in std::mem::take(&mut self.pending.offers) {
            self.notify_all(NoticeKind::Offer { kind, seat: by, status: OfferStatus::Lapsed });
        }
    }

    /// After a departure, a rematch offer lapses at a table of two but stays open at a larger one.
    pub(super) fn update_rematch_offer(&mut self, leaver: Seat) {
        let Some(offer) =
            self.pending.offers.iter_mut().find(|offer| offer.kind == OfferKind::Rematch)
        else {
            return;
        };
        offer.agreed = offer.agreed.without(leaver);
        if offer.agreed.is_empty() || self.check_rematch().is_err() {
            self.lapse_offers();
        }
    }

    fn is_agreed(&self, offer: Offer) -> bool {
        let voters = match offer.kind {
            OfferKind::Rematch => self.present,
            // A pause can only help a player whose grace is running, unless a rating is at stake.
            OfferKind::Pause if !self.header.terms.is_slow() && !self.header.terms.rated => {
                self.active_players().without(self.absent())
            }
            _ => self.active_players(),
        };
        voters.without(offer.agreed).is_empty()
    }

    fn check_rematch(&self) -> Result<(), Denied> {
        let someone_left = self.present != self.header.people();
        match self.ending() {
            None => Err(Denied::StillPlaying),
            Some(_) if someone_left && self.header.players.len() == 2 => Err(Denied::OpponentLeft),
            Some(_) => Ok(()),
        }
    }

    fn check_undo(&self, seat: Seat) -> Result<(), Denied> {
        self.check_unpaused(seat)?;
        if self.header.terms.serious {
            return Err(Denied::Serious);
        }
        if self.progress.game.has_secrets() {
            return Err(Denied::UndoWouldReveal);
        }
        if self.count_entries(|entry| matches!(entry, Entry::Undo(_))) >= MAX_UNDOS {
            return Err(Denied::TooManyUndos(MAX_UNDOS));
        }
        self.last_move_of(seat).map(drop).ok_or(Denied::NothingToUndo)
    }

    /// Where the seat's last move is in the log, and how many moves go if it is taken back.
    fn last_move_of(&self, seat: Seat) -> Option<(usize, u32)> {
        let latest_first = log::not_undone(&self.log).into_iter().rev();
        latest_first.zip(1..).find_map(|((index, entry), moves)| {
            matches!(entry, Entry::Move(mover, ..) if *mover == seat).then_some((index, moves))
        })
    }

    /// The clocks go back as well.
    fn undo(&mut self, seat: Seat, now: Instant) {
        let Some((index, moves)) = self.last_move_of(seat) else { return };
        self.lapse_offers();
        self.stop_clocks(now);
        if let Some(clocks) = &mut self.clocks {
            clocks.set_from(&self.log[..index]);
        }
        self.log_clocks(now);
        self.append(Entry::Undo(moves), now);
        self.replay();
        self.notify_state(Cause::Undo, now);
    }
}
