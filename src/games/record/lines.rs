//! Tells the kinds of line in a file apart: tags, moves, and lines to skip.

use super::{engines, is_deal};

/// The lines of a file that hold its moves.
pub(super) struct Body<'a> {
    pub(super) first_line: usize,
    pub(super) lines: &'a [&'a str],
    /// The line of a `{` that is still open where these lines begin.
    pub(super) comment: Option<usize>,
}

/// Whether a line starts with a bracket, a name and something more than a closing bracket.
pub(super) fn starts_tag(line: &str) -> bool {
    name_and_rest(line).is_some_and(|(_, rest)| !rest.starts_with(']'))
}

/// Whether a line is blank, a separator such as `-----`, or marked as a comment to its end.
pub(super) fn is_ignored(line: &str) -> bool {
    let line = line.trim();
    line.chars().all(|c| "-=_".contains(c))
        || line.starts_with(['#', '%', ';'])
        || line.starts_with("//")
}

/// Whether a line starts with a deal, with move number 1, or as an engine's line does.
pub(super) fn starts_moves(line: &str) -> bool {
    let line = line.trim_start();
    is_deal(line) || matches!(move_number(line), Some((1, _))) || engines::is_game(line)
}

/// Whether a line holds only small numbers, and so is moves rather than a title.
pub(super) fn is_number_list(line: &str) -> bool {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| word.parse::<u8>().is_ok())
}

/// Splits `[Name` from the front of a tag.
pub(super) fn name_and_rest(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ':' || c == '=');
    name.starts_with(char::is_alphabetic).then_some((name, rest))
}

/// Splits `12.`, `12...`, `12:` or `12)` from the front of a word.
pub(super) fn move_number(word: &str) -> Option<(u32, &str)> {
    let (digits, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest.strip_prefix(['.', ':', ')'])?))
}
