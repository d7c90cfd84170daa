//! Everything that a server can say. The derived JSON is the protocol's.

use serde::Serialize;
use smol_str::SmolStr;

use super::help::Topic;
use super::{Failure, Tag};
use crate::games::{Ending, GameSpec, Seat};
use crate::table::{Code, GameId, Millis, Name, Notice, TimeControl, Token};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    Hello {
        protocol: u32,
        name: Name,
    },
    Named {
        name: Name,
    },
    Settings {
        colour: bool,
        mute: bool,
    },
    /// In the queue. `needed` more people must come.
    Waiting {
        game: GameSpec,
        clock: Option<TimeControl>,
        needed: usize,
    },
    /// The reader sits at a private table that is not full yet.
    Hosted(Hosted),
    /// Someone else sat down at it, or got up.
    Seating(Hosted),
    /// The reader is in no queue and at no table any more.
    Left,
    /// The reader's table is gone, because its players are. An unfinished game can be resumed.
    Closed {
        id: GameId,
        unfinished: bool,
    },
    Chat {
        from: Name,
        text: String,
        seat: Option<Seat>,
    },
    Moves {
        legal: Vec<SmolStr>,
    },
    Hint {
        #[serde(rename = "move")]
        word: SmolStr,
        reason: String,
    },
    Token {
        token: Token,
    },
    Tables {
        tables: Vec<ListedTable>,
        total: usize,
        waiting: Vec<ListedQueue>,
    },
    Who {
        people: Vec<ListedPerson>,
        total: usize,
    },
    History {
        games: Vec<FinishedGame>,
    },
    Record {
        id: GameId,
        text: String,
    },
    IdleWarning {
        closes_in_ms: Millis,
    },
    Pong,
    Ok {
        tag: Tag,
    },
    Error {
        #[serde(flatten)]
        failure: Failure,
        #[serde(skip_serializing_if = "Option::is_none")]
        tag: Option<Tag>,
    },
    /// `token` is set when it leaves a game unfinished.
    Bye {
        reason: ByeReason,
        token: Option<Token>,
    },

    // The JSON of the rest is not their fields, so `json` builds it.
    #[serde(skip)]
    Table(Notice),
    #[serde(skip)]
    Rules(GameSpec),
    #[serde(skip)]
    Games,
    #[serde(skip)]
    Help(Option<&'static Topic>),
    /// The first words on a connection, which is in text mode then.
    #[serde(skip)]
    Greeting {
        name: Name,
        lobby: bool,
    },
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Hosted {
    pub(crate) code: Code,
    pub(crate) game: GameSpec,
    pub(crate) clock: Option<TimeControl>,
    /// Those who have sat down, by seat.
    pub(crate) players: Vec<Name>,
    pub(crate) seats: usize,
}

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ByeReason {
    Quit,
    EndOfInput,
    Idle,
    TooFast,
    /// Another connection has resumed this one's seat.
    Replaced,
    Shutdown,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListedTable {
    pub(crate) id: GameId,
    pub(crate) game: GameSpec,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) players: Vec<Name>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListedQueue {
    pub(crate) game: GameSpec,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) players: Vec<Name>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListedPerson {
    pub(crate) name: Name,
    pub(crate) status: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Activity {
    Idle,
    Waiting,
    Playing,
    Watching,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FinishedGame {
    #[serde(flatten)]
    pub(crate) table: ListedTable,
    #[serde(flatten)]
    pub(crate) ending: Ending,
    /// The day it began, in UTC: `2026-12-25`.
    pub(crate) date: String,
}

impl From<&crate::table::Header> for ListedTable {
    fn from(header: &crate::table::Header) -> Self {
        let players = header.players.iter().map(|player| player.name.clone()).collect();
        Self { id: header.id, game: header.spec, clock: header.clock, players }
    }
}

impl From<Failure> for Event {
    fn from(failure: Failure) -> Self {
        Self::Error { failure, tag: None }
    }
}
