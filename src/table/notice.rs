//! What a table tells its players and spectators.

use std::sync::Arc;

use derive_more::{Display, FromStr};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Header, Millis, Name, Serial, Token};
use crate::games::{Ending, Played, Reason, Seat, Seats, View};

/// An event for one seat, or for the spectators. It holds nothing that its reader may not know.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) header: Arc<Header>,
    /// `None` for the spectators.
    pub(crate) reader: Option<Seat>,
    pub(crate) kind: NoticeKind,
}

#[derive(Clone, Debug)]
pub(crate) enum NoticeKind {
    /// The reader has come to the table. A state follows.
    Start {
        token: Option<Token>,
    },
    State(State),
    Over(Ending),
    Offer {
        kind: OfferKind,
        seat: Seat,
        status: OfferStatus,
    },
    /// Someone came or went. `grace` is how long the game waits for them.
    Presence {
        seat: Seat,
        present: bool,
        grace: Option<Millis>,
        /// They went before their first move, so the others may leave at no cost.
        no_show: bool,
    },
    /// The computer has taken a seat over, which can no longer win.
    StandIn {
        seat: Seat,
        reason: Reason,
    },
    Renamed {
        seat: Seat,
        was: Name,
    },
    /// A player has asked the computer for advice.
    Hinted {
        seat: Seat,
    },
    /// Saving has stopped working, or works again.
    Storage {
        working: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) view: View,
    pub(crate) ply: u32,
    pub(crate) to_move: Seats,
    /// The reader's pending decision.
    pub(crate) ask: Option<Ask>,
    /// Whether to prompt for that decision: it is new, or the reader asked to see the board.
    pub(crate) prompt: bool,
    /// Left out while it is another seat's secret.
    pub(crate) last: Option<Arc<Played>>,
    pub(crate) last_seat: Option<Seat>,
    pub(crate) clocks: Option<Vec<Millis>>,
    /// The seats whose clocks are running.
    pub(crate) ticking: Seats,
    pub(crate) cause: Cause,
}

/// Why a state is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Move,
    Undo,
    /// Nothing has changed on the board.
    #[serde(other)]
    Look,
}

/// Names one pending decision, and is never used for a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, FromStr)]
pub(crate) struct Ask(u64);

impl Ask {
    /// Matches no decision, because serials start at 1.
    pub(crate) const NEVER: Self = Self(0);
    /// More than the entries of any log: moves and undos are both limited.
    const PER_GAME: u64 = 10_000_000;

    pub(super) fn new(game: Serial, log_length: usize) -> Self {
        Self(game.0.unsigned_abs() * Self::PER_GAME + log_length as u64)
    }
}

/// Something that needs everyone's consent. It displays as the command that offers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum OfferKind {
    Draw,
    Undo,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OfferStatus {
    Open,
    Accepted,
    Declined,
    Withdrawn,
    /// Closed by a move or a departure.
    #[serde(other)]
    Lapsed,
}

impl Notice {
    pub(crate) fn state(&self) -> Option<&State> {
        match &self.kind {
            NoticeKind::State(state) => Some(state),
            _ => None,
        }
    }

    /// The reader's seat, if this is a state that asks them to move.
    pub(crate) fn asked(&self) -> Option<Seat> {
        self.state()?.ask.and(self.reader)
    }

    /// The moves that the reader may play.
    pub(crate) fn legal(&self) -> impl Iterator<Item = SmolStr> {
        self.state().zip(self.asked()).into_iter().flat_map(|(state, seat)| state.view.legal(seat))
    }
}

impl State {
    /// The move that caused this state, if one did and the reader may know it.
    pub(crate) fn just_played(&self) -> Option<&Played> {
        self.last.as_deref().filter(|_| self.cause == Cause::Move)
    }
}
