//! Lines such as `south: Omar;`, which Donkers's Bao program writes in place of tags.

use super::{Fault, quoted};
use crate::games::{Seat, Seats, clean};

const KEYS: [&str; 10] =
    ["title", "south", "north", "place", "event", "date", "opening", "time", "winner", "takasia"];

/// The first header of each key.
#[derive(Debug, Default)]
pub(super) struct Headers(Vec<Header>);

#[derive(Debug)]
pub(super) struct Header {
    pub(super) line: usize,
    pub(super) key: &'static str,
    pub(super) value: String,
    /// Whether it has the program's `;`. Without one it may be a line of any file's title.
    pub(super) is_closed: bool,
    /// What follows the `;`.
    pub(super) comment: String,
}

impl Headers {
    pub(super) fn add(&mut self, header: Header) {
        if !self.has(header.key) {
            self.0.push(header);
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|header| header.key == key)
    }

    /// The header of this key, unless it says nothing.
    pub(super) fn find(&self, key: &str) -> Option<&Header> {
        self.0.iter().find(|it| it.key == key && !it.value.chars().all(|c| "?-".contains(c)))
    }

    /// Whether the header of this key has this value, in any letter case.
    pub(super) fn says(&self, key: &str, value: &str) -> bool {
        self.find(key).is_some_and(|header| header.value.eq_ignore_ascii_case(value))
    }

    pub(super) fn are_closed(&self) -> bool {
        self.0.iter().any(|header| header.is_closed)
    }
}

impl Header {
    pub(super) fn parse(line: usize, text: &str) -> Option<Self> {
        let (key, rest) = text.split_once(':')?;
        let key = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()))?;
        let (value, comment) = rest.split_once(';').unwrap_or((rest, ""));
        let [value, comment] = [value, comment].map(|text| clean(&text.trim().replace('\t', " ")));
        Some(Self { line, key, value, is_closed: rest.contains(';'), comment })
    }

    /// Reads the value as a side, a player's name or `draw`. An aborted game has `none`.
    pub(super) fn winners(&self, players: &[String]) -> Option<Seats> {
        let value = self.value.to_lowercase();
        let is_named = |seat: &Seat| players[seat.index()].to_lowercase() == value;
        match value.as_str() {
            "south" => Some(Seat::FIRST.into()),
            "north" => Some(Seat::SECOND.into()),
            "draw" | "none" => Some(Seats::NONE),
            _ => Some(Seats::all(players.len()).iter().filter(is_named).collect::<Seats>())
                .filter(|named| named.len() == 1),
        }
    }

    /// An error that quotes this header and then gives the cause.
    pub(super) fn error(&self, cause: &str) -> Fault {
        Fault::at(
            self.line,
            format!("The {} is given as {}. {cause}", self.key, quoted(&self.value)),
        )
    }
}
