//! The task that owns the [`Lobby`] and carries out its effects, and the handle that peers call.
//!
//! The task never waits for anyone. Where a session must decide, the peer's own task asks it.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::chat::{self, ChatLimits};
use super::people::nobody_of_that_name;
use super::seating::Route;
use super::{Effect, Intent, Lobby, NewTable, Waiter, busy, replaced, stopping};
use crate::protocol::{Audience, ByeReason, Failure, Message};
use crate::server::limits::{Bucket, Quota};
use crate::server::messages::{
    Action, Delivery, Exit, Outbox, PeerHandle, PeerId, Reply, SessionHandle, SessionId,
};
use crate::server::session::{self, NewGame, Opening, Report, SessionContext, Stage};
use crate::server::shared::{Shared, secret_rng};
use crate::table::{GameId, Name};

/// For calls, and as many for sessions' reports. Further senders wait for room.
const INBOX: usize = 1024;
/// A retry is needed only when a session closes or changes its game during the request.
const MAX_TRIES: usize = 8;

#[derive(Clone)]
pub(crate) struct LobbyHandle(mpsc::Sender<Call>);

type Call = Box<dyn FnOnce(&mut Actor) + Send>;

struct Actor {
    lobby: Lobby,
    shared: Arc<Shared>,
    peers: HashMap<PeerId, Connection>,
    sessions: HashMap<SessionId, SessionHandle>,
    reporter: mpsc::Sender<(SessionId, Report)>,
    chat: Bucket,
}

struct Connection {
    outbox: Outbox,
    quota: Arc<Quota>,
    chat: Bucket,
}

/// A [`Route`] with the handles to follow it.
enum NextStep {
    Done,
    AwaitOpening(oneshot::Receiver<Result<(), Failure>>),
    Enter(SessionHandle, PeerHandle),
    LeaveFirst(SessionHandle),
}

impl LobbyHandle {
    /// Also returns the actor's task, which ends when the last handle is dropped.
    pub(crate) fn new(shared: Arc<Shared>) -> (Self, impl Future<Output = ()>) {
        let (handle, mut calls) = mpsc::channel::<Call>(INBOX);
        let (reporter, mut reports) = mpsc::channel(INBOX);
        let lobby = Lobby::new(shared.config.clone(), Arc::clone(&shared.store.kept), secret_rng());
        let (peers, sessions) = Default::default();
        let chat = Bucket::full(Instant::now());
        let mut actor = Actor { lobby, shared, peers, sessions, reporter, chat };
        let task = async move {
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
        };
        (Self(handle), task)
    }

    /// Registers a peer, and returns its guest name.
    pub(crate) async fn enter(
        &self,
        id: PeerId,
        quota: Arc<Quota>,
        outbox: Outbox,
    ) -> Result<Name, Failure> {
        let enter = move |actor: &mut Actor| {
            let name = actor.lobby.enter(id, quota.address)?;
            actor
                .peers
                .insert(id, Connection { outbox, quota, chat: Bucket::full(Instant::now()) });
            Ok(name)
        };
        self.call(enter).await?
    }

    /// Removes a peer whose connection has ended, and tells its session.
    pub(crate) async fn hang_up(&self, id: PeerId) {
        let remove = move |actor: &mut Actor| {
            actor.peers.remove(&id);
            actor.lobby.remove(id).map(|session| actor.sessions[&session].clone())
        };
        if let Ok(Some(session)) = self.call(remove).await {
            session.request(id, Action::Exit(Exit::HangUp)).await;
        }
    }

    /// A refusal leaves the peer where it was.
    pub(crate) async fn move_peer(&self, id: PeerId, intent: Intent) -> Result<(), Failure> {
        for _ in 0..MAX_TRIES {
            let wanted = intent.clone();
            match self.call(move |actor| actor.route(id, wanted)).await?? {
                NextStep::Done => return Ok(()),
                NextStep::AwaitOpening(opened) => return opened.await.map_err(|_| busy())?,
                NextStep::Enter(session, peer) => {
                    let action = match intent {
                        Intent::Resume(claim) => Action::Resume(Box::new((peer, claim))),
                        Intent::Join(_) => Action::Join(Box::new(peer)),
                        _ => Action::Watch(Box::new(peer)),
                    };
                    if let Some(result) = session.request(id, action).await {
                        return result;
                    }
                }
                NextStep::LeaveFirst(session) => {
                    let exit =
                        if matches!(intent, Intent::Leave) { Exit::Leave } else { Exit::Switch };
                    session.request(id, Action::Exit(exit)).await.transpose()?;
                }
            }
        }
        Err(busy())
    }

    pub(crate) async fn rename(&self, id: PeerId, name: Name) -> Result<(), Failure> {
        let wanted = name.clone();
        let rename = move |actor: &mut Actor| {
            actor.lobby.rename(id, wanted).map(|at| at.map(|at| actor.sessions[&at].clone()))
        };
        if let Some(session) = self.call(rename).await?? {
            session.request(id, Action::Rename(name)).await;
        }
        Ok(())
    }

    pub(crate) async fn mute(self, id: PeerId, whom: Audience, is_on: bool) -> Result<(), Failure> {
        let mute = move |actor: &mut Actor| {
            let session = actor.lobby.mute(id, whom, is_on)?;
            Ok::<_, Failure>(session.map(|at| (actor.sessions[&at].clone(), actor.peer(id).mutes)))
        };
        if let Some((session, mutes)) = self.call(mute).await?? {
            session.request(id, Action::Mute(mutes)).await;
        }
        Ok(())
    }

    /// The first of these names that someone has: its index, and that person.
    pub(crate) async fn find_person(&self, names: Vec<Name>) -> Result<(usize, PeerId), Failure> {
        let find = move |actor: &mut Actor| {
            let mut names = names.iter().enumerate();
            names.find_map(|(index, name)| Some((index, actor.lobby.member_called(name)?)))
        };
        self.call(find).await?.ok_or_else(nobody_of_that_name)
    }

    pub(crate) async fn decline(self, id: PeerId, name: Option<Name>) -> Result<(), Failure> {
        self.call(move |actor| actor.lobby.decline(id, name.as_ref())).await?
    }

    pub(crate) async fn say(self, id: PeerId, text: String) -> Result<(), Failure> {
        let (from, listeners) = self.call(move |actor| actor.listeners(id)).await??;
        chat::broadcast(Message::LobbyChat { from, text }.into(), &listeners).await;
        Ok(())
    }

    pub(crate) async fn tables(self) -> Result<Message, Failure> {
        self.call(|actor| actor.lobby.tables()).await
    }

    pub(crate) async fn who(self) -> Result<Message, Failure> {
        self.call(|actor| actor.lobby.who()).await
    }

    /// Whether a session holds the game. True as well if the lobby does not answer.
    pub(crate) async fn is_open(&self, game: GameId) -> bool {
        self.call(move |actor| actor.lobby.by_game.contains_key(&game)).await.unwrap_or(true)
    }

    /// Admits and seats nobody from now on, and returns the sessions that are open.
    pub(crate) async fn stop_seating(&self) -> Vec<SessionHandle> {
        let stop = |actor: &mut Actor| {
            actor.lobby.is_stopping = true;
            actor.sessions.values().cloned().collect()
        };
        self.call(stop).await.unwrap_or_default()
    }

    pub(crate) async fn close_peers(&self) {
        let close = |peer: &Connection| peer.outbox.deliver(Delivery::Close(ByeReason::Shutdown));
        self.call(move |actor| actor.peers.values().for_each(close)).await.ok();
    }

    /// The effects are carried out before the result is returned, so events precede their `ok`.
    async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Actor) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (done, result) = oneshot::channel();
        let call = move |actor: &mut Actor| {
            let result = work(actor);
            actor.apply_effects(&mut None);
            done.send(result).ok();
        };
        self.0.send(Box::new(call)).await.map_err(|_| stopping())?;
        result.await.map_err(|_| stopping())
    }
}

impl Actor {
    fn route(&mut self, id: PeerId, intent: Intent) -> Result<NextStep, Failure> {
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
            Route::LeaveFirst(session) => NextStep::LeaveFirst(self.sessions[&session].clone()),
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
    fn apply_effects(&mut self, opener: &mut Option<(PeerId, Reply)>) {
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
                Effect::OpenTable(session, NewTable { terms, code, players, side, bots }) => {
                    let players =
                        players.iter().map(|one| (self.peer(one.id), one.chose_game)).collect();
                    (session, Opening::New(NewGame { terms, code, players, side, bots }))
                }
                Effect::LoadGame(session, game, peer, claim) => {
                    (session, Opening::Load(game, self.peer(peer), claim))
                }
            };
            let (handle, inbox) = SessionHandle::new();
            self.sessions.insert(id, handle.clone());
            let (lobby, shared) = (self.reporter.clone(), Arc::clone(&self.shared));
            let context = SessionContext { id, handle, lobby, shared };
            session::spawn(context, inbox, Box::new(opening), opener.take());
        }
    }

    fn update_isolation(&mut self, id: PeerId) {
        let is_isolated = self.peers.get(&id).is_some_and(|peer| peer.quota.is_isolated());
        self.lobby.set_isolated(id, is_isolated);
    }

    /// The lobby names only its members, and each has an outbox.
    fn peer(&self, id: PeerId) -> PeerHandle {
        let (member, connection) = (&self.lobby.members[&id], &self.peers[&id]);
        PeerHandle {
            id,
            name: member.name.clone(),
            identity: member.identity,
            mutes: Arc::clone(&member.mutes),
            outbox: connection.outbox.clone(),
            quota: Arc::clone(&connection.quota),
        }
    }

    /// The speaker's name, and those who hear it.
    fn listeners(&mut self, id: PeerId) -> Result<(String, Vec<Outbox>), Failure> {
        let Connection { quota, chat, .. } = self.peers.get_mut(&id).ok_or_else(replaced)?;
        let limits = ChatLimits { connection: chat, address: quota, server: &mut self.chat };
        let listeners = self.lobby.listeners(id, limits)?;
        let outboxes = listeners.iter().map(|id| self.peers[id].outbox.clone()).collect();
        Ok((self.lobby.members[&id].name.to_string(), outboxes))
    }
}

#[cfg(test)]
impl LobbyHandle {
    pub(crate) async fn session_of(&self, id: PeerId) -> SessionHandle {
        let find =
            move |actor: &mut Actor| actor.sessions[&actor.lobby.session_of(id).unwrap()].clone();
        self.call(find).await.unwrap()
    }

    pub(crate) async fn panic(&self) {
        self.call(|_| panic!("asked for by a test")).await.ok();
    }

    pub(crate) async fn entries(&self) -> usize {
        let count =
            |actor: &mut Actor| actor.lobby.entries() + actor.peers.len() + actor.sessions.len();
        self.call(count).await.unwrap()
    }
}
