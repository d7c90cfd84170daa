//! The list of games, and each game's rules.

use super::{INDENT, push_list, push_wrapped, wrap};
use crate::games::{Entry, GameSpec, catalogue};

/// A game's title, rules and options, each option with its value in `spec`.
pub(crate) fn rules_page(spec: &GameSpec) -> Vec<String> {
    let entry = spec.entry();
    let mut lines = wrap(&format!("{}: {}", entry.title, entry.summary));
    push_wrapped(&mut lines, entry.rules.trim_end(), "", "");
    let settings: Vec<String> = (entry.options.iter())
        .map(|option| {
            let value = option.values.show(spec.value(option.name).unwrap_or_default());
            format!("{}={value}", option.name)
        })
        .collect();
    let Some(example) = settings.first() else { return lines };
    lines.push(format!("Options follow the name, as in {}:{example}", entry.name));
    let width = settings.iter().map(String::len).max().unwrap_or(0);
    let hanging = " ".repeat(INDENT.len() + width + 2);
    for (option, setting) in entry.options.iter().zip(&settings) {
        let text = format!("{setting:width$}  {} ({})", option.help, option.values.describe());
        push_wrapped(&mut lines, &text, INDENT, &hanging);
    }
    lines
}

/// The names of all games, group by group.
pub(crate) fn games_page() -> Vec<String> {
    let mut entries: Vec<&Entry> = catalogue::entries().collect();
    entries.sort_by_key(|entry| entry.group);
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
