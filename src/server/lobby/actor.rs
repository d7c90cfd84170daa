//! The task that owns the [`Lobby`] and carries out its effects, and the handle that peers call.
//!
//! The task never waits for anyone. Where a session must decide, the peer's own task asks it.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::seating::Route;
use super::{Effect, Intent, Lobby, Terms, Waiter, stopping};
use crate::protocol::{ByeReason, ErrorCode, Failure, Message};
use crate::server::limits::Quota;
use crate::server::messages::{
    Action, Delivery, Exit, Outbox, PeerHandle, PeerId, Reply, SessionHandle, SessionId,
};
use crate::server::session::{self, NewGame, Opening, Report, SessionContext};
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
    peers: HashMap<PeerId, (Outbox, Arc<Quota>)>,
    sessions: HashMap<SessionId, SessionHandle>,
    reporter: mpsc::Sender<(SessionId, Report)>,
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
        let lobby = Lobby::new(shared.config.game, shared.config.max_per_address, secret_rng());
        let (peers, sessions) = Default::default();
        let mut actor = Actor { lobby, shared, peers, sessions, reporter };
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
            actor
                .lobby
                .enter(id, quota.address)
                .inspect(|_| _ = actor.peers.insert(id, (outbox, quota)))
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
            match self.call(move |actor| actor.route(id, intent)).await?? {
                NextStep::Done => return Ok(()),
                NextStep::AwaitOpening(opened) => return opened.await.map_err(|_| busy())?,
                NextStep::Enter(session, peer) => {
                    let action = match intent {
                        Intent::Resume(claim) => Action::Resume(Box::new((peer, claim))),
                        _ => Action::Watch(peer),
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
        let close =
            |(outbox, _): &(Outbox, _)| outbox.deliver(Delivery::Close(ByeReason::Shutdown));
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
            Report::Changed { header, running } => {
                self.lobby.session_changed(session, header, running)
            }
            Report::Left(peer) => self.lobby.peer_left(session, peer),
            Report::Requeue { peer, chose_game } => {
                self.update_isolation(peer);
                self.lobby.requeue(session, Waiter { id: peer, chose_game })
            }
            Report::Resumed { peer, name, replacing, done } => {
                self.lobby.peer_resumed(peer, name, replacing);
                self.apply_effects(&mut None);
                done.send(()).ok();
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
                    self.peers.get(&peer).inspect(|(outbox, _)| outbox.send(message));
                    continue;
                }
                Effect::StartGame {
                    session,
                    terms: Terms { spec, clock },
                    code,
                    players,
                    bots,
                } => {
                    let players =
                        players.iter().map(|one| (self.peer(one.id), one.chose_game)).collect();
                    (session, Opening::New(NewGame { spec, clock, code, players, bots }))
                }
                Effect::LoadGame(session, peer, claim) => {
                    (session, Opening::Resume(self.peer(peer), claim))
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
        let is_isolated = self.peers.get(&id).is_some_and(|(_, quota)| quota.is_isolated());
        self.lobby.set_isolated(id, is_isolated);
    }

    /// The lobby names only its members, and each has an outbox.
    fn peer(&self, id: PeerId) -> PeerHandle {
        let (name, (outbox, quota)) =
            (self.lobby.members[&id].name.clone(), self.peers[&id].clone());
        PeerHandle { id, name, outbox, quota }
    }
}

fn busy() -> Failure {
    ErrorCode::Busy.failure("The table changed just as you asked. Try again.")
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
