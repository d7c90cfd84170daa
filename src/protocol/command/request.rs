//! A line from a client: its tag and its command.

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, StrExt};

use super::arguments::{resembles_move, split_ask};
use super::informal::{self, Situation};
use super::{Command, Secret, table};
use crate::protocol::{ErrorCode, Failure, Input, LineCodec};

/// A parsed line. The tag is kept even when the rest is refused, so that the error can carry it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) tag: Option<Tag>,
    pub(crate) command: Result<Command, Failure>,
    /// True if the line, well formed or not, cancels automatic pairing.
    pub(crate) chooses_game: bool,
    /// True if the input ended inside the line.
    pub(crate) is_unfinished: bool,
    /// Without its tag. Empty once [`Self::read_informally`] has seen it.
    line: Secret,
}

/// A client's label for one command, without its `#`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tag(SmolStr);

impl Request {
    pub(crate) fn parse(line: &str) -> Self {
        let (tag, line) = match Tag::split(line) {
            Ok(parts) => parts,
            Err(failure) => return Self::refused("", failure),
        };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase_smolstr();
        // Most lines are numbers, which name no command.
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        let entry = if is_number { None } else { table::find(&word) };
        let command = match entry {
            Some(entry) => entry.parse(&word, rest.trim_start()),
            None if word.is_empty() => Ok(Command::Nothing),
            None => Ok(match split_ask(line) {
                (typed, ask) if resembles_move(&word) => Command::Move { typed, ask },
                (typed, ask) => Command::Unknown { first_word: word, typed, ask },
            }),
        };
        let chooses_game = entry.is_some_and(|entry| entry.chooses_game);
        Self { tag, command, chooses_game, is_unfinished: false, line: Secret(line.into()) }
    }

    /// The line without its tag, unless it was refused unread.
    pub(crate) fn text(&self) -> Option<&str> {
        Some(&*self.line.0).filter(|line| !line.is_empty() || self.command.is_ok())
    }

    /// Takes the line as a person would have meant it. Only the first call has an effect.
    pub(crate) fn read_informally(&mut self, situation: &Situation<'_>) {
        match informal::rewrite(&std::mem::take(&mut self.line).0, situation) {
            Ok(None) => {}
            Ok(Some(line)) => {
                Self { command: self.command, chooses_game: self.chooses_game, .. } =
                    Self::parse(&line);
            }
            Err(failure) => self.command = Err(failure),
        }
    }

    /// `None` for an input that is not a line.
    pub(crate) fn from_input(input: &Input) -> Option<Self> {
        Some(match input {
            Input::Line(line) => Self::parse(line),
            Input::Unfinished(line) => Self { is_unfinished: true, ..Self::parse(line) },
            Input::TooLong(head) => Self::refused(head, Failure::line_too_long()),
            Input::BadEncoding(head) => Self::refused(head, Failure::bad_encoding()),
            Input::TimingMark | Input::End => return None,
        })
    }

    /// For a door whose messages are one line each. Otherwise pasted chat could carry a command.
    pub(crate) fn from_message(message: &str) -> Option<Self> {
        let line = message.strip_suffix('\n').unwrap_or(message);
        let line = line.strip_suffix('\r').unwrap_or(line);
        if line.contains(['\r', '\n']) {
            let why = "A message holds one line. Send each line in a message of its own.";
            return Some(Self::refused(line, Failure::bad_argument(why)));
        }
        Self::from_input(&LineCodec::read_whole(line))
    }

    /// Whether a line is a move, as far as one can tell without parsing it.
    pub(crate) fn resembles_move(line: &str) -> bool {
        const LONGEST_MOVE: usize = 128;
        let word = line.split_whitespace().find(|word| !word.starts_with('#'));
        line.len() <= LONGEST_MOVE
            && word.is_some_and(|word| word.eq_ignore_ascii_case("move") || resembles_move(word))
    }

    /// `head` is the start of the line, which may hold a tag.
    fn refused(head: &str, failure: Failure) -> Self {
        let tag = Tag::split(head).ok().and_then(|(tag, _)| tag);
        Self { tag, command: Err(failure), ..Self::parse("") }
    }
}

impl Tag {
    const MAX_LENGTH: usize = 32;

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    fn split(line: &str) -> Result<(Option<Self>, &str), Failure> {
        let Some(tagged) = line.trim().strip_prefix('#') else { return Ok((None, line.trim())) };
        let (tag, rest) = tagged.split_once(char::is_whitespace).unwrap_or((tagged, ""));
        if (1..=Self::MAX_LENGTH).contains(&tag.len()) && tag.bytes().all(|b| b.is_ascii_graphic())
        {
            return Ok((Some(Self(tag.into())), rest.trim_start()));
        }
        let message = format!("A tag is # and 1 to {} ASCII characters: #7 ping", Self::MAX_LENGTH);
        Err(Failure::bad_argument(message))
    }
}

impl Failure {
    pub(crate) fn unknown_command(word: &str) -> Self {
        ErrorCode::UnknownCommand
            .failure(format!("That is no command. {}", table::suggestion(word)))
    }
}
