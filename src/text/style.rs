//! How one reader wants events written.

use super::page::Page;
use super::{json, messages, table};
use crate::protocol::{Event, Message, Mode};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) mode: Mode,
    /// Only text has colour.
    pub(crate) colour: bool,
}

/// A message as text mode shows it.
pub(crate) fn as_text(message: Message) -> String {
    let mut out = Vec::new();
    Style::default().write(&message.into(), &mut out);
    String::from_utf8_lossy(&out).trim_matches(['\r', '\n']).replace('\r', "")
}

impl Style {
    /// Appends the event's lines, each ended by CR LF.
    pub(crate) fn write(self, event: &Event, out: &mut Vec<u8>) {
        match (self.mode, event) {
            (Mode::Text, Event::Message(message)) => messages::write(message, &mut Page::new(out)),
            (Mode::Text, Event::Table(notice)) => {
                table::write(notice, self.colour, &mut Page::new(out));
            }
            (Mode::Text, Event::Prompt(notice)) => table::prompt(notice, &mut Page::new(out)),
            (mode, event) => json::write(event, mode == Mode::DetailedJson, out),
        }
    }
}
