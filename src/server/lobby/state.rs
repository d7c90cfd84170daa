//! The lobby's state: its members and the live sessions.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use smol_str::SmolStr;
use tokio::sync::mpsc;

use super::stopping;
use crate::games::GameSpec;
use crate::protocol::{ByeReason, ErrorCode, Failure, Message};
use crate::server::limits::gate::{Address, AddressCounts};
use crate::server::messages::{Delivery, Outbox, PeerHandle, PeerId, Reply, SessionHandle};
use crate::server::session::{self, Opening, Report, SessionContext, SessionId};
use crate::server::shared::Shared;
use crate::table::{Code, GameId, Header, Name, TimeControl};

/// What two people must both want in order to be paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Terms {
    pub(super) spec: GameSpec,
    pub(super) clock: Option<TimeControl>,
}

pub(super) struct Member {
    pub(super) peer: PeerHandle,
    pub(super) address: Address,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Idle,
    Queued(Terms),
    Hosted(Code),
    /// The same as `Idle` once that session has closed.
    Playing(SessionId),
    Watching(SessionId),
}

/// A private table that is not full yet.
pub(super) struct PendingTable {
    pub(super) terms: Terms,
    /// By seat.
    pub(super) people: Vec<PeerId>,
    pub(super) opened_by: Address,
}

pub(super) struct OpenSession {
    pub(super) handle: SessionHandle,
    pub(super) opened_by: Address,
    /// What it is filed under. A new session has no game until it has stored one.
    pub(super) game: Option<GameId>,
    pub(super) code: Option<Code>,
    header: Option<Arc<Header>>,
}

/// Every map here holds at most one entry for each connection.
pub(super) struct Registry {
    pub(super) shared: Arc<Shared>,
    pub(super) members: BTreeMap<PeerId, Member>,
    /// Each waiter comes with whether they asked to play.
    pub(super) queues: HashMap<Terms, Vec<(PeerId, bool)>>,
    pub(super) pending_tables: HashMap<Code, PendingTable>,
    pub(super) sessions: HashMap<SessionId, OpenSession>,
    pub(super) by_game: HashMap<GameId, SessionId>,
    pub(super) by_code: HashMap<Code, SessionId>,
    /// The public games that are running, oldest first.
    pub(super) listed: BTreeMap<SessionId, Arc<Header>>,
    pub(super) open_tables: AddressCounts,
    pub(super) is_closing: bool,
    names: HashMap<SmolStr, PeerId>,
    reporter: mpsc::Sender<(SessionId, Report)>,
    sessions_opened: u64,
}

impl Registry {
    pub(super) fn new(shared: Arc<Shared>, reporter: mpsc::Sender<(SessionId, Report)>) -> Self {
        Self {
            shared,
            members: BTreeMap::new(),
            queues: HashMap::new(),
            pending_tables: HashMap::new(),
            sessions: HashMap::new(),
            by_game: HashMap::new(),
            by_code: HashMap::new(),
            listed: BTreeMap::new(),
            open_tables: AddressCounts::default(),
            is_closing: false,
            names: HashMap::new(),
            reporter,
            sessions_opened: 0,
        }
    }

    pub(super) fn enter(
        &mut self,
        id: PeerId,
        address: Address,
        outbox: Outbox,
    ) -> Result<Name, Failure> {
        if self.is_closing {
            return Err(stopping());
        }
        let mut guests = (id.0..).map(Name::guest);
        let name =
            guests.find(|name| !self.names.contains_key(&name.folded())).ok_or_else(stopping)?;
        self.names.insert(name.folded(), id);
        let peer = PeerHandle { id, name: name.clone(), outbox };
        self.members.insert(id, Member { peer, address, place: Place::Idle });
        Ok(name)
    }

    /// Returns the session that has yet to hear of it.
    pub(super) fn forget(&mut self, id: PeerId) -> Option<SessionHandle> {
        let session = self.session_of(id).map(|open| open.handle.clone());
        self.stop_waiting(id);
        let member = self.members.remove(&id)?;
        self.names.remove(&member.peer.name.folded());
        session
    }

    /// Returns the session that has yet to hear of it.
    pub(super) fn rename(
        &mut self,
        id: PeerId,
        name: Name,
    ) -> Result<Option<SessionHandle>, Failure> {
        let (wanted, is_own) = (name.folded(), self.names.get(&name.folded()) == Some(&id));
        // A player who has dropped out keeps their name at their own table.
        let table = self.session_of(id).and_then(|open| open.header.as_ref());
        let is_at_table = table
            .is_some_and(|table| table.players.iter().any(|player| player.name.folded() == wanted));
        if name.is_reserved() || is_at_table && !is_own {
            return Err(name_taken());
        }
        self.give_name(id, name)?;
        Ok(self.session_of(id).map(|open| open.handle.clone()))
    }

    fn give_name(&mut self, id: PeerId, name: Name) -> Result<(), Failure> {
        if self.names.get(&name.folded()).is_some_and(|&owner| owner != id) {
            return Err(name_taken());
        }
        let peer = &mut self.members.get_mut(&id).ok_or_else(replaced)?.peer;
        self.names.remove(&peer.name.folded());
        self.names.insert(name.folded(), id);
        peer.name = name.clone();
        peer.outbox.send(Message::Named { name: name.to_string() });
        Ok(())
    }

    pub(super) fn session_of(&self, id: PeerId) -> Option<&OpenSession> {
        match self.members.get(&id)?.place {
            Place::Playing(session) | Place::Watching(session) => self.sessions.get(&session),
            _ => None,
        }
    }

    fn is_at(&self, id: PeerId, session: SessionId) -> bool {
        let place = self.members.get(&id).map(|member| member.place);
        matches!(place, Some(Place::Playing(at) | Place::Watching(at)) if at == session)
    }

    pub(super) fn place(&mut self, id: PeerId, place: Place) {
        if let Some(member) = self.members.get_mut(&id) {
            member.place = place;
        }
    }

    pub(super) fn open_session(
        &mut self,
        opening: Opening,
        opened_by: Address,
        opener: Option<(PeerId, Reply)>,
    ) -> SessionId {
        self.sessions_opened += 1;
        let (id, (handle, inbox)) = (SessionId(self.sessions_opened), SessionHandle::new());
        let open =
            OpenSession { handle: handle.clone(), opened_by, game: None, code: None, header: None };
        self.sessions.insert(id, open);
        self.open_tables.add(opened_by);
        // Filed at once, so that a second claim finds this session and opens no other.
        match &opening {
            Opening::New(seating) => self.file(id, None, seating.code),
            Opening::Resume(claim) => self.file(id, Some(claim.game), None),
        }
        let context = SessionContext {
            id,
            handle,
            lobby: self.reporter.clone(),
            shared: Arc::clone(&self.shared),
        };
        session::spawn(context, inbox, Box::new(opening), opener);
        id
    }

    pub(super) fn note(&mut self, session: SessionId, report: Report) {
        match report {
            Report::Changed { header, running } => {
                self.file(session, Some(header.id), header.code);
                if let Some(open) = self.sessions.get_mut(&session) {
                    open.header = Some(Arc::clone(&header));
                }
                if running && header.code.is_none() {
                    self.listed.insert(session, header);
                } else {
                    self.listed.remove(&session);
                }
            }
            Report::Left(peer) => {
                if self.is_at(peer, session) {
                    self.place(peer, Place::Idle);
                }
            }
            Report::Requeue { peer, asked } => {
                let header = self.sessions.get(&session).and_then(|open| open.header.as_ref());
                let terms = header.map(|header| Terms { spec: header.spec, clock: header.clock });
                self.place(peer, Place::Idle);
                if let Some(terms) = terms.filter(|_| !self.is_closing) {
                    self.requeue(peer, asked, terms);
                }
            }
            Report::Resumed { peer, name, replacing, done } => {
                replacing.map(|old| self.forget(old));
                // If someone else has taken the name meanwhile, it is still theirs at the table.
                self.give_name(peer, name).ok();
                done.send(()).ok();
            }
            Report::Closed => {
                self.file(session, None, None);
                self.listed.remove(&session);
                if let Some(open) = self.sessions.remove(&session) {
                    self.open_tables.remove(open.opened_by);
                }
            }
        }
    }

    pub(super) fn close_doors(&mut self) -> Vec<SessionHandle> {
        self.is_closing = true;
        self.sessions.values().map(|open| open.handle.clone()).collect()
    }

    pub(super) fn dismiss_all(&self) {
        for member in self.members.values() {
            member.peer.outbox.deliver(Delivery::Close(ByeReason::Shutdown));
        }
    }

    #[cfg(test)]
    pub(super) fn entries(&self) -> usize {
        let people = self.members.len() + self.names.len() + self.queues.len();
        let tables = self.pending_tables.len() + self.sessions.len() + self.listed.len();
        let own_tables = self.open_tables.of(std::net::IpAddr::from([127, 0, 0, 1]).into());
        people + tables + own_tables + self.by_game.len() + self.by_code.len()
    }

    /// Files a session under a game and a code, in place of those it had.
    fn file(&mut self, session: SessionId, game: Option<GameId>, code: Option<Code>) {
        let Some(open) = self.sessions.get_mut(&session) else { return };
        // An old game of a private table shares its code with the rematch, which keeps it.
        let code = code.filter(|code| self.by_code.get(code).is_none_or(|&owner| owner == session));
        std::mem::replace(&mut open.game, game).map(|old| self.by_game.remove(&old));
        std::mem::replace(&mut open.code, code).map(|old| self.by_code.remove(&old));
        self.by_game.extend(game.map(|game| (game, session)));
        self.by_code.extend(code.map(|code| (code, session)));
    }
}

/// Only a connection that lost its seat to another can outlive its membership.
pub(super) fn replaced() -> Failure {
    ErrorCode::NotPlaying.failure("Another connection has resumed your seat.")
}

fn name_taken() -> Failure {
    ErrorCode::NameTaken.failure("That name is taken. Choose another.")
}
