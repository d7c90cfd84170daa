//! Dialogs that cover a screen and take the keyboard: menus, forms, text inputs and pages.

use super::App;
use super::editor::Editor;
use super::form::Form;
use super::list::List;
use super::menu::{Action, Menu};
use super::secret_form::SecretForm;
use super::text_input::{Purpose, TextInput};
use super::tournament_form::TournamentForm;
use crate::tui::input::Key;

#[derive(Debug)]
pub(crate) enum Overlay {
    Menu(Menu),
    List(List),
    Form(Form),
    TournamentForm(TournamentForm),
    SecretForm(SecretForm),
    TextInput(TextInput),
    Page { title: String, text: String },
    Lesson { text: String, editor: Editor },
    Qr { text: String, lines: Vec<String> },
    Keys,
}

impl Overlay {
    pub(super) fn select(&mut self, index: usize) {
        match self {
            Self::Menu(menu) if index < menu.items.len() => menu.selected = index,
            Self::Form(form) if index < form.rows().len() => form.selected = index,
            Self::TournamentForm(form) if index < form.rows().len() => form.selected = index,
            Self::List(list) if index < list.rows.len() => list.selected = index,
            _ => {}
        }
    }

    /// Whether the next keys may be part of a password.
    pub(super) fn takes_secret(&self) -> bool {
        match self {
            Self::SecretForm(form) => !form.is_sent,
            Self::TextInput(TextInput { editor, .. }) | Self::Lesson { editor, .. } => {
                editor.is_hiding()
            }
            _ => false,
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

    fn choose(&mut self, action: Action) {
        self.close();
        self.perform(action);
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
                menu.press(key).into_iter().for_each(|action| self.choose(action));
            }
            (Some(Overlay::List(list)), _) => {
                list.press(key).into_iter().for_each(|action| self.choose(action));
            }
            (Some(Overlay::SecretForm(form)), _) => {
                form.press(key).into_iter().for_each(|line| self.send_secret(&line));
            }
            (Some(Overlay::TournamentForm(form)), Key::Enter) => {
                let command = form.command();
                self.choose(Action::Send(command));
            }
            (Some(Overlay::TournamentForm(form)), _) => form.press(key),
            (Some(Overlay::Form(form)), Key::Enter) => {
                let mut commands = form.commands();
                let needs_position = commands.pop_if(|_| form.needs_position());
                let next = needs_position.map(|command| TextInput::position(&command, &form.spec));
                (self.overlay, self.scroll) = (next.map(Overlay::TextInput), 0);
                commands.into_iter().for_each(|command| self.send(command));
            }
            (Some(Overlay::Form(form)), _) => form.press(key),
            (Some(Overlay::TextInput(input)), Key::Enter) if !input.editor.text().is_empty() => {
                let (text, purpose) = (input.editor.take(), input.purpose.clone());
                self.close();
                match purpose {
                    Purpose::Argument(command) => self.send(format!("{command} {text}")),
                    Purpose::Talk(verb) => self.talk(verb, &text),
                    Purpose::Command => self.submit(text),
                }
            }
            (Some(Overlay::TextInput(input)), _) => input.editor.press(key),
            (Some(Overlay::Page { .. } | Overlay::Lesson { .. }), Key::Up | Key::PageUp) => {
                self.scroll_by(false)
            }
            (Some(Overlay::Page { .. } | Overlay::Lesson { .. }), Key::Down | Key::PageDown) => {
                self.scroll_by(true)
            }
            (Some(Overlay::Lesson { editor, .. }), Key::Enter) => {
                let line = editor.take();
                self.submit_in_lesson(line);
            }
            (Some(Overlay::Lesson { editor, .. }), _) => editor.press(key),
            (Some(Overlay::Page { .. }), _) => self.close(),
        }
    }
}
