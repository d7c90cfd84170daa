//! Each game's lessons, as its file in `courses/` has them. `docs/lessons.md` has the format.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;

#[cfg(test)]
use super::tests::Claims;
use crate::games::{self, Game, GameSpec};
use crate::protocol::wire::CourseInfo;
use crate::protocol::{ErrorCode, Failure, Message};

const FILES: &[&str] = &[
    include_str!("courses/kalah.toml"),
    include_str!("courses/oware.toml"),
    include_str!("courses/toguz.toml"),
    include_str!("courses/bao.toml"),
];

pub(super) static COURSES: LazyLock<Vec<Course>> = LazyLock::new(|| {
    FILES.iter().map(|file| toml::from_str(file).expect("a test reads each file")).collect()
});

#[derive(Debug, Deserialize)]
#[cfg_attr(test, serde(deny_unknown_fields))]
pub(crate) struct Course {
    pub(super) game: String,
    pub(super) closing: Prose,
    #[serde(rename = "lesson")]
    pub(super) lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, serde(deny_unknown_fields))]
pub(super) struct Lesson {
    pub(super) title: String,
    pub(super) text: Prose,
    /// The usual start if left out. TOML has no null, so it may also be a string of JSON.
    position: Option<Value>,
    #[serde(rename = "step")]
    pub(super) steps: Vec<Step>,
}

/// One move that the learner must find.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, serde(deny_unknown_fields))]
pub(super) struct Step {
    pub(super) task: Prose,
    pub(super) hint: Prose,
    pub(super) right: Answer,
    #[serde(default)]
    pub(super) wrong: Vec<Answer>,
    /// Why any other legal move is wrong.
    #[serde(default)]
    pub(super) otherwise: Prose,
    /// Moves that the text says are illegal.
    #[cfg(test)]
    #[serde(default)]
    pub(super) illegal: Vec<String>,
}

/// Some legal moves, and what the learner is told about them.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, serde(deny_unknown_fields))]
pub(super) struct Answer {
    pub(super) moves: Vec<String>,
    pub(super) why: Prose,
    /// The opponent's moves that follow.
    #[serde(default)]
    pub(super) reply: Vec<String>,
    #[cfg(test)]
    pub(super) claims: Claims,
}

/// Text whose single line breaks are only the file's. An empty line ends a paragraph.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Prose(String);

/// The answer to `learn` alone.
pub(crate) fn list() -> Message {
    Message::Lessons { games: COURSES.iter().map(Course::info).collect() }
}

impl Course {
    /// The lessons are for a game's usual options, whichever were asked for.
    pub(crate) fn of(game: &GameSpec) -> Result<&'static Self, Failure> {
        let (name, title) = (&game.variant().name, &game.variant().title);
        COURSES.iter().find(|course| course.game == *name).ok_or_else(|| {
            let others = games::list(COURSES.iter().map(|course| &course.game), "and");
            ErrorCode::NotFound.failure(format!(
                "{title} has no lessons, but 'rules {name}' explains it. There are lessons for \
                 {others}."
            ))
        })
    }

    pub(super) fn spec(&self) -> GameSpec {
        games::Catalogue::bundled().parse(&self.game).expect("a test plays each lesson")
    }

    pub(super) fn info(&self) -> CourseInfo {
        CourseInfo {
            game: self.game.clone(),
            title: self.spec().variant().title.to_string(),
            lessons: self.lessons.iter().map(|lesson| lesson.title.clone()).collect(),
        }
    }
}

impl Lesson {
    pub(super) fn start(&self, spec: &GameSpec) -> Game {
        let Some(position) = &self.position else { return Game::new(spec) };
        let json = position.as_str().and_then(|json| serde_json::from_str(json).ok());
        Game::from_position(spec, json.as_ref().unwrap_or(position))
            .expect("a test plays each lesson")
    }
}

impl Answer {
    pub(super) fn has(&self, word: &str) -> bool {
        self.moves.iter().any(|own| own == word)
    }
}

impl Prose {
    pub(super) fn paragraphs(&self) -> Vec<String> {
        self.0.trim().split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect()
    }

    pub(super) fn line(&self) -> String {
        self.paragraphs().join(" ")
    }
}
