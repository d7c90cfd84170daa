//! Finds a password or a key in a line as it is typed.

use crate::protocol::may_hold_secret;

pub(super) const NOT_SENT: &str = "That was not sent, since it may hold a password.";

/// Where the part of a typed line begins that may be a password or a key.
pub(super) fn secret_start(line: &str) -> Option<usize> {
    let (first, rest) = split_word(line);
    let is_talk = ["say", "announce"].iter().any(|word| first.eq_ignore_ascii_case(word));
    let command = if is_talk { rest } else { line };
    let secret = split_word(command).1;
    let has_more = secret.trim_end().contains(|c: char| c.is_whitespace() || c.is_alphanumeric());
    (has_more && may_hold_secret(command)).then(|| line.len() - secret.len())
}

/// The first word without the marks before it, and what follows.
fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    line.split_at(line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()))
}
