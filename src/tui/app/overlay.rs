//! Dialogs that cover a screen and take the keyboard: menus, forms, text inputs and pages.

use super::App;
use super::editor::Editor;
use super::form::Form;
use super::menu::Menu;
use crate::games::{Game, GameSpec};
use crate::tui::input::Key;

#[derive(Debug)]
pub(crate) enum Overlay {
    Menu(Menu),
    Form(Form),
    TextInput(TextInput),
    Page { title: String, text: String },
    Qr { text: String, lines: Vec<String> },
    Keys,
}

/// Asks for a command's argument.
#[derive(Debug)]
pub(crate) struct TextInput {
    pub(crate) title: &'static str,
    pub(crate) text: &'static str,
    pub(crate) editor: Editor,
    command: String,
}

impl TextInput {
    pub(super) fn code() -> Self {
        Self::new("Join a friend", "Type the six characters that your friend was given.", "join")
    }

    pub(super) fn name() -> Self {
        Self::new("Your name", "What should the others call you?", "name")
    }

    pub(super) fn talk() -> Self {
        Self::new("Talk", "Everyone in the lobby, or at your table, will read it.", "say")
    }

    fn position(command: &str, spec: GameSpec) -> Self {
        let text = "Change these numbers, or press Ctrl-U and paste.";
        let mut input = Self::new("Starting position", text, &format!("{command} from"));
        input.editor.insert(Game::new(spec).position().get());
        input
    }

    fn new(title: &'static str, text: &'static str, command: &str) -> Self {
        Self { title, text, editor: Editor::default(), command: command.into() }
    }
}

impl Overlay {
    pub(super) fn select(&mut self, index: usize) {
        match self {
            Self::Menu(menu) if index < menu.items.len() => menu.selected = index,
            Self::Form(form) if index < form.rows().len() => form.selected = index,
            _ => {}
        }
    }
}

impl App {
    pub(super) fn open(&mut self, overlay: Overlay) {
        (self.overlay, self.scroll) = (Some(overlay), 0);
    }

    pub(super) fn close(&mut self) {
        (self.overlay, self.scroll) = (None, 0);
    }

    pub(super) fn press_in_overlay(&mut self, key: Key) {
        match (&mut self.overlay, key) {
            (None, _) => {}
            (Some(Overlay::Qr { .. }), _) => {
                self.close();
                self.show_waiting();
            }
            (_, Key::Esc) | (Some(Overlay::Keys), _) => self.close(),
            (Some(Overlay::Menu(menu)), _) => {
                if let Some(action) = menu.press(key) {
                    self.close();
                    self.perform(action);
                }
            }
            (Some(Overlay::Form(form)), Key::Enter) => {
                let mut commands = form.commands();
                let needs_position = commands.pop_if(|_| form.needs_position());
                let next = needs_position.map(|command| TextInput::position(&command, form.spec));
                (self.overlay, self.scroll) = (next.map(Overlay::TextInput), 0);
                commands.into_iter().for_each(|command| self.send(command));
            }
            (Some(Overlay::Form(form)), _) => form.press(key),
            (Some(Overlay::TextInput(input)), Key::Enter) if !input.editor.text().is_empty() => {
                let command = format!("{} {}", input.command, input.editor.take());
                self.close();
                self.send(command);
            }
            (Some(Overlay::TextInput(input)), _) => input.editor.press(key),
            (Some(Overlay::Page { .. }), Key::Up | Key::PageUp) => self.scroll_by(false),
            (Some(Overlay::Page { .. }), Key::Down | Key::PageDown) => self.scroll_by(true),
            (Some(Overlay::Page { .. }), _) => self.close(),
        }
    }
}
