//! The JSON of a lesson.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::SmolStr;

use super::Message;
use super::table::known_steps;
use crate::games::scene::{Choice, Scene};
use crate::games::{Seat, Step};

/// A game that has lessons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CourseInfo {
    pub(crate) game: String,
    pub(crate) title: String,
    /// Their titles, in order.
    pub(crate) lessons: Vec<String>,
}

/// Where a learner stands, and what led there. The learner has seat 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lesson {
    #[serde(flatten)]
    pub(crate) course: CourseInfo,
    /// From 1.
    pub(crate) number: usize,
    pub(crate) cause: LessonCause,
    pub(crate) paragraphs: Vec<String>,
    /// The move that was tried, and the opponent's replies.
    pub(crate) played: Vec<LessonMove>,
    /// Why that move is right or wrong, or the hint.
    pub(crate) comment: Option<String>,
    /// A right move, from the second hint on.
    pub(crate) answer: Option<String>,
    /// `None` once the lesson is done.
    pub(crate) task: Option<String>,
    /// The last words of the course, once its last lesson is done or skipped.
    pub(crate) closing: Option<String>,
    pub(crate) players: [String; 2],
    /// After a wrong move, this and what follows are as they were before it.
    pub(crate) position: Value,
    pub(crate) legal: Vec<SmolStr>,
    pub(crate) layout: Scene,
    pub(crate) choices: Vec<Choice>,
    pub(crate) question: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LessonCause {
    Start,
    Right,
    Wrong,
    Hint,
    /// There is no next lesson.
    End,
    #[serde(other)]
    Look,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LessonMove {
    pub(crate) seat: Seat,
    #[serde(rename = "move")]
    pub(crate) word: SmolStr,
    pub(crate) text: String,
    #[serde(deserialize_with = "known_steps")]
    pub(crate) steps: Vec<Step>,
    /// After the move.
    pub(crate) layout: Scene,
}

impl From<Lesson> for Message {
    fn from(lesson: Lesson) -> Self {
        Self::Lesson(Box::new(lesson))
    }
}
