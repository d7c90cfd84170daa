//! How one reader wants events written.

use super::{events, json};
use crate::protocol::{Event, Mode};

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
            Mode::Text => events::write(event, self.colour, out),
            Mode::Json => json::write(event, false, out),
            Mode::DetailedJson => json::write(event, true, out),
        }
    }
}
