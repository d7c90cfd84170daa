//! Errors as clients see them.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::MAX_LINE;
use crate::games::SpecError;
use crate::table::{Code, Denied};

/// A refused command. It changed nothing, and the message says what would have worked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) code: ErrorCode,
    pub(crate) message: String,
}

/// `protocol.md` gives the meaning of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ErrorCode {
    UnknownCommand,
    BadArgument,
    LineTooLong,
    BadEncoding,
    UnknownGame,
    NameTaken,
    NotFound,
    NotPlaying,
    AlreadyPlaying,
    NotYourTurn,
    IllegalMove,
    StaleMove,
    NotAllowed,
    TooFast,
    TooManyGuesses,
    ServerFull,
    Busy,
    StorageFailed,
    /// From a newer server.
    #[serde(other)]
    Unknown,
}

impl ErrorCode {
    pub(crate) fn failure(self, message: impl Into<String>) -> Failure {
        Failure { code: self, message: message.into() }
    }
}

impl Failure {
    pub(crate) fn bad_argument(message: impl ToString) -> Self {
        ErrorCode::BadArgument.failure(message.to_string())
    }

    pub(crate) fn line_too_long() -> Self {
        ErrorCode::LineTooLong.failure(format!("A line holds at most {MAX_LINE} bytes."))
    }

    pub(crate) fn bad_encoding() -> Self {
        ErrorCode::BadEncoding.failure("That line is not UTF-8. Plain ASCII always works.")
    }

    pub(crate) fn no_such_code() -> Self {
        ErrorCode::NotFound
            .failure("No open table has that code. Ask the host for its six characters.")
    }

    pub(crate) fn no_such_table() -> Self {
        ErrorCode::NotFound
            .failure("No game with that id or code is on. 'tables' lists the public ones.")
    }

    pub(crate) fn no_seat_left(code: Code) -> Self {
        ErrorCode::NotFound
            .failure(format!("That table has no seat left. Type 'watch {code}' to watch."))
    }

    pub(crate) fn not_started() -> Self {
        ErrorCode::NotPlaying
            .failure("Your game has not started. Wait for a player, or type 'bot'.")
    }

    pub(crate) fn not_playing() -> Self {
        ErrorCode::NotPlaying.failure("You are not playing a game. Type 'play' or 'bot' for one.")
    }
}

impl From<Denied> for Failure {
    fn from(denied: Denied) -> Self {
        let code = match denied {
            Denied::GameOver | Denied::Forfeited | Denied::OpponentLeft => ErrorCode::NotPlaying,
            Denied::NotYourTurn(_) | Denied::AlreadyChosen(_) => ErrorCode::NotYourTurn,
            Denied::StaleMove => ErrorCode::StaleMove,
            Denied::Illegal(_) => ErrorCode::IllegalMove,
            Denied::StillPlaying => ErrorCode::AlreadyPlaying,
            Denied::NoOffer => ErrorCode::NotFound,
            Denied::SeveralOffers(_) => ErrorCode::BadArgument,
            Denied::NothingToUndo
            | Denied::UndoWouldReveal
            | Denied::TooManyUndos(_)
            | Denied::TooManyOffers
            | Denied::Serious
            | Denied::Paused
            | Denied::NobodyToWaitFor
            | Denied::TooManyPauses(_)
            | Denied::TooLateToAbort => ErrorCode::NotAllowed,
        };
        code.failure(denied.to_string())
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Self {
        match error {
            SpecError::UnknownGame(message) => ErrorCode::UnknownGame.failure(message),
            SpecError::BadOption(message) => ErrorCode::BadArgument.failure(message),
        }
    }
}
