//! Queues, private tables, and the way into a session.

use tokio::sync::oneshot;

use super::state::{PendingTable, Place, Registry, Terms, replaced};
use super::{Intent, Route, stopping};
use crate::engine::Level;
use crate::games::GameSpec;
use crate::protocol::wire::Hosted;
use crate::protocol::{ErrorCode, Failure, GameRequest, Message};
use crate::server::limits::gate::Address;
use crate::server::messages::{Action, PeerHandle, PeerId, Reply, SeatClaim};
use crate::server::session::{NewGame, Opening, SessionId};
use crate::server::shared::secret_rng;
use crate::table::Code;

impl Registry {
    /// Everything that could refuse the intent comes before anything that moves the person.
    pub(super) fn route(&mut self, id: PeerId, intent: Intent) -> Result<Route, Failure> {
        let member = self.members.get(&id).ok_or_else(replaced)?;
        let (peer, address, was) = (member.peer.clone(), member.address, member.place);
        if self.is_closing {
            return Err(stopping());
        }
        if let (Intent::Bot(wish, level), Place::Hosted(code)) = (intent, was)
            && let Some(route) = self.fill_with_bots(id, code, wish, level)?
        {
            return Ok(route);
        }
        let watched = self.check(id, address, intent)?;
        if watched.map(Place::Playing) == Some(was) {
            return Err(
                ErrorCode::AlreadyPlaying.failure("That is your own game. Type 'board' to see it.")
            );
        }
        if let Some(open) = self.session_of(id) {
            return Ok(Route::LeaveFirst(open.handle.clone()));
        }
        self.stop_waiting(id);
        let (reply, opened) = oneshot::channel();
        let opener = Some((id, reply));
        let is_opening = match intent {
            Intent::Leave => false,
            Intent::Pair => self.queue(id, false, self.terms(GameRequest::default()), opener),
            Intent::Play(wish) => self.queue(id, true, self.terms(wish), opener),
            Intent::Host(wish) => {
                let code = self.open_pending(self.terms(wish), address);
                self.join(&peer, code, opener)
            }
            Intent::Join(code) => self.join(&peer, code, opener),
            Intent::Bot(wish, level) => {
                // One who gives up waiting gets the game that they were waiting for.
                let terms = match (was, wish.game) {
                    (Place::Queued(terms), None) => {
                        Terms { clock: wish.clock.or(terms.clock), ..terms }
                    }
                    _ => self.terms(wish),
                };
                self.seat(terms, None, &[(id, true)], level, opener);
                true
            }
            Intent::Watch(_) | Intent::WatchPrivate(_) => {
                return self.enter_session(id, watched, Place::Watching, Action::Watch(peer));
            }
            Intent::Resume(game, seat, token) => {
                let claim = SeatClaim { peer, game, seat, token };
                if let open @ Some(_) = self.by_game.get(&game).copied() {
                    return self.enter_session(
                        id,
                        open,
                        Place::Playing,
                        Action::Resume(Box::new(claim)),
                    );
                }
                let session = self.open_session(Opening::Resume(claim), address, opener);
                self.place(id, Place::Playing(session));
                true
            }
        };
        Ok(if is_opening { Route::Opening(opened) } else { Route::Arrived })
    }

    /// Takes someone out of a queue or a private table that has not started.
    pub(super) fn stop_waiting(&mut self, id: PeerId) {
        let Some(member) = self.members.get_mut(&id) else { return };
        match std::mem::replace(&mut member.place, Place::Idle) {
            Place::Queued(terms) => {
                let queue = self.queues.entry(terms).or_default();
                queue.retain(|&(waiter, _)| waiter != id);
                if queue.is_empty() {
                    self.queues.remove(&terms);
                }
                self.tell_queue(terms);
            }
            Place::Hosted(code) => {
                let Some(pending) = self.pending_tables.get_mut(&code) else { return };
                pending.people.retain(|&peer| peer != id);
                if pending.people.is_empty() {
                    self.close_pending(code);
                } else {
                    self.tell_pending(code, None);
                }
            }
            Place::Idle | Place::Playing(_) | Place::Watching(_) => {}
        }
    }

    /// Puts someone back at the front of their queue.
    pub(super) fn requeue(&mut self, id: PeerId, asked: bool, terms: Terms) {
        if self.members.contains_key(&id) {
            self.queues.entry(terms).or_default().insert(0, (id, asked));
            self.serve_queue(id, terms, None);
        }
    }

    /// Refuses what cannot be done. For a spectator, finds the session.
    fn check(
        &self,
        id: PeerId,
        address: Address,
        intent: Intent,
    ) -> Result<Option<SessionId>, Failure> {
        let not_found = |message: &str| Err(ErrorCode::NotFound.failure(message));
        match intent {
            Intent::Pair | Intent::Play(_) | Intent::Host(_) | Intent::Bot(..) => {
                self.check_table_limit(id, address).map(|()| None)
            }
            Intent::Join(code) => match self.pending_tables.get(&code) {
                Some(pending) if pending.people.contains(&id) => Err(ErrorCode::NotAllowed
                    .failure("You are at that table. The code is for a friend.")),
                Some(_) => Ok(None),
                None if self.by_code.contains_key(&code) => not_found(&format!(
                    "That table has no seat left. Type 'watch {code}' to watch."
                )),
                None => Err(Failure::no_such_code()),
            },
            Intent::WatchPrivate(code) if self.pending_tables.contains_key(&code) => {
                not_found(&format!("That game has not started. Wait, or type 'join {code}'."))
            }
            Intent::WatchPrivate(code) => {
                self.by_code.get(&code).copied().map(Some).ok_or_else(Failure::no_such_table)
            }
            Intent::Watch(game) => {
                self.by_game.get(&game).copied().map(Some).ok_or_else(Failure::no_such_table)
            }
            Intent::Resume(..) | Intent::Leave => Ok(None),
        }
    }

    fn check_table_limit(&self, id: PeerId, address: Address) -> Result<(), Failure> {
        let Some(limit) = self.shared.config.max_per_address else { return Ok(()) };
        // The table that they are about to leave does not count against them.
        let own = match self.members.get(&id).map(|member| member.place) {
            Some(Place::Hosted(code)) => self.pending_tables.get(&code).map(|own| own.opened_by),
            _ => self.session_of(id).map(|own| own.opened_by),
        };
        if self.open_tables.of(address) - usize::from(own == Some(address)) < limit.get() {
            return Ok(());
        }
        let message = format!(
            "The limit of {limit} open tables for one address is reached. Finish one first."
        );
        Err(ErrorCode::ServerFull.failure(message))
    }

    fn terms(&self, wish: GameRequest) -> Terms {
        Terms { spec: wish.game.unwrap_or(self.shared.config.game), clock: wish.clock }
    }

    /// Returns whether a game starts.
    fn queue(
        &mut self,
        id: PeerId,
        asked: bool,
        terms: Terms,
        opener: Option<(PeerId, Reply)>,
    ) -> bool {
        self.queues.entry(terms).or_default().push((id, asked));
        self.serve_queue(id, terms, opener)
    }

    fn serve_queue(
        &mut self,
        newcomer: PeerId,
        terms: Terms,
        opener: Option<(PeerId, Reply)>,
    ) -> bool {
        if self.queues.get(&terms).map_or(0, Vec::len) < terms.spec.seats() {
            self.place(newcomer, Place::Queued(terms));
            self.tell_queue(terms);
            return false;
        }
        let mut waiters = self.queues.remove(&terms).unwrap_or_default();
        // Two pairing timers may fire in either order, so the order of arrival decides.
        if waiters.iter().any(|&(_, asked)| !asked) {
            waiters.sort_unstable();
        }
        self.seat(terms, None, &waiters, Level::DEFAULT, opener);
        true
    }

    fn tell_queue(&self, terms: Terms) {
        let Some(queue) = self.queues.get(&terms) else { return };
        let needed = terms.spec.seats() - queue.len();
        for &(id, _) in queue {
            self.send(
                id,
                Message::Waiting {
                    game: terms.spec.to_string(),
                    clock: terms.clock.map(|clock| clock.to_string()),
                    needed,
                },
            );
        }
    }

    fn open_pending(&mut self, terms: Terms, opened_by: Address) -> Code {
        let rng = &mut secret_rng();
        let code = loop {
            let code = Code::random(rng);
            if !self.pending_tables.contains_key(&code) && !self.by_code.contains_key(&code) {
                break code;
            }
        };
        self.pending_tables.insert(code, PendingTable { terms, people: Vec::new(), opened_by });
        self.open_tables.add(opened_by);
        code
    }

    fn close_pending(&mut self, code: Code) -> Option<PendingTable> {
        self.pending_tables
            .remove(&code)
            .inspect(|pending| self.open_tables.remove(pending.opened_by))
    }

    /// Returns whether a game starts.
    fn join(&mut self, peer: &PeerHandle, code: Code, opener: Option<(PeerId, Reply)>) -> bool {
        let Some(pending) = self.pending_tables.get_mut(&code) else { return false };
        pending.people.push(peer.id);
        if pending.people.len() == pending.terms.spec.seats() {
            self.start_pending(code, Level::DEFAULT, opener);
            return true;
        }
        self.place(peer.id, Place::Hosted(code));
        self.tell_pending(code, Some(peer.id));
        false
    }

    /// `None` if the wish is for some other game than the one hosted.
    fn fill_with_bots(
        &mut self,
        id: PeerId,
        code: Code,
        wish: GameRequest,
        level: Level,
    ) -> Result<Option<Route>, Failure> {
        let Some(PendingTable { terms, people, .. }) = self.pending_tables.get(&code) else {
            return Ok(None);
        };
        let is_same_game = wish
            .game
            .is_none_or(|spec| spec == terms.spec || spec == GameSpec::plain(terms.spec.entry()));
        if !is_same_game || wish.clock.is_some_and(|clock| Some(clock) != terms.clock) {
            return Ok(None);
        }
        if people.first() != Some(&id) {
            let message =
                "Only the host can let bots in. Type 'leave' first to play one by yourself.";
            return Err(ErrorCode::NotAllowed.failure(message));
        }
        let (reply, opened) = oneshot::channel();
        self.start_pending(code, level, Some((id, reply)));
        Ok(Some(Route::Opening(opened)))
    }

    fn start_pending(&mut self, code: Code, bots: Level, opener: Option<(PeerId, Reply)>) {
        if let Some(PendingTable { terms, people, .. }) = self.close_pending(code) {
            let people: Vec<_> = people.into_iter().map(|id| (id, true)).collect();
            self.seat(terms, Some(code), &people, bots, opener);
        }
    }

    /// The newcomer gets the whole invitation, and the others only the news.
    fn tell_pending(&self, code: Code, newcomer: Option<PeerId>) {
        let Some(PendingTable { terms, people, .. }) = self.pending_tables.get(&code) else {
            return;
        };
        let players = self.names_of(people.iter().copied());
        let hosted = Hosted {
            code: code.to_string(),
            game: terms.spec.to_string(),
            clock: terms.clock.map(|clock| clock.to_string()),
            players,
            seats: terms.spec.seats(),
        };
        for &id in people {
            let event = if Some(id) == newcomer { Message::Hosted } else { Message::Seating };
            self.send(id, event(hosted.clone()));
        }
    }

    fn seat(
        &mut self,
        Terms { spec, clock }: Terms,
        code: Option<Code>,
        waiters: &[(PeerId, bool)],
        bots: Level,
        opener: Option<(PeerId, Reply)>,
    ) {
        let members =
            waiters.iter().filter_map(|(id, asked)| Some((self.members.get(id)?, *asked)));
        let Some(opened_by) = members.clone().next().map(|(first, _)| first.address) else {
            return;
        };
        let people = members.map(|(member, asked)| (member.peer.clone(), asked)).collect();
        let opening = Opening::New(NewGame { spec, clock, code, participants: people, bots });
        let session = self.open_session(opening, opened_by, opener);
        waiters.iter().for_each(|&(id, _)| self.place(id, Place::Playing(session)));
    }

    fn enter_session(
        &mut self,
        id: PeerId,
        session: Option<SessionId>,
        place: fn(SessionId) -> Place,
        action: Action,
    ) -> Result<Route, Failure> {
        let (session, open) = session
            .and_then(|id| self.sessions.get_key_value(&id))
            .ok_or_else(Failure::no_such_table)?;
        let (place, handle) = (place(*session), open.handle.clone());
        self.place(id, place);
        Ok(Route::Enter(handle, action))
    }

    fn send(&self, id: PeerId, event: Message) {
        if let Some(member) = self.members.get(&id) {
            member.peer.outbox.send(event);
        }
    }
}
