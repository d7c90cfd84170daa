//! A line from a client, as a command.

#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;
use smol_str::{SmolStr, StrExt};

use super::help::{self, Topic};
use super::{ErrorCode, Failure};
use crate::engine::Level;
use crate::games::{GameSpec, clean};
use crate::table::{Ask, Name, OfferKind, TimeControl};

/// A parsed line. The tag is kept even when the rest is refused, so that the error can carry it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) tag: Option<Tag>,
    pub(crate) command: Result<Command, Failure>,
    /// Whether the line, well formed or not, shows that its sender will choose their own game.
    pub(crate) chooses_game: bool,
}

/// A client's label for one command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Tag(SmolStr);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// An empty line.
    Nothing,
    Move {
        typed: SmolStr,
        ask: Option<Ask>,
    },
    /// No command, and not plainly a move. Only the game at hand can tell: it may be `swap`.
    Unknown {
        first_word: SmolStr,
        typed: SmolStr,
        ask: Option<Ask>,
    },
    Mode(Mode),
    Colour(bool),
    Mute(bool),
    Name(Name),
    Say(String),
    Play(GameRequest),
    Host(GameRequest),
    Bot(GameRequest, Level),
    Join(SmolStr),
    Watch(SmolStr),
    Resume(SmolStr),
    Leave,
    Board,
    Moves,
    Hint,
    Offer(OfferKind),
    Decline,
    Resign,
    Token,
    Tables,
    Who,
    History,
    Record(Option<SmolStr>),
    Games,
    Rules(Option<GameSpec>),
    Help(Option<&'static Topic>),
    Ping,
    Quit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Text,
    Json,
    /// JSON with what a screen needs to draw and animate any game.
    DetailedJson,
}

/// The game that someone asks for. Without a name it is the server's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameRequest {
    pub(crate) game: Option<GameSpec>,
    pub(crate) clock: Option<TimeControl>,
}

impl Request {
    pub(crate) fn parse(line: &str) -> Self {
        let (tag, line) = match Tag::split(line) {
            Ok(parts) => parts,
            Err(failure) => return Self::refused(None, failure),
        };
        let (word, rest) = split_word(line);
        let word = word.to_lowercase_smolstr();
        let chooses_game =
            matches!(&*word, "play" | "bot" | "host" | "join" | "watch" | "resume" | "leave");
        let command = match (&*word, help::find(&word)) {
            ("", _) => Ok(Command::Nothing),
            (_, Some(topic)) => parse_command(topic, rest),
            ("unmute", _) => Ok(Command::Mute(false)),
            (_, None) => Ok(match split_ask(line) {
                (typed, ask) if resembles_move(&word) => Command::Move { typed, ask },
                (typed, ask) => Command::Unknown { first_word: word.clone(), typed, ask },
            }),
        };
        Self { tag, command, chooses_game }
    }

    /// A line that could not be read, of which only the start is known.
    pub(crate) fn unreadable(head: &str, failure: Failure) -> Self {
        Self::refused(Tag::split(head).ok().and_then(|(tag, _)| tag), failure)
    }

    fn refused(tag: Option<Tag>, failure: Failure) -> Self {
        Self { tag, command: Err(failure), chooses_game: false }
    }
}

impl Tag {
    const MAX_LENGTH: usize = 32;

    fn split(line: &str) -> Result<(Option<Self>, &str), Failure> {
        let Some(tagged) = line.trim().strip_prefix('#') else { return Ok((None, line.trim())) };
        let (tag, rest) = tagged.split_once(char::is_whitespace).unwrap_or((tagged, ""));
        if (1..=Self::MAX_LENGTH).contains(&tag.len()) && tag.bytes().all(|b| b.is_ascii_graphic())
        {
            return Ok((Some(Self(tag.into())), rest.trim_start()));
        }
        let message = format!("A tag is # and 1 to {} ASCII characters: #7 ping", Self::MAX_LENGTH);
        Err(ErrorCode::BadArgument.failure(message))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl Failure {
    pub(crate) fn unknown_command(word: &str) -> Self {
        ErrorCode::UnknownCommand.failure(format!("That is no command. {}", help::suggestion(word)))
    }
}

/// Whether a word would be a move, right or wrong, in any game: it has a digit, or is one letter.
fn resembles_move(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
        || matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

fn parse_command(topic: &Topic, rest: &str) -> Result<Command, Failure> {
    let lowercase = rest.to_lowercase();
    let words: Vec<&str> = lowercase.split_whitespace().collect();
    Ok(match (topic.name, &words[..]) {
        ("move", [_, ..]) => {
            let (typed, ask) = split_ask(rest);
            Command::Move { typed, ask }
        }
        ("mode", ["text"]) => Command::Mode(Mode::Text),
        ("mode", ["json"]) => Command::Mode(Mode::Json),
        ("mode", ["json", "detail"]) => Command::Mode(Mode::DetailedJson),
        ("colour", [] | ["on" | "off"]) => Command::Colour(words != ["off"]),
        ("mute", [] | ["on" | "off"]) => Command::Mute(words != ["off"]),
        ("name", _) => Command::Name(rest.parse()?),
        ("say", _) if !clean(rest).trim().is_empty() => Command::Say(clean(rest)),
        ("play", _) => Command::Play(parse_game_request(&words)?),
        ("host", _) => Command::Host(parse_game_request(&words)?),
        ("bot", _) => parse_bot(&words)?,
        ("join", [_, ..]) => Command::Join(rest.into()),
        ("watch", [_, ..]) => Command::Watch(rest.into()),
        ("resume", [_, ..]) => Command::Resume(rest.into()),
        ("record", [] | [_]) => Command::Record(words.first().map(|&id| id.into())),
        ("rules", _) => Command::Rules(parse_game(&words)?),
        ("help", []) => Command::Help(None),
        ("help", [name]) => Command::Help(Some(help::find(name).ok_or_else(|| {
            let message = format!("There is no such command. {}", help::suggestion(name));
            ErrorCode::BadArgument.failure(message)
        })?)),
        ("leave", []) => Command::Leave,
        ("board", []) => Command::Board,
        ("moves", []) => Command::Moves,
        ("hint", []) => Command::Hint,
        ("undo", []) => Command::Offer(OfferKind::Undo),
        ("draw", []) => Command::Offer(OfferKind::Draw),
        ("rematch", []) => Command::Offer(OfferKind::Rematch),
        ("decline", []) => Command::Decline,
        ("resign", []) => Command::Resign,
        ("token", []) => Command::Token,
        ("tables", []) => Command::Tables,
        ("who", []) => Command::Who,
        ("history", []) => Command::History,
        ("games", []) => Command::Games,
        ("ping", []) => Command::Ping,
        ("quit", []) => Command::Quit,
        _ => return Err(topic.misused()),
    })
}

fn parse_bot(words: &[&str]) -> Result<Command, Failure> {
    let is_level = |word: &&str| is_numeric(word) && !word.contains('+');
    // The 6 of `bot 6 nimmt` is part of the name.
    let in_name = usize::from(words.first_chunk::<2>().is_some_and(|two| parse_game(two).is_ok()));
    let (levels, mut others): (Vec<&str>, Vec<&str>) =
        words[in_name..].iter().copied().partition(is_level);
    others.splice(..0, words[..in_name].iter().copied());
    let level = match levels[..] {
        [] => Some(Level::DEFAULT),
        [level] => level.parse().ok(),
        _ => None,
    };
    let bad_level = || ErrorCode::BadArgument.failure("A level is 1 to 5, as in 'bot kalah 3'.");
    Ok(Command::Bot(parse_game_request(&others)?, level.ok_or_else(bad_level)?))
}

fn parse_game_request(words: &[&str]) -> Result<GameRequest, Failure> {
    let (name, clock) = match words {
        [name @ .., clock] if is_numeric(clock) || clock.contains('+') => (name, Some(clock)),
        [clock, name @ ..] if clock.contains('+') => (name, Some(clock)),
        _ => (words, None),
    };
    Ok(GameRequest {
        game: parse_game(name)?,
        clock: clock.map(|clock| clock.parse()).transpose()?,
    })
}

/// A name may be typed with blanks in it, as in `en gehe`.
fn parse_game(words: &[&str]) -> Result<Option<GameSpec>, Failure> {
    match (words, words.concat().parse()) {
        ([], _) => Ok(None),
        (_, Ok(spec)) => Ok(Some(spec)),
        ([first, _, ..], Err(_)) if first.parse::<GameSpec>().is_ok() => {
            let message = "Options follow a colon, and a clock comes last: kalah:seeds=6 5+3";
            Err(ErrorCode::BadArgument.failure(message))
        }
        (_, Err(error)) => Err(error.into()),
    }
}

fn is_numeric(word: &str) -> bool {
    !word.chars().any(char::is_alphabetic)
}

fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// Splits `3 @17` into the move, with single blanks, and the ask.
fn split_ask(text: &str) -> (SmolStr, Option<Ask>) {
    let (typed, ask) = match text.split_once(" @") {
        Some((typed, ask)) => (typed, Some(ask.parse().unwrap_or(Ask::NEVER))),
        None => (text, None),
    };
    let typed = match typed.contains(char::is_whitespace) {
        true => typed.split_whitespace().collect::<Vec<_>>().join(" ").into(),
        false => typed.into(),
    };
    (typed, ask)
}
