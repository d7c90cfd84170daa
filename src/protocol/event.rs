//! What a reader is told, before it is rendered in that reader's mode.

use super::wire::Message;
use crate::table::Notice;

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Message(Message),
    /// Kept as a notice, because text needs a board and JSON only a position.
    Table(Notice),
    /// Repeats the prompt of a state, as after a refused move. JSON has no prompts.
    Prompt(Notice),
}

impl<M: Into<Message>> From<M> for Event {
    fn from(message: M) -> Self {
        Self::Message(message.into())
    }
}
