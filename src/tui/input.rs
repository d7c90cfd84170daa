//! What goes into the screen's state, and what comes out.

use serde::{Deserialize, Serialize};

use crate::games::scene::Target;
use crate::protocol::wire::Line;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    Hover(Hit),
    Click(Hit),
    /// Time has passed.
    Tick,
    Line(Line),
    /// In local play: the named person is next, and their hand is not shown yet.
    Handover(String),
    /// In local play: a sentence that is no event of the protocol.
    Note(String),
    Connected,
    /// The connection is gone, or could not be made.
    Disconnected,
    Saved(Result<String, String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    /// A letter with the control key.
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The index that this key selects in a list, wrapping at both ends.
    pub(super) fn move_selection(self, at: usize, length: usize) -> usize {
        let last = length.saturating_sub(1);
        match self {
            Self::Down | Self::Tab if at < last => at + 1,
            Self::Up | Self::BackTab if at > 0 => at - 1,
            Self::Down | Self::Tab | Self::Home => 0,
            Self::Up | Self::BackTab | Self::End => last,
            _ => at.min(last),
        }
    }
}

/// What lies under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    /// A label that stands for a key.
    Key(Key),
    /// An entry of the list, menu or row of buttons that has the keyboard.
    Item(usize),
    Tab(usize),
    Target(Target),
    /// A legal move, by its place among the choices.
    Choice(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Backend(BackendRequest),
    Save { text: String, game: String },
    Bell,
    Quit,
}

/// Work for whatever stands behind the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BackendRequest {
    /// A line of the protocol. It is dropped, never kept for later, if there is no connection.
    Send(String),
    Reconnect,
    SaveSeat(SavedSeat),
    /// The ticket that was last kept or offered is of no more use.
    ForgetSeat,
}

/// The way back to a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    pub(crate) token: String,
    /// "Kalah against Ben".
    #[serde(rename = "about")]
    pub(crate) description: String,
}
