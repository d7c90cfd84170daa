//! The inputs and effects of [`App::update`](super::App::update).

use super::stored::{SavedLogin, SavedPlace, SavedSeat};
use crate::games::scene::Target;
use crate::protocol::wire::Line;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    Hover(Hit),
    Click(Hit),
    Tick,
    Line(Line),
    /// In local play: the named player is next, and their hand is still hidden.
    Handover(String),
    /// In local play: a message that the protocol has no event for.
    Note(String),
    Connected,
    /// The connection was lost, or could not be made.
    Disconnected,
    /// The same for a reason that trying again would not mend.
    Refused(String),
    Saved(Result<String, String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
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

    /// The same where PgUp and PgDn have no text to scroll.
    pub(super) fn move_in_long_list(self, at: usize, length: usize) -> usize {
        const PAGE: usize = 10;
        match self {
            Self::PageUp => at.saturating_sub(PAGE),
            Self::PageDown => (at + PAGE).min(length.saturating_sub(1)),
            _ => self.move_selection(at, length),
        }
    }
}

/// What lies under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    /// A label that acts as this key.
    Key(Key),
    /// An entry of the focused list, menu or row of buttons.
    Item(usize),
    Tab(usize),
    Target(Target),
    /// A legal move, by its index in the choices.
    Choice(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Backend(BackendRequest),
    /// To a new file, whose name begins as `name` does.
    Save {
        text: String,
        name: String,
        extension: &'static str,
    },
    Bell,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BackendRequest {
    /// A line of the protocol. It is dropped, never kept for later, if there is no connection.
    Send(String),
    Reconnect,
    SaveSeat(SavedSeat),
    /// Deletes the saved seat with this token.
    ForgetSeat(String),
    SavePlace(SavedPlace),
    /// Deletes the saved place with this token.
    ForgetPlace(String),
    SaveLogin(SavedLogin),
    /// Deletes it, unless another window has saved a newer one.
    ForgetLogin(SavedLogin),
}
