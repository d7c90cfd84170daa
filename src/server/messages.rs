//! What connections and sessions send each other. Each holds a handle to the other.

use std::sync::Arc;

use smol_str::SmolStr;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::games::Seat;
use crate::protocol::{Event, Failure, Farewell};
use crate::table::{Ask, GameId, Name, OfferKind, Token};

/// How many deliveries may wait for one connection before it is dropped for not reading.
const OUTBOX: usize = 512;
/// A connection has one request under way at most, and further ones wait for room.
const INBOX: usize = 16;

/// Counts connections from 1, in the order they were accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PersonId(pub(super) u64);

/// A connection as the lobby and a session know it.
#[derive(Clone)]
pub(super) struct Person {
    pub(super) id: PersonId,
    pub(super) name: Name,
    pub(super) outbox: Outbox,
}

pub(super) enum Delivery {
    Event(Arc<Event>),
    /// The connection is at this session now.
    Attach(SessionHandle),
    Detach,
    Close(Farewell),
}

/// The way to a connection. Sending never waits.
#[derive(Clone)]
pub(super) struct Outbox {
    deliveries: mpsc::Sender<Delivery>,
    overflowed: CancellationToken,
}

/// The connection's end of an [`Outbox`].
pub(super) struct Mailbox {
    pub(super) deliveries: mpsc::Receiver<Delivery>,
    /// Set once something was lost. The connection must close rather than show a gap.
    pub(super) overflowed: CancellationToken,
}

impl Outbox {
    pub(super) fn new() -> (Self, Mailbox) {
        let ((sender, receiver), overflowed) = (mpsc::channel(OUTBOX), CancellationToken::new());
        let outbox = Self { deliveries: sender, overflowed: overflowed.clone() };
        (outbox, Mailbox { deliveries: receiver, overflowed })
    }

    pub(super) fn tell(&self, event: impl Into<Arc<Event>>) {
        self.deliver(Delivery::Event(event.into()));
    }

    pub(super) fn deliver(&self, delivery: Delivery) {
        if let Err(mpsc::error::TrySendError::Full(_)) = self.deliveries.try_send(delivery) {
            self.overflowed.cancel();
        }
    }
}

/// Sent after the events that a request causes, so a connection can answer in order.
pub(super) type Reply = oneshot::Sender<Result<(), Failure>>;

pub(super) struct Request {
    pub(super) from: PersonId,
    pub(super) action: Action,
    pub(super) reply: Reply,
}

pub(super) enum Action {
    Move(SmolStr, Option<Ask>),
    Offer(OfferKind),
    Decline,
    Resign,
    Hint,
    Say(String),
    Rename(Name),
    /// Send the state again.
    Look,
    /// Send the start, the state and what is pending again.
    Recap {
        with_result: bool,
    },
    Watch(Person),
    Resume(Box<Claim>),
    Exit(Exit),
    /// Put the game away, because the server is stopping.
    Stop,
    #[cfg(test)]
    Panic,
}

/// A token that the store has matched to a seat, and who showed it.
pub(super) struct Claim {
    pub(super) person: Person,
    pub(super) game: GameId,
    pub(super) seat: Seat,
    pub(super) token: Token,
}

/// Ways to go, which differ only for a player in a running game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    /// For another game. Refused.
    Switch,
    /// Resigns.
    Leave,
    /// Starts the grace.
    HangUp,
}

#[derive(Clone)]
pub(super) struct SessionHandle(mpsc::Sender<Box<Request>>);

impl SessionHandle {
    pub(super) fn new() -> (Self, mpsc::Receiver<Box<Request>>) {
        let (sender, inbox) = mpsc::channel(INBOX);
        (Self(sender), inbox)
    }

    /// `None` if the session has closed, or is no longer the one that was meant.
    pub(super) async fn ask(self, from: PersonId, action: Action) -> Option<Result<(), Failure>> {
        let (reply, answer) = oneshot::channel();
        self.0.send(Box::new(Request { from, action, reply })).await.ok()?;
        answer.await.ok()
    }
}
