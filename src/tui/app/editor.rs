//! The lines that the user types.

use tui_input::InputRequest;

use crate::games::clean;
use crate::protocol::MAX_LINE;
use crate::tui::input::Key;

/// Leaves room in a protocol line for a tag, a command and an ask.
const MAX_BYTES: usize = MAX_LINE - 64;

/// The two lines at a table. Each keeps its text while the other has the focus.
#[derive(Debug, Default)]
pub(crate) struct Typing {
    /// A move or a command.
    command: Editor,
    chat: Editor,
    is_chatting: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Editor(tui_input::Input);

impl Typing {
    pub(crate) fn is_chatting(&self) -> bool {
        self.is_chatting
    }

    pub(crate) fn focused(&self) -> &Editor {
        if self.is_chatting { &self.chat } else { &self.command }
    }

    pub(super) fn focused_mut(&mut self) -> &mut Editor {
        if self.is_chatting { &mut self.chat } else { &mut self.command }
    }

    pub(super) fn toggle_chat(&mut self) {
        self.is_chatting = !self.is_chatting;
    }

    pub(super) fn command(&self) -> &str {
        self.command.text()
    }

    pub(super) fn take_command(&mut self) -> String {
        self.command.take()
    }

    /// Closes the chat line, and returns its text unless it is blank.
    pub(super) fn take_chat(&mut self) -> Option<String> {
        self.is_chatting = false;
        Some(self.chat.take()).filter(|text| !text.is_empty())
    }
}

impl Editor {
    pub(crate) fn text(&self) -> &str {
        self.0.value()
    }

    /// The cursor's column.
    pub(crate) fn cursor(&self) -> usize {
        self.0.visual_cursor()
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
