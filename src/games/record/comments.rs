//! Follows `{comments}` through the head of a file, where they may span lines.

use super::lines::is_ignored;

/// Among the moves, normalisation makes the full-width braces count too.
const OPEN: [char; 2] = ['{', '\u{ff5b}'];
const CLOSE: [char; 2] = ['}', '\u{ff5d}'];

#[derive(Default)]
pub(super) struct Comments {
    /// The line of an open `{`.
    pub(super) open: Option<usize>,
}

impl Comments {
    /// The text after any comments at its front. `None` if there is nothing else to read.
    pub(super) fn skip<'a>(&mut self, line: usize, mut text: &'a str) -> Option<&'a str> {
        loop {
            if self.open.is_some() {
                (text, self.open) = (text.split_once(CLOSE)?.1, None);
            }
            let Some(inside) = text.trim_start().strip_prefix(OPEN) else {
                return (!is_ignored(text)).then_some(text);
            };
            (text, self.open) = (inside, Some(line));
        }
    }

    /// The text in front of a title's first comment. The rest is searched for an open one.
    pub(super) fn read_title<'a>(&mut self, line: usize, text: &'a str) -> &'a str {
        self.open = (text.rfind(OPEN) > text.rfind(CLOSE)).then_some(line);
        text.split_once(OPEN).map_or(text, |(title, _)| title)
    }

    /// The parts of a line of moves that are outside comments.
    pub(super) fn read_moves(&mut self, line: usize, text: &str) -> String {
        let (mut text, mut outside) = (text.trim_end(), String::new());
        while let Some(rest) = self.skip(line, text) {
            let (front, back) = rest.split_at(rest.find(OPEN).unwrap_or(rest.len()));
            let end = [front.find('#'), front.find("//")].into_iter().flatten().min();
            outside.extend([&front[..end.unwrap_or(front.len())], " "]);
            text = if end.is_some() { "" } else { back };
        }
        outside
    }

    /// A title is free text, so a `{` on its line is a plain character unless the next brace is `}`.
    pub(super) fn forget_stray_brace(&mut self, line: usize, later: &[&str]) {
        let chars = later.iter().flat_map(|line| line.chars());
        let mut braces = chars.filter(|c| OPEN.contains(c) || CLOSE.contains(c));
        if self.open == Some(line) && braces.next().is_none_or(|brace| OPEN.contains(&brace)) {
            self.open = None;
        }
    }
}
