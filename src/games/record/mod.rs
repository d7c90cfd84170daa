//! Games as text files, in the manner of PGN and OGN.
//!
//! A file is cut into games (`collection`, `boundaries`), and each game's text into tags, headers
//! and words (`parts`). Those tell the game (`identify`), which is then played (`moves`, `result`).
//! So a [`Record`] from a file always replays, and a fault is reported with its line.

mod bao;
mod boundaries;
mod collection;
mod comments;
mod engines;
mod export;
mod folding;
mod headers;
mod identify;
mod lines;
mod moves;
mod movetext;
mod options;
mod parts;
mod read;
mod replay;
mod result;
mod sheet;
mod stated;
mod tags;
#[cfg(test)]
pub(crate) mod tests;
mod write;

use smol_str::SmolStr;

pub(crate) use self::collection::{Chosen, Games};
pub(crate) use self::options::ReadOptions;
pub(crate) use self::read::{Broken, Reading};
pub(crate) use self::replay::ReplayError;
use super::{Ending, Fault, GameSpec, Seat, quoted};

/// The version of the format that is written, and the newest that is read.
const FORMAT: u16 = 1;

/// One game, finished or not. `Display` writes its file, and [`Record::read`] reads one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) spec: GameSpec,
    /// The revision of the rules that it was played under.
    pub(crate) revision: Option<u16>,
    pub(crate) id: Option<String>,
    /// As in `2026.12.25`.
    pub(crate) date: Option<String>,
    /// A tournament, and the round of it. The reader leaves them in [`Reading`].
    pub(crate) event: Option<(String, u16)>,
    /// Names, by seat.
    pub(crate) players: Vec<String>,
    pub(crate) clock: Option<String>,
    /// The first position in the protocol's JSON, where it is not the usual one.
    pub(crate) start: Option<serde_json::Value>,
    /// Moves and `deal:` words, in order.
    pub(crate) words: Vec<SmolStr>,
    pub(crate) ending: Option<Ending>,
}

impl Record {
    /// The most text that one game may have, and the largest file that is taken whole.
    pub(crate) const MAX_BYTES: usize = 1 << 20;

    /// A game without moves, between players who are named after their seats.
    pub(crate) fn new(spec: &GameSpec) -> Self {
        Self {
            spec: spec.clone(),
            revision: Some(spec.variant().revision),
            id: None,
            date: None,
            event: None,
            players: seats(spec).map(|seat| default_name(spec, seat)).collect(),
            clock: None,
            start: None,
            words: Vec::new(),
            ending: None,
        }
    }
}

fn seats(spec: &GameSpec) -> impl Iterator<Item = Seat> + use<> {
    super::Seats::all(spec.seats()).iter()
}

/// The tag that holds a seat's player.
fn seat_tag(spec: &GameSpec, seat: Seat) -> String {
    match (spec.has_sides(), seat) {
        (true, Seat::FIRST) => "South".into(),
        (true, Seat::SECOND) => "North".into(),
        _ => numbered_tag(seat),
    }
}

/// The name of an unnamed player. Under the pie rule "South" could end up playing north.
fn default_name(spec: &GameSpec, seat: Seat) -> String {
    if spec.setup().has_pie_rule() { numbered_tag(seat) } else { seat_tag(spec, seat) }
}

fn numbered_tag(seat: Seat) -> String {
    format!("Player{}", seat.index() + 1)
}

/// Whether a word is a deal rather than a move.
fn is_deal(word: &str) -> bool {
    word.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("deal:"))
}
