//! What a client can ask for.

mod arguments;
mod request;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

use smol_str::SmolStr;

pub(crate) use self::request::{Request, Tag};
use crate::engine::Level;
use crate::games::GameSpec;
use crate::table::{Ask, Name, OfferKind, TimeControl};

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
    Help(Option<Usage>),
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

/// One command's help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Usage {
    name: &'static str,
    arguments: &'static str,
    pub(crate) description: &'static str,
}

/// As in `join CODE`.
impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.name, self.arguments).trim_end())
    }
}
