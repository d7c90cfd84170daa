//! A game's name with its options: `kalah:pits=8,empty_capture=on`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::catalogue::{self, Entry, Values};
use super::list;

/// A game with a checked value for each of its options.
///
/// It is written with the usual name and only the options that differ from their defaults.
#[derive(Clone, Copy)]
pub(crate) struct GameSpec {
    entry: &'static Entry,
    values: [u16; Self::MAX_OPTIONS],
}

/// Why a word names no game. The messages say what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SpecError {
    #[error("{0}")]
    UnknownGame(String),
    #[error("{0}")]
    BadOption(String),
}

impl GameSpec {
    pub(crate) const MAX_OPTIONS: usize = 8;

    /// The game with every option at its default.
    pub(crate) fn plain(entry: &'static Entry) -> Self {
        Self::with(entry, [None; Self::MAX_OPTIONS])
    }

    pub(crate) fn entry(&self) -> &'static Entry {
        self.entry
    }

    pub(crate) fn seats(&self) -> usize {
        self.entry.setup.seats(self)
    }

    /// An option's value, or `None` if this game has no such option.
    pub(crate) fn value(&self, option: &str) -> Option<u16> {
        let index = self.entry.options.iter().position(|known| known.name == option)?;
        Some(self.values[index])
    }

    pub(crate) fn is_on(&self, switch: &str) -> bool {
        self.value(switch) == Some(1)
    }

    fn with(entry: &'static Entry, given: [Option<u16>; Self::MAX_OPTIONS]) -> Self {
        let mut spec = Self { entry, values: [0; Self::MAX_OPTIONS] };
        for (index, option) in entry.options.iter().enumerate() {
            spec.values[index] = given[index].unwrap_or_else(|| (option.default)(&spec));
        }
        spec
    }
}

impl FromStr for GameSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let text = text.to_lowercase();
        let (name, settings) = text.split_once(':').unwrap_or((&text, ""));
        let entry = catalogue::find(name).ok_or_else(|| unknown_game(name))?;
        let mut given = [None; Self::MAX_OPTIONS];
        for setting in settings.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            let (index, value) = read_setting(entry, setting).map_err(SpecError::BadOption)?;
            if given[index].replace(value).is_some() {
                let name = entry.options[index].name;
                return Err(SpecError::BadOption(format!("Give {name} only once.")));
            }
        }
        let spec = Self::with(entry, given);
        entry.setup.check(&spec).map_err(SpecError::BadOption)?;
        Ok(spec)
    }
}

fn unknown_game(name: &str) -> SpecError {
    let guess = catalogue::nearest(name).map(|entry| format!(" Did you mean {}?", entry.name));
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
        let usual = GameSpec::plain(entry).values[index];
        // Whoever names a switch wants it changed.
        let example = option.values.show(match option.values {
            Values::Range(..) => usual,
            Values::Words(_) => u16::from(usual == 0),
        });
        let values = option.values.describe();
        format!("The option {name} takes {values}, as in {}:{name}={example}.", entry.name)
    })
}

impl fmt::Display for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.entry.name)?;
        let mut joint = ':';
        for (option, &value) in self.entry.options.iter().zip(&self.values) {
            if value != (option.default)(self) {
                write!(f, "{joint}{}={}", option.name, option.values.show(value))?;
                joint = ',';
            }
        }
        Ok(())
    }
}

impl fmt::Debug for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for GameSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl PartialEq for GameSpec {
    fn eq(&self, other: &Self) -> bool {
        self.entry.name == other.entry.name && self.values == other.values
    }
}

impl Eq for GameSpec {}

impl Hash for GameSpec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.entry.name, self.values).hash(state);
    }
}
