//! One line of the protocol: `[id][@reference] name argument...`.

use std::fmt::{self, Write};

/// The most bytes in a line from an agent. The protocol lets a server discard longer ones.
pub(super) const MAX_LINE: usize = 16_384;

/// Numbers a line, so that the other side can refer to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(pub(crate) u64);

/// A line from an agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) id: Option<Id>,
    pub(crate) reference: Option<Id>,
    pub(crate) command: Command,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Freeplay,
    OtherMode,
    /// `set info:name`, as it was sent.
    Name(String),
    /// A pit, counted from 1. `None` where the argument is no such number.
    Move(Option<usize>),
    Yield,
    Ping,
    Pong,
    Goodbye,
    /// Anything else, which needs no answer. No value is kept, so no token can reach a log.
    Other,
}

impl Line {
    /// `None` for a blank line, or one with a malformed prefix.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut arguments = Arguments(text);
        let (mut id, mut reference) = (None, None);
        let mut name = arguments.next()?;
        if name.starts_with(|c: char| c.is_ascii_digit() || c == '@') {
            let (own, other) = name.split_once('@').unwrap_or((&name, ""));
            (id, reference) = (optional_id(own)?, optional_id(other)?);
            name = arguments.next()?;
        }
        let first = arguments.next().unwrap_or_default().to_ascii_lowercase();
        let command = match (&*name.to_ascii_lowercase(), &*first) {
            ("mode", "freeplay") => Command::Freeplay,
            ("mode", _) => Command::OtherMode,
            ("set", "info:name") => Command::Name(arguments.next().unwrap_or_default()),
            ("move", pit) => Command::Move(pit.parse().ok()),
            ("yield", _) => Command::Yield,
            ("ping", _) => Command::Ping,
            ("pong", _) => Command::Pong,
            ("goodbye", _) => Command::Goodbye,
            _ => Command::Other,
        };
        Some(Self { id, reference, command })
    }
}

/// Writes text as a string argument. It is ASCII, since clients decode by their locale.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}"),
                ' '..='~' => f.write_char(c),
                _ => f.write_char('?'),
            }?;
        }
        f.write_char('"')
    }
}

/// Collects the server's lines. Each gets an even id, and none 0, which clients take for no id.
#[derive(Debug, Default)]
pub(super) struct Writer {
    lines: u64,
    pub(super) text: String,
}

impl Writer {
    pub(super) fn send(&mut self, reference: Option<Id>, command: impl fmt::Display) -> Id {
        self.lines += 1;
        let id = 2 * self.lines;
        let reference = reference.map(|Id(other)| format!("@{other}")).unwrap_or_default();
        self.text += &format!("{id}{reference} {command}\r\n");
        Id(id)
    }
}

/// The outer `None` is for text that is neither empty nor a number.
fn optional_id(text: &str) -> Option<Option<Id>> {
    if text.is_empty() { Some(None) } else { text.parse().ok().map(|id| Some(Id(id))) }
}

/// Words and strings alike, since clients differ in which they send.
struct Arguments<'a>(&'a str);

impl Iterator for Arguments<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let text = self.0.trim_start();
        let Some(quoted) = text.strip_prefix('"') else {
            let word;
            (word, self.0) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            return (!word.is_empty()).then(|| word.into());
        };
        // The line's end closes a string too: the Python client does not escape a last backslash.
        let (mut chars, mut string) = (quoted.chars(), String::new());
        while let Some(c) = chars.next().filter(|&c| c != '"') {
            string.push(match c {
                '\\' => match chars.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    escaped => escaped.unwrap_or(c),
                },
                _ => c,
            });
        }
        self.0 = chars.as_str();
        Some(string)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(text: &str) -> Command {
        Line::parse(text).unwrap().command
    }

    #[test]
    fn all_four_prefixes_are_read() {
        let prefix = |text| Line::parse(text).map(|line| (line.id, line.reference));
        assert_eq!(prefix("yield"), Some((None, None)));
        assert_eq!(prefix(" 7  yield "), Some((Some(Id(7)), None)));
        assert_eq!(prefix("@4 yield"), Some((None, Some(Id(4)))));
        assert_eq!(prefix("7@4 yield"), Some((Some(Id(7)), Some(Id(4)))));
        for text in ["", " ", "7", "7@4@2 yield", "7x yield", "@99999999999999999999 yield"] {
            assert_eq!(prefix(text), None, "{text}");
        }
    }

    #[test]
    fn a_word_and_a_string_are_the_same() {
        assert_eq!(command("mode freeplay"), command(r#"mode "freeplay""#));
        assert_eq!(command("set info:name x"), Command::Name("x".into()));
        assert_eq!(command(r#"set "info:name" "x""#), Command::Name("x".into()));
    }

    #[test]
    fn escapes_are_decoded_and_an_open_string_is_closed() {
        assert_eq!(command(r#"set info:name "a \"b\"\n\\""#), Command::Name("a \"b\"\n\\".into()));
        assert_eq!(command(r#"set info:name "a\""#), Command::Name("a\"".into()));
    }

    #[test]
    fn a_move_is_a_whole_number() {
        assert_eq!(command("move +3"), Command::Move(Some(3)));
        for text in ["move", "move -1", "move 1.0", "move swap", "move 99999999999999999999"] {
            assert_eq!(command(text), Command::Move(None), "{text}");
        }
    }

    #[test]
    fn a_token_is_not_kept() {
        assert_eq!(command(r#"set auth:token "secret""#), Command::Other);
    }
}
