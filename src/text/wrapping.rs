//! Fitting prose to the width of a terminal.

pub(super) const COLUMNS: usize = 80;

/// Breaks text at its line feeds and between words, and inside a word that fills a line.
pub(crate) fn wrap(text: &str) -> Vec<String> {
    wrap_indented(text, "", "").collect()
}

/// The first line that [`wrap`] would make and the rest, where that line is plain ASCII and ends
/// at a blank. This takes a twentieth of the time.
pub(super) fn split_plain_line(text: &str) -> Option<(&str, &str)> {
    let is_plain =
        |start: &&str| start.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let (line, _) = text.get(..=COLUMNS).filter(is_plain)?.rsplit_once(' ')?;
    let (line, rest) = (line.trim_ascii_end(), text[line.len()..].trim_start_matches(' '));
    (!line.is_empty() && rest.starts_with(|first: char| first.is_ascii_graphic()))
        .then_some((line, rest))
}

pub(super) fn wrap_indented<'a>(
    text: &'a str,
    first_indent: &'a str,
    indent: &'a str,
) -> impl Iterator<Item = String> {
    let options = textwrap::Options::new(COLUMNS)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(first_indent)
        .subsequent_indent(indent);
    textwrap::wrap(text, options).into_iter().map(String::from)
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::GameRng;

    #[test]
    fn a_plain_line_ends_where_wrapping_would_end_it() {
        let (mut rng, long) = (GameRng::seed_from_u64(1), "x".repeat(85));
        let usual = ["You ", "a ", "sowed ", "north-east ", " ", "seeds."].repeat(8);
        let parts = [&usual[..], &["\n", "\t", "Айгүл ", "漢字", &long]].concat();
        let mut splits = 0;
        for _ in 0..2000 {
            let length = rng.random_range(10..40);
            let text: String = (0..length).map(|_| *parts.choose(&mut rng).unwrap()).collect();
            if let Some((line, rest)) = split_plain_line(&text) {
                assert_eq!([vec![line.into()], wrap(rest)].concat(), wrap(&text), "{text:?}");
                splits += 1;
            }
        }
        assert!(splits > 100);
    }
}
