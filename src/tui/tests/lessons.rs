//! A lesson in the full-screen client.

use serde_json::json;

use super::{ConnectOptions, User};
use crate::lessons::{Course, Learner};
use crate::protocol::{LessonAction, Message};

#[test]
fn a_lesson_stays_in_view_while_it_is_answered() {
    let mut learner = Learner::new(Course::of(&"kalah".parse().unwrap()).unwrap(), 1).unwrap();
    let mut user = User::online(ConnectOptions::default());
    user.sent();
    user.types("/learn kalah\n");
    user.receive(json!(Message::Lesson(Box::new(learner.show()))));
    user.types("hint\n2\nnext\n");
    assert_eq!(user.sent(), ["learn kalah", "hint", "learn move 2", "learn next"]);
    user.receive(json!(Message::Lesson(Box::new(learner.act(&LessonAction::Hint).unwrap()))));
    user.sees("Kalah, lesson 1 of");
    user.sees("Hint: Every pit has 4 seeds");
}
