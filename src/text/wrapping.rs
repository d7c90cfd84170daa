//! Fitting prose to the width of a terminal.

pub(super) const COLUMNS: usize = 80;

/// Breaks text at its line feeds and between words, and inside a word that fills a line.
pub(crate) fn wrap(text: &str) -> Vec<String> {
    wrap_indented(text, "", "").collect()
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
