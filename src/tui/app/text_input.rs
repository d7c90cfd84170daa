//! The dialog that asks for a command, or for its argument.

use super::editor::{Editor, Hiding};
use crate::games::{Game, GameSpec};

#[derive(Debug)]
pub(crate) struct TextInput {
    pub(crate) title: &'static str,
    pub(crate) text: &'static str,
    pub(crate) editor: Editor,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Debug)]
pub(super) enum Purpose {
    /// The text follows these words.
    Argument(String),
    /// The same for text that others will read.
    Talk(&'static str),
    Command,
}

impl TextInput {
    pub(super) fn code() -> Self {
        Self::argument("Join", "Type the code of a friend's table or of a tournament.", "join")
    }

    pub(super) fn name() -> Self {
        Self::argument("Your name", "What should the others call you?", "name")
    }

    pub(super) fn profile() -> Self {
        Self::argument("Find someone", "Type an account's name, to see or challenge it.", "profile")
    }

    pub(super) fn talk() -> Self {
        let text = "Everyone in the lobby, or at your table, will read it.";
        Self::new("Talk", text, Purpose::Talk("say"))
    }

    pub(super) fn announcement() -> Self {
        Self::new("Announce", "Everyone who is connected will read it.", Purpose::Talk("announce"))
    }

    pub(super) fn command() -> Self {
        Self::new("Command", "Type any command. 'help club' lists some.", Purpose::Command)
    }

    pub(super) fn position(command: &str, spec: &GameSpec) -> Self {
        let text = "Change these numbers, or press Ctrl-U and paste.";
        let mut input = Self::argument("Starting position", text, &format!("{command} from"));
        input.editor.insert(Game::new(spec).position().get());
        input
    }

    fn argument(title: &'static str, text: &'static str, command: &str) -> Self {
        let input = Self::new(title, text, Purpose::Argument(command.into()));
        Self { editor: Editor::new(Hiding::Nothing), ..input }
    }

    fn new(title: &'static str, text: &'static str, purpose: Purpose) -> Self {
        Self { title, text, editor: Editor::default(), purpose }
    }
}
