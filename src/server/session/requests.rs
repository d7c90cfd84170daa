//! What a session does for each request.

use std::sync::Arc;

use futures::future::OptionFuture;
use tokio::time::Instant;

use super::searches::SearchResult;
use super::{Answer, Report, Session};
use crate::games::Seat;
use crate::protocol::{ErrorCode, Event, Failure, Message, Sanction};
use crate::server::limits::Quota;
use crate::server::messages::{Action, Delivery, PeerId, Reply, SessionRequest};
use crate::table::{Ask, Denied, Name, Notice, NoticeKind, OfferKind, Table, Token};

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
        self.table.play(seat, typed, ask, self.context.now())?;
        self.settle().await?;
        self.context.shared.metrics.moved(received);
        Ok(())
    }

    async fn handle_other(
        &mut self,
        SessionRequest { from, action, reply }: SessionRequest,
    ) -> Option<Answer> {
        let now = self.context.now();
        let result = match action {
            Action::Hint => match self.check_hint(from) {
                Ok((turn, quota)) => {
                    self.searches.hint(&self.table, turn, quota, (from, reply));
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
                peer.outbox.deliver(Delivery::Attach(self.context.handle.clone()));
                self.peers.spectators.insert(from, *peer);
                self.show(from, |table, _, _| table.join_notices(None, None, now))
            }
            Action::Join(_) => {
                self.context.report(Report::Left(from)).await;
                Err(self
                    .table
                    .header()
                    .code
                    .map_or_else(Failure::no_such_code, Failure::no_seat_left))
            }
            Action::FillWithBots(_) => Err(Denied::StillPlaying.into()),
            Action::Ready => self.ready(from).await,
            Action::Mute(mutes) => {
                if let Some((peer, _)) = self.peers.find(from) {
                    peer.mutes = mutes;
                }
                self.note_mutes();
                Ok(())
            }
            Action::Exit(exit) => self.exit(from, exit).await,
            Action::Rename(name) => return self.rename(from, name, reply).await,
            Action::Say(text) => self.say(from, text),
            Action::ResendState => {
                self.show(from, |table, reader, _| vec![table.current_state(reader, now)])
            }
            Action::ResendAll => self.show(from, |table, reader, token| {
                let mut notices = table.join_notices(reader, token, now);
                notices.retain(|notice| !matches!(notice.kind, NoticeKind::Over(_)));
                notices
            }),
            Action::Offer(kind) => self.offer(from, kind).await,
            Action::Accept => self.accept(from).await,
            Action::Wait => self.wait(from).await,
            Action::Abort => self.abort(from).await,
            Action::Decline => self.act(from, |table, seat| table.decline(seat)).await,
            Action::Resign => self.act(from, |table, seat| table.resign(seat, now)).await,
            Action::Withdraw(seat) => match self.table.resign(seat, now) {
                Ok(()) => self.settle().await,
                Err(denied) => Err(denied.into()),
            },
            Action::DeclineInvitation => Err(Denied::NoOffer.into()),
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
                if self.table.play_bot(seat, &word, ask, self.context.now()).is_ok() {
                    self.context.shared.metrics.moved(Instant::now());
                }
                None
            }
            SearchResult::Hint(advice, (from, reply)) => {
                let still_wanted = self.table.check_hint(seat) == Ok(ask);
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

    /// Only the sender waits for the store. The table must not, because a clock is running.
    async fn rename(&mut self, from: PeerId, name: Name, reply: Reply) -> Option<Answer> {
        let Some((peer, seat)) = self.peers.find(from) else {
            return Some((reply, Err(Failure::not_playing())));
        };
        if seat.is_some_and(|(seat, _)| self.table.header().has_fixed_name(seat)) {
            return Some((reply, Ok(())));
        }
        let changed = std::mem::replace(&mut peer.name, name.clone()) != name;
        let Some((seat, _)) = seat.filter(|_| changed) else { return Some((reply, Ok(()))) };
        let stored = self.table.ending().is_none().then(|| self.journal.rename(seat, name.clone()));
        self.table.rename(seat, name);
        self.report_change().await;
        self.settle().await.ok();
        // The lobby has granted the name, so a failure to store it is ignored.
        self.write_in_background(OptionFuture::from(stored), |_| _ = reply.send(Ok(())));
        None
    }

    fn say(&mut self, from: PeerId, text: String) -> Result<(), Failure> {
        let (peer, seat) = self.peers.find(from).ok_or_else(Failure::not_playing)?;
        let (speaker, seat) = (peer.clone(), seat.map(|(seat, _)| seat));
        // A token gives an account's seat without a login.
        let account = seat.and_then(|seat| self.player(seat).account);
        if self.context.shared.store.club.sanctions.on_account(Sanction::Silence, account) {
            return Err(Failure::silenced());
        }
        if self.context.shared.config.max_rate.is_some() {
            self.peers.count_chat(seat, &text, Instant::now())?;
        }
        if let Some(seat) = seat {
            self.table.keep_chat(seat, &text);
        }
        self.peers.chat(&speaker, seat, text);
        Ok(())
    }

    async fn ready(&mut self, from: PeerId) -> Result<(), Failure> {
        let seat = self.seat_of(from)?;
        self.table.arrive(seat, self.context.now());
        self.store().await?;
        let now = self.context.now();
        self.show(from, |table, reader, token| table.join_notices(reader, token, now))
    }

    async fn accept(&mut self, from: PeerId) -> Result<(), Failure> {
        let seat = self.seat_of(from)?;
        self.offer(from, self.table.offer_to_accept(seat)?).await
    }

    async fn offer(&mut self, from: PeerId, kind: OfferKind) -> Result<(), Failure> {
        match kind {
            OfferKind::Rematch if self.table.ending().is_some() => {
                let quota = self.quota_of(from)?;
                quota.check_new_game()?;
                if self.table.header().terms.keep {
                    self.context.shared.check_kept_limit(quota.address)?;
                }
            }
            OfferKind::Pause => self.become_owner(from)?,
            _ => {}
        }
        let now = self.context.now();
        self.act(from, |table, seat| table.offer(seat, kind, now)).await
    }

    async fn wait(&mut self, from: PeerId) -> Result<(), Failure> {
        self.become_owner(from)?;
        let now = self.context.now();
        self.act(from, |table, seat| table.wait(seat, now)).await
    }

    /// A pause counts against the player whose word begins it.
    fn become_owner(&mut self, from: PeerId) -> Result<(), Failure> {
        let address = self.quota_of(from)?.address;
        if !self.table.is_kept() {
            self.context.shared.check_kept_limit(address)?;
            self.owner = address.0;
        }
        Ok(())
    }

    pub(super) fn quota_of(&mut self, player: PeerId) -> Result<Arc<Quota>, Failure> {
        self.seat_of(player)?;
        Ok(Arc::clone(&self.peers.player(player).ok_or_else(Failure::not_playing)?.peer.quota))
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

    pub(super) async fn act(
        &mut self,
        from: PeerId,
        action: impl FnOnce(&mut Table, Seat) -> Result<(), Denied>,
    ) -> Result<(), Failure> {
        let seat = self.seat_of(from)?;
        action(&mut self.table, seat)?;
        self.settle().await
    }

    fn check_hint(&mut self, from: PeerId) -> Result<((Seat, Ask), Arc<Quota>), Failure> {
        let seat = self.seat_of(from)?;
        let ask = self.table.check_hint(seat)?;
        let quota = self.quota_of(from)?;
        if self.context.shared.pool.has_room_for_hint(&quota) {
            return Ok(((seat, ask), quota));
        }
        Err(ErrorCode::Busy
            .failure("The queue of searches is at its limit. Ask again in a moment."))
    }

    pub(super) fn seat_of(&mut self, peer: PeerId) -> Result<Seat, Failure> {
        match self.peers.find(peer) {
            Some((_, Some((seat, _)))) => Ok(seat),
            Some(_) => Err(ErrorCode::NotPlaying
                .failure("You are watching. Type 'play' for a game of your own.")),
            None => Err(Failure::not_playing()),
        }
    }
}
