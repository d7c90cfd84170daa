//! The list of games, and each game's rules.

use unicode_width::UnicodeWidthStr;

use super::{INDENT, push_list, wrap, wrap_indented};
use crate::games::{GameSpec, Variant, catalogue};

/// The height of a small terminal, which needs a line for its prompt too.
const ROWS: usize = 24;

/// A game's title, rules, options and sources, in the fullest form that fits a small terminal.
pub(crate) fn rules_page(spec: &GameSpec) -> Vec<String> {
    let Variant { title, summary, sources, .. } = spec.variant();
    let (title, rules) = (wrap(&format!("{title} - {summary}")), wrap(&spec.description().rules));
    let sources = match sources[..] {
        [] => Vec::new(),
        _ => wrap(&format!("Sources: {}.", sources.join("; "))),
    };
    let (options, settings) = (option_lines(spec), setting_lines(spec));
    let page = |parts: &[&Vec<String>], is_spaced: bool| {
        let parts: Vec<_> = parts.iter().filter(|it| !it.is_empty()).map(|it| &it[..]).collect();
        if is_spaced { parts.join(&String::new()) } else { parts.concat() }
    };
    let pages = [
        page(&[&title, &rules, &options, &sources], true),
        page(&[&title, &rules, &options], true),
        page(&[&title, &rules, &options], false),
    ];
    let fitting = pages.into_iter().find(|page| page.len() < ROWS);
    let last = if spec.is_plain() { &options } else { &settings };
    fitting.unwrap_or_else(|| page(&[&title, &rules, last], !spec.is_plain()))
}

/// The names of all games, group by group.
pub(crate) fn games_page() -> Vec<String> {
    let width = variants().map(|variant| variant.group.width()).max().unwrap_or(0);
    let mut lines = vec![format!("There are {} games:", variants().count())];
    for group in groups() {
        let heading = &group[0].variant().group;
        let heading = format!("{heading}{}", " ".repeat(width + 2 - heading.width()));
        push_list(&mut lines, &heading, group.iter().map(GameSpec::to_string));
    }
    if let Some(Variant { name, .. }) = variants().next() {
        lines.push(format!("New to mancala? Start with {name}, which 'learn {name}' teaches."));
        lines.push(format!("'rules {name}' tells how to play it and lists its options."));
    }
    lines
}

/// Every game with its summary, which takes more than a screen.
pub(crate) fn long_games_page() -> Vec<String> {
    let width = variants().map(|variant| variant.name.len()).max().unwrap_or(0);
    let hanging = " ".repeat(INDENT.len() + width + 2);
    let mut lines = Vec::new();
    for group in groups() {
        lines.push(group[0].variant().group.to_string());
        for Variant { name, summary, .. } in group.iter().map(GameSpec::variant) {
            lines.extend(wrap_indented(&format!("{name:width$}  {summary}"), INDENT, &hanging));
        }
    }
    lines
}

fn variants() -> impl Iterator<Item = &'static Variant> {
    catalogue::games().iter().map(GameSpec::variant)
}

fn groups() -> impl Iterator<Item = &'static [GameSpec]> {
    catalogue::games().chunk_by(|a, b| a.variant().group == b.variant().group)
}

/// A line for each option, with its value and what it can be.
fn option_lines(spec: &GameSpec) -> Vec<String> {
    let Some(example) = spec.settings().next() else { return Vec::new() };
    let name = &spec.variant().name;
    let mut lines = wrap(&format!("Options follow the name, as in {name}:{example}"));
    let width = spec.settings().map(|setting| setting.to_string().len()).max().unwrap_or(0);
    let hanging = " ".repeat(INDENT.len() + width + 2);
    for setting in spec.settings() {
        let (option, setting) = (setting.option, setting.to_string());
        let text = format!("{setting:width$}  {} ({})", option.help, option.values.describe());
        lines.extend(wrap_indented(&text, INDENT, &hanging));
    }
    lines
}

/// Only the options that were changed.
fn setting_lines(spec: &GameSpec) -> Vec<String> {
    let mut lines = Vec::new();
    let changed = spec.settings().filter(|setting| setting.value != setting.default);
    push_list(&mut lines, "Played with ", changed.map(|setting| setting.to_string()));
    lines.push(format!("'rules {}' lists all the options.", spec.variant().name));
    lines
}
