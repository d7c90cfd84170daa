//! Players coming back to a table and leaving it, and when leaving aborts the game.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::participants::SeatedPeer;
use super::{Report, Session};
use crate::games::{Reason, Seat};
use crate::protocol::{Event, Failure, Message};
use crate::server::messages::{Action, Delivery, Exit, Inbox, PeerHandle, PeerId, SeatClaim};
use crate::table::{Denied, Player};

/// The longest that a game waits for players who have been called to it.
const GATHERING: Duration = Duration::from_secs(1);

impl Session<'_> {
    /// Seats the peer, and tells it what has happened meanwhile.
    pub(super) async fn resume(&mut self, peer: PeerHandle, claim: SeatClaim) {
        let peer = self.seat(peer, claim).await;
        self.show_return(&peer, claim);
    }

    /// Takes up to so many requests at the opening. Players who come together are seated together,
    /// so that neither is told that the other is missing.
    pub(super) async fn gather(&mut self, inbox: &mut Inbox, expected: usize) {
        let (until, mut arrivals, mut other) = (Instant::now() + GATHERING, Vec::new(), None);
        while arrivals.len() < expected && other.is_none() {
            let Ok(request) = timeout_at(until, inbox.recv()).await else { break };
            match request.action {
                Action::Resume(arrival) => arrivals.push((*arrival, request.reply)),
                // Only the session's loop can stop it.
                Action::Stop => {
                    return drop(self.context.handle.request(request.from, Action::Stop));
                }
                _ => other = Some(request),
            }
        }
        if !arrivals.is_empty() {
            self.table.restart_graces(self.context.now());
            for ((peer, claim), _) in &mut arrivals {
                *peer = self.seat(peer.clone(), *claim).await;
            }
            self.table.take_notices().for_each(drop);
        }
        for ((peer, claim), reply) in arrivals {
            self.show_return(&peer, claim);
            reply.send(Ok(())).ok();
        }
        if let Some(request) = other
            && let Some((reply, result)) = self.handle(request).await
        {
            reply.send(result).ok();
        }
    }

    async fn seat(&mut self, mut peer: PeerHandle, claim: SeatClaim) -> PeerHandle {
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
        self.peers.seat(SeatedPeer { peer: peer.clone(), seat, token, chose_game: true });
        self.note_mutes();
        self.table.arrive(seat, self.context.now());
        self.store().await.ok();
        peer
    }

    fn show_return(&mut self, peer: &PeerHandle, SeatClaim { seat, token, .. }: SeatClaim) {
        peer.outbox.deliver(Delivery::Attach(self.context.handle.clone()));
        for notice in self.table.return_notices(seat, token, self.context.now()) {
            peer.outbox.send(Event::Table(notice));
        }
        for (seat, text) in self.table.take_chat(seat) {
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
        let (now, seat) = (self.context.now(), self.seat_of(from)?);
        let is_from_queue = self.table.header().is_from_queue();
        let could_dodge = is_from_queue && self.table.header().terms.rated && !was_stood_up;
        if let Some(account) = self.player(seat).account.filter(|_| could_dodge) {
            self.table.check_abort(seat)?;
            self.quota_of(from)?.logins.count_abort(account, Instant::now())?;
        }
        self.act(from, |table, seat| table.abort(seat, now)).await?;
        if let Some(aborter) = is_from_queue.then(|| self.peers.unseat(seat)).flatten() {
            if !was_stood_up {
                aborter.peer.quota.count_no_show();
            }
            self.requeue_players().await;
            self.peers.seat(aborter);
        }
        Ok(())
    }

    pub(super) fn player(&self, seat: Seat) -> &Player {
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
        let is_put_away = exit == Exit::ForTournament && self.table.header().people().len() == 1;
        let is_kept = is_active && (is_put_away || self.table.is_free_to_leave());
        if is_active && !is_kept {
            match exit {
                _ if aborts => self.table.end_without_winner(Reason::Aborted, self.context.now()),
                Exit::Switch | Exit::ForTournament | Exit::Abort => {
                    return Err(Denied::StillPlaying.into());
                }
                Exit::Leave if self.table.is_new_in_tournament(seat) => {
                    return Err(Denied::RoundHasBegun.into());
                }
                Exit::Leave | Exit::Quit => {
                    self.table.resign(seat, self.context.now()).unwrap_or_default()
                }
                Exit::HangUp => {}
            }
            // A hang-up cannot be refused, even if storing fails.
            self.settle()
                .await
                .or_else(|failure| if exit == Exit::HangUp { Ok(()) } else { Err(failure) })?;
        }
        if is_no_show {
            quota.count_no_show();
            let is_dodge = exit == Exit::HangUp && self.table.header().terms.rated;
            if let Some(account) = self.player(seat).account.filter(|_| is_dodge) {
                quota.logins.count_no_show(account, Instant::now());
            }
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
