//! Lessons as text.

use super::page::Page;
use super::{drawing, messages, table};
use crate::games::scene::Scene;
use crate::games::{Seat, SeatNames, count};
use crate::protocol::Message;
use crate::protocol::wire::{CourseInfo, Lesson, LessonCause};

/// A message as `mancala learn` prints it, with a shell's commands in place of the server's.
pub(crate) fn offline_text(message: &Message) -> String {
    let mut out = Vec::new();
    let page = &mut Page::new(&mut out);
    match message {
        Message::Lessons { games } => write_list(games, "mancala learn", page),
        Message::Lesson(lesson) => {
            write(lesson, &format!("quit and run: {}", local_command(&lesson.course.game)), page);
        }
        _ => messages::write(message, page),
    }
    String::from_utf8_lossy(&out).replace('\r', "")
}

/// What starts a first game without a server.
pub(crate) fn local_command(game: &str) -> String {
    format!("mancala local --game {game} --bot 1")
}

pub(super) fn write_list(courses: &[CourseInfo], command: &str, page: &mut Page<'_>) {
    page.wrapped("In a lesson you make the move, and are told why. These games have some:");
    for CourseInfo { game, title, lessons } in courses {
        page.wrapped(&format!(
            "  {command} {game:8}{title}, in {}",
            count(lessons.len(), "lesson")
        ));
    }
    page.wrapped("A number after the game goes straight to that lesson.");
}

/// `how_to_play` ends the sentence "To play the computer,".
pub(super) fn write(lesson: &Lesson, how_to_play: &str, page: &mut Page<'_>) {
    let Lesson { cause, played, layout, .. } = lesson;
    let players = lesson.players.each_ref().map(String::as_str);
    let names = SeatNames { reader: Some(Seat::FIRST), by_seat: &players };
    let draw = |scene: &Scene, page: &mut Page<'_>| {
        page.line("");
        drawing::write_scene(scene, &names, &[], page);
    };
    let comment = lesson.comment.as_deref().unwrap_or_default();
    match cause {
        LessonCause::Start | LessonCause::Look => {
            write_explanation(lesson, page);
            draw(layout, page);
        }
        LessonCause::Right => {
            for (index, shown) in played.iter().enumerate() {
                draw(&shown.layout, page);
                page.wrapped(&shown.text);
                if index == 0 {
                    page.wrapped(&format!("Right. {comment}"));
                }
            }
        }
        LessonCause::Wrong => {
            page.line("");
            played.iter().for_each(|shown| page.wrapped(&shown.text));
            page.wrapped(&format!("Not that one. {comment}"));
            page.wrapped("The move is taken back. Try again, or type 'hint'.");
            draw(layout, page);
        }
        LessonCause::Hint => {
            page.wrapped(&match &lesson.answer {
                Some(word) => format!("Hint: play {word}."),
                None => format!("Hint: {comment} Another 'hint' gives the move."),
            });
            return table::ask(None, &lesson.legal.join(" "), page);
        }
        LessonCause::End => {}
    }
    write_next(lesson, how_to_play, page);
}

fn write_explanation(Lesson { course, number, paragraphs, .. }: &Lesson, page: &mut Page<'_>) {
    let title = course.lessons.get(number.wrapping_sub(1)).map_or("", String::as_str);
    page.line("");
    page.wrapped(&format!(
        "{}, lesson {number} of {}: {title}",
        course.title,
        course.lessons.len()
    ));
    if *number == 1 {
        page.wrapped(
            "(Type a move, or 'hint', 'next', 'back', 'again', 'learn NUMBER' or 'quit'.)",
        );
    }
    page.wrapped(&paragraphs.join("\n"));
}

/// What to do now: the task, the next lesson, or a game.
fn write_next(lesson: &Lesson, how_to_play: &str, page: &mut Page<'_>) {
    let Lesson { course, number, .. } = lesson;
    match (&lesson.closing, &lesson.task) {
        (Some(closing), _) => {
            page.wrapped(&format!("\nThat was the last lesson. {closing}"));
            page.wrapped(&format!("To play the computer, {how_to_play}"));
        }
        (None, Some(task)) => {
            page.wrapped(&format!("Task: {task}"));
            table::ask(lesson.question.as_deref(), &lesson.legal.join(" "), page);
        }
        (None, None) => {
            let next = course.lessons.get(*number).map_or("", String::as_str);
            page.wrapped(&format!("Lesson {number} is done. Type 'next' for: {next}"));
        }
    }
}
