//! Draws, undos and rematches, which need everyone's consent.

use std::time::Instant;

use super::{Table, stand_in_level};
use crate::games::{Reason, Seat, Seats};
use crate::table::{
    Cause, Denied, Entry, GameId, Header, NoticeKind, OfferKind, OfferStatus, Player, Serial, log,
};

const MAX_UNDOS: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub(super) kind: OfferKind,
    pub(super) by: Seat,
    agreed: Seats,
}

impl Table {
    /// Makes an offer, or accepts the open one of that kind. Bots accept all but draws.
    pub(crate) fn offer(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        now: Instant,
    ) -> Result<(), Denied> {
        self.tick(now);
        let open = self.offers.iter().position(|offer| offer.kind == kind);
        match kind {
            OfferKind::Rematch => self.check_rematch()?,
            OfferKind::Undo if open.is_none() => self.check_undo(seat)?,
            OfferKind::Undo | OfferKind::Draw => self.check_playing(seat)?,
        }
        let bots = self.header.seats().without(self.header.people());
        if let (OfferKind::Draw, Some(bot)) = (kind, bots.first()) {
            self.notify_all(NoticeKind::Offer { kind, seat: bot, status: OfferStatus::Declined });
            return Ok(());
        }
        let mut offer = match open {
            Some(index) => self.offers.remove(index),
            None => Offer { kind, by: seat, agreed: Seats::NONE },
        };
        let is_repeat = offer.agreed.contains(seat);
        offer.agreed = offer.agreed.with(seat);
        if !self.is_agreed(offer) {
            self.offers.push(offer);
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
        match kind {
            OfferKind::Draw => self.end_without_winner(Reason::Agreed, now),
            OfferKind::Undo => self.undo(offer.by, now),
            OfferKind::Rematch => self.offers.push(offer),
        }
        Ok(())
    }

    /// Declines the others' offers and withdraws the seat's own.
    pub(crate) fn decline(&mut self, seat: Seat) -> Result<(), Denied> {
        if self.offers.is_empty() {
            return Err(Denied::NoOffer);
        }
        if self.ending().is_none() {
            self.check_playing(seat)?;
        }
        for Offer { kind, by, .. } in std::mem::take(&mut self.offers) {
            let status = if by == seat { OfferStatus::Withdrawn } else { OfferStatus::Declined };
            self.notify_all(NoticeKind::Offer { kind, seat, status });
        }
        Ok(())
    }

    /// Whether everyone has agreed to play again. True only once for each agreement.
    pub(crate) fn take_rematch(&mut self) -> bool {
        let agreed = self
            .offers
            .first()
            .is_some_and(|&offer| offer.kind == OfferKind::Rematch && self.is_agreed(offer));
        if agreed {
            self.offers.clear();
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
        for Offer { kind, by, .. } in std::mem::take(&mut self.offers) {
            self.notify_all(NoticeKind::Offer { kind, seat: by, status: OfferStatus::Lapsed });
        }
    }

    /// After a departure, a rematch offer lapses at a table of two but stays open at a larger one.
    pub(super) fn update_rematch_offer(&mut self, leaver: Seat) {
        let Some(offer) = self.offers.iter_mut().find(|offer| offer.kind == OfferKind::Rematch)
        else {
            return;
        };
        offer.agreed = offer.agreed.without(leaver);
        if offer.agreed.is_empty() || self.check_rematch().is_err() {
            self.lapse_offers();
        }
    }

    fn is_agreed(&self, offer: Offer) -> bool {
        let voters =
            if offer.kind == OfferKind::Rematch { self.present } else { self.active_players() };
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
        self.check_playing(seat)?;
        if self.progress.game.has_secrets() {
            return Err(Denied::UndoWouldReveal);
        }
        if self.log.iter().filter(|entry| matches!(entry, Entry::Undo(_))).count() >= MAX_UNDOS {
            return Err(Denied::TooManyUndos(MAX_UNDOS));
        }
        self.moves_back_to(seat).map(drop).ok_or(Denied::NothingToUndo)
    }

    /// How many moves take the game back to before the seat's last one.
    fn moves_back_to(&self, seat: Seat) -> Option<u32> {
        let is_own = |entry: &Entry| matches!(entry, Entry::Move(mover, ..) if *mover == seat);
        let later = log::not_undone(&self.log).iter().rev().position(|(_, entry)| is_own(entry))?;
        Some(later as u32 + 1)
    }

    fn undo(&mut self, seat: Seat, now: Instant) {
        let Some(moves) = self.moves_back_to(seat) else { return };
        self.lapse_offers();
        self.log_clocks(now);
        self.append(Entry::Undo(moves), now);
        self.replay();
        self.notify_state(Cause::Undo, now);
    }
}
