//! The one place where text lines are ended, wrapped, and kept from imitating a promised line start.

use crate::text::drawing;

/// Scripts act on lines that start like this, or take them for JSON.
const RESERVED_STARTS: [&str; 4] = ["Your move", "Game over", "Error ", "{"];

pub(super) struct Page<'a>(&'a mut Vec<u8>);

impl<'a> Page<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>) -> Self {
        Self(out)
    }

    /// Wrapped prose, which may hold users' names.
    pub(super) fn wrapped(&mut self, text: &str) {
        if fits(text) { self.line(text) } else { self.lines(drawing::wrap(text)) }
    }

    /// Wrapped prose that opens with one of the promised starts.
    pub(super) fn promised(&mut self, text: &str) {
        if fits(text) {
            return self.end_line(text);
        }
        let mut lines = drawing::wrap(text).into_iter();
        self.end_line(&lines.next().unwrap_or_default());
        self.lines(lines);
    }

    /// A user's own words. Further lines are marked, so that they cannot imitate the server.
    pub(super) fn quote(&mut self, text: &str) {
        self.lines(textwrap::wrap(text, textwrap::Options::new(80).subsequent_indent("  | ")));
    }

    pub(super) fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        lines.into_iter().for_each(|line| self.line(line.as_ref()));
    }

    pub(super) fn line(&mut self, line: &str) {
        if RESERVED_STARTS.iter().any(|start| line.trim_start().starts_with(start)) {
            return self.lines(textwrap::wrap(line, 78).iter().map(|part| format!("> {part}")));
        }
        self.end_line(line);
    }

    fn end_line(&mut self, line: &str) {
        self.0.extend_from_slice(line.as_bytes());
        self.0.extend_from_slice(b"\r\n");
    }
}

/// Most sentences are one line, and wrapping costs more than the rest of a board.
fn fits(text: &str) -> bool {
    text.len() <= 80 && !text.contains('\n')
}
