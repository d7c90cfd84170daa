//! The list of games, and each game's rules.

use super::{INDENT, push_list, push_wrapped, wrap};
use crate::games::{Entry, GameSpec, catalogue};

/// The height of a small terminal, which needs a line for its prompt too.
const ROWS: usize = 24;

/// A game's title, rules and options, each option with its value in `spec`.
pub(crate) fn rules_page(spec: &GameSpec) -> Vec<String> {
    let entry = spec.entry();
    let title = wrap(&format!("{} - {}", entry.title, entry.summary));
    let parts = [title, wrap(entry.rules.trim_end()), option_lines(spec)];
    let parts: Vec<Vec<String>> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    let spaced = parts.join(&String::new());
    if spaced.len() < ROWS { spaced } else { parts.concat() }
}

/// The names of all games, group by group.
pub(crate) fn games_page() -> Vec<String> {
    let entries = entries_by_group();
    let width = entries.iter().map(|entry| entry.group.title().len()).max().unwrap_or(0);
    let mut lines = vec![format!("There are {} games:", entries.len())];
    for group in entries.chunk_by(|a, b| a.group == b.group) {
        let heading = format!("{:width$}  ", group[0].group.title());
        push_list(&mut lines, &heading, group.iter().map(|entry| entry.name.into()));
    }
    if let Some(first) = entries.first() {
        let name = first.name;
        lines.push(format!("New to mancala? Start with {name}."));
        lines.push(format!("'rules {name}' tells how to play it and lists its options."));
    }
    lines
}

/// Every game with its summary, which takes more than a screen.
pub(crate) fn long_games_page() -> Vec<String> {
    let entries = entries_by_group();
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for group in entries.chunk_by(|a, b| a.group == b.group) {
        lines.push(group[0].group.title().into());
        lines.extend(group.iter().map(|e| format!("{INDENT}{:width$}  {}", e.name, e.summary)));
    }
    lines
}

pub(crate) fn entries_by_group() -> Vec<&'static Entry> {
    let mut entries: Vec<_> = catalogue::entries().collect();
    entries.sort_by_key(|entry| entry.group);
    entries
}

fn option_lines(spec: &GameSpec) -> Vec<String> {
    let entry = spec.entry();
    let settings: Vec<String> = (entry.options.iter())
        .map(|option| {
            let value = option.values.show(spec.value(option.name).unwrap_or_default());
            format!("{}={value}", option.name)
        })
        .collect();
    let Some(example) = settings.first() else { return Vec::new() };
    let mut lines = vec![format!("Options follow the name, as in {}:{example}", entry.name)];
    let width = settings.iter().map(String::len).max().unwrap_or(0);
    let hanging = " ".repeat(INDENT.len() + width + 2);
    for (option, setting) in entry.options.iter().zip(&settings) {
        let text = format!("{setting:width$}  {} ({})", option.help, option.values.describe());
        push_wrapped(&mut lines, &text, INDENT, &hanging);
    }
    lines
}
