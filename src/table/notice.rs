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
        /// How long the game waits for someone who drops out. `None` once it is over.
        grace: Option<Millis>,
        missed: Option<Box<Missed>>,
    },
    State(State),
    Over(Ending),
    Offer {
        kind: OfferKind,
        seat: Seat,
        status: OfferStatus,
    },
    /// Someone came or went.
    Presence {
        seat: Seat,
        presence: Presence,
    },
    Paused {
        /// Who has yet to resume.
        awaited: Seats,
        /// The reader's. The driver fills it in.
        token: Option<Token>,
    },
    Unpaused,
    /// The computer has taken a seat over, which cannot win unless its player reclaims it.
    StandIn {
        seat: Seat,
        reason: Reason,
    },
    /// A player has taken their seat back from the stand-in.
    Reclaimed {
        seat: Seat,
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

/// What the others have played since a returning player's last move.
#[derive(Clone, Debug)]
pub(crate) struct Missed {
    /// The latest, oldest first. None in a game with secrets.
    pub(crate) moves: Vec<(Seat, SmolStr)>,
    pub(crate) last: Arc<Played>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Back,
    /// They have resumed a paused game, which still waits for these.
    Ready {
        awaited: Seats,
    },
    /// They have gone, and have no more part in the game.
    Left,
    /// They have gone, and no grace runs.
    Away,
    Grace {
        left: Millis,
        /// They went before their first move, so the others may leave at no cost.
        no_show: bool,
        may_abort: bool,
        /// The end of the grace pauses the game, and does not lose it.
        pauses: bool,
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
    pub(crate) is_paused: bool,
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
    /// More than the entries of any log: moves, undos, pauses and returns are all limited.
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
    Pause,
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
