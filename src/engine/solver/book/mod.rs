//! The opening book of standard Kalah: positions that take too long to solve during a game.
//!
//! The file is sorted and its lines are of one length, so it is binary-searched in place. A line is
//! the twelve pits in sowing order from the mover's first, a best pit, and the mover's share, each
//! as one character of [`DIGITS`].

mod build;
#[cfg(test)]
mod tests;

use super::board::Variant;
use super::position::{Position, Row};
pub(crate) use build::{BookProgress, build};

const TEXT: &str = include_str!("kalah.txt");
const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklm";
const PITS: usize = Variant::STANDARD.pits;
const LINE_BYTES: usize = 2 * PITS + 3;

const _: () = assert!(
    has_even_lines(TEXT.as_bytes()),
    "each line of kalah.txt must be 14 characters and LF: did a checkout or an editor add CR?"
);

/// What the book says about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) pit: usize,
    pub(super) share: u8,
}

pub(super) fn find(variant: Variant, position: Position) -> Option<Line> {
    let prefix = line_prefix(position).filter(|_| variant == Variant::STANDARD)?;
    let (lines, _) = TEXT.as_bytes().as_chunks::<LINE_BYTES>();
    let found = lines.binary_search_by_key(&&prefix[..], |line| &line[..prefix.len()]).ok()?;
    let [.., pit, share, _] = lines[found];
    let number = |digit| DIGITS.iter().position(|&known| known == digit);
    Some(Line { pit: number(pit)?.checked_sub(1)?, share: number(share)? as u8 })
}

fn write(lines: impl IntoIterator<Item = (Position, Line)>) -> String {
    let encode = |(position, Line { pit, share })| {
        let ending = [DIGITS[pit + 1], *DIGITS.get(usize::from(share))?, b'\n'];
        Some([&line_prefix(position)?[..], &ending].concat())
    };
    let mut lines = Vec::from_iter(lines.into_iter().filter_map(encode));
    lines.sort();
    lines.concat().into_iter().map(char::from).collect()
}

/// The start of a position's line. `None` if a pit holds too many seeds to be written.
fn line_prefix(Position { mine, theirs }: Position) -> Option<Vec<u8>> {
    let pits = [mine, theirs].into_iter().flat_map(|row| (0..PITS).map(move |pit| row.pit(pit)));
    pits.map(|seeds| DIGITS.get(usize::from(seeds)).copied()).collect()
}

/// Whether every line has [`LINE_BYTES`], its line feed included.
const fn has_even_lines(text: &[u8]) -> bool {
    let mut at = 0;
    while at < text.len() && (text[at] == b'\n') == (at % LINE_BYTES == LINE_BYTES - 1) {
        at += 1;
    }
    at == text.len() && at.is_multiple_of(LINE_BYTES)
}
