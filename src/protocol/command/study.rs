//! The arguments of the commands that study a game: `review`, `retry` and `paste`.

use smol_str::SmolStr;

use super::Command;
use super::arguments::{Arguments, Parsed, parse_game, parse_key_and_ply};
use crate::engine::Level;
use crate::games::GameSpec;
use crate::protocol::Failure;

/// How to read the lines that follow `paste`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PasteRequest {
    pub(crate) game: Option<GameSpec>,
    /// Which game of a collection, from 1.
    pub(crate) number: usize,
    /// Its ending may tell the game.
    pub(crate) file_name: Option<SmolStr>,
    pub(crate) is_base64: bool,
}

pub(super) fn parse_review(arguments: &Arguments<'_>) -> Parsed {
    match parse_key_and_ply(arguments, arguments.words)? {
        (_, Some(0)) => Err(arguments.misuse()),
        (key, from) => Ok(Command::Review(key, from)),
    }
}

pub(super) fn parse_retry(arguments: &Arguments<'_>) -> Parsed {
    let (words, level) = match arguments.words {
        [.., ply, level] if ply.parse::<u32>().is_ok() => {
            let bad_level = |_| Failure::bad_argument("A level is 1 to 5, as in 'retry 15 3'.");
            (&arguments.words[..arguments.words.len() - 1], level.parse().map_err(bad_level)?)
        }
        words => (words, Level::DEFAULT),
    };
    match parse_key_and_ply(arguments, words)? {
        (key, Some(ply @ 1..)) => Ok(Command::Retry(key, ply, level)),
        _ => Err(arguments.misuse()),
    }
}

pub(super) fn parse_paste(arguments: &Arguments<'_>) -> Parsed {
    let mut request = PasteRequest { game: None, number: 1, file_name: None, is_base64: false };
    let mut name = Vec::new();
    for &word in arguments.words {
        match (word, word.parse()) {
            ("base64", _) => request.is_base64 = true,
            (_, Ok(number)) => request.number = number,
            _ if word.contains('.') && !word.contains(':') => request.file_name = Some(word.into()),
            _ => name.push(word),
        }
    }
    Ok(Command::Paste(Box::new(parse_game(&name).map(|game| PasteRequest { game, ..request }))))
}
