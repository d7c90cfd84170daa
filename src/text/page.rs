//! The one place where text lines are ended, wrapped, and kept from imitating a promised line start.

use super::wrapping::{COLUMNS, split_plain_line, wrap};

/// Scripts act on lines that start like this, or take them for JSON.
const RESERVED_STARTS: [&str; 4] = ["Your move", "Game over", "Error ", "{"];

pub(super) struct Page<'a>(&'a mut Vec<u8>);

/// A line of a drawing, written in place. It holds nothing of a user's.
pub(super) struct Line<'a>(&'a mut Vec<u8>);

impl<'a> Page<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>) -> Self {
        Self(out)
    }

    /// Wrapped prose, which may hold users' names.
    pub(super) fn wrapped(&mut self, mut text: &str) {
        while let Some((line, rest)) = split_plain_line(text) {
            self.line(line);
            text = rest;
        }
        if fits(text) { self.line(text) } else { self.lines(wrap(text)) }
    }

    /// Wrapped prose that opens with one of the promised starts.
    pub(super) fn promised(&mut self, text: &str) {
        if fits(text) {
            return self.end_line(text);
        }
        let mut lines = wrap(text).into_iter();
        self.end_line(&lines.next().unwrap_or_default());
        self.lines(lines);
    }

    /// A user's own words. Further lines are marked, so that they cannot imitate the server.
    pub(super) fn quote(&mut self, text: &str) {
        self.lines(textwrap::wrap(text, textwrap::Options::new(COLUMNS).subsequent_indent("  | ")));
    }

    pub(super) fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        lines.into_iter().for_each(|line| self.line(line.as_ref()));
    }

    pub(super) fn line(&mut self, line: &str) {
        // The first trim is the quick one, and nearly always leaves nothing for the second.
        let unindented = line.trim_ascii_start().trim_start();
        if RESERVED_STARTS.iter().any(|start| unindented.starts_with(start)) {
            return self.lines(textwrap::wrap(line, 78).iter().map(|part| format!("> {part}")));
        }
        self.end_line(line);
    }

    /// Blanks at its end are dropped.
    pub(super) fn draw_line(&mut self, draw: impl FnOnce(&mut Line<'_>)) {
        let start = self.0.len();
        draw(&mut Line(self.0));
        self.0.truncate(start + self.0[start..].trim_ascii_end().len());
        self.end_line("");
    }

    fn end_line(&mut self, line: &str) {
        self.0.extend_from_slice(line.as_bytes());
        self.0.extend_from_slice(b"\r\n");
    }
}

/// `write!` would take several times as long for each of these.
impl Line<'_> {
    pub(super) fn push(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    pub(super) fn repeat(&mut self, ascii: u8, count: usize) {
        (0..count).for_each(|_| self.0.push(ascii));
    }

    pub(super) fn right_aligned(&mut self, ascii: &str, width: usize) {
        self.repeat(b' ', width.saturating_sub(ascii.len()));
        ascii.bytes().for_each(|byte| self.0.push(byte));
    }

    pub(super) fn number(&mut self, number: u16, width: usize) {
        self.right_aligned(itoa::Buffer::new().format(number), width);
    }
}

/// Most sentences are one line, and wrapping costs more than the rest of a board.
fn fits(text: &str) -> bool {
    text.len() <= COLUMNS && !text.contains('\n')
}
