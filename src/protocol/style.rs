//! How one reader wants events written.

use super::{Event, json, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Text,
    Json,
    /// JSON with what a screen needs to draw and animate any game.
    DetailedJson,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) mode: Mode,
    /// Only text has colour.
    pub(crate) colour: bool,
}

impl Style {
    /// Appends the event's lines, each ended by CR LF.
    pub(crate) fn write(self, event: &Event, out: &mut Vec<u8>) {
        match self.mode {
            Mode::Text => text::write(event, self.colour, out),
            Mode::Json => json::write(event, false, out),
            Mode::DetailedJson => json::write(event, true, out),
        }
    }
}
