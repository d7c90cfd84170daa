//! The list of all games, and finding one by its name and options.

use std::str::FromStr;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

pub(crate) use super::spec::{GameOption, Values};
use super::{Entry, GameSpec, edits_within, four_row, list, nimmt, two_row};

/// Every name and alias, folded.
static SPELLINGS: LazyLock<Vec<(String, &Entry)>> = LazyLock::new(|| {
    let names = |entry: &'static Entry| std::iter::once(&entry.name).chain(entry.aliases);
    entries().flat_map(|entry| names(entry).map(move |name| (fold(name), entry))).collect()
});

/// Why a word names no game. The messages say what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SpecError {
    #[error("{0}")]
    UnknownGame(String),
    #[error("{0}")]
    BadOption(String),
}

/// Every game, group by group.
pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    [two_row::ENTRIES, four_row::ENTRIES, nimmt::ENTRIES].into_iter().flatten().copied()
}

impl FromStr for GameSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let text = text.to_lowercase();
        let (name, settings) = text.split_once(':').unwrap_or((&text, ""));
        let entry = find(name).ok_or_else(|| unknown_game(name))?;
        let mut given = [None; Self::MAX_OPTIONS];
        for setting in settings.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            let (index, value) = read_setting(entry, setting).map_err(SpecError::BadOption)?;
            if given[index].replace(value).is_some() {
                let name = entry.options[index].name;
                return Err(SpecError::BadOption(format!("Give {name} only once.")));
            }
        }
        let spec = Self::with_values(entry, given);
        entry.setup.check(&spec).map_err(SpecError::BadOption)?;
        Ok(spec)
    }
}

fn unknown_game(name: &str) -> SpecError {
    let guess = nearest(name).map(|entry| format!(" Did you mean {}?", entry.name));
    let guess = guess.unwrap_or_default();
    SpecError::UnknownGame(format!("There is no such game.{guess} 'games' lists them all."))
}

fn read_setting(entry: &'static Entry, setting: &str) -> Result<(usize, u16), String> {
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    let name = name.trim().replace('-', "_");
    let Some(index) = entry.options.iter().position(|option| option.name == name) else {
        let known = list(entry.options.iter().map(|option| option.name), "and");
        return Err(match entry.options {
            [] => format!("{} has no options.", entry.title),
            _ => format!("{} has no such option. It has {known}.", entry.title),
        });
    };
    let option = &entry.options[index];
    option.values.parse(value.trim()).map(|value| (index, value)).ok_or_else(|| {
        let usual = GameSpec::plain(entry).value(option.name).unwrap_or_default();
        // The example for a switch shows the value that is not its default.
        let example = option.values.show(match option.values {
            Values::Range(..) => usual,
            Values::Words(_) => u16::from(usual == 0),
        });
        let values = option.values.describe();
        format!("The option {name} takes {values}, as in {}:{name}={example}.", entry.name)
    })
}

fn find(name: &str) -> Option<&'static Entry> {
    let name = fold(name);
    SPELLINGS.iter().find(|(spelling, _)| *spelling == name).map(|&(_, entry)| entry)
}

/// The game that a mistyped name most likely means.
fn nearest(name: &str) -> Option<&'static Entry> {
    let name = fold(name);
    let near = SPELLINGS
        .iter()
        .filter_map(|(spelling, entry)| Some((edits_within(spelling, &name, 2)?, *entry)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, entry)| entry)
}

/// Drops letter case, accents and punctuation.
fn fold(name: &str) -> String {
    name.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
