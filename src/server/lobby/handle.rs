//! How peers call the lobby. Where a session must decide, the peer's own task asks it.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::actor::{self, Actor, Call, Connection, INBOX, NextStep};
use super::people::nobody_of_that_name;
use super::{Intent, Someone, busy, chat, replaced, stopping};
use crate::protocol::{Audience, ByeReason, Failure, Message};
use crate::server::limits::{Bucket, Quota};
use crate::server::messages::{Action, Delivery, Exit, Outbox, PeerHandle, PeerId, SessionHandle};
use crate::server::session::Stage;
use crate::server::shared::Shared;
use crate::table::{Code, GameId, Header, Name};

/// A retry is needed only when a session closes or changes its game during the request.
const MAX_TRIES: usize = 8;

#[derive(Clone)]
pub(crate) struct LobbyHandle(mpsc::Sender<Call>);

impl LobbyHandle {
    /// Also returns the actor's task, which ends when the last handle is dropped.
    pub(crate) fn new(shared: Arc<Shared>) -> (Self, impl Future<Output = ()>) {
        let (handle, calls) = mpsc::channel(INBOX);
        (Self(handle), actor::run(shared, calls))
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
                        Intent::Resume(claim) | Intent::TournamentGame(claim) => {
                            Action::Resume(Box::new((peer, claim)))
                        }
                        Intent::Join(_) => Action::Join(Box::new(peer)),
                        _ => Action::Watch(Box::new(peer)),
                    };
                    if let Some(result) = session.request(id, action).await {
                        return result;
                    }
                }
                NextStep::LeaveFirst(session, exit) => {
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
    pub(crate) async fn find_person(&self, names: Vec<Name>) -> Result<(usize, Someone), Failure> {
        let find = move |actor: &mut Actor| {
            let mut names = names.iter().enumerate();
            names.find_map(|(index, name)| Some((index, actor.lobby.someone_called(name)?)))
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

    /// The table that a session holds under this code.
    pub(crate) async fn private_table(
        &self,
        code: Code,
    ) -> Result<Option<(Arc<Header>, Stage)>, Failure> {
        let find = move |Actor { lobby, .. }: &mut Actor| {
            let open = &lobby.sessions[lobby.by_code.get(&code)?];
            Some((open.header.clone()?, open.stage))
        };
        self.call(find).await
    }

    /// Whether a session holds the game. True as well if the lobby does not answer.
    pub(crate) async fn is_open(&self, game: GameId) -> bool {
        self.call(move |actor| actor.lobby.by_game.contains_key(&game)).await.unwrap_or(true)
    }

    /// Opens a session for a stored game, unless one holds it. It waits briefly for `expected` players.
    pub(crate) async fn open_unattended(&self, game: GameId, quota: Arc<Quota>, expected: usize) {
        self.call(move |actor| _ = actor.session_for(game, quota, expected)).await.ok();
    }

    /// A request to a stored game from someone who is not at it.
    pub(crate) async fn ask_game(
        &self,
        game: GameId,
        quota: Arc<Quota>,
        action: Action,
    ) -> Result<(), Failure> {
        let ask = move |actor: &mut Actor| {
            actor.session_for(game, quota, 1).map(|session| session.request(PeerId(0), action))
        };
        self.call(ask).await?.ok_or_else(stopping)?.await.ok_or_else(busy)?
    }

    pub(crate) async fn peer(&self, id: PeerId) -> Result<PeerHandle, Failure> {
        let find =
            move |actor: &mut Actor| actor.lobby.members.contains_key(&id).then(|| actor.peer(id));
        self.call(find).await?.ok_or_else(replaced)
    }

    /// Takes a peer out of the queue or the game that it never asked for, if that costs nothing.
    pub(crate) async fn undo_pairing(&self, id: PeerId) -> Result<(), Failure> {
        let undo = move |actor: &mut Actor| {
            let session = actor.lobby.undo_pairing(id)?;
            Some((actor.sessions[&session].clone(), actor.peer(id).outbox))
        };
        if let Some((session, outbox)) = self.call(undo).await?
            && session.request(id, Action::Exit(Exit::Abort)).await == Some(Ok(()))
        {
            outbox.send(Message::Left);
        }
        Ok(())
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
    pub(super) async fn call<T: Send + 'static>(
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
