//! Parsers for what follows a command's name.

use smol_str::SmolStr;

use super::{Command, GameRequest, Mode, Usage};
use crate::engine::Level;
use crate::games::{GameSpec, clean};
use crate::protocol::Failure;
use crate::table::Ask;

pub(super) type Parsed<T = Command> = Result<T, Failure>;

pub(super) struct Arguments<'a> {
    pub(super) usage: &'a Usage,
    /// The name or alias that was typed, in lower case.
    pub(super) name: &'a str,
    /// As typed.
    pub(super) text: &'a str,
    /// In lower case.
    pub(super) words: &'a [&'a str],
}

impl Arguments<'_> {
    /// For a command that takes no arguments.
    pub(super) fn none(&self, command: Command) -> Parsed {
        if self.words.is_empty() { Ok(command) } else { Err(self.misuse()) }
    }

    pub(super) fn required(&self) -> Parsed<SmolStr> {
        if self.words.is_empty() { Err(self.misuse()) } else { Ok(self.text.into()) }
    }

    pub(super) fn optional_word(&self) -> Parsed<Option<SmolStr>> {
        match self.words {
            [] | [_] => Ok(self.words.first().map(|&word| word.into())),
            _ => Err(self.misuse()),
        }
    }

    /// `on`, `off`, or nothing for on.
    pub(super) fn switch(&self) -> Parsed<bool> {
        match self.words {
            [] | ["on"] => Ok(true),
            ["off"] => Ok(false),
            _ => Err(self.misuse()),
        }
    }

    pub(super) fn mode(&self) -> Parsed<Mode> {
        match self.words {
            ["text"] => Ok(Mode::Text),
            ["json"] => Ok(Mode::Json),
            ["json", "detail"] => Ok(Mode::DetailedJson),
            _ => Err(self.misuse()),
        }
    }

    pub(super) fn chat(&self) -> Parsed<String> {
        Some(clean(self.text)).filter(|text| !text.trim().is_empty()).ok_or_else(|| self.misuse())
    }

    pub(super) fn misuse(&self) -> Failure {
        let message = format!("Type it as: {}. 'help {}' says more.", self.usage, self.usage.name);
        Failure::bad_argument(message)
    }
}

pub(super) fn parse_move(arguments: &Arguments<'_>) -> Parsed {
    if arguments.words.is_empty() {
        return Err(arguments.misuse());
    }
    let (typed, ask) = split_ask(arguments.text);
    Ok(Command::Move { typed, ask })
}

pub(super) fn parse_bot(words: &[&str]) -> Parsed {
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
    let bad_level = || Failure::bad_argument("A level is 1 to 5, as in 'bot kalah 3'.");
    Ok(Command::Bot(parse_game_request(&others)?, level.ok_or_else(bad_level)?))
}

pub(super) fn parse_game_request(words: &[&str]) -> Parsed<GameRequest> {
    let (name, clock) = match words {
        [name @ .., clock] if is_numeric(clock) || clock.contains('+') => (name, Some(clock)),
        [clock, name @ ..] if clock.contains('+') => (name, Some(clock)),
        _ => (words, None),
    };
    let (game, clock) = (parse_game(name)?, clock.map(|clock| clock.parse()).transpose());
    Ok(GameRequest { game, clock: clock.map_err(Failure::bad_argument)? })
}

/// A name may be typed with blanks in it, as in `en gehe`.
pub(super) fn parse_game(words: &[&str]) -> Parsed<Option<GameSpec>> {
    if words.is_empty() {
        return Ok(None);
    }
    match (words, words.concat().parse()) {
        (_, Ok(spec)) => Ok(Some(spec)),
        ([first, _, ..], Err(_)) if first.parse::<GameSpec>().is_ok() => {
            let message = "Options follow a colon, and a clock comes last: kalah:seeds=6 5+3";
            Err(Failure::bad_argument(message))
        }
        (_, Err(error)) => Err(error.into()),
    }
}

fn is_numeric(word: &str) -> bool {
    !word.chars().any(char::is_alphabetic)
}

/// Splits `3 @17` into the move, with single blanks, and the ask.
pub(super) fn split_ask(text: &str) -> (SmolStr, Option<Ask>) {
    let (typed, ask) = match text.split_once(" @") {
        Some((typed, ask)) => (typed, Some(ask.parse().unwrap_or(Ask::NEVER))),
        None => (text, None),
    };
    if typed.contains(char::is_whitespace) {
        return (typed.split_whitespace().collect::<Vec<_>>().join(" ").into(), ask);
    }
    (typed.into(), ask)
}
