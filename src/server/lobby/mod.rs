//! Who is where: names, queues, challenges and open sessions.
//!
//! [`Lobby`] is a state machine without I/O. Its methods return at once, and leave [`Effect`]s
//! for the actor to carry out.

mod accounts;
mod actor;
mod challenges;
mod chat;
mod handle;
mod lists;
mod operator;
mod people;
mod queues;
mod seating;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use smol_str::SmolStr;

use self::challenges::{Challenge, Received};
pub(super) use self::handle::LobbyHandle;
pub(super) use self::operator::Subject;
pub(super) use self::people::Someone;
use self::queues::Queues;
pub(super) use self::seating::Intent;
use super::config::Config;
use super::limits::{Address, AddressCounts};
use super::messages::{ClubChange, Login, PeerId, SeatClaim, SessionId};
use super::mutes::Mutes;
use super::session::Stage;
use crate::engine::Level;
use crate::games::GameRng;
use crate::protocol::{ErrorCode, Failure, Message};
use crate::store::{Club, KeptGames, Store};
use crate::table::{AccountId, Code, GameId, Header, Identity, Name, Side, Terms};

/// Every map here holds at most two entries for each connection.
struct Lobby {
    config: Config,
    /// For the codes of the tables that wait in the store.
    kept: Arc<KeptGames>,
    club: Arc<Club>,
    /// For the codes of private tables, and for guest names.
    rng: GameRng,
    members: BTreeMap<PeerId, Member>,
    /// The guests, by each of [`Name::skeletons`].
    names: HashMap<SmolStr, PeerId>,
    /// Each account's connections, oldest first.
    logged_in: HashMap<AccountId, Vec<PeerId>>,
    queues: Queues,
    /// By whom they were made to.
    challenges: HashMap<PeerId, Received>,
    sessions: HashMap<SessionId, OpenSession>,
    by_game: HashMap<GameId, SessionId>,
    by_code: HashMap<Code, SessionId>,
    /// The public games that are running, oldest first.
    listed: BTreeMap<SessionId, Arc<Header>>,
    open_tables: AddressCounts,
    sessions_opened: u64,
    is_stopping: bool,
    effects: Vec<Effect>,
}

#[derive(Debug, PartialEq)]
enum Effect {
    Send(PeerId, Message),
    /// Tell a peer whom it has muted.
    Mutes(PeerId),
    Club(PeerId, ClubChange),
    /// Tell a session that a peer has a new name.
    Renamed(SessionId, PeerId),
    OpenTable(SessionId, NewTable),
    /// Start a session with a stored game. Without a claim, the peer wants a vacant seat.
    LoadGame(SessionId, GameId, PeerId, Option<SeatClaim>),
}

/// A [`NewGame`](super::session::NewGame) whose players are not yet handles.
#[derive(Debug, PartialEq)]
struct NewTable {
    terms: Terms,
    code: Option<Code>,
    players: Vec<Waiter>,
    side: Option<Side>,
    bots: Option<Level>,
    invited: Option<AccountId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Waiter {
    id: PeerId,
    /// False if paired automatically.
    chose_game: bool,
}

struct Member {
    name: Name,
    identity: Identity,
    login: Option<Box<Login>>,
    mutes: Arc<Mutes>,
    address: Address,
    /// Whether it may meet only players from its own address in a queue.
    is_isolated: bool,
    place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Idle,
    Queued(Box<Terms>),
    Challenging(Box<Challenge>),
    /// This and `Watching` mean `Idle` once that session has closed.
    Playing(SessionId),
    Watching(SessionId),
}

struct OpenSession {
    opened_by: Address,
    /// Its keys in `by_game` and `by_code`. A new session has no game until it has stored one.
    game: Option<GameId>,
    code: Option<Code>,
    header: Option<Arc<Header>>,
    stage: Stage,
}

impl NewTable {
    /// With no code, and no wishes.
    fn new(terms: Terms, players: Vec<Waiter>) -> Self {
        Self { terms, code: None, players, side: None, bots: None, invited: None }
    }
}

impl Member {
    fn account(&self) -> Option<AccountId> {
        self.login.as_ref().map(|login| login.account)
    }

    fn has_account_of(&self, other: &Self) -> bool {
        self.login.is_some() && self.account() == other.account()
    }
}

impl Lobby {
    fn new(config: Config, store: &Store, rng: GameRng) -> Self {
        Self {
            config,
            kept: Arc::clone(&store.kept),
            club: Arc::clone(&store.club),
            rng,
            members: BTreeMap::new(),
            names: HashMap::new(),
            logged_in: HashMap::new(),
            queues: Queues::default(),
            challenges: HashMap::new(),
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

    /// A session has a new game, a new player or name at its table, or a result.
    fn session_changed(&mut self, session: SessionId, header: Arc<Header>, stage: Stage) {
        self.index(session, Some(header.id), header.code);
        if stage == Stage::Playing && header.is_listed() {
            self.listed.insert(session, Arc::clone(&header));
        } else {
            self.listed.remove(&session);
        }
        self.sessions
            .entry(session)
            .and_modify(|open| (open.header, open.stage) = (Some(header), stage));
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

    /// The open session that a peer is at.
    fn session_of(&self, id: PeerId) -> Option<SessionId> {
        let (Place::Playing(session) | Place::Watching(session)) = self.members.get(&id)?.place
        else {
            return None;
        };
        self.sessions.contains_key(&session).then_some(session)
    }

    /// The stage of the session at which a peer has a seat.
    fn stage_of(&self, member: &Member) -> Option<Stage> {
        let Place::Playing(session) = member.place else { return None };
        Some(self.sessions.get(&session)?.stage)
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
        stage: Stage,
    ) -> SessionId {
        self.sessions_opened += 1;
        let id = SessionId(self.sessions_opened);
        self.sessions
            .insert(id, OpenSession { opened_by, game: None, code: None, header: None, stage });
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
        let tables = self.challenges.len() + self.sessions.len() + self.listed.len();
        let own_tables = self.open_tables.of(std::net::IpAddr::from([127, 0, 0, 1]).into());
        people
            + self.logged_in.len()
            + tables
            + own_tables
            + self.by_game.len()
            + self.by_code.len()
    }
}

/// For a peer that is no member. That happens only when another has resumed its seat.
fn replaced() -> Failure {
    ErrorCode::NotPlaying.failure("Another connection has resumed your seat.")
}

fn busy() -> Failure {
    ErrorCode::Busy.failure("The table changed just as you asked. Try again.")
}

fn stopping() -> Failure {
    ErrorCode::Busy.failure("The server is stopping. Connect again in a moment.")
}
