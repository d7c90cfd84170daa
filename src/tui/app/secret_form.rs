//! The forms that ask for a password or a key.

use super::editor::{Editor, Hiding};
use crate::club::Password;
use crate::tui::input::Key;

/// The command that a [`SecretForm`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum SecretCommand {
    Login,
    Register,
    Password,
    Unregister,
    Operator,
}

/// It stays open until the server has answered, so that a refusal can be put right.
#[derive(Debug)]
pub(crate) struct SecretForm {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) fields: Vec<(&'static str, Editor)>,
    pub(crate) selected: usize,
    pub(crate) error: Option<String>,
    pub(crate) is_sent: bool,
    command: SecretCommand,
}

impl SecretForm {
    pub(super) fn new(command: SecretCommand, name: &str, is_encrypted: bool) -> Self {
        const NAME: &str = "Name";
        let (title, text, labels): (_, _, &[_]) = match command {
            SecretCommand::Login => ("Log in", "", &[NAME, "Password"]),
            SecretCommand::Register => (
                "Make an account",
                "It keeps your name, your games and your ratings. The name is one word. The \
                 password is one word of 8 characters or more.",
                &[NAME, "Password", "Once more"],
            ),
            SecretCommand::Password => (
                "Change your password",
                "This logs your other devices out.",
                &["Old password", "New password", "Once more"],
            ),
            SecretCommand::Unregister => (
                "Delete your account",
                "Your password confirms it. It cannot be undone.",
                &["Password"],
            ),
            SecretCommand::Operator => {
                ("Operator", "The key is in the server's --operator-key-file.", &["Key"])
            }
        };
        let warning = match command {
            _ if is_encrypted => "",
            SecretCommand::Operator => "Without --tls it is not encrypted on its way.",
            _ => "Without --tls a password is not encrypted. Use one that you use nowhere else.",
        };
        let field = |&label: &&'static str| {
            let mut editor = Editor::new(if label == NAME { Hiding::Nothing } else { Hiding::All });
            editor.insert(if label == NAME { name } else { "" });
            (label, editor)
        };
        let (text, fields) = (format!("{text}\n{warning}"), labels.iter().map(field).collect());
        let text = text.trim().into();
        Self { title, text, fields, selected: 0, error: None, is_sent: false, command }
    }

    pub(super) fn editor(&mut self) -> &mut Editor {
        &mut self.fields[self.selected].1
    }

    /// Returns the line to send, once the form is complete.
    pub(super) fn press(&mut self, key: Key) -> Option<String> {
        match key {
            _ if self.is_sent => {}
            Key::Enter if self.selected + 1 < self.fields.len() => self.selected += 1,
            Key::Enter => return self.line().map_err(|why| self.refuse(&why)).ok(),
            Key::Up | Key::Down | Key::Tab | Key::BackTab => {
                self.selected = key.move_selection(self.selected, self.fields.len());
            }
            _ => self.editor().press(key),
        }
        None
    }

    /// Empties the hidden fields, since a slip in one cannot be seen.
    pub(super) fn refuse(&mut self, why: &str) {
        let hidden = self.fields.iter_mut().filter(|(_, editor)| editor.is_hiding());
        hidden.for_each(|(_, editor)| _ = editor.take());
        self.selected = self.fields.iter().position(|it| it.1.text().is_empty()).unwrap_or(0);
        (self.error, self.is_sent) = (Some(why.into()), false);
    }

    fn line(&self) -> Result<String, String> {
        let mut words: Vec<&str> = self.fields.iter().map(|it| it.1.text().trim()).collect();
        if words.contains(&"") {
            return Err("Fill in every line.".into());
        }
        let has_blank = words.iter().any(|word| word.contains(char::is_whitespace));
        if has_blank && self.command != SecretCommand::Operator {
            return Err("A name or a password is one word, without blanks.".into());
        }
        if let [_, new, again] = words[..] {
            Password::new(new).check_length().map_err(|why| why.to_string())?;
            if new != again {
                return Err("The password was not the same both times.".into());
            }
            words.pop();
        }
        Ok(format!("{} {}", self.command, words.join(" ")))
    }
}
