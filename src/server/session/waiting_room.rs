//! A session before its game, while its seats fill. A table that is kept is stored from the start.

use std::pin::pin;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::new_game::{NewGame, ReadyGame, store_game};
use super::participants::{Participants, SeatedPeer};
use super::{Report, SessionContext, Stage, describe_invitation, describe_table};
use crate::engine::Level;
use crate::games::{Seat, Seats};
use crate::protocol::wire::Hosted;
use crate::protocol::{ErrorCode, Failure, Message};
use crate::server::messages::{
    Action, Delivery, Inbox, PeerHandle, PeerId, Reply, SeatClaim, SessionRequest,
};
use crate::server::secret_rng;
use crate::store::{Hold, Journal, Keeping, SavedGame};
use crate::table::{AccountId, GameId, Header, Name, OfferStatus, Player, Seating, Token};

/// How long a table that is kept waits for its guests.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

pub(super) struct WaitingRoom<'a> {
    context: &'a SessionContext,
    peers: &'a mut Participants,
    seating: Seating,
    /// Set once the vacant seats are to go to bots.
    bots: Option<Level>,
    /// Set for a table that is kept.
    stored: Option<(Journal, Hold)>,
}

impl<'a> WaitingRoom<'a> {
    pub(super) async fn open(
        context: &'a SessionContext,
        peers: &'a mut Participants,
        NewGame { terms, code, players, side, bots, invited }: NewGame,
    ) -> Result<Self, Failure> {
        let (rng, store) = (&mut secret_rng(), &context.shared.store);
        let host_seat = side.map_or(Seat::FIRST, |side| side.seat(rng));
        let header = Header::new(GameId::random(rng), store.next_serial(), terms, Vec::new());
        let seating = Seating::new(Header { code, invited, ..header }, host_seat);
        let mut room = Self { context, peers, seating, bots, stored: None };
        for (peer, chose_game) in players {
            room.sit(peer, chose_game)?;
        }
        if room.is_ready() {
            return Ok(room);
        }
        let host = &room.peers.players[0];
        if room.seating.terms().keep {
            let quota = &host.peer.quota;
            let hold = Hold { owner: quota.address.0, due: Timestamp::now() + KEPT_FOR };
            let (game, tokens) = (room.saved_game(hold), room.tokens());
            let created = quota.write(pin!(store.create(game, &tokens, hold.owner))).await;
            room.stored = Some((created.map_err(|_| Failure::not_saved())?, hold));
            quota.count_game();
        }
        room.tell_challenger(OfferStatus::Open);
        room.announce(Some(host.peer.id)).await;
        Ok(room)
    }

    pub(super) fn reopen(
        context: &'a SessionContext,
        peers: &'a mut Participants,
        seating: Seating,
        stored: (Journal, Hold),
    ) -> Self {
        Self { context, peers, seating, bots: None, stored: Some(stored) }
    }

    /// Serves requests until the game can start, or with `None` until nobody is here. The request
    /// that brought that about is left in `unanswered`.
    pub(super) async fn run(
        mut self,
        inbox: &mut Inbox,
        unanswered: &mut Option<(PeerId, Reply)>,
    ) -> Result<Option<ReadyGame>, Failure> {
        while !self.is_ready() {
            if self.peers.players.is_empty() {
                return Ok(None);
            }
            if !self.serve_request(inbox, unanswered).await {
                return Ok(None);
            }
        }
        let header = self.header();
        let present: Seats = self.peers.players.iter().map(|player| player.seat).collect();
        let (absent, tokens) = (header.people().without(present), self.tokens());
        let shared = &self.context.shared;
        store_game(shared, (header, absent), &tokens, self.peers, self.stored).await.map(Some)
    }

    /// Answers the last request, and handles the next. False if that is a stop.
    pub(super) async fn serve_request(
        &mut self,
        inbox: &mut Inbox,
        unanswered: &mut Option<(PeerId, Reply)>,
    ) -> bool {
        unanswered.take().map(|(_, reply)| reply.send(Ok(())));
        let SessionRequest { from, action, reply } = inbox.recv().await;
        let is_stop = matches!(action, Action::Stop);
        match self.handle(from, action).await {
            Ok(()) => *unanswered = Some((from, reply)),
            Err(failure) => _ = reply.send(Err(failure)),
        }
        !is_stop
    }

    /// Gives a peer the seat that it claims, or else a vacant one.
    pub(super) async fn enter(
        &mut self,
        mut peer: PeerHandle,
        claim: Option<SeatClaim>,
    ) -> Result<(), Failure> {
        let id = peer.id;
        if let Some(SeatClaim { seat, token, .. }) = claim {
            let player = self.seating.player(seat).ok_or_else(Failure::no_such_table)?.clone();
            self.peers.hand_over(self.context, &mut peer, (seat, player), Vec::new()).await;
            self.peers.seat(SeatedPeer { peer, seat, token, chose_game: true });
        } else {
            check_guest(&self.header(), peer.account)?;
            self.tell_challenger(OfferStatus::Accepted);
            let seat = self.sit(peer, true)?;
            if self.is_ready() {
                return Ok(());
            }
            if let Err(failure) = self.store_seats(id).await {
                self.peers.unseat(seat);
                self.seating.leave(seat);
                return Err(failure);
            }
        }
        self.announce(Some(id)).await;
        Ok(())
    }

    async fn handle(&mut self, from: PeerId, action: Action) -> Result<(), Failure> {
        let entered = match action {
            Action::Join(peer) => self.enter(*peer, None).await,
            Action::Resume(claim) => self.enter(claim.0, Some(claim.1)).await,
            Action::Watch(_) => Err(Failure::no_such_table()),
            Action::DeclineInvitation => return self.close(OfferStatus::Declined).await,
            action => return self.handle_player(from, action).await,
        };
        if entered.is_err() {
            self.context.report(Report::Left(from)).await;
        }
        entered
    }

    async fn handle_player(&mut self, from: PeerId, action: Action) -> Result<(), Failure> {
        let host_seat = self.seating.host_seat();
        match (action, self.peers.player(from)) {
            (Action::Exit(_), _) => self.leave(from).await,
            (Action::Stop, _) => {}
            (_, None) => return Err(Failure::not_playing()),
            (Action::FillWithBots(_), _) if self.seating.terms().rated => {
                return Err(Failure::no_rated_bots());
            }
            (Action::FillWithBots(level), Some(player)) if player.seat == host_seat => {
                self.bots = Some(level);
            }
            (Action::FillWithBots(_), _) => {
                let why =
                    "Only the host can let bots in. Type 'leave' first to play one by yourself.";
                return Err(ErrorCode::NotAllowed.failure(why));
            }
            (Action::Abort, Some(player)) if self.stored.is_none() => {
                player.peer.outbox.send(Message::Left);
                self.leave(from).await;
            }
            (Action::Abort, Some(player)) if player.seat == host_seat => {
                self.close(OfferStatus::Withdrawn).await?
            }
            (Action::Abort, _) => {
                let why =
                    "Only the host can close the table. Once the game starts, you can 'abort' it.";
                return Err(ErrorCode::NotAllowed.failure(why));
            }
            (Action::Rename(name), _) => self.rename(from, name).await,
            (Action::Mute(mutes), Some(player)) => player.peer.mutes = mutes,
            (Action::Ready, _) => self.notify(Some(from), |id| id == from),
            _ => return Err(Failure::not_started()),
        }
        Ok(())
    }

    fn sit(&mut self, mut peer: PeerHandle, chose_game: bool) -> Result<Seat, Failure> {
        // Someone who joins their own table from a second device is a guest there.
        let is_new =
            |account: &_| self.seating.players().iter().all(|it| it.account != Some(*account));
        let (shared, account) = (&self.context.shared, peer.account.filter(is_new));
        let rating = shared.store.club.accounts.shown(account, self.seating.terms());
        let player = Player {
            identity: peer.identity,
            account,
            rating,
            ..Player::person(peer.name.clone())
        };
        let seat = self.seating.sit(player).ok_or_else(Failure::no_such_code)?;
        peer.name = self.seating.player(seat).map_or(peer.name, |player| player.name.clone());
        let token = shared.new_token(self.seating.id(), account);
        self.peers.seat(SeatedPeer { peer, seat, token, chose_game });
        Ok(seat)
    }

    /// A table that is kept holds the seat. At another, the later players move up.
    async fn leave(&mut self, from: PeerId) {
        let seat = self.peers.player(from).map(|player| player.seat);
        if let Some(SeatedPeer { peer, seat, token, .. }) = seat.and_then(|s| self.peers.unseat(s))
        {
            peer.outbox.deliver(Delivery::Detach);
            if self.stored.is_some() {
                let id = self.header().id.to_string();
                peer.outbox.send(Message::Kept { id, token: token.to_string() });
            } else {
                self.seating.leave(seat);
                let seats = Seats::all(self.peers.players.len()).iter();
                self.peers
                    .players
                    .iter_mut()
                    .zip(seats)
                    .for_each(|(player, seat)| player.seat = seat);
                self.announce(None).await;
            }
        }
        self.context.report(Report::Left(from)).await;
    }

    async fn close(&mut self, challenge: OfferStatus) -> Result<(), Failure> {
        if let Some((journal, _)) = &self.stored {
            journal.delete().await.map_err(|_| Failure::not_saved())?;
        }
        self.tell_challenger(challenge);
        let closed = Message::Closed { id: self.header().id.to_string(), unfinished: false };
        self.peers.send_to_all_but(None, closed);
        self.peers.detach_all();
        Ok(())
    }

    async fn rename(&mut self, from: PeerId, name: Name) {
        let header = self.header();
        let player = self.peers.player(from).filter(|it| !header.has_fixed_name(it.seat));
        let Some(player) = player else { return };
        self.seating.rename(player.seat, name.clone());
        player.peer.name = name;
        // The lobby has granted the name, so a failure to store it is ignored.
        self.store_seats(from).await.ok();
        self.report_change().await;
    }

    async fn store_seats(&mut self, payer: PeerId) -> Result<(), Failure> {
        let quota = self.peers.player(payer).map(|player| Arc::clone(&player.peer.quota));
        let Some(((journal, hold), quota)) = self.stored.as_ref().zip(quota) else { return Ok(()) };
        let write = journal.reseat(self.saved_game(*hold), &self.tokens());
        quota.write(write).await.map_err(|_| Failure::not_saved())
    }

    /// Tells the lobby, and then everyone who is here.
    async fn announce(&self, newcomer: Option<PeerId>) {
        self.report_change().await;
        self.notify(newcomer, |_| true);
    }

    /// Only a table that was opened for an account is a challenge.
    fn tell_challenger(&self, status: OfferStatus) {
        if let Some(challenge) = describe_invitation(&self.seating, &self.context.shared, status) {
            self.peers.send_to_all_but(None, Message::Challenge(Box::new(challenge)));
        }
    }

    async fn report_change(&self) {
        let (header, players) = (Arc::new(self.header()), self.peers.player_ids());
        self.context.report(Report::Changed { header, stage: Stage::Waiting, players }).await;
    }

    /// The newcomer gets `hosted`, and the other readers `seating`.
    fn notify(&self, newcomer: Option<PeerId>, is_reader: impl Fn(PeerId) -> bool) {
        let hosted = describe_table(&self.seating, &self.context.shared);
        for SeatedPeer { peer, token, .. } in
            self.peers.players.iter().filter(|it| is_reader(it.peer.id))
        {
            let token = self.stored.is_some().then(|| token.to_string());
            let names =
                self.seating.players().iter().map(|it| peer.mutes.known_name(it).to_string());
            let hosted = Box::new(Hosted { token, players: names.collect(), ..hosted.clone() });
            if Some(peer.id) == newcomer {
                peer.outbox.deliver(Delivery::Attach(self.context.handle.clone()));
                peer.outbox.send(Message::Hosted(hosted));
            } else {
                peer.outbox.send(Message::Seating(hosted));
            }
        }
    }

    fn is_ready(&self) -> bool {
        self.bots.is_some() || self.seating.vacant().is_empty()
    }

    fn header(&self) -> Header {
        self.seating.header(self.bots.unwrap_or(Level::DEFAULT))
    }

    fn saved_game(&self, hold: Hold) -> SavedGame {
        let keeping =
            Keeping { vacant: self.seating.vacant(), hold: Some(hold), ..Keeping::default() };
        SavedGame::new(self.header(), &[], Some(keeping))
    }

    fn tokens(&self) -> Vec<(Seat, Token)> {
        self.peers.players.iter().map(|player| (player.seat, player.token)).collect()
    }
}

/// Refuses someone for whom a vacant seat is not meant.
pub(in crate::server) fn check_guest(
    header: &Header,
    account: Option<AccountId>,
) -> Result<(), Failure> {
    let is_seated = header.players.iter().any(|player| player.account == account);
    match account {
        _ if header.invited.is_some_and(|invited| account != Some(invited)) => {
            Err(ErrorCode::NotAllowed.failure("That table is kept for one account. Log in to it."))
        }
        None if header.terms.rated => Err(Failure::not_logged_in("A rated game")),
        Some(_) if header.terms.rated && is_seated => {
            Err(ErrorCode::NotAllowed.failure("You cannot play yourself in a rated game."))
        }
        _ => Ok(()),
    }
}
