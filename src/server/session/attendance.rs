//! Players coming back to a table and leaving it, and when leaving aborts the game.

use super::participants::SeatedPeer;
use super::{Report, Session};
use crate::games::{Reason, Seat};
use crate::protocol::{Event, Failure, Message};
use crate::server::messages::{Delivery, Exit, PeerHandle, PeerId, SeatClaim};
use crate::table::{Denied, Player};

impl Session<'_> {
    /// Seats the peer, and tells it what has happened meanwhile.
    pub(super) async fn resume(&mut self, mut peer: PeerHandle, claim: SeatClaim) {
        let SeatClaim { seat, token, .. } = claim;
        let muted = self.table.pending().muted_by(seat).filter(|_| self.keeping.is_some());
        let muted =
            muted.map(|(seat, name)| Player { name, ..self.player(seat).clone() }).collect();
        let player = (seat, self.player(seat).clone());
        self.peers.hand_over(self.context, &mut peer, player, muted).await;
        self.table.set_identity(seat, peer.identity);
        // Apply expired deadlines first.
        if !self.table.has_no_players() {
            self.table.tick(self.context.now());
            self.settle().await.ok();
        }
        self.peers.players.push(SeatedPeer { peer: peer.clone(), seat, token, chose_game: true });
        self.note_mutes();
        let unread = self.table.take_chat(seat);
        self.table.arrive(seat, self.context.now());
        self.store().await.ok();
        peer.outbox.deliver(Delivery::Attach(self.context.handle.clone()));
        for notice in self.table.return_notices(seat, token, self.context.now()) {
            peer.outbox.send(Event::Table(notice));
        }
        for (seat, text) in unread {
            let Player { name, identity, .. } = self.player(seat);
            if !peer.mutes.hides(*identity) {
                peer.outbox.send(Message::Chat { from: name.to_string(), text, seat: Some(seat) });
            }
        }
    }

    /// Tells the table whom each of its players has muted.
    pub(super) fn note_mutes(&mut self) {
        for SeatedPeer { peer, seat, .. } in &self.peers.players {
            let others = self.table.header().people().without(*seat).iter();
            let muted = others.filter(|&other| peer.mutes.hides(self.player(other).identity));
            let muted: Vec<_> = muted
                .map(|other| (other, peer.mutes.known_name(self.player(other)).clone()))
                .collect();
            self.table.set_muted(*seat, &muted);
        }
    }

    /// Whoever aborts a game from the queue stays at its table, and the others wait again.
    pub(super) async fn abort(&mut self, from: PeerId) -> Result<(), Failure> {
        let was_stood_up = self.table.has_no_show();
        let now = self.context.now();
        self.act(from, |table, seat| table.abort(seat, now)).await?;
        let is_from_queue = self.table.header().is_from_queue();
        let seat = self.seat_of(from)?;
        if let Some(aborter) = is_from_queue.then(|| self.peers.unseat(seat)).flatten() {
            if !was_stood_up {
                aborter.peer.quota.count_no_show();
            }
            self.requeue_players().await;
            self.peers.players.push(aborter);
        }
        Ok(())
    }

    fn player(&self, seat: Seat) -> &Player {
        &self.table.header().players[seat.index()]
    }

    pub(super) async fn exit(&mut self, from: PeerId, exit: Exit) -> Result<(), Failure> {
        if let Some(seat) = self.peers.player(from).map(|player| player.seat) {
            self.leave_seat(from, seat, exit).await?;
        } else if let Some(spectator) = self.peers.spectators.remove(&from) {
            spectator.outbox.deliver(Delivery::Detach);
        }
        self.context.report(Report::Left(from)).await;
        Ok(())
    }

    async fn leave_seat(&mut self, from: PeerId, seat: Seat, exit: Exit) -> Result<(), Failure> {
        let Some(SeatedPeer { peer, chose_game, .. }) = self.peers.player(from) else {
            return Ok(());
        };
        let (quota, chose_game) = (peer.quota.clone(), *chose_game);
        let is_active = self.table.is_active(seat);
        let was_stood_up = exit != Exit::HangUp && self.table.has_no_show();
        let is_no_show = self.table.would_be_no_show(seat) && !was_stood_up;
        let aborts = is_active && was_stood_up
            || is_no_show && (!chose_game || exit == Exit::HangUp && quota.is_isolated());
        if exit == Exit::Abort && !aborts {
            return Err(Denied::StillPlaying.into());
        }
        let is_kept = is_active && self.table.is_free_to_leave();
        if is_active && !is_kept {
            match exit {
                _ if aborts => self.table.end_without_winner(Reason::Aborted, self.context.now()),
                Exit::Switch | Exit::Abort => return Err(Denied::StillPlaying.into()),
                Exit::Leave => self.table.resign(seat, self.context.now()).unwrap_or_default(),
                Exit::HangUp => {}
            }
            // A hang-up cannot be refused, even if storing fails.
            self.settle()
                .await
                .or_else(|failure| if exit == Exit::HangUp { Ok(()) } else { Err(failure) })?;
        }
        if is_no_show {
            quota.count_no_show();
        }
        if let Some(SeatedPeer { peer, token, .. }) = self.peers.unseat(seat) {
            peer.outbox.deliver(Delivery::Detach);
            if is_kept {
                let id = self.table.header().id.to_string();
                peer.outbox.send(Message::Kept { id, token: token.to_string() });
            }
        }
        if aborts && self.table.ending().is_some() {
            self.requeue_players().await;
        }
        self.table.depart(seat, self.context.now());
        Ok(())
    }

    /// Each goes to the front of the queue, so the last goes first to keep their order.
    async fn requeue_players(&mut self) {
        while let Some(SeatedPeer { peer, seat, chose_game, .. }) = self.peers.players.pop() {
            peer.outbox.deliver(Delivery::Detach);
            self.table.depart(seat, self.context.now());
            self.context.report(Report::Requeue { peer: peer.id, chose_game }).await;
        }
    }
}
