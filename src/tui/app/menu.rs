//! Menus, and the actions that their items, buttons and typed commands stand for.

use crate::tui::input::{Key, SavedSeat};

#[derive(Clone, Debug)]
pub(crate) struct Menu {
    pub(crate) title: String,
    /// Highlighted text, such as a table's code.
    pub(crate) headline: Option<String>,
    pub(crate) text: String,
    pub(crate) items: Vec<Item>,
    pub(crate) selected: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) key: char,
    pub(crate) label: &'static str,
    pub(super) action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Nothing,
    Send(String),
    /// Resumes the seat of this token.
    Resume(String),
    /// Stops offering the saved seat, and sends the next command. The seat is not deleted, since
    /// the opponent may have paused its game.
    SetAside {
        seat: SavedSeat,
        next: String,
    },
    /// Lets the user pick a game to offer to this person.
    Challenge(String),
    Reconnect,
    Menu,
    Keys,
    Rules,
    Lobby,
    Save,
    Review,
    ToggleAnimation,
    ConfirmResign,
    ConfirmQuit,
    Quit,
    ResignAndQuit,
    SaveAndQuit,
}

impl Action {
    pub(super) fn send(command: &str) -> Self {
        Self::Send(command.into())
    }
}

impl Menu {
    pub(super) fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), headline: None, text: text.into(), items: vec![], selected: 0 }
    }

    pub(super) fn item(self, key: char, label: &'static str, action: Action) -> Self {
        self.item_if(true, key, label, action)
    }

    pub(super) fn item_if(
        mut self,
        wanted: bool,
        key: char,
        label: &'static str,
        action: Action,
    ) -> Self {
        self.items.extend(wanted.then_some(Item { key, label, action }));
        self
    }

    /// Moves the selection, or returns the chosen item's action.
    pub(super) fn press(&mut self, key: Key) -> Option<Action> {
        self.selected = key.move_selection(self.selected, self.items.len());
        let item = match key {
            Key::Enter => self.items.get(self.selected),
            Key::Char(c) => self.items.iter().find(|item| item.key.eq_ignore_ascii_case(&c)),
            _ => None,
        };
        item.map(|item| item.action.clone())
    }
}
