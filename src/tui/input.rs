//! The inputs and effects of [`App::update`](super::App::update).

use serde::{Deserialize, Serialize};

use crate::games::scene::Target;
use crate::protocol::MAX_TOKENS;
use crate::protocol::wire::Line;
use crate::table::Token;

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
pub(super) enum Effect {
    Backend(BackendRequest),
    Save { text: String, game: String },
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
}

/// What is stored on disk to resume a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    pub(crate) token: String,
    /// As in "Kalah against Ben".
    #[serde(rename = "about")]
    pub(crate) description: String,
    /// Whether the game was slow, paused or kept, so that leaving it was no accident.
    #[serde(default, rename = "kept")]
    pub(crate) is_kept: bool,
}

impl SavedSeat {
    /// The commands that ask where these seats' games stand.
    pub(crate) fn mine_commands(seats: &[Self]) -> Vec<String> {
        let tokens: Vec<_> = seats.iter().filter_map(|seat| Token::parse(&seat.token)).collect();
        let command =
            |tokens: &[Token]| tokens.iter().fold("mine".into(), |line, it| format!("{line} {it}"));
        let commands = tokens.chunks(MAX_TOKENS).map(command);
        commands.chain(tokens.is_empty().then(|| command(&[]))).collect()
    }
}
