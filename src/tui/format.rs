//! Builds the text that several screens need.

use crate::games::GameSpec;

/// The rules in unwrapped paragraphs, with the options as they are set.
pub(super) fn rules_text(spec: &GameSpec) -> String {
    let entry = spec.entry();
    let options = entry.options.iter().map(|option| {
        let value = option.values.show(spec.value(option.name).unwrap_or_default());
        format!("\n{}={value}: {}", option.name, option.help)
    });
    let options: String = options.collect();
    let heading = if options.is_empty() { "" } else { "\n\nOptions" };
    format!("{}{heading}{options}", entry.rules.trim_end())
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
