//! Queues, and the way into a session.

use rand::seq::SliceRandom;

use super::{Effect, Lobby, NewTable, Place, Waiter, replaced, stopping};
use crate::engine::Level;
use crate::protocol::{ErrorCode, Failure, Message};
use crate::server::limits::Address;
use crate::server::messages::{Exit, PeerId, SeatClaim, SessionId};
use crate::server::session::{Stage, check_guest};
use crate::table::{AccountId, Code, GameId, Name, OfferStatus, Side, Terms};

/// Where a peer wants to be.
#[derive(Clone, Debug)]
pub(crate) enum Intent {
    /// In the queue for the default game, without having asked.
    Pair,
    Play(Terms),
    Host(Terms, Option<Side>),
    Join(Code),
    Bot(Terms, Option<Side>, Level),
    Challenge(PeerId, Terms, Option<Side>),
    /// At a table that waits for an account holder who is away.
    Invite(AccountId, Terms, Option<Side>),
    /// In the game of the latest challenge, or of the one under this name.
    Accept(Option<Name>),
    Watch(GameId),
    WatchPrivate(Code),
    Resume(SeatClaim),
    /// The same, for a game that its tournament has begun.
    TournamentGame(SeatClaim),
    /// Out of any queue or table, unless that would lose a game.
    Learn,
    /// Out of any queue or table.
    Leave,
    /// The same, on the way out of the server.
    Quit,
}

impl Intent {
    pub(crate) fn opens_table(&self) -> bool {
        matches!(self, Self::Pair) || self.terms().is_some()
    }

    pub(crate) fn terms(&self) -> Option<&Terms> {
        match self {
            Self::Play(terms)
            | Self::Host(terms, _)
            | Self::Bot(terms, ..)
            | Self::Invite(_, terms, _)
            | Self::Challenge(_, terms, _) => Some(terms),
            _ => None,
        }
    }
}

/// What the peer must still do for its [`Intent`].
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Route {
    Done,
    /// Ask this session to let it watch, join or resume.
    Enter(SessionId),
    /// Leave this session, and then try again.
    LeaveFirst(SessionId, Exit),
}

impl Lobby {
    /// A refusal changes nothing, so every check comes before the peer is moved.
    pub(super) fn route(&mut self, id: PeerId, intent: Intent) -> Result<Route, Failure> {
        let address = self.members.get(&id).ok_or_else(replaced)?.address;
        if self.is_stopping {
            return Err(stopping());
        }
        if intent.opens_table() {
            self.check_table_limit(id, address)?;
        }
        self.check_rated(id, &intent)?;
        let watched = self.check(id, &intent)?;
        if watched.map(Place::Playing).as_ref() == Some(&self.members[&id].place) {
            let message = "That is your own game. Type 'board' to see it.";
            return Err(ErrorCode::AlreadyPlaying.failure(message));
        }
        if let Some(session) = self.session_of(id) {
            let is_opponent = |to| self.stage_of(&self.members[&to]) == Some(Stage::Playing);
            let exit = match intent {
                Intent::Leave => Exit::Leave,
                Intent::Quit => Exit::Quit,
                Intent::TournamentGame(_) => Exit::ForTournament,
                Intent::Challenge(to, ..) if is_opponent(to) => Exit::Abort,
                _ => Exit::Switch,
            };
            return Ok(Route::LeaveFirst(session, exit));
        }
        self.stop_waiting(id);
        let asker = Waiter { id, chose_game: true };
        match intent {
            Intent::Learn | Intent::Leave | Intent::Quit => {}
            Intent::Watch(_) | Intent::WatchPrivate(_) => {}
            Intent::Pair => {
                self.enqueue(
                    Waiter { id, chose_game: false },
                    &Terms::new(self.config.game.clone(), None),
                );
            }
            Intent::Play(terms) => self.enqueue(asker, &terms),
            Intent::Host(terms, side) => {
                let code = Some(self.new_code());
                self.open_table(NewTable { code, side, ..NewTable::new(terms, vec![asker]) });
            }
            Intent::Invite(account, terms, side) => {
                let (code, invited) = (Some(self.new_code()), Some(account));
                self.open_table(NewTable {
                    code,
                    side,
                    invited,
                    ..NewTable::new(terms, vec![asker])
                });
            }
            Intent::Bot(terms, side, level) => {
                let bots = Some(level);
                self.open_table(NewTable { side, bots, ..NewTable::new(terms, vec![asker]) });
            }
            Intent::Challenge(to, terms, side) => self.challenge(id, to, terms, side),
            Intent::Accept(name) => self.accept_challenge(id, self.challenger(id, name.as_ref())?),
            Intent::Join(code) => return self.join(id, address, code),
            Intent::Resume(claim) | Intent::TournamentGame(claim) => {
                return Ok(self.enter_game(id, address, claim.game, Some(claim)));
            }
        }
        Ok(watched.map_or(Route::Done, |session| {
            self.set_place(id, Place::Watching(session));
            Route::Enter(session)
        }))
    }

    /// Takes a peer out of a queue, or withdraws its challenge.
    pub(super) fn stop_waiting(&mut self, id: PeerId) {
        self.close_challenge(id, OfferStatus::Withdrawn);
        let Some(member) = self.members.get_mut(&id) else { return };
        if let Place::Queued(terms) = std::mem::replace(&mut member.place, Place::Idle) {
            let mut others = self.party_of(id, &terms);
            others.retain(|waiter| waiter.id != id);
            self.queues.remove(&terms, id);
            self.notify_waiters(&terms, &others);
        }
    }

    /// Takes a peer out of a queue that it never asked for. Returns its session, if a queue filled that.
    pub(super) fn undo_pairing(&mut self, id: PeerId) -> Option<SessionId> {
        let member = self.members.get(&id)?;
        if let Place::Queued(terms) = &member.place {
            if self.queues.waiters(terms).contains(&Waiter { id, chose_game: false }) {
                self.stop_waiting(id);
                self.effects.push(Effect::Send(id, Message::Left));
            }
            return None;
        }
        self.session_of(id).filter(|_| self.stage_of(member) == Some(Stage::Playing))
    }

    /// Puts a player of an aborted game back at the front of its queue.
    pub(super) fn requeue(&mut self, session: SessionId, waiter: Waiter) {
        let header = self.sessions.get(&session).and_then(|open| open.header.clone());
        self.set_place(waiter.id, Place::Idle);
        let Some(member) = self.members.get(&waiter.id).filter(|_| !self.is_stopping) else {
            return;
        };
        if let Some(header) = header.filter(|it| !it.terms.rated || member.login.is_some()) {
            self.queues.open(&header.terms).insert(0, waiter);
            self.start_if_full(waiter.id, &header.terms);
        }
    }

    /// Refuses what cannot be done. For a spectator, finds the session.
    fn check(&self, id: PeerId, intent: &Intent) -> Result<Option<SessionId>, Failure> {
        let stage = |code| self.by_code.get(&code).map(|session| self.sessions[session].stage);
        let is_waiting = |code| match stage(code) {
            Some(stage) => stage == Stage::Waiting,
            None => self.kept.waiting_table(code).is_some(),
        };
        match *intent {
            Intent::Challenge(to, ..) => self.check_challenge(id, to).map(|()| None),
            Intent::Accept(ref name) => self.challenger(id, name.as_ref()).map(|_| None),
            Intent::Join(code) if !is_waiting(code) => {
                Err(stage(code).map_or_else(Failure::no_such_code, |_| Failure::no_seat_left(code)))
            }
            Intent::Join(code)
                if self.session_of(id).is_some_and(|own| self.by_code.get(&code) == Some(&own)) =>
            {
                Err(ErrorCode::NotAllowed
                    .failure("You are at that table. The code is for a friend."))
            }
            Intent::Join(code) => {
                let header =
                    self.by_code.get(&code).and_then(|it| self.sessions[it].header.as_ref());
                let account = self.members[&id].account();
                header.map_or(Ok(()), |header| check_guest(header, account)).map(|()| None)
            }
            Intent::WatchPrivate(code) if is_waiting(code) => Err(ErrorCode::NotFound
                .failure(format!("That game has not started. Wait, or type 'join {code}'."))),
            Intent::WatchPrivate(code) => {
                self.by_code.get(&code).copied().map(Some).ok_or_else(Failure::no_such_table)
            }
            Intent::Watch(game) => {
                self.by_game.get(&game).copied().map(Some).ok_or_else(Failure::no_such_table)
            }
            _ => Ok(None),
        }
    }

    fn check_table_limit(&self, id: PeerId, address: Address) -> Result<(), Failure> {
        let Some(limit) = self.config.max_per_address else { return Ok(()) };
        // The table that the peer is about to leave does not count.
        let own = self.session_of(id).map(|own| self.sessions[&own].opened_by);
        if self.open_tables.of(address) - usize::from(own == Some(address)) < limit.get() {
            return Ok(());
        }
        Err(ErrorCode::ServerFull.failure(format!(
            "The limit of {limit} open tables for one address is reached. Finish one first."
        )))
    }

    fn enqueue(&mut self, waiter: Waiter, terms: &Terms) {
        self.queues.open(terms).push(waiter);
        self.start_if_full(waiter.id, terms);
    }

    /// Starts a game if the newcomer has filled a table.
    fn start_if_full(&mut self, newcomer: PeerId, terms: &Terms) {
        let mut waiters = self.party_of(newcomer, terms);
        if waiters.len() < terms.spec.seats() {
            self.set_place(newcomer, Place::Queued(Box::new(terms.clone())));
            return self.notify_waiters(terms, &waiters);
        }
        waiters.iter().for_each(|waiter| self.queues.remove(terms, waiter.id));
        // Two pairing timers may fire in either order, so the order of connecting decides.
        if waiters.iter().any(|waiter| !waiter.chose_game) {
            waiters.sort_unstable_by_key(|waiter| waiter.id);
        }
        if terms.rated {
            waiters.shuffle(&mut self.rng);
        }
        self.open_table(NewTable::new(terms.clone(), waiters));
    }

    /// A waiter and those who could sit with it and with each other, in the order of the queue.
    fn party_of(&self, id: PeerId, terms: &Terms) -> Vec<Waiter> {
        let may_meet = |one: PeerId, other: PeerId| {
            let [one, other] = [one, other].map(|id| &self.members[&id]);
            !one.has_account_of(other)
                && (one.address == other.address || !(one.is_isolated || other.is_isolated))
        };
        let (mut party, mut free_seats) = (Vec::<Waiter>::new(), terms.spec.seats() - 1);
        for &waiter in self.queues.waiters(terms) {
            let mut others = party.iter().map(|other| other.id).chain([id]);
            if waiter.id == id {
                party.push(waiter);
            } else if free_seats > 0 && others.all(|other| may_meet(waiter.id, other)) {
                party.push(waiter);
                free_seats -= 1;
            }
        }
        party
    }

    fn notify_waiters(&mut self, terms: &Terms, party: &[Waiter]) {
        let needed = terms.spec.seats() - party.len();
        let waiting = Message::Waiting { terms: terms.into(), needed };
        self.effects.extend(party.iter().map(|waiter| Effect::Send(waiter.id, waiting.clone())));
    }

    pub(super) fn new_code(&mut self) -> Code {
        loop {
            let code = Code::random(&mut self.rng);
            if !self.by_code.contains_key(&code) && self.kept.waiting_table(code).is_none() {
                return code;
            }
        }
    }

    /// The table counts against the address of its first player.
    pub(super) fn open_table(&mut self, table: NewTable) {
        let Some(first) = table.players.first() else { return };
        let is_full = table.bots.is_some() || table.players.len() == table.terms.spec.seats();
        let stage = if is_full { Stage::Playing } else { Stage::Waiting };
        let session = self.open_session(self.members[&first.id].address, None, table.code, stage);
        table.players.iter().for_each(|player| self.set_place(player.id, Place::Playing(session)));
        self.effects.push(Effect::OpenTable(session, table));
    }

    fn join(&mut self, id: PeerId, address: Address, code: Code) -> Result<Route, Failure> {
        if let Some(&session) = self.by_code.get(&code) {
            return Ok(self.enter_session(id, session));
        }
        let game = self.kept.waiting_table(code).ok_or_else(Failure::no_such_code)?;
        Ok(self.enter_game(id, address, game, None))
    }

    /// Loads the game, unless a session holds it.
    fn enter_game(
        &mut self,
        id: PeerId,
        address: Address,
        game: GameId,
        claim: Option<SeatClaim>,
    ) -> Route {
        if let Some(&session) = self.by_game.get(&game) {
            return self.enter_session(id, session);
        }
        let session = self.open_session(address, Some(game), None, Stage::Playing);
        self.set_place(id, Place::Playing(session));
        self.effects.push(Effect::LoadGame(session, game, id, claim));
        Route::Done
    }

    fn enter_session(&mut self, id: PeerId, session: SessionId) -> Route {
        self.set_place(id, Place::Playing(session));
        Route::Enter(session)
    }
}
