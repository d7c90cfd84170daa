//! What is known about a game before its first move.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Code, GameId, Name, Terms};
use crate::engine::Level;
use crate::games::{Ending, Seat, Seats};

/// Counts a server's games from 1. It is guessable, so it must not grant access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Serial(pub(crate) i64);

/// Counts a server's accounts from 1, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct AccountId(pub(crate) i64);

/// A rating as it stands beside a name. Its JSON is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShownRating {
    pub(crate) rating: i32,
    pub(crate) provisional: bool,
}

/// The tournament that a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TournamentRound {
    pub(crate) code: Code,
    /// From 1.
    pub(crate) round: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) id: GameId,
    pub(crate) serial: Serial,
    pub(crate) terms: Terms,
    /// Only a hosted table and a challenge's have one.
    pub(crate) code: Option<Code>,
    /// By seat.
    pub(crate) players: Vec<Player>,
    /// Drawn games among the earlier ones of this run of rematches.
    pub(crate) draws: u32,
    pub(crate) tournament: Option<TournamentRound>,
    /// The only one who may join: an account holder who was away when challenged.
    pub(crate) invited: Option<AccountId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) name: Name,
    pub(crate) identity: Identity,
    pub(crate) bot: Option<Level>,
    /// That of whoever first sat down.
    pub(crate) account: Option<AccountId>,
    /// In this game, when it began.
    pub(crate) rating: Option<ShownRating>,
    /// Games won among the earlier ones of this run of rematches.
    pub(crate) wins: u32,
}

/// Tells people apart whatever their names, for as long as the server runs: by their connection,
/// and by their account or whoever first held the seat that they last resumed. Bots have the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Identity {
    origin: i64,
    connection: i64,
}

impl Identity {
    pub(crate) fn of_connection(number: u64) -> Self {
        Self { origin: number.cast_signed(), connection: number.cast_signed() }
    }

    /// For a seat of a stored game, whose player's connection is not known.
    pub(crate) fn of_seat(game: Serial, seat: usize, account: Option<AccountId>) -> Self {
        let origin = game.0.wrapping_mul(-(Seat::MAX as i64)).wrapping_sub(seat as i64);
        account.map_or(Self { origin, connection: origin }, Self::of_account)
    }

    pub(crate) fn of_account(AccountId(number): AccountId) -> Self {
        let origin = i64::MAX.wrapping_sub(number);
        Self { origin, connection: origin }
    }

    /// That of a seat once `newcomer` has resumed it.
    pub(crate) fn resumed_by(self, newcomer: Self) -> Self {
        Self { connection: newcomer.connection, ..self }
    }

    pub(crate) fn is_same_person(self, other: Self) -> bool {
        [self.origin, self.connection]
            .iter()
            .any(|id| [other.origin, other.connection].contains(id))
    }
}

impl Player {
    pub(crate) fn person(name: Name) -> Self {
        let identity = Identity::default();
        Self { name, identity, bot: None, account: None, rating: None, wins: 0 }
    }

    /// A bot for the seat with this index at a table of `seats`.
    pub(crate) fn bot(level: Level, index: usize, seats: usize) -> Self {
        Self {
            bot: Some(level),
            ..Self::person(Name::bot(level, (seats > 2).then_some(index + 1)))
        }
    }
}

/// As in `1662?`, where the mark means provisional.
impl fmt::Display for ShownRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rating, if self.provisional { "?" } else { "" }))
    }
}

impl Header {
    /// For a first game that has no code.
    pub(crate) fn new(id: GameId, serial: Serial, terms: Terms, players: Vec<Player>) -> Self {
        Self { id, serial, terms, code: None, players, draws: 0, tournament: None, invited: None }
    }

    pub(crate) fn seats(&self) -> Seats {
        Seats::all(self.players.len())
    }

    pub(crate) fn people(&self) -> Seats {
        self.seats().iter().filter(|seat| self.players[seat.index()].bot.is_none()).collect()
    }

    /// Whether `tables` and `history` show it.
    pub(crate) fn is_listed(&self) -> bool {
        self.code.is_none() || self.terms.public
    }

    /// Whether a queue brought its people together.
    pub(crate) fn is_from_queue(&self) -> bool {
        self.code.is_none() && self.tournament.is_none() && self.people().len() > 1
    }

    /// An account's name and an entrant's stay as they are.
    pub(crate) fn has_fixed_name(&self, seat: Seat) -> bool {
        self.tournament.is_some() || self.players[seat.index()].account.is_some()
    }

    /// Whether an account or a tournament has a part in it.
    pub(crate) fn concerns_club(&self) -> bool {
        let has_account = self.players.iter().any(|player| player.account.is_some());
        has_account || self.tournament.is_some() || self.invited.is_some()
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.players.iter().map(|player| player.name.as_str()).collect()
    }

    /// A copy whose rematch score has this game's result added.
    pub(crate) fn with_result(&self, ending: &Ending) -> Self {
        let mut next = self.clone();
        if let Some(winners) = ending.winners {
            next.draws += u32::from(winners.is_empty());
            winners.iter().for_each(|seat| next.players[seat.index()].wins += 1);
        }
        next
    }

    /// Where a player sits in a rematch: one seat earlier, and the first goes last.
    pub(crate) fn rotated(&self, seat: Seat) -> Seat {
        let seats = self.players.len();
        Seat::new((seat.index() + seats - 1) % seats).unwrap_or(seat)
    }
}
