//! Parsers for what follows a command's name.

use smol_str::SmolStr;

use super::{Audience, Command, MAX_TOKENS, Mode, Usage};
use crate::games::{GameSpec, clean};
use crate::protocol::Failure;
use crate::table::{Ask, Name, Token};

pub(crate) type Parsed<T = Command> = Result<T, Failure>;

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

    pub(super) fn typed_words(&self) -> Vec<&str> {
        self.text.split_whitespace().collect()
    }

    pub(super) fn optional_word(&self) -> Parsed<Option<SmolStr>> {
        match self.words {
            [] | [_] => Ok(self.words.first().map(|&word| word.into())),
            _ => Err(self.misuse()),
        }
    }

    pub(super) fn person(&self) -> Parsed<Name> {
        self.text.parse().map_err(Failure::bad_argument)
    }

    pub(super) fn optional_person(&self) -> Parsed<Option<Name>> {
        (!self.words.is_empty()).then(|| self.person()).transpose()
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

pub(super) fn parse_mute(arguments: &Arguments<'_>) -> Parsed {
    let is_on = arguments.name == "mute";
    Ok(match arguments.words {
        [] | ["on"] => Command::Mute(Audience::Everyone, is_on),
        ["off"] => Command::Mute(Audience::Everyone, false),
        ["spectators"] => Command::Mute(Audience::Spectators, is_on),
        _ => Command::Mute(Audience::Person(arguments.person()?), is_on),
    })
}

pub(super) fn parse_mine(arguments: &Arguments<'_>) -> Parsed {
    let tokens: Option<Vec<_>> = arguments.words.iter().map(|word| Token::parse(word)).collect();
    tokens.filter(|tokens| tokens.len() <= MAX_TOKENS).map(Command::Mine).ok_or_else(|| {
        Failure::bad_argument(format!("Give up to {MAX_TOKENS} tokens, as in abcde-fghjk-23456."))
    })
}

pub(super) fn parse_replay(arguments: &Arguments<'_>) -> Parsed {
    parse_key_and_ply(arguments, arguments.words).map(|(key, ply)| Command::Replay(key, ply))
}

/// Every id and token has a letter, so a number is a ply.
pub(super) fn parse_key_and_ply(
    arguments: &Arguments<'_>,
    words: &[&str],
) -> Parsed<(Option<SmolStr>, Option<u32>)> {
    match *words {
        [] => Ok((None, None)),
        [word] => Ok(word.parse().map_or((Some(word.into()), None), |ply| (None, Some(ply)))),
        [key, ply] => Ok((Some(key.into()), Some(ply.parse().map_err(|_| arguments.misuse())?))),
        _ => Err(arguments.misuse()),
    }
}

/// A name may be typed with blanks in it, as in `en gehe`.
pub(super) fn parse_game(words: &[&str]) -> Parsed<Option<GameSpec>> {
    if words.is_empty() {
        return Ok(None);
    }
    match (words, words.concat().parse()) {
        (_, Ok(spec)) => Ok(Some(spec)),
        ([first, _, ..], Err(_)) if first.parse::<GameSpec>().is_ok() => {
            let message = "Options follow a colon, as in kalah:seeds=6. After the game may come a \
                           clock such as 5+3 or 3d, and the words in 'help terms'.";
            Err(Failure::bad_argument(message))
        }
        (_, Err(error)) => Err(error.into()),
    }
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

/// Whether a word would be a move, right or wrong, in any game: it has a digit, or is one letter.
pub(super) fn resembles_move(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
        || matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}
