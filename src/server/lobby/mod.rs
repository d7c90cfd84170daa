//! Who is where: names, queues, private tables and open sessions.
//!
//! [`Lobby`] is a state machine without I/O. Its methods return at once, and leave [`Effect`]s
//! for the actor to carry out.

mod actor;
mod lists;
mod queues;
mod seating;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::num::NonZero;
use std::sync::Arc;

use rand::Rng;
use smol_str::SmolStr;

pub(super) use self::actor::LobbyHandle;
use self::queues::Queues;
pub(super) use self::seating::Intent;
use super::limits::{Address, AddressCounts};
use super::messages::{PeerId, SeatClaim, SessionId};
use crate::engine::Level;
use crate::games::{GameRng, GameSpec};
use crate::protocol::{ErrorCode, Failure, Message};
use crate::table::{Code, GameId, Header, Name, TimeControl};

/// Every map here holds at most two entries for each connection.
struct Lobby {
    default_game: GameSpec,
    max_tables_per_address: Option<NonZero<usize>>,
    /// For the codes of private tables, and for guest names.
    rng: GameRng,
    members: BTreeMap<PeerId, Member>,
    /// By each of [`Name::skeletons`].
    names: HashMap<SmolStr, PeerId>,
    queues: Queues,
    pending_tables: HashMap<Code, PendingTable>,
    sessions: HashMap<SessionId, OpenSession>,
    by_game: HashMap<GameId, SessionId>,
    by_code: HashMap<Code, SessionId>,
    /// The public games that are running, oldest first.
    listed: BTreeMap<SessionId, Arc<Header>>,
    /// Pending tables and sessions.
    open_tables: AddressCounts,
    sessions_opened: u64,
    is_stopping: bool,
    effects: Vec<Effect>,
}

#[derive(Debug, PartialEq)]
enum Effect {
    Send(PeerId, Message),
    /// Start a session with a new game. Bots take the seats after the players.
    StartGame {
        session: SessionId,
        terms: Terms,
        code: Option<Code>,
        players: Vec<Waiter>,
        bots: Level,
    },
    /// Start a session with a stored game.
    LoadGame(SessionId, PeerId, SeatClaim),
}

/// What two people must both want in order to be paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Terms {
    spec: GameSpec,
    clock: Option<TimeControl>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Waiter {
    id: PeerId,
    /// False if paired automatically.
    chose_game: bool,
}

struct Member {
    name: Name,
    address: Address,
    /// Whether it may meet only players from its own address in a queue.
    is_isolated: bool,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Idle,
    Queued(Terms),
    Hosted(Code),
    /// This and `Watching` mean `Idle` once that session has closed.
    Playing(SessionId),
    Watching(SessionId),
}

/// A private table that is not full yet.
struct PendingTable {
    terms: Terms,
    /// By seat.
    players: Vec<PeerId>,
    opened_by: Address,
}

struct OpenSession {
    opened_by: Address,
    /// Its keys in `by_game` and `by_code`. A new session has no game until it has stored one.
    game: Option<GameId>,
    code: Option<Code>,
    header: Option<Arc<Header>>,
}

impl Lobby {
    fn new(
        default_game: GameSpec,
        max_tables_per_address: Option<NonZero<usize>>,
        rng: GameRng,
    ) -> Self {
        Self {
            default_game,
            max_tables_per_address,
            rng,
            members: BTreeMap::new(),
            names: HashMap::new(),
            queues: Queues::default(),
            pending_tables: HashMap::new(),
            sessions: HashMap::new(),
            by_game: HashMap::new(),
            by_code: HashMap::new(),
            listed: BTreeMap::new(),
            open_tables: AddressCounts::default(),
            sessions_opened: 0,
            is_stopping: false,
            effects: Vec::new(),
        }
    }

    /// Registers a peer, and returns its guest name.
    fn enter(&mut self, id: PeerId, address: Address) -> Result<Name, Failure> {
        if self.is_stopping {
            return Err(stopping());
        }
        // Others may have taken a long run of guest names, so only a few are tried in order.
        let mut in_order = id.0..id.0 + 4;
        let name = loop {
            let name = Name::guest(in_order.next().unwrap_or_else(|| self.rng.next_u32().into()));
            if self.claim_name(id, &name) {
                break name;
            }
        };
        let member = Member { name: name.clone(), address, is_isolated: false, place: Place::Idle };
        self.members.insert(id, member);
        Ok(name)
    }

    /// Returns the peer's session, which the caller must tell.
    fn remove(&mut self, id: PeerId) -> Option<SessionId> {
        let session = self.session_of(id);
        self.stop_waiting(id);
        let member = self.members.remove(&id)?;
        self.release_name(&member.name);
        session
    }

    /// Returns the peer's session, which the caller must tell.
    fn rename(&mut self, id: PeerId, name: Name) -> Result<Option<SessionId>, Failure> {
        let session = self.session_of(id);
        // A player who has dropped out keeps their name at their own table.
        let header = session.and_then(|session| self.sessions[&session].header.as_ref());
        let own = &self.members.get(&id).ok_or_else(replaced)?.name;
        let mut players = header.into_iter().flat_map(|header| &header.players);
        let is_at_table =
            players.any(|other| other.name != *own && other.name.is_confusable_with(&name));
        if name.is_reserved() || is_at_table {
            return Err(name_taken());
        }
        self.set_name(id, name).map(|()| session)
    }

    /// A session has a new game, a new name at its table, or a result.
    fn session_changed(&mut self, session: SessionId, header: Arc<Header>, is_running: bool) {
        self.index(session, Some(header.id), header.code);
        if is_running && header.code.is_none() {
            self.listed.insert(session, Arc::clone(&header));
        } else {
            self.listed.remove(&session);
        }
        self.sessions.entry(session).and_modify(|open| open.header = Some(header));
    }

    fn session_closed(&mut self, session: SessionId) {
        self.index(session, None, None);
        self.listed.remove(&session);
        if let Some(open) = self.sessions.remove(&session) {
            self.open_tables.remove(open.opened_by);
        }
    }

    fn set_isolated(&mut self, id: PeerId, is_isolated: bool) {
        self.members.entry(id).and_modify(|member| member.is_isolated = is_isolated);
    }

    fn peer_left(&mut self, session: SessionId, id: PeerId) {
        if self.session_of(id) == Some(session) {
            self.set_place(id, Place::Idle);
        }
    }

    /// A peer has resumed a seat, and takes its name from any peer that held it.
    fn peer_resumed(&mut self, id: PeerId, name: Name, replacing: Option<PeerId>) {
        replacing.map(|old| self.remove(old));
        // If someone else has taken the name meanwhile, the peer has it only at the table.
        self.set_name(id, name).ok();
    }

    fn set_name(&mut self, id: PeerId, name: Name) -> Result<(), Failure> {
        let old = self.members.get(&id).ok_or_else(replaced)?.name.clone();
        self.release_name(&old);
        if !self.claim_name(id, &name) {
            self.claim_name(id, &old);
            return Err(name_taken());
        }
        self.effects.push(Effect::Send(id, Message::Named { name: name.to_string() }));
        self.members.entry(id).and_modify(|member| member.name = name);
        Ok(())
    }

    /// False if anyone has that name or a lookalike.
    fn claim_name(&mut self, id: PeerId, name: &Name) -> bool {
        let skeletons = name.skeletons();
        let is_free = !skeletons.iter().any(|skeleton| self.names.contains_key(skeleton));
        if is_free {
            self.names.extend(skeletons.map(|skeleton| (skeleton, id)));
        }
        is_free
    }

    fn release_name(&mut self, name: &Name) {
        name.skeletons().iter().for_each(|skeleton| _ = self.names.remove(skeleton));
    }

    /// The open session that a peer is at.
    fn session_of(&self, id: PeerId) -> Option<SessionId> {
        let (Place::Playing(session) | Place::Watching(session)) = self.members.get(&id)?.place
        else {
            return None;
        };
        self.sessions.contains_key(&session).then_some(session)
    }

    fn set_place(&mut self, id: PeerId, place: Place) {
        self.members.entry(id).and_modify(|member| member.place = place);
    }

    /// Indexes the session at once, so that a second request for its game or code finds it.
    fn open_session(
        &mut self,
        opened_by: Address,
        game: Option<GameId>,
        code: Option<Code>,
    ) -> SessionId {
        self.sessions_opened += 1;
        let id = SessionId(self.sessions_opened);
        self.sessions.insert(id, OpenSession { opened_by, game: None, code: None, header: None });
        self.open_tables.add(opened_by);
        self.index(id, game, code);
        id
    }

    /// Replaces a session's keys in `by_game` and `by_code`.
    fn index(&mut self, session: SessionId, game: Option<GameId>, code: Option<Code>) {
        let Some(open) = self.sessions.get_mut(&session) else { return };
        // An old game of a private table shares its code with the rematch, which keeps it.
        let code = code.filter(|code| self.by_code.get(code).is_none_or(|&owner| owner == session));
        std::mem::replace(&mut open.game, game).map(|old| self.by_game.remove(&old));
        std::mem::replace(&mut open.code, code).map(|old| self.by_code.remove(&old));
        self.by_game.extend(game.map(|game| (game, session)));
        self.by_code.extend(code.map(|code| (code, session)));
    }

    /// The size of all its maps, which is zero once everyone has gone.
    #[cfg(test)]
    fn entries(&self) -> usize {
        let people = self.members.len() + self.names.len() + self.queues.newest_first().count();
        let tables = self.pending_tables.len() + self.sessions.len() + self.listed.len();
        let own_tables = self.open_tables.of(std::net::IpAddr::from([127, 0, 0, 1]).into());
        people + tables + own_tables + self.by_game.len() + self.by_code.len()
    }
}

/// For a peer that is no member. That happens only when another has resumed its seat.
fn replaced() -> Failure {
    ErrorCode::NotPlaying.failure("Another connection has resumed your seat.")
}

fn name_taken() -> Failure {
    ErrorCode::NameTaken.failure("That name is taken. Choose another.")
}

fn stopping() -> Failure {
    ErrorCode::Busy.failure("The server is stopping. Connect again in a moment.")
}
