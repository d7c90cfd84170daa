//! Text from one user that others will see.

use std::str::FromStr;

use derive_more::Display;
use smol_str::{SmolStr, format_smolstr};
use unicode_normalization::UnicodeNormalization;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::engine::Level;
use crate::games::clean;

/// A player's name: any script, visible, and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) struct Name(SmolStr);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadName {
    #[error("A name needs a visible character, as in 'name Ann'.")]
    Empty,
    #[error("That name is too long. Use at most {} characters.", Name::MAX_COLUMNS)]
    TooLong,
}

impl Name {
    pub(crate) const MAX_COLUMNS: usize = 20;
    /// Allows for combining marks, but bounds how many can be stacked.
    const MAX_CHARS: usize = 2 * Self::MAX_COLUMNS;

    pub(crate) fn guest(number: u64) -> Self {
        Self(format_smolstr!("Guest{number}"))
    }

    /// `number` tells apart several bots at one table.
    pub(crate) fn bot(level: Level, number: Option<usize>) -> Self {
        let number = number.map(|number| format!(" #{number}")).unwrap_or_default();
        Self(format_smolstr!("Level {level} bot{number}"))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for names that differ only in letter case, width or invisible characters.
    pub(crate) fn folded(&self) -> SmolStr {
        let shows = |c: &char| c.width() != Some(0) || c.is_alphabetic();
        self.0.nfkc().filter(shows).flat_map(char::to_lowercase).collect()
    }

    /// Whether a person with this name could be mistaken for the reader or for the computer.
    pub(crate) fn is_reserved(&self) -> bool {
        let folded = self.folded();
        folded == "you" || folded.starts_with("level ") && folded.contains(" bot")
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(typed: &str) -> Result<Self, BadName> {
        let name = clean(typed).split_whitespace().collect::<Vec<_>>().join(" ");
        if name.replace(' ', "").width() == 0 {
            Err(BadName::Empty)
        } else if name.width() > Self::MAX_COLUMNS || name.chars().count() > Self::MAX_CHARS {
            Err(BadName::TooLong)
        } else {
            Ok(Self(name.into()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(typed: &str) -> Result<String, BadName> {
        typed.parse().map(|name: Name| name.to_string())
    }

    #[test]
    fn any_script_is_a_name() {
        for typed in ["Айгүл", "美咲", "لیلا\u{200c}جان", "प्रियंका", "Ann Lee"]
        {
            assert_eq!(name(typed).as_deref(), Ok(typed));
        }
    }

    #[test]
    fn control_and_direction_characters_are_lost() {
        assert_eq!(name(" a\u{202e}b\u{9b}\u{2028}c\u{1b}   d ").as_deref(), Ok("abc d"));
    }

    #[test]
    fn a_name_is_visible_and_short() {
        assert_eq!(name("\u{200b} \u{200b}\u{202e}"), Err(BadName::Empty));
        assert_eq!(name(&"x".repeat(21)), Err(BadName::TooLong));
        assert_eq!(name(&format!("x{}", "\u{301}".repeat(50))), Err(BadName::TooLong));
    }

    #[test]
    fn lookalikes_fold_together() {
        let folded = |typed: &str| typed.parse::<Name>().unwrap().folded();
        assert_eq!(folded("Ｒe\u{301}\u{200b}ne"), folded("rÉNE"));
        assert!(Name::bot(Level::BEST, Some(2)).is_reserved());
        assert!(!"Botond".parse::<Name>().unwrap().is_reserved());
    }
}
