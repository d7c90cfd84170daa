//! What peers and sessions send each other. Each holds a handle to the other.

use std::collections::VecDeque;
use std::sync::Arc;

use futures::FutureExt;
use smol_str::SmolStr;
use tokio::sync::oneshot;

use super::backlog::Backlog;
use super::channel::{Receiver, Sender, channel};
use super::limits::Quota;
use super::mutes::Mutes;
use crate::club::PersonId;
use crate::engine::Level;
use crate::games::Seat;
use crate::protocol::{ByeReason, Event, Failure, Sanction};
use crate::store::{KeyHash, SanctionId};
use crate::table::{AccountId, Ask, Code, GameId, Identity, Name, OfferKind, Token};

/// Counts connections from 1, in the order they were accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PeerId(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SessionId(pub(crate) u64);

/// A peer as a session knows it.
#[derive(Clone)]
pub(crate) struct PeerHandle {
    pub(crate) id: PeerId,
    pub(crate) name: Name,
    pub(crate) identity: Identity,
    pub(crate) account: Option<AccountId>,
    pub(crate) mutes: Arc<Mutes>,
    pub(crate) outbox: Outbox,
    pub(crate) quota: Arc<Quota>,
}

pub(crate) enum Delivery {
    Event(Arc<Event>),
    /// The peer is at this session now.
    Attach(SessionHandle),
    Detach,
    Mutes(Arc<Mutes>),
    Club(Box<ClubChange>),
    Close(ByeReason),
}

/// A change to what a peer is in the club.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClubChange {
    Login(Option<Login>),
    /// It is this person of a tournament.
    Place(Code, PersonId),
    /// Its game in a tournament has begun, and it should go there.
    Game {
        claim: SeatClaim,
        is_slow: bool,
    },
    /// This sanction on its address binds it too.
    Sanction(Sanction, SanctionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Login {
    pub(crate) account: AccountId,
    pub(crate) key: KeyHash,
}

impl From<ClubChange> for Delivery {
    fn from(change: ClubChange) -> Self {
        Self::Club(Box::new(change))
    }
}

impl Delivery {
    pub(crate) fn event(&self) -> Option<&Event> {
        if let Self::Event(event) = self { Some(event) } else { None }
    }
}

/// Sends to a peer, and never waits.
#[derive(Clone)]
pub(crate) struct Outbox(Sender<Backlog>);

/// The peer's end of an [`Outbox`].
pub(crate) type Mailbox = Receiver<Backlog>;

impl Outbox {
    pub(crate) fn new(quota: Arc<Quota>) -> (Self, Mailbox) {
        let (sender, mailbox) = channel(Backlog::new(quota));
        (Self(sender), mailbox)
    }

    pub(crate) fn send(&self, event: impl Into<Event>) {
        self.deliver(Delivery::Event(Arc::new(event.into())));
    }

    pub(crate) fn deliver(&self, delivery: Delivery) {
        self.0.send(delivery);
    }

    /// True once the connection has ended.
    pub(crate) fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

/// Sent after the events that a request causes, so a peer can answer in order.
pub(crate) type Reply = oneshot::Sender<Result<(), Failure>>;

pub(crate) struct SessionRequest {
    pub(crate) from: PeerId,
    pub(crate) action: Action,
    pub(crate) reply: Reply,
}

pub(crate) enum Action {
    Move(SmolStr, Option<Ask>),
    Offer(OfferKind),
    Accept,
    Decline,
    Wait,
    Abort,
    Resign,
    Hint,
    Say(String),
    Rename(Name),
    ResendState,
    /// The start, the state and what is pending.
    ResendAll,
    /// `resume` from the connection that holds the seat.
    Ready,
    Mute(Arc<Mutes>),
    Watch(Box<PeerHandle>),
    Join(Box<PeerHandle>),
    FillWithBots(Level),
    Resume(Box<(PeerHandle, SeatClaim)>),
    Exit(Exit),
    /// From a tournament: this seat's player has withdrawn, and so resigns.
    Withdraw(Seat),
    /// From the account that a waiting table was opened for.
    DeclineInvitation,
    /// Put the game away, because the server is stopping.
    Stop,
    #[cfg(test)]
    Panic,
}

/// A token that the store has matched to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeatClaim {
    pub(crate) game: GameId,
    pub(crate) seat: Seat,
    pub(crate) token: Token,
}

/// Ways to leave a session, which differ only for a player who could lose by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// Leaving for another game; refused while playing.
    Switch,
    /// The same, but refused unless it aborts the game, and so frees the other players too.
    Abort,
    /// As `Switch`, but a game against the computer is put away.
    ForTournament,
    /// Resigns, but is refused before a first move in a tournament. It may have been meant for
    /// the last round's table.
    Leave,
    /// Resigns.
    Quit,
    /// Starts the grace.
    HangUp,
}

#[derive(Clone)]
pub(crate) struct SessionHandle(Sender<VecDeque<SessionRequest>>);

/// A peer waits for each answer, so the number of peers bounds this queue.
pub(crate) type Inbox = Receiver<VecDeque<SessionRequest>>;

impl SessionHandle {
    pub(crate) fn new() -> (Self, Inbox) {
        let (sender, inbox) = channel(VecDeque::new());
        (Self(sender), inbox)
    }

    /// Sends at once. The answer is `None` if the session has closed, or if a rematch has replaced
    /// the game to be resumed.
    pub(crate) fn request(
        &self,
        from: PeerId,
        action: Action,
    ) -> impl Future<Output = Option<Result<(), Failure>>> + Unpin + use<> {
        let (reply, answer) = oneshot::channel();
        self.0.send(SessionRequest { from, action, reply });
        answer.map(Result::ok)
    }
}
