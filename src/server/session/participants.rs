//! Who is at a table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::{Report, Resumed, SessionContext};
use crate::games::Seat;
use crate::protocol::{ByeReason, ErrorCode, Event, Failure, Message};
use crate::server::limits::{Bucket, Rate};
use crate::server::messages::{Delivery, PeerHandle, PeerId};
use crate::table::{Notice, NoticeKind, Player, Token};

/// For all the spectators together, so that they cannot flood the players.
const SPECTATOR_CHAT: Rate = Rate { interval: Duration::from_millis(200), burst: 20 };
/// For each seat, in bytes: 2,000 a second, which the slowest reader can take.
const PLAYER_CHAT: Rate = Rate { interval: Duration::from_micros(500), burst: 32_000 };
/// What a line of chat takes besides its text.
const CHAT_OVERHEAD: usize = 50;

#[derive(Default)]
pub(super) struct Participants {
    pub(super) players: Vec<SeatedPeer>,
    pub(super) spectators: BTreeMap<PeerId, PeerHandle>,
    /// By seat, which outlasts a connection. The spectators share `None`.
    chat: BTreeMap<Option<Seat>, Bucket>,
}

pub(super) struct SeatedPeer {
    pub(super) peer: PeerHandle,
    pub(super) seat: Seat,
    pub(super) token: Token,
    /// Whether they chose this game, rather than being paired on connecting.
    pub(super) chose_game: bool,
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

    pub(super) fn seat(&mut self, player: SeatedPeer) {
        // Most tables have two, where `push` alone would make room for four.
        self.players.reserve_exact(1);
        self.players.push(player);
    }

    pub(super) fn unseat(&mut self, seat: Seat) -> Option<SeatedPeer> {
        let index = self.players.iter().position(|player| player.seat == seat)?;
        Some(self.players.remove(index))
    }

    pub(super) fn player_ids(&self) -> Vec<PeerId> {
        self.players.iter().map(|player| player.peer.id).collect()
    }

    /// Closes any connection that holds the seat, and makes `peer` its player in the lobby. The
    /// caller seats it.
    pub(super) async fn hand_over(
        &mut self,
        context: &SessionContext,
        peer: &mut PeerHandle,
        (seat, mut player): (Seat, Player),
        muted: Vec<Player>,
    ) {
        let old = self.unseat(seat).map(|old| old.peer);
        if let Some(old) = &old {
            old.outbox.deliver(Delivery::Detach);
            old.outbox.deliver(Delivery::Close(ByeReason::Replaced));
        }
        player.identity = player.identity.resumed_by(peer.identity);
        (peer.name, peer.identity) = (player.name.clone(), player.identity);
        let resumed = Resumed { peer: peer.id, player, muted, replacing: old.map(|old| old.id) };
        let (done, mutes) = oneshot::channel();
        context.report(Report::Resumed(Box::new(resumed), done)).await;
        peer.mutes = mutes.await.unwrap_or_default();
    }

    /// Passes a line to all who have not muted its speaker.
    pub(super) fn chat(&self, speaker: &PeerHandle, seat: Option<Seat>, text: String) {
        let listens = |peer: &&PeerHandle| {
            let is_muted =
                peer.mutes.hides(speaker.identity) || seat.is_none() && peer.mutes.spectators;
            peer.id == speaker.id || !is_muted
        };
        let chat = Message::Chat { from: speaker.name.to_string(), text, seat };
        send_to(self.everyone().filter(listens), chat.into());
    }

    pub(super) fn count_chat(
        &mut self,
        seat: Option<Seat>,
        text: &str,
        now: Instant,
    ) -> Result<(), Failure> {
        let (rate, tokens, limit) = match seat {
            Some(_) => (PLAYER_CHAT, text.len() + CHAT_OVERHEAD, "a player's chat is 2,000 bytes"),
            None => (SPECTATOR_CHAT, 1, "a table's spectators is 5 lines"),
        };
        let bucket = self.chat.entry(seat).or_insert(Bucket::full(now));
        if bucket.is_empty(rate, now) {
            let message = format!("The limit for {limit} a second. Wait a moment.");
            return Err(ErrorCode::TooFast.failure(message));
        }
        bucket.charge(tokens as u32, rate, now);
        Ok(())
    }

    /// Passes a notice to the reader that it was made for.
    pub(super) fn show(&self, mut notice: Notice) {
        if notice.reader.is_some() {
            if let Some(player) =
                self.players.iter().find(|player| Some(player.seat) == notice.reader)
            {
                if let NoticeKind::Paused { token, .. } = &mut notice.kind {
                    *token = Some(player.token);
                }
                player.peer.outbox.send(Event::Table(notice));
            }
        } else if !self.spectators.is_empty() {
            send_to(self.spectators.values(), Event::Table(notice));
        }
    }

    pub(super) fn send_to_all_but(&self, except: Option<PeerId>, event: impl Into<Event>) {
        send_to(self.everyone().filter(|peer| Some(peer.id) != except), event.into());
    }

    pub(super) fn detach_all(&mut self) {
        self.everyone().for_each(|peer| peer.outbox.deliver(Delivery::Detach));
        *self = Self::default();
    }

    fn everyone(&self) -> impl Iterator<Item = &PeerHandle> {
        self.players.iter().map(|player| &player.peer).chain(self.spectators.values())
    }
}

fn send_to<'a>(readers: impl Iterator<Item = &'a PeerHandle>, event: Event) {
    let event = Arc::new(event);
    readers.for_each(|peer| peer.outbox.deliver(Delivery::Event(Arc::clone(&event))));
}
