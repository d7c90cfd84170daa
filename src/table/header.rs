//! What is known about a game before its first move.

use super::{Code, GameId, Name, Terms};
use crate::engine::Level;
use crate::games::{Ending, Seat, Seats};

/// Counts a server's games from 1. It is guessable, so it must not grant access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Serial(pub(crate) i64);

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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) name: Name,
    pub(crate) identity: Identity,
    pub(crate) bot: Option<Level>,
    /// Games won among the earlier ones of this run of rematches.
    pub(crate) wins: u32,
}

/// Tells people apart whatever their names, for as long as the server runs: by their connection,
/// and by whoever first held the seat that they last resumed. Bots have the default.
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
    pub(crate) fn of_seat(game: Serial, seat: usize) -> Self {
        let origin = game.0.wrapping_mul(-(Seat::MAX as i64)).wrapping_sub(seat as i64);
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
        Self { name, identity: Identity::default(), bot: None, wins: 0 }
    }

    /// A bot for the seat with this index at a table of `seats`.
    pub(crate) fn bot(level: Level, index: usize, seats: usize) -> Self {
        Self {
            bot: Some(level),
            ..Self::person(Name::bot(level, (seats > 2).then_some(index + 1)))
        }
    }
}

impl Header {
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
        self.code.is_none() && self.people().len() > 1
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
