//! What a game declares about itself ([`Entry`]), and a game with its options set ([`GameSpec`]).

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use super::{BadPosition, Rules, list};

/// One game in the catalogue.
#[derive(Debug)]
pub(crate) struct Entry {
    /// The usual name, in lower-case ASCII.
    pub(crate) name: &'static str,
    /// Other spellings. Letter case, accents and punctuation are ignored anyway.
    pub(crate) aliases: &'static [&'static str],
    /// The name in a sentence, in ASCII.
    pub(crate) title: &'static str,
    pub(crate) group: Group,
    /// Where it is from and what is special about it, in at most 60 characters.
    pub(crate) summary: &'static str,
    /// One or two sentences shown when a game starts: the aim, and what a move is.
    pub(crate) intro: &'static str,
    /// The rules as unwrapped ASCII paragraphs. With the options they must fit 80x24.
    pub(crate) rules: &'static str,
    /// At most [`GameSpec::MAX_OPTIONS`], in the order that a [`GameSpec`] prints them.
    pub(crate) options: &'static [GameOption],
    /// Incremented whenever a fix changes how some move list plays out. Stored with each game.
    pub(crate) revision: u16,
    pub(crate) setup: &'static dyn Setup,
}

/// Creates the games of one entry.
pub(crate) trait Setup: std::fmt::Debug + Sync {
    fn start(&self, spec: &GameSpec) -> Box<dyn Rules>;

    /// Checks a position in the protocol's JSON and starts from it.
    fn load(
        &self,
        spec: &GameSpec,
        position: &serde_json::Value,
    ) -> Result<Box<dyn Rules>, BadPosition>;

    /// How a move is typed, for those who have no screen to point at.
    fn typing_advice(&self) -> &'static str;

    fn seats(&self, _spec: &GameSpec) -> usize {
        2
    }

    /// Refuses option values that are in range but invalid, saying what would work.
    fn check(&self, _spec: &GameSpec) -> Result<(), String> {
        Ok(())
    }

    /// Turns a position in the game's own notation, as a record's `FEN` tag has it, into JSON.
    fn read_fen(&self, _fen: &str) -> Option<serde_json::Value> {
        None
    }
}

/// A setting that follows a game's name, as in `kalah:pits=8`.
#[derive(Debug)]
pub(crate) struct GameOption {
    pub(crate) name: &'static str,
    pub(crate) values: Values,
    /// The value when none is given. It may depend on the options listed before this one.
    pub(crate) default: fn(&GameSpec) -> u16,
    /// A few words for the rules page.
    pub(crate) help: &'static str,
}

/// What an option can be set to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Values {
    /// From the first to the second, inclusive.
    Range(u16, u16),
    /// Each word stands for its index.
    Words(&'static [&'static str]),
}

impl GameOption {
    /// A number from `min` to `max`.
    pub(super) const fn range(name: &'static str, min: u16, max: u16, help: &'static str) -> Self {
        Self { name, values: Values::Range(min, max), default: |_| 0, help }
    }

    /// `off` or `on`.
    pub(super) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, values: Values::Words(&["off", "on"]), default: |_| 0, help }
    }

    /// Replaces the default, which is otherwise 0 or `off`.
    pub(super) const fn with_default(self, default: fn(&GameSpec) -> u16) -> Self {
        Self { default, ..self }
    }
}

impl Values {
    pub(crate) fn parse(self, text: &str) -> Option<u16> {
        match self {
            Self::Range(low, high) => text.parse().ok().filter(|n| (low..=high).contains(n)),
            Self::Words(words) => (0..).zip(words).find(|(_, word)| **word == text).map(|(n, _)| n),
        }
    }

    pub(crate) fn show(self, value: u16) -> String {
        match self {
            Self::Range(..) => value.to_string(),
            Self::Words(words) => words[usize::from(value)].into(),
        }
    }

    /// "1 to 12", "off or on".
    pub(crate) fn describe(self) -> String {
        match self {
            Self::Range(low, high) => format!("{low} to {high}"),
            Self::Words(words) => list(words, "or"),
        }
    }
}

/// A heading in the list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    KalahBoard,
    OwareFamily,
    CentralAsia,
    Relay,
    FourRows,
    Cards,
}

impl Group {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::KalahBoard => "Kalah's board",
            Self::OwareFamily => "Oware and kin",
            Self::CentralAsia => "Central Asia",
            Self::Relay => "Relay sowing",
            Self::FourRows => "Four rows",
            Self::Cards => "Cards",
        }
    }
}

/// A game with a checked value for each of its options: `kalah:pits=8,empty_capture=on`.
///
/// It is written with the usual name and only the options that differ from their defaults.
#[derive(Clone, Copy)]
pub(crate) struct GameSpec {
    entry: &'static Entry,
    values: [u16; Self::MAX_OPTIONS],
}

impl GameSpec {
    pub(crate) const MAX_OPTIONS: usize = 8;

    /// The game with every option at its default.
    pub(crate) fn plain(entry: &'static Entry) -> Self {
        Self::with_values(entry, [None; Self::MAX_OPTIONS])
    }

    pub(crate) fn entry(&self) -> &'static Entry {
        self.entry
    }

    pub(crate) fn seats(&self) -> usize {
        self.entry.setup.seats(self)
    }

    /// Whether its two seats are south and north.
    pub(crate) fn has_sides(&self) -> bool {
        self.entry.group != Group::Cards
    }

    /// An option's value, or `None` if this game has no such option.
    pub(crate) fn value(&self, option: &str) -> Option<u16> {
        let index = self.entry.options.iter().position(|known| known.name == option)?;
        Some(self.values[index])
    }

    pub(crate) fn is_on(&self, switch: &str) -> bool {
        self.value(switch) == Some(1)
    }

    /// Its name with every option, so that no later change to a default alters what it means.
    pub(crate) fn with_every_option(&self) -> String {
        let mut name = String::new();
        self.write(&mut name, |_, _| true).expect("a String takes any write");
        name
    }

    fn write(
        &self,
        out: &mut impl fmt::Write,
        is_shown: impl Fn(&GameOption, u16) -> bool,
    ) -> fmt::Result {
        out.write_str(self.entry.name)?;
        let mut separator = ':';
        for (option, &value) in self.entry.options.iter().zip(&self.values) {
            if is_shown(option, value) {
                write!(out, "{separator}{}={}", option.name, option.values.show(value))?;
                separator = ',';
            }
        }
        Ok(())
    }

    pub(super) fn with_values(
        entry: &'static Entry,
        given: [Option<u16>; Self::MAX_OPTIONS],
    ) -> Self {
        let mut spec = Self { entry, values: [0; Self::MAX_OPTIONS] };
        for (index, option) in entry.options.iter().enumerate() {
            spec.values[index] = given[index].unwrap_or_else(|| (option.default)(&spec));
        }
        spec
    }
}

impl fmt::Display for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |option, value| value != (option.default)(self))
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
