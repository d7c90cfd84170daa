//! The lobby actor, which knows who is where: names, queues, private tables and live sessions.
//!
//! It never waits for anyone. Where a session has a say, the lobby hands its handle back to the
//! connection, which asks the session and then tries the lobby again.

mod lists;
mod seating;
mod state;

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use self::state::Registry;
use super::messages::{Action, Exit, Outbox, PeerId, SessionHandle};
use super::shared::Shared;
use crate::engine::Level;
use crate::games::Seat;
use crate::protocol::{ErrorCode, Failure, GameRequest, Message};
use crate::server::limits::gate::Address;
use crate::table::{Code, GameId, Name, Token};

/// For calls, and as many for sessions' reports. Further senders wait for room.
const INBOX: usize = 1024;
/// Each retry means that a table changed at the very moment of asking.
const MAX_TRIES: usize = 8;

/// Where someone wants to be.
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
    Resume(GameId, Seat, Token),
    /// Nowhere.
    Leave,
}

/// The lobby's answer to an [`Intent`].
enum Route {
    Arrived,
    /// A new session will say how its opening went.
    Opening(oneshot::Receiver<Result<(), Failure>>),
    Enter(SessionHandle, Action),
    LeaveFirst(SessionHandle),
}

type Call = Box<dyn FnOnce(&mut Registry) + Send>;

#[derive(Clone)]
pub(crate) struct Lobby(mpsc::Sender<Call>);

impl Lobby {
    /// The actor ends when the last handle is dropped.
    pub(crate) fn spawn(shared: Arc<Shared>) -> Self {
        let (handle, mut calls) = mpsc::channel::<Call>(INBOX);
        let (reporter, mut reports) = mpsc::channel(INBOX);
        let mut registry = Registry::new(shared, reporter);
        tokio::spawn(async move {
            loop {
                // Reports first: whatever a session did before a call was made is then known.
                tokio::select! {
                    biased;
                    Some((session, report)) = reports.recv() => registry.note(session, report),
                    call = calls.recv() => match call {
                        Some(call) => call(&mut registry),
                        None => break,
                    },
                }
            }
        });
        Self(handle)
    }

    /// Registers a connection, and returns its guest name.
    pub(crate) async fn enter(
        &self,
        id: PeerId,
        address: Address,
        outbox: Outbox,
    ) -> Result<Name, Failure> {
        self.call(move |registry| registry.enter(id, address, outbox)).await?
    }

    /// Forgets a connection that has ended, and tells its table.
    pub(crate) async fn hang_up(&self, id: PeerId) {
        if let Ok(Some(session)) = self.call(move |registry| registry.forget(id)).await {
            session.ask(id, Action::Exit(Exit::HangUp)).await;
        }
    }

    /// A refusal leaves the person where they were.
    pub(crate) async fn go(&self, id: PeerId, intent: Intent) -> Result<(), Failure> {
        for _ in 0..MAX_TRIES {
            match self.call(move |registry| registry.route(id, intent)).await?? {
                Route::Arrived => return Ok(()),
                Route::Opening(opened) => return opened.await.unwrap_or_else(|_| Err(busy())),
                Route::Enter(session, action) => {
                    if let Some(result) = session.ask(id, action).await {
                        return result;
                    }
                }
                Route::LeaveFirst(session) => {
                    let exit =
                        if matches!(intent, Intent::Leave) { Exit::Leave } else { Exit::Switch };
                    session.ask(id, Action::Exit(exit)).await.transpose()?;
                }
            }
        }
        Err(busy())
    }

    pub(crate) async fn rename(&self, id: PeerId, name: Name) -> Result<(), Failure> {
        let wanted = name.clone();
        if let Some(session) = self.call(move |registry| registry.rename(id, wanted)).await?? {
            session.ask(id, Action::Rename(name)).await;
        }
        Ok(())
    }

    pub(crate) async fn tables(&self) -> Result<Message, Failure> {
        self.call(|registry| registry.tables()).await
    }

    pub(crate) async fn who(&self) -> Result<Message, Failure> {
        self.call(|registry| registry.who()).await
    }

    /// Seats nobody from now on, and returns the sessions that are open.
    pub(crate) async fn close_doors(&self) -> Vec<SessionHandle> {
        self.call(Registry::close_doors).await.unwrap_or_default()
    }

    /// Tells every connection that the server is stopping.
    pub(crate) async fn dismiss_all(&self) {
        self.call(|registry| registry.dismiss_all()).await.ok();
    }

    async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Registry) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (done, result) = oneshot::channel();
        let call = Box::new(move |registry: &mut Registry| drop(done.send(work(registry))));
        self.0.send(call).await.map_err(|_| stopping())?;
        result.await.map_err(|_| stopping())
    }
}

fn busy() -> Failure {
    ErrorCode::Busy.failure("The table changed just as you asked. Try again.")
}

fn stopping() -> Failure {
    ErrorCode::Busy.failure("The server is stopping. Connect again in a moment.")
}

#[cfg(test)]
impl Lobby {
    pub(crate) async fn session_of(&self, id: PeerId) -> Option<SessionHandle> {
        let handle = move |registry: &mut Registry| Some(registry.session_of(id)?.handle.clone());
        self.call(handle).await.unwrap()
    }

    /// How many things it remembers, which is none once everyone has gone.
    pub(crate) async fn entries(&self) -> usize {
        self.call(|registry| registry.entries()).await.unwrap()
    }
}
