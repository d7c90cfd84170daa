//! Players' names, and which of them look alike by Unicode's rules (UTS 39).

use std::net::IpAddr;
use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;
use unicode_width::UnicodeWidthStr;

use crate::engine::Level;
use crate::games::clean;

/// A player's name: any script, visible, and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(try_from = "SmolStr")]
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

    /// As in `Ann (2)`, with the name cut to make room.
    pub(crate) fn numbered(&self, number: usize) -> Self {
        let cuts = self.0.char_indices().map(|(end, _)| end).chain([self.0.len()]).rev();
        let mut names = cuts.map(|end| Self::stored(&format!("{} ({number})", &self.0[..end])));
        names.find_map(Result::ok).expect("a number alone is short enough")
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// A name from the database. Earlier releases granted some that show nothing.
    pub(crate) fn stored(text: &str) -> Result<Self, BadName> {
        let name = clean(text).split_whitespace().collect::<Vec<_>>().join(" ");
        if name.width() > Self::MAX_COLUMNS || name.chars().count() > Self::MAX_CHARS {
            return Err(BadName::TooLong);
        }
        Ok(Self(name.into()))
    }

    /// Two names that share one of these could be mistaken for each other.
    ///
    /// There are two because letter case and shape disagree: `I` is a capital `i`, but looks
    /// like `l`.
    pub(crate) fn skeletons(&self) -> [SmolStr; 2] {
        let name: String = self.0.nfkc().collect();
        [&name, &name.to_lowercase()].map(|name| {
            let visible = |c: &char| !c.is_whitespace();
            skeleton(name).filter(visible).flat_map(char::to_lowercase).collect()
        })
    }

    pub(crate) fn is_confusable_with(&self, other: &Self) -> bool {
        let others = other.skeletons();
        self.skeletons().iter().any(|own| others.contains(own))
    }

    /// Whether a person with this name could be mistaken for the reader or for the computer.
    pub(crate) fn is_reserved(&self) -> bool {
        let is_reserved =
            |name: &SmolStr| name == "you" || name.starts_with("level") && name.contains("bot");
        self.skeletons().iter().any(is_reserved)
    }

    /// Whether it would pass for the server's own voice or its operator's, or for an address.
    pub(crate) fn is_official(&self) -> bool {
        let official = ["operator", "admin", "server"].map(|name| Self(SmolStr::new_static(name)));
        official.iter().any(|name| name.is_confusable_with(self))
            || self.0.parse::<IpAddr>().is_ok()
    }

    /// Whether it would pass for one that a new connection gets, such as `Guest10` or `GuestlO`.
    pub(crate) fn is_guest_name(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit() || matches!(c, 'l' | 'o');
        let is_number = |rest: &str| !rest.is_empty() && rest.chars().all(is_digit);
        self.skeletons().iter().any(|name| name.strip_prefix("guest").is_some_and(is_number))
    }
}

impl TryFrom<SmolStr> for Name {
    type Error = BadName;

    fn try_from(stored: SmolStr) -> Result<Self, BadName> {
        Self::stored(&stored)
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(typed: &str) -> Result<Self, BadName> {
        let name = Self::stored(typed)?;
        if name.skeletons()[0].width() == 0 { Err(BadName::Empty) } else { Ok(name) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLANKS: [&str; 5] = ["\u{3164}", "\u{115f}", "\u{1160}", "\u{ffa0}", "\u{2800}"];

    fn confusable(one: &str, other: &str) -> bool {
        one.parse::<Name>().unwrap().is_confusable_with(&other.parse().unwrap())
    }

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
    fn a_name_of_blanks_that_are_not_white_space_is_refused_but_still_loads() {
        for blank in BLANKS {
            assert_eq!(name(blank), Err(BadName::Empty));
            assert_eq!(Name::stored(blank).unwrap().as_str(), blank);
        }
    }

    #[test]
    fn lookalikes_are_confusable() {
        for blank in BLANKS {
            assert!(confusable("Anna", &format!("Anna{blank}")), "{blank:?}");
            assert!(confusable("Anna", &format!("An{blank}na")), "{blank:?}");
        }
        for (one, other) in [
            ("Ｒe\u{301}\u{200b}ne", "rÉNE"),
            ("Anna", "\u{410}nn\u{430}"),
            ("Coco", "\u{421}\u{43e}\u{441}\u{43e}"),
            ("Bob", "\u{412}\u{39f}\u{412}"),
            ("Ian", "lan"),
            ("Ian", "ian"),
            ("Вера", "вера"),
            ("Guest1", "Guestl"),
            ("Ann Lee", "Ann\u{2800}Lee"),
        ] {
            assert!(confusable(one, other), "{one} and {other}");
        }
    }

    #[test]
    fn honest_names_are_told_apart() {
        let names = "Anna Анна Άννα Rene René Айгүл Айнұр 美咲 美月 민수 민서 علي علا प्रिया प्रिय \
                     สมชาย สมชัย Guest1 Guest10 Guest11 Guest7";
        let names: Vec<_> = names.split(' ').collect();
        for (index, one) in names.iter().enumerate() {
            assert!(!one.parse::<Name>().unwrap().is_reserved(), "{one}");
            for other in &names[..index] {
                assert!(!confusable(one, other), "{one} and {other}");
            }
        }
    }

    #[test]
    fn nobody_passes_for_the_reader_or_a_bot() {
        let is_reserved = |typed: &str| typed.parse::<Name>().unwrap().is_reserved();
        for typed in ["YOU", "Y\u{43e}u", "L\u{435}vel 5 b\u{43e}t", "LeveI 5 bot #2"] {
            assert!(is_reserved(typed), "{typed}");
        }
        assert!(Name::bot(Level::BEST, Some(2)).is_reserved() && !is_reserved("Botond"));
    }
}
