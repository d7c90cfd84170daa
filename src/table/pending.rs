//! What is going on at a table besides its log.

use serde::{Deserialize, Serialize};

use super::{Denied, Name, OfferKind};
use crate::games::{Seat, Seats, clean};

/// How often a player may offer one thing in vain, before they must wait between offers.
const FREE_OFFERS: u32 = 3;
const MOVES_BETWEEN_OFFERS: u32 = 4;
const MAX_UNREAD_LINES: usize = 10;

/// It is stored for a kept game, so its JSON is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub(super) offers: Vec<Offer>,
    /// While the game is paused, who has yet to resume.
    pub(super) awaited: Seats,
    /// At most one for each seat and kind.
    unaccepted: Vec<OfferCount>,
    unread: Vec<UnreadLine>,
    mutes: Vec<Mute>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Mute {
    by: Seat,
    muted: Seat,
    /// As it was then, since a later one could be a message.
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Offer {
    pub(super) kind: OfferKind,
    pub(super) by: Seat,
    pub(super) agreed: Seats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct OfferCount {
    by: Seat,
    kind: OfferKind,
    count: u32,
    /// When the last was made.
    ply: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct UnreadLine {
    by: Seat,
    text: String,
    readers: Seats,
}

impl Pending {
    /// False if a stored copy names other seats than these.
    pub(crate) fn fits(&self, seats: Seats) -> bool {
        let offerers = self.offers.iter().map(|offer| offer.by);
        let named: Seats = offerers.chain(self.unread.iter().map(|line| line.by)).collect();
        let muted = self.mutes.iter().map(|mute| mute.muted);
        muted.fold(named.with(self.awaited), Seats::with).without(seats).is_empty()
    }

    /// Counts a new offer, unless the seat has made too many.
    pub(super) fn count_offer(
        &mut self,
        by: Seat,
        kind: OfferKind,
        ply: u32,
    ) -> Result<(), Denied> {
        match self.unaccepted.iter_mut().find(|made| (made.by, made.kind) == (by, kind)) {
            Some(made) if made.count >= FREE_OFFERS && ply < made.ply + MOVES_BETWEEN_OFFERS => {
                return Err(Denied::TooManyOffers);
            }
            Some(made) => (made.count, made.ply) = (made.count.saturating_add(1), ply),
            None => self.unaccepted.push(OfferCount { by, kind, count: 1, ply }),
        }
        Ok(())
    }

    pub(super) fn forget_offers(&mut self, by: Seat, kind: OfferKind) {
        self.unaccepted.retain(|made| (made.by, made.kind) != (by, kind));
    }

    /// Keeps a line for those of `absent` who have not muted its speaker. The oldest goes first.
    pub(super) fn keep_line(&mut self, by: Seat, text: &str, absent: Seats) {
        let readers: Seats = absent
            .iter()
            .filter(|&seat| self.muted_by(seat).all(|(muted, _)| muted != by))
            .collect();
        if !readers.is_empty() {
            self.unread.push(UnreadLine { by, text: text.into(), readers });
            self.unread.drain(..self.unread.len().saturating_sub(MAX_UNREAD_LINES));
        }
    }

    pub(super) fn take_lines(&mut self, reader: Seat) -> Vec<(Seat, String)> {
        let mut lines = Vec::new();
        self.unread.retain_mut(|line| {
            lines.extend(line.readers.contains(reader).then(|| (line.by, clean(&line.text))));
            line.readers = line.readers.without(reader);
            !line.readers.is_empty()
        });
        lines
    }

    /// Whom a seat has muted, with the names that it knows them by.
    pub(crate) fn muted_by(&self, seat: Seat) -> impl Iterator<Item = (Seat, Name)> {
        let own = self.mutes.iter().filter(move |mute| mute.by == seat);
        own.filter_map(|mute| Some((mute.muted, Name::stored(&mute.name).ok()?)))
    }

    /// Someone who was muted already keeps their old name.
    pub(super) fn set_muted(&mut self, by: Seat, muted: &[(Seat, Name)]) {
        self.mutes.retain(|old| old.by != by || muted.iter().any(|(seat, _)| *seat == old.muted));
        for &(muted, ref name) in muted {
            if !self.mutes.iter().any(|old| (old.by, old.muted) == (by, muted)) {
                self.mutes.push(Mute { by, muted, name: name.to_string() });
            }
        }
    }
}
