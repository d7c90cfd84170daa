//! The lines that the user types.

use std::fmt;

use tui_input::InputRequest;
use unicode_width::UnicodeWidthChar;

use super::secrets::secret_start;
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

#[derive(Default)]
pub(crate) struct Editor {
    input: tui_input::Input,
    hiding: Hiding,
}

/// What an editor shows as stars.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Hiding {
    Nothing,
    /// The rest of a line that begins like a command with a password.
    #[default]
    Secrets,
    All,
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown().0.fmt(f)
    }
}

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
    pub(super) fn new(hiding: Hiding) -> Self {
        Self { hiding, ..Self::default() }
    }

    /// The text to draw, and the cursor's column.
    pub(crate) fn shown(&self) -> (String, usize) {
        let start = self.hidden_from().unwrap_or(usize::MAX);
        let mask = |(at, c)| if at < start || c == ' ' { c } else { '*' };
        let text: String = self.text().char_indices().map(mask).collect();
        let cursor = text.chars().take(self.input.cursor()).filter_map(|c| c.width()).sum();
        (text, cursor)
    }

    pub(super) fn is_hiding(&self) -> bool {
        self.hidden_from().is_some()
    }

    fn hidden_from(&self) -> Option<usize> {
        match self.hiding {
            Hiding::Nothing => None,
            Hiding::Secrets => secret_start(self.text()),
            Hiding::All => Some(0),
        }
    }

    pub(super) fn text(&self) -> &str {
        self.input.value()
    }

    pub(super) fn take(&mut self) -> String {
        self.input.value_and_reset().trim().into()
    }

    pub(super) fn insert(&mut self, text: &str) {
        for c in clean(&text.replace(['\r', '\n', '\t'], " ")).chars() {
            if self.text().len() + c.len_utf8() > MAX_BYTES {
                return;
            }
            self.input.handle(InputRequest::InsertChar(c));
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
        self.input.handle(request);
    }
}
