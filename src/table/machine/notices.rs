//! Builds each reader's notices. Secrets are taken out here, before anything is rendered.

use std::sync::Arc;
use std::time::Instant;

use super::Table;
use crate::games::{Seat, Seats, View};
use crate::table::{Cause, Entry, Missed, Notice, NoticeKind, OfferStatus, State, Token, log};

const MAX_MISSED_MOVES: usize = 20;

impl Table {
    /// [`Self::join_notices`] for a player who has been away, with the moves that they missed.
    pub(crate) fn return_notices(&self, seat: Seat, token: Token, now: Instant) -> Vec<Notice> {
        let mut notices = self.join_notices(Some(seat), Some(token), now);
        if let NoticeKind::Start { missed, .. } = &mut notices[0].kind {
            *missed = self.missed_by(seat).map(Box::new);
        }
        notices
    }

    /// All that a newcomer to the table needs: the start, the state, and what is pending.
    pub(crate) fn join_notices(
        &self,
        reader: Option<Seat>,
        token: Option<Token>,
        now: Instant,
    ) -> Vec<Notice> {
        let grace = self.ending().is_none().then(|| self.config.grace.into());
        let start = NoticeKind::Start { token, grace, missed: None };
        let mut notices = vec![self.notice(reader, start), self.current_state(reader, now)];
        let absences = self.absent().iter().map(|seat| self.presence(seat, now));
        let offers = self.pending.offers.iter().map(|offer| NoticeKind::Offer {
            kind: offer.kind,
            seat: offer.by,
            status: OfferStatus::Open,
        });
        let stand_ins = self.stand_ins().into_iter();
        let stand_ins = stand_ins.map(|(seat, reason)| NoticeKind::StandIn { seat, reason });
        let pause = self.is_paused().then(|| NoticeKind::Paused { awaited: self.awaited(), token });
        let ending = self.ending().cloned().map(NoticeKind::Over);
        let storage = (!self.storage_works).then_some(NoticeKind::Storage { working: false });
        let pending = ending.into_iter().chain(stand_ins).chain(absences);
        let pending = pending.chain(pause).chain(offers).chain(storage);
        notices.extend(pending.map(|kind| self.notice(reader, kind)));
        notices
    }

    /// The current state, for a reader who asked to see it.
    pub(crate) fn current_state(&self, reader: Option<Seat>, now: Instant) -> Notice {
        let mut state = self.state(reader, self.view(reader), Cause::Look, now);
        state.prompt = state.ask.is_some();
        state.ticking = if self.storage_works { state.ticking } else { Seats::NONE };
        self.notice(reader, NoticeKind::State(state))
    }

    pub(super) fn notify_state(&mut self, cause: Cause, now: Instant) {
        for reader in self.readers() {
            let state = self.state(reader, self.view(reader), cause, now);
            self.notify(reader, NoticeKind::State(state));
        }
    }

    pub(super) fn notify_all(&mut self, kind: NoticeKind) {
        self.readers().for_each(|reader| self.notify(reader, kind.clone()));
    }

    pub(super) fn notify_others(&mut self, seat: Seat, kind: NoticeKind) {
        let others = self.readers().filter(|&reader| reader != Some(seat));
        others.for_each(|reader| self.notify(reader, kind.clone()));
    }

    pub(super) fn notify(&mut self, reader: Option<Seat>, kind: NoticeKind) {
        self.notices.push(self.notice(reader, kind));
    }

    fn readers(&self) -> impl Iterator<Item = Option<Seat>> + use<> {
        self.present.iter().map(Some).chain([None])
    }

    fn notice(&self, reader: Option<Seat>, kind: NoticeKind) -> Notice {
        Notice { header: Arc::clone(&self.header), reader, kind }
    }

    pub(super) fn state(
        &self,
        reader: Option<Seat>,
        view: View,
        cause: Cause,
        now: Instant,
    ) -> State {
        let asked = reader.filter(|&seat| self.check_playing(seat).is_ok());
        let ask = asked.and_then(|seat| self.ask(seat));
        let is_new = asked.is_some_and(|seat| self.progress.asked_at(seat) > self.saved);
        let last = self.progress.last.as_ref();
        State {
            view,
            ply: self.progress.ply,
            to_move: self.to_move(),
            ask,
            prompt: ask.is_some() && is_new,
            last: last.filter(|last| !last.story.is_secret() || reader == Some(last.seat)).cloned(),
            last_seat: last.map(|last| last.seat),
            clocks: self.clocks.as_ref().map(|clocks| clocks.read(now)),
            ticking: if self.clocks.is_some() { self.ticking_seats() } else { Seats::NONE },
            is_paused: self.is_paused(),
            cause,
        }
    }

    fn missed_by(&self, reader: Seat) -> Option<Missed> {
        let last = self.progress.last.clone();
        let last = last.filter(|last| last.seat != reader && !last.story.is_secret())?;
        let latest_first = log::not_undone(&self.log).into_iter().rev();
        let others = latest_first.map_while(|(_, entry)| match entry {
            Entry::Move(seat, word, _) if *seat != reader => Some((*seat, word.clone())),
            _ => None,
        });
        let shown = if self.progress.game.has_secrets() { 0 } else { MAX_MISSED_MOVES };
        let mut moves: Vec<_> = others.take(shown).collect();
        moves.reverse();
        Some(Missed { moves, last })
    }
}

impl NoticeKind {
    /// Adjusts this notice after unsaved entries were rolled back. False if it must be dropped.
    pub(super) fn survives_rollback(&mut self) -> bool {
        if let Self::Offer { status: status @ OfferStatus::Accepted, .. } = self {
            *status = OfferStatus::Lapsed;
        }
        !matches!(
            self,
            Self::State(_)
                | Self::Over(_)
                | Self::StandIn { .. }
                | Self::Reclaimed { .. }
                | Self::Paused { .. }
                | Self::Unpaused
        )
    }
}
