//! `learn`, and what other lines mean during a lesson.

use smol_str::SmolStr;

use super::Command;
use super::arguments::{Arguments, Parsed, parse_game};
use crate::games::GameSpec;
use crate::table::OfferKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LearnCommand {
    List,
    /// A game, by default the one at hand, and a lesson's number.
    Open(Option<GameSpec>, usize),
    Act(LessonAction),
}

/// What a learner can do in an open lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LessonAction {
    Move(SmolStr),
    Hint,
    Look,
    Next,
    Back,
    Again,
}

impl LessonAction {
    /// Reads a lowercase word that may follow `learn`, or stand alone during a lesson.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "hint" => Self::Hint,
            "board" => Self::Look,
            "next" | "skip" => Self::Next,
            "back" | "previous" => Self::Back,
            "again" | "restart" => Self::Again,
            _ => return None,
        })
    }
}

impl Command {
    /// What this means during a lesson. A move with an ask was meant for a table, and stays one.
    pub(crate) fn in_lesson(self) -> Self {
        let action = match &self {
            Self::Move { typed, ask: None } => Some(LessonAction::Move(typed.clone())),
            Self::Unknown { first_word, .. } => LessonAction::from_word(first_word),
            Self::Hint => Some(LessonAction::Hint),
            Self::Board | Self::Moves => Some(LessonAction::Look),
            Self::Offer(OfferKind::Undo) => Some(LessonAction::Again),
            _ => None,
        };
        action.map_or(self, |action| Self::Learn(LearnCommand::Act(action)))
    }
}

pub(super) fn parse_learn(arguments: &Arguments<'_>) -> Parsed {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    Ok(Command::Learn(match arguments.words {
        [] => LearnCommand::List,
        ["move"] => return Err(arguments.misuse()),
        ["move", ..] => {
            LearnCommand::Act(LessonAction::Move(arguments.typed_words()[1..].join(" ").into()))
        }
        [word] if let Some(action) = LessonAction::from_word(word) => LearnCommand::Act(action),
        [game @ .., number] if is_number(number) => {
            LearnCommand::Open(parse_game(game)?, number.parse().unwrap_or(usize::MAX))
        }
        [game, _, ..]
            if game.parse::<GameSpec>().is_ok() && parse_game(arguments.words).is_err() =>
        {
            return Err(arguments.misuse());
        }
        game => LearnCommand::Open(parse_game(game)?, 1),
    }))
}
