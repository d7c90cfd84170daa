//! What a game implements.

use std::any::Any;
use std::fmt::Debug;

use serde_json::value::RawValue;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::scene::{Scene, Selector};
use super::{Seat, Seats, Story};

/// One decision, encoded in a way that is private to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move(pub(super) u16);

/// A list of decisions, on the stack for every usual board.
pub(crate) type Moves = SmallVec<[Move; 16]>;

/// Each seat's points, by seat.
pub(crate) type Score = SmallVec<[u16; Seat::MAX]>;

/// The random generator. The algorithm is fixed, so that a seed repeats across releases.
pub(crate) type GameRng = rand::rngs::ChaCha12Rng;

/// How the rules ended a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Empty for a draw.
    pub(crate) winners: Seats,
    pub(crate) score: Score,
}

/// Why a word cannot be played: whole sentences that also say what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(pub(crate) String);

/// Why some JSON is not a position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad position: {0}")]
pub(crate) struct BadPosition(pub(crate) String);

/// Refuses a position unless the condition holds.
pub(super) fn ensure(holds: bool, otherwise: impl Into<String>) -> Result<(), BadPosition> {
    if holds { Ok(()) } else { Err(BadPosition(otherwise.into())) }
}

/// One game in progress.
///
/// At any time it is waiting for a deal, waiting for the seats in [`Self::to_move`], or over.
/// Forced passes and new rounds are part of the move that causes them. A move with a choice
/// inside it is several decisions in a row by one seat.
pub(crate) trait Rules: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Rules>;

    /// A copy with rules of its own, so that searches on several threads do not contend for
    /// their reference count.
    fn unshared(&self) -> Box<dyn Rules> {
        self.boxed_clone()
    }

    /// The seats that must decide now. Each has at least one move.
    fn to_move(&self) -> Seats;

    /// The legal decisions of a seat in [`Self::to_move`].
    fn moves(&self, seat: Seat) -> Moves;

    /// The canonical spelling of a legal decision. It has no blank, comma or semicolon.
    fn notate(&self, seat: Seat, decision: Move) -> SmolStr;

    /// Reads what a seat in [`Self::to_move`] typed, in any letter case and accepted notation.
    ///
    /// The answer is one decision, or the several that a whole move spells out.
    fn parse(&self, seat: Seat, typed: &str) -> Result<Moves, Refusal>;

    /// The one word that [`Self::parse`] reads back as these decisions.
    fn notate_whole(&self, seat: Seat, decisions: &[Move]) -> SmolStr {
        decisions.first().map(|&only| self.notate(seat, only)).unwrap_or_default()
    }

    /// Plays a legal decision as fast as possible, for search.
    fn apply(&mut self, seat: Seat, decision: Move);

    /// Plays what [`Self::parse`] returned, and reports what it did.
    fn play(&mut self, seat: Seat, decisions: &[Move]) -> Box<dyn Story>;

    /// The result, once the rules have ended the game.
    fn outcome(&self) -> Option<Outcome>;

    fn score(&self) -> Score;

    /// Appends the position in the protocol's JSON. It shows no more than [`Self::seen_by`] kept.
    fn write_position(&self, out: &mut Vec<u8>);

    /// [`Self::write_position`] as an owned JSON value.
    fn position(&self) -> Box<RawValue> {
        let mut json = Vec::new();
        self.write_position(&mut json);
        serde_json::from_slice(&json).expect("a game writes JSON")
    }

    /// The position as something to draw. It shows no more than [`Self::seen_by`] kept.
    fn scene(&self) -> Scene;

    /// What a player points at to choose a legal decision.
    fn selector(&self, seat: Seat, decision: Move) -> Selector;

    /// The question that a seat faces, where it is not simply which pit to sow.
    fn question(&self, _seat: Seat) -> Option<String> {
        None
    }

    /// Whether a word of letters alone, such as `swap`, is ever a move or the start of one.
    fn knows_word(&self, _lowercase: &str) -> bool {
        false
    }

    /// A hash of the position for transposition tables. It ignores the repetition history.
    fn key(&self) -> u64;

    /// A guess at how far `seat` is ahead, in hundredths of a point, for a search's leaves.
    fn estimate(&self, seat: Seat) -> i32;

    /// Whether some seats know what others may not.
    fn has_secrets(&self) -> bool {
        false
    }

    /// A copy without what `reader` may not know. A spectator is `None`.
    fn seen_by(&self, _reader: Option<Seat>) -> Box<dyn Rules> {
        self.boxed_clone()
    }

    /// Which of `among` have the best score now.
    fn leaders(&self, among: Seats) -> Seats {
        let score = self.score();
        let best = among.iter().map(|seat| score[seat.index()]).max();
        among.iter().filter(|seat| Some(score[seat.index()]) == best).collect()
    }

    /// While a deal is due, draws its next part as a word for [`Self::deal`].
    ///
    /// The word starts with `deal:`. One deal may take several, so that each fits a record's line.
    fn draw(&self, _rng: &mut GameRng) -> Option<SmolStr> {
        None
    }

    /// Applies a word from [`Self::draw`]. Logs keep these words, so a replay needs no shuffle.
    fn deal(&mut self, _word: &str) -> Result<(), Refusal> {
        Err(Refusal("Nothing is dealt in this game.".into()))
    }
}
