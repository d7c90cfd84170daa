//! The head of a game: a title, which is skipped but for its headers, and tags such as `[Game "oware"]`.

use super::comments::Comments;
use super::engines::{kalah_position, kalah_turns};
use super::folding::folded;
use super::headers::{Header, Headers};
use super::lines::{Body, is_number_list, name_and_rest, starts_moves, starts_tag};
use super::{Fault, quoted};
use crate::games::clean;

const MAX_TAGS: usize = 200;
const QUOTES: [char; 10] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’', '″'];

#[derive(Debug, Default)]
pub(super) struct Tags(Vec<Tag>);

#[derive(Debug)]
pub(super) struct Tag {
    pub(super) line: usize,
    pub(super) name: String,
    pub(super) value: String,
}

/// Reads the tags and the headers, and finds where the moves begin.
pub(super) fn split<'a>(
    first_line: usize,
    lines: &'a [&'a str],
) -> Result<(Tags, Headers, Body<'a>), Fault> {
    let (mut tags, mut headers) = (Tags::default(), Headers::default());
    let mut comments = Comments::default();
    let from = |line: usize| &lines[line - first_line..];
    let body_from = |line, comment| Body { first_line: line, lines: from(line), comment };
    let (mut body, mut first_move) = (body_from(first_line, None), None);
    for (line, text) in (first_line..).zip(lines) {
        let open_before = comments.open;
        match comments.skip(line, text) {
            Some(text) if starts_tag(text) => {
                tags.read_line(line, text, &mut comments)?;
                body = body_from(line + 1, comments.open);
            }
            Some(text) if let Some(header) = Header::parse(line, text) => {
                if !header.is_closed {
                    comments.read_title(line, text);
                }
                headers.add(header);
            }
            // Only headers are still looked for, as they may follow the moves.
            Some(text) if !tags.is_empty() => {
                for (line, text) in (line..).zip([text].iter().chain(from(line + 1))) {
                    let outside = comments.read_moves(line, text);
                    Header::parse(line, &outside).into_iter().for_each(|it| headers.add(it));
                }
                return Ok((tags, headers, body));
            }
            Some(text) => {
                let text = comments.read_title(line, text);
                // Without tags, only a move number shows where a title ends.
                let is_under_board = |at| {
                    kalah_turns(&folded(text)).is_some() && kalah_position(from(at)[0]).is_some()
                };
                if first_move.is_none_or(is_under_board) && starts_moves(text) {
                    (body, first_move) = (body_from(line, open_before), Some(line));
                } else if is_number_list(text) {
                    first_move.get_or_insert(line);
                }
            }
            None => {}
        }
        if tags.is_empty() {
            comments.forget_stray_brace(line, from(line + 1));
        }
    }
    // A title may well start with "1.", but then the moves follow the tags.
    match first_move.filter(|_| !tags.is_empty()) {
        Some(line) => Err(Fault::at(line, "The moves come before the tags. Put them after.")),
        None => Ok((tags, headers, body)),
    }
}

impl Tags {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn first(&self) -> Option<&Tag> {
        self.0.first()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    /// Whether a tag of this name holds a lower-case word, in any letter case.
    pub(super) fn mentions(&self, name: &str, word: &str) -> bool {
        self.all(name).any(|tag| tag.value.to_lowercase().contains(word))
    }

    /// Every tag of this name, in any letter case.
    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Tag> {
        self.0.iter().filter(move |tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The tag that has one of these names, in any letter case. Several must agree.
    pub(super) fn find(&self, names: &[&str]) -> Result<Option<&Tag>, Fault> {
        let named = |tag: &&Tag| names.iter().any(|name| tag.name.eq_ignore_ascii_case(name));
        let mut found = self.0.iter().filter(named);
        let Some(first) = found.next() else { return Ok(None) };
        match found.find(|other| other.value != first.value) {
            None => Ok(Some(first)),
            Some(other) => Err(other.error(&format!(
                "But line {} has {}. Keep one of them.",
                first.line,
                quoted(&first.value)
            ))),
        }
    }

    /// Like [`Self::find`], but without a tag that says its value is unknown.
    pub(super) fn find_known(&self, names: &[&str]) -> Result<Option<&Tag>, Fault> {
        Ok(self.find(names)?.filter(|tag| !tag.value.chars().all(|c| "?. ".contains(c))))
    }

    pub(super) fn read_line(
        &mut self,
        line: usize,
        mut unread: &str,
        comments: &mut Comments,
    ) -> Result<(), Fault> {
        let malformed = || Fault::at(line, "A tag is written like this: [Game \"oware\"]");
        while let Some(text) = comments.skip(line, unread) {
            if self.0.len() == MAX_TAGS {
                return Err(Fault::at(line, format!("A record has at most {MAX_TAGS} tags.")));
            }
            let (name, rest) = name_and_rest(text).ok_or_else(|| {
                Fault::at(line, "Only tags may follow a tag. Start the moves on a new line.")
            })?;
            let (value, rest) = value_and_rest(rest).ok_or_else(malformed)?;
            self.0.push(Tag { line, name: name.into(), value: clean(&value) });
            unread = rest;
        }
        Ok(())
    }
}

impl Tag {
    /// An error that quotes this tag and then gives the cause.
    pub(super) fn error(&self, cause: &str) -> Fault {
        Fault::at(self.line, format!("The {} tag is {}. {cause}", self.name, quoted(&self.value)))
    }

    /// The value with a word processor's quotes made straight again.
    pub(super) fn with_straight_quotes(&self) -> String {
        self.value.replace(QUOTES, "\"")
    }
}

/// A value, in quotes or not, and what follows its closing bracket.
fn value_and_rest(text: &str) -> Option<(String, &str)> {
    let Some(inside) = text.strip_prefix(QUOTES) else {
        return text.split_once(']').map(|(value, rest)| (value.trim().into(), rest));
    };
    // Between straight quotes, curly ones are part of the value.
    let straight = text.starts_with('"').then(|| closed_by(inside, &['"'])).flatten();
    straight.or_else(|| closed_by(inside, &QUOTES))
}

/// A quote closes the value only in front of the bracket, as people forget to escape the others.
fn closed_by<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let mut value = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if c == '\\' && (rest.starts_with('\\') || rest.starts_with(QUOTES)) {
            value.extend(chars.next());
        } else if quotes.contains(&c)
            && let Some(rest) = rest.trim_start().strip_prefix(']')
        {
            return Some((value, rest));
        } else {
            value.push(c);
        }
    }
    None
}
