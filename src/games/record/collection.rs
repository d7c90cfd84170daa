//! A file as the games in it, read one at a time.

use std::io::Read;

use super::boundaries::{Boundaries, Place};
use super::read::GameText;
use super::{Broken, Fault, ReadOptions, Reading, Record};
use crate::games::{count, decode};

/// The texts of a file's games: at least one. It holds one game's text at a time, and ends after
/// a fault, which is then about the file itself or a game of over [`Record::MAX_BYTES`].
pub(crate) struct Games<'a> {
    /// `None` at the end.
    lines: Option<Box<dyn Iterator<Item = Result<String, Fault>> + 'a>>,
    /// The number of the last line that was read.
    line: usize,
    boundaries: Boundaries,
    game: GameText,
    /// The lines at the end of `game` that may be the next game's title: their number and offset.
    title: Option<(usize, usize)>,
}

/// One game of a file, and how many the file holds.
#[derive(Debug)]
pub(crate) struct Chosen {
    pub(crate) games: usize,
    pub(crate) reading: Result<Reading, Broken>,
}

impl Record {
    /// Reads a file of one game, and checks that it plays out. The words come back in their
    /// canonical spelling.
    pub(crate) fn read(bytes: &[u8], options: ReadOptions<'_>) -> Result<Self, Fault> {
        let reading = Chosen::from_bytes(bytes, None, options).reading;
        reading.map(|reading| reading.record).map_err(|broken| broken.fault)
    }
}

impl Chosen {
    /// Like [`Self::from_stream`], for a file of at most [`Record::MAX_BYTES`].
    ///
    /// The work is a few passes over the text, and playing the one game under at most six rule
    /// sets, each of which limits a game's moves.
    pub(crate) fn from_bytes(
        bytes: &[u8],
        number: Option<usize>,
        options: ReadOptions<'_>,
    ) -> Self {
        match decode::check_size("The file", bytes.len(), Record::MAX_BYTES) {
            Ok(()) => Self::from_stream(bytes, number, options),
            Err(fault) => Self { games: 0, reading: Err(fault.into()) },
        }
    }

    /// Reads the game with this number, from 1, and counts the others. A file of several games
    /// needs a number.
    pub(crate) fn from_stream(
        source: impl Read,
        number: Option<usize>,
        options: ReadOptions<'_>,
    ) -> Self {
        let (mut games, mut chosen) = (0, None);
        for text in Games::new(source) {
            games += 1;
            // What stops the reading also hides the games after it.
            if games == number.unwrap_or(1) || (text.is_err() && chosen.is_none()) {
                chosen = Some(text);
            }
        }
        let text = chosen.filter(|_| number.is_some() || games == 1).unwrap_or_else(|| {
            let cause =
                format!("The file holds {}. Choose from 1 to {games}.", count(games, "game"));
            Err(Fault::in_file(cause))
        });
        Self { games, reading: text.map_err(Broken::from).and_then(|text| text.read(options)) }
    }
}

impl<'a> Games<'a> {
    pub(crate) fn new(source: impl Read + 'a) -> Self {
        Self {
            lines: Some(match decode::lines(source, Record::MAX_BYTES) {
                Ok(lines) => Box::new(lines),
                Err(fault) => Box::new([Err(fault)].into_iter()),
            }),
            line: 0,
            boundaries: Boundaries::default(),
            game: GameText { first_line: 1, text: String::new() },
            title: None,
        }
    }

    /// Adds a line to its game. Returns the game before, if the line starts a new one.
    fn add(&mut self, line: &str) -> Option<GameText> {
        self.line += 1;
        let (front, line) = self.boundaries.split_joined(line);
        if !front.is_empty() {
            self.boundaries.read(self.line, front);
            self.game.text.push_str(front);
            self.title = None;
        }
        let here = (self.line, self.game.text.len());
        let mut finished = None;
        match self.boundaries.read(self.line, line) {
            Place::Within => self.title = None,
            Place::MaybeTitle => self.title = self.title.or(Some(here)),
            Place::Blank => {}
            Place::NextGame => {
                let (first_line, offset) = self.title.take().unwrap_or(here);
                let next = GameText { first_line, text: self.game.text.split_off(offset) };
                finished = Some(std::mem::replace(&mut self.game, next));
            }
        }
        self.game.text.extend([line, "\n"]);
        finished
    }
}

impl Iterator for Games<'_> {
    type Item = Result<GameText, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let end = loop {
            let size =
                decode::check_size("The record", self.game.text.len(), Record::MAX_BYTES + 1);
            match (self.lines.as_mut()?.next(), size) {
                (Some(Err(fault)), _) | (_, Err(fault)) => break Err(fault),
                (None, Ok(())) => break Ok(std::mem::take(&mut self.game.text)),
                (Some(Ok(line)), Ok(())) => {
                    if let Some(finished) = self.add(&line) {
                        return Some(Ok(finished));
                    }
                }
            }
        };
        self.lines = None;
        Some(end.map(|text| GameText { first_line: self.game.first_line, text }))
    }
}
