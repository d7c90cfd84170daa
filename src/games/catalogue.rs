//! The list of games, and what each says about itself.

use unicode_normalization::UnicodeNormalization;

use super::{BadPosition, GameSpec, Rules, four_row, nimmt, two_row};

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
    /// Where it is from and what marks it out, in at most 60 characters.
    pub(crate) summary: &'static str,
    /// One or two sentences shown when a game starts: the aim, and what to type.
    pub(crate) primer: &'static str,
    /// The rules as unwrapped ASCII paragraphs. With the options they must fit 80x24.
    pub(crate) rules: &'static str,
    /// At most [`GameSpec::MAX_OPTIONS`], in the order that names list them.
    pub(crate) options: &'static [GameOption],
    /// Raised whenever a fix changes how some move list plays out. Stored with each game.
    pub(crate) revision: u16,
    pub(crate) setup: &'static dyn Setup,
}

/// Makes the games of one entry.
pub(crate) trait Setup: std::fmt::Debug + Sync {
    fn start(&self, spec: &GameSpec) -> Box<dyn Rules>;

    /// Checks a position in the protocol's JSON and starts from it.
    fn load(
        &self,
        spec: &GameSpec,
        position: &serde_json::Value,
    ) -> Result<Box<dyn Rules>, BadPosition>;

    fn seats(&self, _spec: &GameSpec) -> usize {
        2
    }

    /// Refuses values that their ranges alone let through, saying what would work.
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

impl Values {
    pub(crate) const SWITCH: Self = Self::Words(&["off", "on"]);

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
            Self::Words(words) => super::list(words, "or"),
        }
    }
}

/// A heading in the list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    KalahBoard,
    OwareKin,
    CentralAsia,
    Relay,
    FourRows,
    Cards,
}

impl Group {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::KalahBoard => "Kalah's board",
            Self::OwareKin => "Oware and kin",
            Self::CentralAsia => "Central Asia",
            Self::Relay => "Relay sowing",
            Self::FourRows => "Four rows",
            Self::Cards => "Cards",
        }
    }
}

/// Every game, group by group.
pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    [two_row::ENTRIES, four_row::ENTRIES, nimmt::ENTRIES].into_iter().flatten().copied()
}

pub(super) fn find(name: &str) -> Option<&'static Entry> {
    let name = fold(name);
    entries().find(|entry| entry.spellings().any(|spelling| spelling == name))
}

/// The game that a mistyped name most likely means.
pub(super) fn nearest(name: &str) -> Option<&'static Entry> {
    let name = fold(name);
    let distance = |entry: &Entry| {
        entry.spellings().map(|spelling| strsim::damerau_levenshtein(&spelling, &name)).min()
    };
    entries().min_by_key(|entry| distance(entry)).filter(|entry| distance(entry) <= Some(2))
}

impl Entry {
    fn spellings(&self) -> impl Iterator<Item = String> {
        std::iter::once(&self.name).chain(self.aliases).map(|spelling| fold(spelling))
    }
}

/// Drops letter case, accents and punctuation.
fn fold(name: &str) -> String {
    name.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
