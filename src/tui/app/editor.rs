//! A line that is being typed.

use tui_input::InputRequest;

use crate::games::clean;
use crate::protocol::MAX_LINE;
use crate::tui::input::Key;

/// Leaves room in a protocol line for a tag, a command and an ask.
const MAX_BYTES: usize = MAX_LINE - 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Editor(tui_input::Input);

impl Editor {
    pub(crate) fn text(&self) -> &str {
        self.0.value()
    }

    /// The cursor's column.
    pub(crate) fn cursor(&self) -> usize {
        self.0.visual_cursor()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub(super) fn take(&mut self) -> String {
        self.0.value_and_reset().trim().into()
    }

    pub(super) fn insert(&mut self, text: &str) {
        for c in clean(&text.replace(['\r', '\n', '\t'], " ")).chars() {
            if self.text().len() + c.len_utf8() > MAX_BYTES {
                return;
            }
            self.0.handle(InputRequest::InsertChar(c));
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        let request = match key {
            Key::Char(c) => return self.insert(c.encode_utf8(&mut [0; 4])),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            Key::Ctrl('k') => InputRequest::DeleteTillEnd,
            _ => return,
        };
        self.0.handle(request);
    }
}
