//! Takes escape sequences (ECMA-48), such as those of the arrow keys, out of the input.

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum EscapeFilter {
    #[default]
    Outside,
    /// After ESC.
    Started,
    /// After ESC and a blank or punctuation mark, or ESC O.
    Intermediate,
    /// After ESC [.
    Parameters,
    /// After ESC ] or another string introducer, up to a bell or the next escape.
    Text,
}

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;

impl EscapeFilter {
    /// Whether the byte belongs to a sequence. A control byte always breaks one off, so that a
    /// stray ESC cannot swallow a line end.
    pub(super) fn swallows(&mut self, byte: u8) -> bool {
        let (next, swallowed) = match (*self, byte) {
            (_, ESCAPE) => (Self::Started, true),
            (Self::Text, BELL) => (Self::Outside, true),
            (Self::Outside, _) | (_, ..0x20) => (Self::Outside, false),
            (Self::Text, _) | (Self::Started, b']' | b'P' | b'X' | b'^' | b'_') => {
                (Self::Text, true)
            }
            (_, 0x7f..) => (Self::Outside, false),
            (Self::Started, b'[') | (Self::Parameters, ..0x40) => (Self::Parameters, true),
            (Self::Started, b'O') | (_, ..0x30) => (Self::Intermediate, true),
            _ => (Self::Outside, true),
        };
        *self = next;
        swallowed
    }
}
