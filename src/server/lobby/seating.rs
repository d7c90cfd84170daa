//! Queues, private tables, and the way into a session.

use super::{Effect, Lobby, PendingTable, Place, Terms, Waiter, replaced, stopping};
use crate::engine::Level;
use crate::games::GameSpec;
use crate::protocol::wire::Hosted;
use crate::protocol::{ErrorCode, Failure, GameRequest, Message};
use crate::server::limits::Address;
use crate::server::messages::{PeerId, SeatClaim, SessionId};
use crate::table::{Code, GameId};

/// Where a peer wants to be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Intent {
    /// In the queue for the default game, without having asked.
    Pair,
    Play(GameRequest),
    Host(GameRequest),
    Join(Code),
    Bot(GameRequest, Level),
    Watch(GameId),
    WatchPrivate(Code),
    Resume(SeatClaim),
    /// Out of any queue or table.
    Leave,
}

impl Intent {
    pub(crate) fn opens_table(self) -> bool {
        matches!(self, Self::Pair | Self::Play(_) | Self::Host(_) | Self::Bot(..))
    }
}

/// What the peer must still do for its [`Intent`].
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Route {
    Done,
    /// Ask this session to let it watch or resume.
    Enter(SessionId),
    /// Leave this session, and then try again.
    LeaveFirst(SessionId),
}

impl Lobby {
    /// A refusal changes nothing, so every check comes before the peer is moved.
    pub(super) fn route(&mut self, id: PeerId, intent: Intent) -> Result<Route, Failure> {
        let member = self.members.get(&id).ok_or_else(replaced)?;
        let (address, was) = (member.address, member.place);
        if self.is_stopping {
            return Err(stopping());
        }
        if let (Intent::Bot(request, level), Place::Hosted(code)) = (intent, was)
            && self.is_hosted_game(code, request)
        {
            return self.fill_with_bots(id, code, level);
        }
        let watched = self.check(id, address, intent)?;
        if watched.map(Place::Playing) == Some(was) {
            let message = "That is your own game. Type 'board' to see it.";
            return Err(ErrorCode::AlreadyPlaying.failure(message));
        }
        if let Some(session) = self.session_of(id) {
            return Ok(Route::LeaveFirst(session));
        }
        self.stop_waiting(id);
        match intent {
            Intent::Leave | Intent::Watch(_) | Intent::WatchPrivate(_) => {}
            Intent::Pair => self.enqueue(Waiter { id, chose_game: false }, GameRequest::default()),
            Intent::Play(request) => self.enqueue(Waiter { id, chose_game: true }, request),
            Intent::Host(request) => {
                let code = self.open_pending(self.terms(request), address);
                self.join(id, code);
            }
            Intent::Join(code) => self.join(id, code),
            Intent::Bot(request, level) => {
                // Someone who leaves a queue gets the game that they were waiting for.
                let terms = match (was, request.game) {
                    (Place::Queued(terms), None) => {
                        Terms { clock: request.clock.or(terms.clock), ..terms }
                    }
                    _ => self.terms(request),
                };
                self.start_game(terms, None, vec![Waiter { id, chose_game: true }], level);
            }
            Intent::Resume(claim) => return Ok(self.resume(id, address, claim)),
        }
        Ok(watched.map_or(Route::Done, |session| {
            self.set_place(id, Place::Watching(session));
            Route::Enter(session)
        }))
    }

    /// Takes a peer out of a queue or a pending table.
    pub(super) fn stop_waiting(&mut self, id: PeerId) {
        let Some(member) = self.members.get_mut(&id) else { return };
        match std::mem::replace(&mut member.place, Place::Idle) {
            Place::Queued(terms) => {
                let mut others = self.party_of(id, terms);
                others.retain(|waiter| waiter.id != id);
                self.queues.remove(terms, id);
                self.notify_waiters(terms, &others);
            }
            Place::Hosted(code) => {
                let Some(pending) = self.pending_tables.get_mut(&code) else { return };
                pending.players.retain(|&player| player != id);
                if pending.players.is_empty() {
                    self.close_pending(code);
                }
                self.notify_pending(code, None);
            }
            Place::Idle | Place::Playing(_) | Place::Watching(_) => {}
        }
    }

    /// Puts a player of an aborted game back at the front of its queue.
    pub(super) fn requeue(&mut self, session: SessionId, waiter: Waiter) {
        let header = self.sessions.get(&session).and_then(|open| open.header.as_ref());
        let terms = header.map(|header| Terms { spec: header.spec, clock: header.clock });
        self.set_place(waiter.id, Place::Idle);
        if let Some(terms) =
            terms.filter(|_| !self.is_stopping && self.members.contains_key(&waiter.id))
        {
            self.queues.open(terms).insert(0, waiter);
            self.start_if_full(waiter.id, terms);
        }
    }

    /// Refuses what cannot be done. For a spectator, finds the session.
    fn check(
        &self,
        id: PeerId,
        address: Address,
        intent: Intent,
    ) -> Result<Option<SessionId>, Failure> {
        let not_found = |message: String| Err(ErrorCode::NotFound.failure(message));
        match intent {
            Intent::Pair | Intent::Play(_) | Intent::Host(_) | Intent::Bot(..) => {
                self.check_table_limit(id, address).map(|()| None)
            }
            Intent::Join(code) => match self.pending_tables.get(&code) {
                Some(pending) if pending.players.contains(&id) => Err(ErrorCode::NotAllowed
                    .failure("You are at that table. The code is for a friend.")),
                Some(_) => Ok(None),
                None if self.by_code.contains_key(&code) => {
                    not_found(format!("That table has no seat left. Type 'watch {code}' to watch."))
                }
                None => Err(Failure::no_such_code()),
            },
            Intent::WatchPrivate(code) if self.pending_tables.contains_key(&code) => {
                not_found(format!("That game has not started. Wait, or type 'join {code}'."))
            }
            Intent::WatchPrivate(code) => {
                self.by_code.get(&code).copied().map(Some).ok_or_else(Failure::no_such_table)
            }
            Intent::Watch(game) => {
                self.by_game.get(&game).copied().map(Some).ok_or_else(Failure::no_such_table)
            }
            Intent::Resume(_) | Intent::Leave => Ok(None),
        }
    }

    fn check_table_limit(&self, id: PeerId, address: Address) -> Result<(), Failure> {
        let Some(limit) = self.max_tables_per_address else { return Ok(()) };
        // The table that the peer is about to leave does not count.
        let own = match self.members[&id].place {
            Place::Hosted(code) => self.pending_tables.get(&code).map(|own| own.opened_by),
            _ => self.session_of(id).map(|own| self.sessions[&own].opened_by),
        };
        if self.open_tables.of(address) - usize::from(own == Some(address)) < limit.get() {
            return Ok(());
        }
        Err(ErrorCode::ServerFull.failure(format!(
            "The limit of {limit} open tables for one address is reached. Finish one first."
        )))
    }

    fn terms(&self, request: GameRequest) -> Terms {
        Terms { spec: request.game.unwrap_or(self.default_game), clock: request.clock }
    }

    fn enqueue(&mut self, waiter: Waiter, request: GameRequest) {
        let terms = self.terms(request);
        self.queues.open(terms).push(waiter);
        self.start_if_full(waiter.id, terms);
    }

    /// Starts a game if the newcomer has filled a table.
    fn start_if_full(&mut self, newcomer: PeerId, terms: Terms) {
        let mut waiters = self.party_of(newcomer, terms);
        if waiters.len() < terms.spec.seats() {
            self.set_place(newcomer, Place::Queued(terms));
            return self.notify_waiters(terms, &waiters);
        }
        waiters.iter().for_each(|waiter| self.queues.remove(terms, waiter.id));
        // Two pairing timers may fire in either order, so the order of connecting decides.
        if waiters.iter().any(|waiter| !waiter.chose_game) {
            waiters.sort_unstable_by_key(|waiter| waiter.id);
        }
        self.start_game(terms, None, waiters, Level::DEFAULT);
    }

    /// A waiter and those who could sit with it and with each other, in the order of the queue.
    fn party_of(&self, id: PeerId, terms: Terms) -> Vec<Waiter> {
        let may_meet = |one: PeerId, other: PeerId| {
            let [one, other] = [one, other].map(|id| &self.members[&id]);
            one.address == other.address || !(one.is_isolated || other.is_isolated)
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

    fn notify_waiters(&mut self, terms: Terms, party: &[Waiter]) {
        let (game, clock) = terms.to_strings();
        let waiting = Message::Waiting { game, clock, needed: terms.spec.seats() - party.len() };
        self.effects.extend(party.iter().map(|waiter| Effect::Send(waiter.id, waiting.clone())));
    }

    fn open_pending(&mut self, terms: Terms, opened_by: Address) -> Code {
        let code = loop {
            let code = Code::random(&mut self.rng);
            if !self.pending_tables.contains_key(&code) && !self.by_code.contains_key(&code) {
                break code;
            }
        };
        self.pending_tables.insert(code, PendingTable { terms, players: Vec::new(), opened_by });
        self.open_tables.add(opened_by);
        code
    }

    fn close_pending(&mut self, code: Code) -> Option<PendingTable> {
        let pending = self.pending_tables.remove(&code)?;
        self.open_tables.remove(pending.opened_by);
        Some(pending)
    }

    fn join(&mut self, id: PeerId, code: Code) {
        let Some(pending) = self.pending_tables.get_mut(&code) else { return };
        pending.players.push(id);
        if pending.players.len() == pending.terms.spec.seats() {
            return self.start_pending(code, Level::DEFAULT);
        }
        self.set_place(id, Place::Hosted(code));
        self.notify_pending(code, Some(id));
    }

    /// False if the request names another game or clock than the pending table's.
    fn is_hosted_game(&self, code: Code, GameRequest { game, clock }: GameRequest) -> bool {
        self.pending_tables.get(&code).is_some_and(|PendingTable { terms, .. }| {
            game.is_none_or(|game| {
                [terms.spec, GameSpec::plain(terms.spec.entry())].contains(&game)
            }) && clock.is_none_or(|clock| Some(clock) == terms.clock)
        })
    }

    fn fill_with_bots(&mut self, id: PeerId, code: Code, level: Level) -> Result<Route, Failure> {
        if self.pending_tables[&code].players.first() != Some(&id) {
            let message =
                "Only the host can let bots in. Type 'leave' first to play one by yourself.";
            return Err(ErrorCode::NotAllowed.failure(message));
        }
        self.start_pending(code, level);
        Ok(Route::Done)
    }

    fn start_pending(&mut self, code: Code, bots: Level) {
        if let Some(PendingTable { terms, players, .. }) = self.close_pending(code) {
            let players = players.into_iter().map(|id| Waiter { id, chose_game: true }).collect();
            self.start_game(terms, Some(code), players, bots);
        }
    }

    /// The newcomer gets `hosted`, and the others `seating`.
    fn notify_pending(&mut self, code: Code, newcomer: Option<PeerId>) {
        let Some(PendingTable { terms, players: ids, .. }) = self.pending_tables.get(&code) else {
            return;
        };
        let ((game, clock), players) = (terms.to_strings(), self.names_of(ids.iter().copied()));
        let hosted =
            Hosted { code: code.to_string(), game, clock, players, seats: terms.spec.seats() };
        for &id in ids {
            let message = if Some(id) == newcomer { Message::Hosted } else { Message::Seating };
            self.effects.push(Effect::Send(id, message(hosted.clone())));
        }
    }

    /// The table counts against the address of its first player.
    fn start_game(
        &mut self,
        terms: Terms,
        code: Option<Code>,
        mut players: Vec<Waiter>,
        bots: Level,
    ) {
        players.retain(|player| self.members.contains_key(&player.id));
        let Some(first) = players.first() else { return };
        let session = self.open_session(self.members[&first.id].address, None, code);
        players.iter().for_each(|player| self.set_place(player.id, Place::Playing(session)));
        self.effects.push(Effect::StartGame { session, terms, code, players, bots });
    }

    fn resume(&mut self, id: PeerId, address: Address, claim: SeatClaim) -> Route {
        if let Some(&session) = self.by_game.get(&claim.game) {
            self.set_place(id, Place::Playing(session));
            return Route::Enter(session);
        }
        let session = self.open_session(address, Some(claim.game), None);
        self.set_place(id, Place::Playing(session));
        self.effects.push(Effect::LoadGame(session, id, claim));
        Route::Done
    }
}

impl Terms {
    /// The game and the clock as the protocol writes them.
    pub(super) fn to_strings(self) -> (String, Option<String>) {
        (self.spec.to_string(), self.clock.map(|clock| clock.to_string()))
    }
}
