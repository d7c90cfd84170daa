//! Helpers for text that people read.

use std::fmt::{Display, Write};

/// "1 seed", "4 seeds".
pub(crate) fn count(number: impl Into<usize>, noun: &str) -> String {
    let number = number.into();
    [itoa::Buffer::new().format(number), " ", noun, if number == 1 { "" } else { "s" }].concat()
}

/// "1, 2 or 5", where `last_sep` is the "or".
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, last_sep: &str) -> String {
    let (mut text, mut items) = (String::new(), items.into_iter().enumerate().peekable());
    while let Some((index, item)) = items.next() {
        let _ = match (index, items.peek()) {
            (0, _) => write!(text, "{item}"),
            (_, Some(_)) => write!(text, ", {item}"),
            (_, None) => write!(text, " {last_sep} {item}"),
        };
    }
    text
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// "25-17".
pub(crate) fn hyphenate(score: &[u16]) -> String {
    score.iter().map(u16::to_string).collect::<Vec<_>>().join("-")
}

/// Drops the characters that could move a cursor, break a line or change the text direction.
pub(crate) fn clean(text: &str) -> String {
    let is_bidi = |c: char| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{feff}');
    text.chars().filter(|&c| !c.is_control() && !is_bidi(c)).collect()
}

/// A user's text in quotes, cut to a length that suits a message.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 32;
    let shown: String = text.chars().take(MAX_CHARS).collect();
    let rest = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{rest}'", clean(&shown))
}

/// The number of edits between two words, if that is at most `limit`. Words of very different
/// lengths are not compared, so a long one costs no more than a short one.
pub(crate) fn edits_within(known: &str, typed: &str, limit: usize) -> Option<usize> {
    let are_close = known.chars().count().abs_diff(typed.chars().count()) <= limit;
    are_close.then(|| strsim::osa_distance(known, typed)).filter(|&edits| edits <= limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_of_about_one_length_are_compared() {
        assert_eq!(edits_within("oware", "owrae", 2), Some(1));
        assert_eq!(edits_within("oware", "owarééé", 2), None);
        // Comparing these would take a million million steps.
        let long = "x".repeat(1 << 20);
        assert_eq!(edits_within(&long, &long.repeat(2), 2), None);
    }
}
