//! Players coming back to a table and leaving it, and when leaving aborts the game.

use tokio::sync::oneshot;

use super::participants::SeatedPeer;
use super::{Report, Session};
use crate::games::{Reason, Seat};
use crate::protocol::{ByeReason, Failure};
use crate::server::messages::{Delivery, Exit, PeerHandle, PeerId, SeatClaim};
use crate::table::Denied;

impl Session<'_> {
    /// Seats the peer, and closes any other that still holds the seat.
    pub(super) async fn resume(&mut self, mut peer: PeerHandle, claim: SeatClaim) {
        let SeatClaim { seat, token, .. } = claim;
        let old = self.peers.unseat(seat).map(|old| old.peer);
        if let Some(old) = &old {
            old.outbox.deliver(Delivery::Detach);
            old.outbox.deliver(Delivery::Close(ByeReason::Replaced));
        }
        peer.name = self.table.header().players[seat.index()].name.clone();
        let (name, replacing) = (peer.name.clone(), old.map(|old| old.id));
        let (done, named) = oneshot::channel();
        self.context.report(Report::Resumed { peer: peer.id, name, replacing, done }).await;
        named.await.ok();
        // Apply expired deadlines first.
        if !self.table.has_no_players() {
            self.table.tick(self.context.now());
            self.settle().await.ok();
        }
        self.table.arrive(seat, self.context.now());
        self.welcome(&peer, Some((seat, token)));
        self.peers.players.push(SeatedPeer { peer, seat, token, chose_game: true });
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
        if is_active {
            match exit {
                _ if aborts => self.table.end_without_winner(Reason::Aborted, self.context.now()),
                Exit::Switch => return Err(Denied::StillPlaying.into()),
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
        if let Some(player) = self.peers.unseat(seat) {
            player.peer.outbox.deliver(Delivery::Detach);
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
