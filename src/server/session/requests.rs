//! What a session does for each request.

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::participants::SeatedPeer;
use super::searches::SearchResult;
use super::{Answer, Report, Session, now};
use crate::games::{Reason, Seat};
use crate::protocol::{ByeReason, ErrorCode, Event, Failure, Message};
use crate::server::messages::{
    Action, Delivery, Exit, PeerHandle, PeerId, SeatClaim, SessionRequest,
};
use crate::table::{Ask, Denied, Name, Notice, NoticeKind, Table, Token};

impl Session<'_> {
    /// `None` if the answer comes later, or if the reply is dropped so that the peer tries again.
    pub(super) async fn handle(&mut self, request: SessionRequest) -> Option<Answer> {
        match &request.action {
            Action::Move(typed, ask) => {
                let result = self.play(request.from, typed, *ask).await;
                Some((request.reply, result))
            }
            _ => Box::pin(self.handle_other(request)).await,
        }
    }

    async fn play(&mut self, from: PeerId, typed: &str, ask: Option<Ask>) -> Result<(), Failure> {
        let (seat, received) = (self.seat_of(from)?, Instant::now());
        self.table.play(seat, typed, ask, received.into_std())?;
        self.settle().await?;
        self.context.shared.metrics.moved(received);
        if let Some(player) = self.peers.player(from) {
            player.has_moved = true;
        }
        Ok(())
    }

    async fn handle_other(
        &mut self,
        SessionRequest { from, action, reply }: SessionRequest,
    ) -> Option<Answer> {
        let result = match action {
            Action::Hint => match self.check_hint(from) {
                Ok(turn) => {
                    self.searches.hint(&self.table, &self.context.shared, turn, (from, reply));
                    return None;
                }
                Err(failure) => Err(failure),
            },
            Action::Resume(claim) if claim.1.game != self.table.header().id => {
                // A rematch has replaced that game. On the retry, the lobby opens it separately.
                self.context.report(Report::Left(from)).await;
                return None;
            }
            Action::Resume(claim) => {
                self.resume(claim.0, claim.1).await;
                Ok(())
            }
            Action::Watch(peer) => {
                self.welcome(&peer, None);
                self.peers.spectators.insert(from, peer);
                Ok(())
            }
            Action::Exit(exit) => self.exit(from, exit).await,
            Action::Rename(name) => self.rename(from, name).await,
            Action::Say(text) => self.say(from, text),
            Action::ResendState => {
                self.show(from, |table, reader, _| vec![table.current_state(reader, now())])
            }
            Action::ResendAll { with_result } => self.show(from, |table, reader, token| {
                let mut notices = table.join_notices(reader, token, now());
                notices.retain(|notice| with_result || !matches!(notice.kind, NoticeKind::Over(_)));
                notices
            }),
            Action::Offer(kind) => {
                self.act(from, |table, seat| table.offer(seat, kind, now())).await
            }
            Action::Decline => self.act(from, |table, seat| table.decline(seat)).await,
            Action::Resign => self.act(from, |table, seat| table.resign(seat, now())).await,
            Action::Move(..) | Action::Stop => return None,
            #[cfg(test)]
            Action::Panic => panic!("asked for by a test"),
        };
        Some((reply, result))
    }

    pub(super) fn on_search(
        &mut self,
        seat: Seat,
        ask: Ask,
        result: SearchResult,
    ) -> Option<Answer> {
        match result {
            SearchResult::Move(word) => {
                // A search that failed must not leave the table stuck.
                let word = word.or_else(|| self.table.view(Some(seat)).legal(seat).next())?;
                if self.table.play_bot(seat, &word, ask, now()).is_ok() {
                    self.context.shared.metrics.moved(Instant::now());
                }
                None
            }
            SearchResult::Hint(advice, (from, reply)) => {
                let still_wanted = self.table.check_turn(seat) == Ok(ask);
                let Some((advice, player)) =
                    advice.filter(|_| still_wanted).zip(self.peers.player(from))
                else {
                    let too_late = ErrorCode::StaleMove
                        .failure("The game moved on before the hint was ready.");
                    return Some((reply, Err(too_late)));
                };
                player.peer.outbox.send(Message::Hint { word: advice.word, reason: advice.reason });
                self.table.announce_hint(seat);
                Some((reply, Ok(())))
            }
        }
    }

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
            self.table.tick(now());
            self.settle().await.ok();
        }
        self.table.arrive(seat, now());
        self.welcome(&peer, Some((seat, token)));
        self.peers.players.push(SeatedPeer {
            peer,
            seat,
            token,
            chose_game: true,
            has_moved: false,
        });
    }

    async fn exit(&mut self, from: PeerId, exit: Exit) -> Result<(), Failure> {
        if let Some(player) = self.peers.player(from) {
            let (seat, may_abort) = (player.seat, player.may_abort());
            if self.table.is_active(seat) {
                match exit {
                    _ if may_abort => self.table.end_without_winner(Reason::Aborted, now()),
                    Exit::Switch => return Err(Denied::StillPlaying.into()),
                    Exit::Leave => self.table.resign(seat, now()).unwrap_or_default(),
                    Exit::HangUp => {}
                }
                // A hang-up cannot be refused, even if storing fails.
                self.settle()
                    .await
                    .or_else(|failure| if exit == Exit::HangUp { Ok(()) } else { Err(failure) })?;
            }
            if let Some(player) = self.peers.unseat(seat) {
                player.peer.outbox.deliver(Delivery::Detach);
            }
            if may_abort
                && self.table.ending().is_some_and(|ending| ending.reason == Reason::Aborted)
            {
                self.requeue_players().await;
            }
            self.table.depart(seat, now());
        } else if let Some(spectator) = self.peers.spectators.remove(&from) {
            spectator.outbox.deliver(Delivery::Detach);
        }
        self.context.report(Report::Left(from)).await;
        Ok(())
    }

    /// Each goes to the front of the queue, so the last goes first to keep their order.
    async fn requeue_players(&mut self) {
        while let Some(SeatedPeer { peer, seat, chose_game, .. }) = self.peers.players.pop() {
            peer.outbox.deliver(Delivery::Detach);
            self.table.depart(seat, now());
            self.context.report(Report::Requeue { peer: peer.id, chose_game }).await;
        }
    }

    async fn rename(&mut self, from: PeerId, name: Name) -> Result<(), Failure> {
        let (peer, seat) = self.peers.find(from).ok_or_else(Failure::not_playing)?;
        let changed = std::mem::replace(&mut peer.name, name.clone()) != name;
        if let Some((seat, _)) = seat.filter(|_| changed) {
            // The lobby has granted the name, so a failure to store it is ignored.
            if self.table.ending().is_none() {
                self.journal.rename(seat, name.clone()).await.ok();
            }
            self.table.rename(seat, name);
            self.report_change().await;
        }
        Ok(())
    }

    fn say(&mut self, from: PeerId, text: String) -> Result<(), Failure> {
        let (peer, seat) = self.peers.find(from).ok_or_else(Failure::not_playing)?;
        let chat =
            Message::Chat { from: peer.name.to_string(), text, seat: seat.map(|(seat, _)| seat) };
        if seat.is_none() && self.context.shared.config.max_rate.is_some() {
            self.peers.count_spectator_chat(Instant::now())?;
        }
        self.peers.send_to_all_but(None, chat);
        Ok(())
    }

    fn show(
        &mut self,
        from: PeerId,
        notices: impl FnOnce(&Table, Option<Seat>, Option<Token>) -> Vec<Notice>,
    ) -> Result<(), Failure> {
        let (peer, seat) = self.peers.find(from).ok_or_else(Failure::not_playing)?;
        let (reader, token) = seat.unzip();
        for notice in notices(&self.table, reader, token) {
            peer.outbox.send(Event::Table(notice));
        }
        Ok(())
    }

    async fn act(
        &mut self,
        from: PeerId,
        action: impl FnOnce(&mut Table, Seat) -> Result<(), Denied>,
    ) -> Result<(), Failure> {
        let seat = self.seat_of(from)?;
        action(&mut self.table, seat)?;
        self.settle().await
    }

    fn check_hint(&mut self, from: PeerId) -> Result<(Seat, Ask), Failure> {
        let seat = self.seat_of(from)?;
        let ask = self.table.check_turn(seat)?;
        if self.context.shared.pool.has_room_for_hint() {
            return Ok((seat, ask));
        }
        Err(ErrorCode::Busy
            .failure("The queue of searches is at its limit. Ask again in a moment."))
    }

    fn seat_of(&mut self, peer: PeerId) -> Result<Seat, Failure> {
        match self.peers.find(peer) {
            Some((_, Some((seat, _)))) => Ok(seat),
            Some(_) => Err(ErrorCode::NotPlaying
                .failure("You are watching. Type 'play' for a game of your own.")),
            None => Err(Failure::not_playing()),
        }
    }
}
