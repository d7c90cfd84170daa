//! Who is at a table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::games::Seat;
use crate::protocol::{ErrorCode, Event, Failure};
use crate::server::limits::bucket::{Bucket, Rate};
use crate::server::messages::{Delivery, PeerHandle, PeerId};
use crate::table::{Notice, Token};

/// For all the spectators together, so that a crowd cannot drown a player out.
const SPECTATORS_TALK: Rate = Rate { interval: Duration::from_millis(200), burst: 20 };

#[derive(Default)]
pub(super) struct Participants {
    pub(super) players: Vec<SeatedPeer>,
    pub(super) spectators: BTreeMap<PeerId, PeerHandle>,
    spectators_talk: Option<Bucket>,
}

pub(super) struct SeatedPeer {
    pub(super) peer: PeerHandle,
    pub(super) seat: Seat,
    pub(super) token: Token,
    /// Whether they chose this game, rather than being paired on connecting.
    pub(super) asked: bool,
    pub(super) has_moved: bool,
}

impl SeatedPeer {
    /// Whether they may go at no cost to anyone.
    pub(super) fn may_walk_away(&self) -> bool {
        !self.asked && !self.has_moved
    }
}

impl Participants {
    pub(super) fn player(&mut self, id: PeerId) -> Option<&mut SeatedPeer> {
        self.players.iter_mut().find(|player| player.peer.id == id)
    }

    /// A player with their seat and token, or a spectator without.
    pub(super) fn find(&mut self, id: PeerId) -> Option<(&mut PeerHandle, Option<(Seat, Token)>)> {
        match self.players.iter_mut().find(|player| player.peer.id == id) {
            Some(player) => Some((&mut player.peer, Some((player.seat, player.token)))),
            None => Some((self.spectators.get_mut(&id)?, None)),
        }
    }

    pub(super) fn unseat(&mut self, seat: Seat) -> Option<SeatedPeer> {
        let index = self.players.iter().position(|player| player.seat == seat)?;
        Some(self.players.remove(index))
    }

    pub(super) fn let_spectator_speak(&mut self, now: Instant) -> Result<(), Failure> {
        if self.spectators_talk.get_or_insert(Bucket::full(now)).take(SPECTATORS_TALK, now) {
            return Ok(());
        }
        Err(ErrorCode::TooFast
            .failure("The limit for a table's spectators is 5 lines a second. Wait a moment."))
    }

    /// Passes a notice to the reader that it was made for.
    pub(super) fn show(&self, notice: Notice) {
        if notice.reader.is_some() {
            if let Some(player) =
                self.players.iter().find(|player| Some(player.seat) == notice.reader)
            {
                player.peer.outbox.send(Event::Table(notice));
            }
        } else if !self.spectators.is_empty() {
            let event = Arc::new(Event::Table(notice));
            self.spectators.values().for_each(|spectator| {
                spectator.outbox.deliver(Delivery::Event(Arc::clone(&event)))
            });
        }
    }

    pub(super) fn tell_all_but(&self, excepted: Option<PeerId>, event: impl Into<Event>) {
        let event = Arc::new(event.into());
        let readers = self.everyone().filter(|peer| Some(peer.id) != excepted);
        readers.for_each(|peer| peer.outbox.deliver(Delivery::Event(Arc::clone(&event))));
    }

    pub(super) fn detach_all(&mut self) {
        self.everyone().for_each(|peer| peer.outbox.deliver(Delivery::Detach));
        *self = Self::default();
    }

    fn everyone(&self) -> impl Iterator<Item = &PeerHandle> {
        self.players.iter().map(|player| &player.peer).chain(self.spectators.values())
    }
}
