//! The protocol's JSON. The server writes these types and the client reads them.
//!
//! Fields are in the order of the keys. Games, clocks, names and ids are strings, because a newer
//! server may send some that this program would refuse.

mod club;
mod games;
mod lesson;
mod read;
mod replay;
mod review;
mod table;
mod terms;
mod tournament;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, ToSmolStr};

pub(crate) use self::club::{
    GameRating, Ladder, LadderRow, LoggedIn, LoginCause, LogoutReason, NewRating, OperatorAct,
    PastRating, Profile, SanctionRow, Strength,
};
pub(crate) use self::games::{GameInfo, OptionInfo, OptionValues, Rules};
pub(crate) use self::lesson::{CourseInfo, Lesson, LessonCause, LessonMove};
pub(crate) use self::read::Line;
pub(crate) use self::replay::{Replay, Told};
pub(crate) use self::review::{Lead, Mistake, Pasted, Review};
pub(crate) use self::table::{Detail, Last, Offer, Start, State, TableEvent, TableMessage};
pub(crate) use self::terms::{TableWords, Terms};
pub(crate) use self::tournament::{
    BoardRow, Crosstable, CrosstableRow, Pairing, PairingKind, Part, RoundResult, Standing,
    Standings, Tournament, TournamentCause, TournamentRow,
};
use super::{Failure, Tag};
use crate::games::{Ending, Score, Seat, Seats};
use crate::table::{Header, Millis, OfferStatus, Player, ShownRating, Side};

/// Every event but a table's own, which are [`TableMessage`]s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Message {
    Hello {
        protocol: u32,
        name: String,
        /// The default game.
        #[serde(default)]
        game: String,
        /// The page's address, if the operator gave it.
        url: Option<String>,
        #[serde(default)]
        build: String,
        /// The address that links begin with, if there is a page.
        #[serde(skip_serializing_if = "Option::is_none")]
        page: Option<String>,
        /// The games that come from the operator's own files.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        variants: Vec<SmolStr>,
    },
    Named {
        name: String,
    },
    Settings {
        colour: bool,
        mute: bool,
        /// The people who are muted, by the names that they had then.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        muted: Vec<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        mute_spectators: bool,
    },
    /// In the queue. `needed` more people must come.
    Waiting {
        #[serde(flatten)]
        terms: Terms,
        needed: usize,
    },
    /// The reader sits at a private table that is not full yet.
    Hosted(Box<Hosted>),
    /// Someone else joined or left that table.
    Seating(Box<Hosted>),
    Challenge(Box<Challenge>),
    /// The reader has left a game or a table that waits for them.
    Kept {
        id: String,
        token: String,
    },
    /// The reader is in no queue and at no table any more.
    Left,
    /// All players have left the reader's table. An unfinished game can be resumed.
    Closed {
        id: String,
        unfinished: bool,
    },
    Chat {
        from: String,
        text: String,
        seat: Option<Seat>,
    },
    LobbyChat {
        from: String,
        text: String,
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
        token: String,
    },
    Tables {
        tables: Vec<Listing>,
        total: usize,
        waiting: Vec<Listing>,
    },
    Who {
        people: Vec<Person>,
        total: usize,
    },
    History {
        games: Vec<Listing>,
        /// The account that was asked about.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    Mine(Box<Mine>),
    LoggedIn(Box<LoggedIn>),
    LoggedOut {
        reason: LogoutReason,
    },
    Ratings(Box<Ladder>),
    Profile(Box<Profile>),
    /// A rated game is over. Its players are by seat.
    Rated {
        id: String,
        game: String,
        players: Vec<NewRating>,
    },
    Tournament(Box<Tournament>),
    Tournaments {
        tournaments: Vec<TournamentRow>,
        /// How many are open or running.
        total: usize,
    },
    Pairing(Box<Pairing>),
    Standings(Box<Standings>),
    Crosstable(Box<Crosstable>),
    /// A part of the file with all the games of a tournament.
    Records {
        code: String,
        text: String,
        /// The number of boards so far, if a further part follows.
        next: Option<usize>,
    },
    Csv {
        code: String,
        text: String,
    },
    Operator(Box<OperatorAct>),
    Sanctions {
        sanctions: Vec<SanctionRow>,
        total: usize,
    },
    Announcement {
        text: String,
    },
    Record {
        id: String,
        text: String,
    },
    Games {
        games: Arc<[GameInfo]>,
    },
    Variant {
        game: String,
        /// A variant file.
        text: String,
    },
    Rules(Box<Rules>),
    Replay(Box<Replay>),
    Review(Box<Review>),
    /// The lines that follow are a record.
    Paste {
        max_bytes: usize,
    },
    Pasted(Box<Pasted>),
    Lessons {
        games: Vec<CourseInfo>,
    },
    Lesson(Box<Lesson>),
    Invitation(Box<Invitation>),
    Qr {
        text: String,
        /// From the top, without the margin. `1` is a dark module.
        rows: Vec<String>,
    },
    Help {
        text: String,
    },
    IdleWarning {
        closes_in_ms: Millis,
    },
    /// The reader was too slow, so some events are left out.
    Skipped,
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
    /// `token` is set when the reader's game is unfinished.
    Bye {
        reason: ByeReason,
        token: Option<String>,
        /// The page's address, for a client that came to the wrong port.
        #[serde(skip_serializing_if = "Option::is_none")]
        url: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hosted {
    pub(crate) code: String,
    #[serde(flatten)]
    pub(crate) terms: Terms,
    /// Those who have joined, the host first.
    pub(crate) players: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) ratings: PlayerRatings,
    pub(crate) seats: usize,
    /// The account holder who was challenged while away, and alone may join.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) to: Option<String>,
    /// The host's, if it is north.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) side: Option<Side>,
    /// The reader's, at a table that is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) token: Option<String>,
    /// For a friend with a browser, if the server has a page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) link: Option<String>,
}

/// A private table, for someone who has its code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invitation {
    #[serde(flatten)]
    pub(crate) table: Hosted,
    /// If so, it can be watched but not joined.
    pub(crate) started: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Challenge {
    pub(crate) from: String,
    pub(crate) to: String,
    #[serde(flatten)]
    pub(crate) terms: Terms,
    /// The challenger's.
    pub(crate) side: Option<Side>,
    pub(crate) open: bool,
    pub(crate) status: OfferStatus,
    /// True in the copy for the one who is challenged.
    pub(crate) incoming: bool,
    /// Of `from` and `to`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) ratings: PlayerRatings,
    /// It is stored, and waits a week for an answer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) kept: bool,
}

/// One for each of a list of players. Empty if none has a rating.
pub(crate) type PlayerRatings = Vec<Option<ShownRating>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mine {
    pub(crate) games: Vec<OwnGame>,
    pub(crate) finished: Vec<OwnGame>,
    /// The tokens that belong to nothing.
    pub(crate) gone: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tournaments: Vec<TournamentRow>,
    /// Those made to the reader's account while it was away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) challenges: Vec<Challenge>,
}

/// A row of `mine`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnGame {
    #[serde(flatten)]
    pub(crate) listing: Listing,
    pub(crate) seat: Seat,
    pub(crate) token: String,
    pub(crate) your_move: bool,
    pub(crate) status: GameStatus,
    /// For the next move of a slow game.
    pub(crate) time_left_ms: Option<Millis>,
    /// While the table waits for guests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) code: Option<String>,
}

impl OwnGame {
    /// Whether the reader can move in it now.
    pub(crate) fn is_due(&self) -> bool {
        self.your_move && self.status == GameStatus::Playing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameStatus {
    Waiting,
    Paused,
    Over,
    #[serde(other)]
    Playing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ByeReason {
    Quit,
    EndOfInput,
    Idle,
    TooFast,
    /// Another connection has resumed this one's seat.
    Replaced,
    Shutdown,
    Kicked,
    Banned,
    /// The client speaks HTTP, TLS or SSH.
    WrongProtocol,
    /// From a newer server.
    #[serde(other)]
    Unknown,
}

/// A row of `tables` or `history`: a queue, a running game or a finished one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listing {
    /// A queue has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    #[serde(flatten)]
    pub(crate) terms: Terms,
    pub(crate) players: Vec<String>,
    /// When the game began.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) ratings: PlayerRatings,
    /// The code of the one that it is part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tournament: Option<String>,
    #[serde(flatten)]
    pub(crate) result: Option<ListedResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedResult {
    #[serde(flatten)]
    pub(crate) outcome: Outcome,
    /// The day that the game began, in UTC: `2026-12-25`.
    pub(crate) date: String,
}

/// An [`Ending`], with any reason that a newer server may give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) winners: Option<Seats>,
    pub(crate) score: Score,
    pub(crate) reason: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) name: String,
    pub(crate) status: Activity,
    /// They are logged in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) account: bool,
    /// In `game`, the one in which they have played the most rated games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rating: Option<ShownRating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) game: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Activity {
    Waiting,
    Playing,
    Watching,
    #[serde(other)]
    Idle,
}

impl From<Failure> for Message {
    fn from(failure: Failure) -> Self {
        Self::Error { failure, tag: None }
    }
}

impl From<&Header> for Listing {
    fn from(header: &Header) -> Self {
        Self {
            id: Some(header.id.to_string()),
            terms: Terms::for_others(&header.terms),
            players: header.names().into_iter().map(String::from).collect(),
            ratings: ratings_of(&header.players),
            tournament: header.tournament.map(|it| it.code.to_string()),
            result: None,
        }
    }
}

pub(crate) fn ratings_of(players: &[Player]) -> PlayerRatings {
    player_ratings(players.iter().map(|player| player.rating))
}

pub(crate) fn player_ratings(all: impl IntoIterator<Item = Option<ShownRating>>) -> PlayerRatings {
    let all: Vec<_> = all.into_iter().collect();
    if all.iter().any(Option::is_some) { all } else { Vec::new() }
}

impl From<&Ending> for Outcome {
    fn from(Ending { winners, score, reason }: &Ending) -> Self {
        Self { winners: *winners, score: score.clone(), reason: reason.to_smolstr() }
    }
}
