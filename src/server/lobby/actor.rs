//! The task that owns the [`Lobby`] and carries out its effects. It never waits for anyone.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::chat::ChatLimits;
use super::seating::Route;
use super::{Effect, Intent, Lobby, NewTable, Waiter, replaced};
use crate::protocol::Failure;
use crate::server::limits::{Bucket, Quota};
use crate::server::messages::{
    Action, Delivery, Exit, Outbox, PeerHandle, PeerId, Reply, SessionHandle, SessionId,
};
use crate::server::secret_rng;
use crate::server::session::{self, NewGame, Opening, Report, SessionContext, Stage};
use crate::server::shared::Shared;
use crate::table::GameId;

/// For calls, and as many for sessions' reports. Further senders wait for room.
pub(super) const INBOX: usize = 1024;

pub(super) type Call = Box<dyn FnOnce(&mut Actor) + Send>;

pub(super) struct Actor {
    pub(super) lobby: Lobby,
    shared: Arc<Shared>,
    pub(super) peers: HashMap<PeerId, Connection>,
    pub(super) sessions: HashMap<SessionId, SessionHandle>,
    reporter: mpsc::Sender<(SessionId, Report)>,
    chat: Bucket,
}

pub(super) struct Connection {
    pub(super) outbox: Outbox,
    pub(super) quota: Arc<Quota>,
    pub(super) chat: Bucket,
}

/// A [`Route`] with the handles to follow it.
pub(super) enum NextStep {
    Done,
    AwaitOpening(oneshot::Receiver<Result<(), Failure>>),
    Enter(SessionHandle, PeerHandle),
    LeaveFirst(SessionHandle, Exit),
}

/// Ends when the last handle is dropped.
pub(super) async fn run(shared: Arc<Shared>, mut calls: mpsc::Receiver<Call>) {
    let (reporter, mut reports) = mpsc::channel(INBOX);
    let lobby = Lobby::new(shared.config.clone(), &shared.store, secret_rng());
    let (peers, sessions) = Default::default();
    let chat = Bucket::full(Instant::now());
    let mut actor = Actor { lobby, shared, peers, sessions, reporter, chat };
    loop {
        // Reports first, so that a call sees all that a session did before it was made.
        tokio::select! {
            biased;
            Some((session, report)) = reports.recv() => actor.handle_report(session, report),
            call = calls.recv() => match call {
                Some(call) => call(&mut actor),
                None => break,
            },
        }
    }
}

impl Actor {
    pub(super) fn route(&mut self, id: PeerId, intent: Intent) -> Result<NextStep, Failure> {
        self.update_isolation(id);
        let route = self.lobby.route(id, intent)?;
        let (reply, opened) = oneshot::channel();
        let mut opener = Some((id, reply));
        self.apply_effects(&mut opener);
        Ok(match route {
            Route::Done if opener.is_none() => NextStep::AwaitOpening(opened),
            Route::Done => NextStep::Done,
            Route::Enter(session) => {
                NextStep::Enter(self.sessions[&session].clone(), self.peer(id))
            }
            Route::LeaveFirst(session, exit) => {
                NextStep::LeaveFirst(self.sessions[&session].clone(), exit)
            }
        })
    }

    fn handle_report(&mut self, session: SessionId, report: Report) {
        match report {
            Report::Changed { header, stage, players } => {
                self.lobby.session_changed(session, header, stage);
                if stage == Stage::Playing {
                    players.into_iter().for_each(|id| self.lobby.lapse_challenges_to(id));
                }
            }
            Report::Left(peer) => self.lobby.peer_left(session, peer),
            Report::Requeue { peer, chose_game } => {
                self.update_isolation(peer);
                self.lobby.requeue(session, Waiter { id: peer, chose_game })
            }
            Report::Resumed(resumed, done) => {
                let mutes = self.lobby.peer_resumed(*resumed);
                self.apply_effects(&mut None);
                done.send(mutes).ok();
            }
            Report::Closed => {
                self.lobby.session_closed(session);
                self.sessions.remove(&session);
            }
        }
        self.apply_effects(&mut None);
    }

    /// A session that starts takes `opener`, and tells it how the opening went.
    pub(super) fn apply_effects(&mut self, opener: &mut Option<(PeerId, Reply)>) {
        for effect in std::mem::take(&mut self.lobby.effects) {
            let (id, opening) = match effect {
                Effect::Send(peer, message) => {
                    self.peers.get(&peer).inspect(|peer| peer.outbox.send(message));
                    continue;
                }
                Effect::Mutes(peer) => {
                    let PeerHandle { outbox, mutes, .. } = self.peer(peer);
                    outbox.deliver(Delivery::Mutes(mutes));
                    continue;
                }
                Effect::Club(peer, change) => {
                    self.peers.get(&peer).inspect(|peer| peer.outbox.deliver(change.into()));
                    continue;
                }
                Effect::Renamed(session, peer) => {
                    let name = self.lobby.members[&peer].name.clone();
                    drop(self.sessions[&session].request(peer, Action::Rename(name)));
                    continue;
                }
                Effect::OpenTable(
                    session,
                    NewTable { terms, code, players, side, bots, invited },
                ) => {
                    let players =
                        players.iter().map(|one| (self.peer(one.id), one.chose_game)).collect();
                    (session, Opening::New(NewGame { terms, code, players, side, bots, invited }))
                }
                Effect::LoadGame(session, game, peer, claim) => {
                    (session, Opening::Load(game, self.peer(peer), claim))
                }
            };
            self.spawn_session(id, opening, opener.take());
        }
    }

    fn spawn_session(&mut self, id: SessionId, opening: Opening, opener: Option<(PeerId, Reply)>) {
        let (handle, inbox) = SessionHandle::new();
        self.sessions.insert(id, handle.clone());
        let (lobby, shared) = (self.reporter.clone(), Arc::clone(&self.shared));
        session::spawn(
            SessionContext { id, handle, lobby, shared },
            inbox,
            Box::new(opening),
            opener,
        );
    }

    /// The session that holds a stored game, opened if need be. `None` while the server stops.
    pub(super) fn session_for(
        &mut self,
        game: GameId,
        quota: Arc<Quota>,
        expected: usize,
    ) -> Option<&SessionHandle> {
        if !self.lobby.is_stopping && !self.lobby.by_game.contains_key(&game) {
            let id = self.lobby.open_session(quota.address, Some(game), None, Stage::Playing);
            self.spawn_session(id, Opening::Unattended(game, quota, expected), None);
        }
        self.sessions.get(self.lobby.by_game.get(&game)?)
    }

    fn update_isolation(&mut self, id: PeerId) {
        let is_isolated = self.peers.get(&id).is_some_and(|peer| peer.quota.is_isolated());
        self.lobby.set_isolated(id, is_isolated);
    }

    /// The lobby names only its members, and each has an outbox.
    pub(super) fn peer(&self, id: PeerId) -> PeerHandle {
        let (member, connection) = (&self.lobby.members[&id], &self.peers[&id]);
        PeerHandle {
            id,
            name: member.name.clone(),
            identity: member.identity,
            account: member.account(),
            mutes: Arc::clone(&member.mutes),
            outbox: connection.outbox.clone(),
            quota: Arc::clone(&connection.quota),
        }
    }

    /// The speaker's name, and those who hear it.
    pub(super) fn listeners(&mut self, id: PeerId) -> Result<(String, Vec<Outbox>), Failure> {
        let Connection { quota, chat, .. } = self.peers.get_mut(&id).ok_or_else(replaced)?;
        let limits = ChatLimits { connection: chat, address: quota, server: &mut self.chat };
        let listeners = self.lobby.listeners(id, limits)?;
        let outboxes = listeners.iter().map(|id| self.peers[id].outbox.clone()).collect();
        Ok((self.lobby.members[&id].name.to_string(), outboxes))
    }
}
