//! A lesson, as the server's text with a line to type in.

use super::App;
use super::editor::Editor;
use super::overlay::Overlay;
use crate::protocol::wire::{Lesson, LessonCause};
use crate::protocol::{Command, LessonAction, Message, Request};
use crate::text::as_text;

impl App {
    pub(super) fn on_lesson(&mut self, lesson: Box<Lesson>) {
        // The server has taken the user from any queue or table.
        self.leave_table();
        let is_hint = lesson.cause == LessonCause::Hint;
        let text = as_text(Message::Lesson(lesson));
        match &mut self.overlay {
            // A hint has no board, so the page stays.
            Some(Overlay::Lesson { .. }) if is_hint => {
                let hint = text.lines().take_while(|line| !line.starts_with("Your move"));
                self.show_notice(&hint.collect::<Vec<_>>().join(" "));
            }
            Some(Overlay::Lesson { text: shown, .. }) => (*shown, self.scroll) = (text, 0),
            _ => self.open(Overlay::Lesson { text, editor: Editor::default() }),
        }
    }

    pub(super) fn submit_in_lesson(&mut self, line: String) {
        match Request::parse(&line).command {
            Ok(Command::Move { typed, .. }) => self.send(format!("learn move {typed}")),
            Ok(Command::Unknown { first_word, .. })
                if LessonAction::from_word(&first_word).is_some() =>
            {
                self.send(format!("learn {first_word}"));
            }
            Ok(Command::Leave) => self.close(),
            _ => self.submit(line),
        }
    }
}
