//! Menus, and the actions that their items, buttons and typed commands stand for.

use super::Tab;
use super::downloads::FileKind;
use super::form::Rival;
use super::secret_form::SecretCommand;
use super::text_input::TextInput;
use super::tournament_view::View;
use crate::tui::input::Key;
use crate::tui::stored::SavedSeat;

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

#[derive(Clone, Debug)]
pub(super) enum Action {
    Nothing,
    Send(String),
    Open(Box<Menu>),
    Ask(fn() -> TextInput),
    AskSecret(SecretCommand),
    Account,
    LogInByKey,
    /// Goes to the lobby, at this list.
    Tab(Tab),
    /// Goes to this game's ladder.
    Ladder(String),
    /// Reviews the game with this id.
    ReviewOf(String),
    /// Opens the tournament with this code.
    Tournament(String, View),
    /// Goes from a tournament's game to its screen.
    Standings,
    /// Takes a place in a tournament back.
    Return {
        code: String,
        token: String,
    },
    Download(String, FileKind),
    /// Resumes the seat of this token.
    Resume(String),
    /// Stops offering the saved seat, and sends the next command. The seat is not deleted, since
    /// the opponent may have paused its game.
    SetAside {
        seat: SavedSeat,
        next: String,
    },
    /// Lets the user pick a game to offer to this person.
    Challenge(Rival),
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

    /// Asks before an action. The first item does nothing.
    pub(super) fn confirm(
        title: impl Into<String>,
        text: impl Into<String>,
        yes: &'static str,
        action: Action,
    ) -> Action {
        let menu = Self::new(title, text).item('n', "No", Action::Nothing).item('y', yes, action);
        Action::Open(Box::new(menu))
    }

    pub(super) fn item(self, key: char, label: &'static str, action: Action) -> Self {
        self.item_if(true, key, label, action)
    }

    pub(super) fn item_if(
        self,
        wanted: bool,
        key: char,
        label: &'static str,
        action: Action,
    ) -> Self {
        self.item_with(key, label, wanted.then_some(action))
    }

    pub(super) fn item_with(
        mut self,
        key: char,
        label: &'static str,
        action: Option<Action>,
    ) -> Self {
        self.items.extend(action.map(|action| Item { key, label, action }));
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
