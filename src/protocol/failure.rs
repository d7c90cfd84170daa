//! Errors as clients see them.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::MAX_LINE;
use crate::club::Refusal;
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
    NotLoggedIn,
    LoginFailed,
    Banned,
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

    pub(crate) fn no_such_tournament() -> Self {
        ErrorCode::NotFound.failure("No tournament has that code. 'tournaments' lists them.")
    }

    pub(crate) fn no_such_account() -> Self {
        ErrorCode::NotFound.failure("No account has that name. 'ratings' lists the rated players.")
    }

    /// `what` needs an account, as in "A rated game".
    pub(crate) fn not_logged_in(what: &str) -> Self {
        ErrorCode::NotLoggedIn.failure(format!(
            "{what} needs an account. Type 'login NAME PASSWORD' or 'register NAME PASSWORD'."
        ))
    }

    pub(crate) fn no_rated_bots() -> Self {
        ErrorCode::NotAllowed
            .failure("Games against the computer are never rated. Try 'play 10+5 rated'.")
    }

    pub(crate) fn name_taken() -> Self {
        ErrorCode::NameTaken.failure("That name is taken. Choose another.")
    }

    pub(crate) fn login_failed() -> Self {
        ErrorCode::LoginFailed.failure("The name or the password is wrong. Its letter case counts.")
    }

    pub(crate) fn banned() -> Self {
        ErrorCode::Banned.failure("The operator has banned this account, and can lift the ban.")
    }

    pub(crate) fn silenced() -> Self {
        ErrorCode::NotAllowed.failure("The operator has silenced you. You can still play.")
    }

    pub(crate) fn not_saved() -> Self {
        ErrorCode::StorageFailed
            .failure("The server could not save that, so nothing changed. Try again soon.")
    }

    pub(crate) fn no_seat_left(code: Code) -> Self {
        ErrorCode::NotFound
            .failure(format!("That table has no seat left. Type 'watch {code}' to watch."))
    }

    pub(crate) fn still_running() -> Self {
        ErrorCode::NotAllowed.failure("That game is still running. Ask again when it is over.")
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
            Denied::GameOver
            | Denied::TournamentGameOver
            | Denied::Forfeited
            | Denied::OpponentLeft => ErrorCode::NotPlaying,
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
            | Denied::RatedPause
            | Denied::Tournament
            | Denied::RoundHasBegun
            | Denied::TooManyPauses(_)
            | Denied::TooLateToAbort => ErrorCode::NotAllowed,
        };
        code.failure(denied.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::NameTaken => ErrorCode::NameTaken,
            Refusal::NotEntered => ErrorCode::NotPlaying,
            Refusal::NoSuchEntrant => ErrorCode::NotFound,
            Refusal::Full => ErrorCode::ServerFull,
            Refusal::Finished
            | Refusal::Started
            | Refusal::NotStarted
            | Refusal::TooFewEntrants
            | Refusal::TooLate
            | Refusal::Removed => ErrorCode::NotAllowed,
        };
        code.failure(refusal.to_string())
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
