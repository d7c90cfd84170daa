//! What a client can ask for.

mod arguments;
mod club;
mod game_request;
pub(crate) mod informal;
mod learn;
mod request;
mod study;
mod table;
#[cfg(test)]
mod tests;
mod tournament;

use std::fmt;

use smol_str::SmolStr;

pub(crate) use self::club::{
    AccountCommand, OperatorCommand, PASSWORD_WARNING, Sanction, Secret, may_hold_secret,
};
pub(crate) use self::game_request::GameRequest;
pub(crate) use self::learn::{LearnCommand, LessonAction};
pub(crate) use self::request::{Request, Tag};
pub(crate) use self::study::PasteRequest;
pub(crate) use self::tournament::{MakerAction, TournamentCommand};
use crate::engine::Level;
use crate::games::GameSpec;
use crate::protocol::Failure;
use crate::table::{Ask, Name, OfferKind, Token};

/// The most games that one `mine` asks about.
pub(crate) const MAX_TOKENS: usize = 20;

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
    Mute(Audience, bool),
    Name(Name),
    Say(String),
    Play(GameRequest),
    Host(GameRequest),
    Bot(GameRequest, Level),
    /// A name and then a [`GameRequest`]. Only the lobby can tell where the name ends.
    Challenge(SmolStr),
    Join(SmolStr),
    Invitation(SmolStr),
    Qr(Option<String>),
    Watch(SmolStr),
    Resume(Option<SmolStr>),
    Mine(Vec<Token>),
    Leave,
    Board,
    Moves,
    Hint,
    Offer(OfferKind),
    /// With a name, these two answer that person's challenge.
    Accept(Option<Name>),
    Decline(Option<Name>),
    Wait,
    Abort,
    Resign,
    Token,
    Tables,
    Who,
    /// With a name, the games of that account.
    History(Option<Name>),
    Ratings(Option<GameSpec>),
    Profile(Option<Name>),
    Account(Box<AccountCommand>),
    Tournament(TournamentCommand),
    Operator(OperatorCommand),
    Record(Option<SmolStr>),
    /// An id or a token, and a ply.
    Replay(Option<SmolStr>, Option<u32>),
    /// An id or a token, and the first move of a part.
    Review(Option<SmolStr>, Option<u32>),
    /// An id or a token, the move to make again, and the bot's level.
    Retry(Option<SmolStr>, u32, Level),
    /// Its lines are on their way even if its words are wrong, so the refusal waits for the dot.
    Paste(Box<Result<PasteRequest, Failure>>),
    /// The dot after a pasted record.
    EndPaste,
    Games,
    Learn(LearnCommand),
    Rules(Option<GameSpec>),
    Variant(Option<GameSpec>),
    Help(Topic),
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

/// Whom `mute` or `unmute` is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Everyone,
    Spectators,
    Person(Name),
}

/// A page of `help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Overview,
    /// The commands that the overview leaves out.
    More,
    Terms,
    Away,
    Club,
    Tournaments,
    Operator,
    Command(Usage),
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
