//! Typeset and mistyped signs as ASCII.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The text with full-width signs, no-break spaces and lookalikes mapped to ASCII.
pub(super) fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.chars().map(fold_lookalike).nfkc().map(fold_lookalike).collect()
}

/// Maps typeset dashes and slashes, and the `x` of a Cyrillic keyboard, to ASCII.
fn fold_lookalike(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2044}' => '/',
        // The last three are the first three in a file whose code page was guessed wrong.
        '×' | 'х' | 'Х' | 'Ч' | 'õ' | 'Õ' => 'x',
        // Likewise for `½`, which normalisation expands.
        'Ѕ' => '½',
        _ => c,
    }
}
