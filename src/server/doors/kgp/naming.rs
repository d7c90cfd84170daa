//! Names for agents, which cannot be asked for another when theirs is refused.

use crate::games::clean;
use crate::table::Name;

/// The names to try for an agent that calls itself `wanted`, best first: `Bot`, `Bot 2` to
/// `Bot 9`, and last with `unique` for a number. There are none if nothing of it is visible.
pub(crate) fn candidates(wanted: &str, unique: u64) -> impl Iterator<Item = Name> + use<> {
    let words: Vec<String> = wanted.split_whitespace().map(clean).collect();
    let stem: String = words.join(" ").trim().chars().take(2 * Name::MAX_COLUMNS).collect();
    let numbered = (2..10).chain([unique]).map(|number| format!(" {number}"));
    std::iter::once(String::new()).chain(numbered).map_while(move |suffix| fit(&stem, &suffix))
}

/// As much of the stem as leaves room for the suffix.
fn fit(stem: &str, suffix: &str) -> Option<Name> {
    let mut ends = stem.char_indices().rev().map(|(at, c)| at + c.len_utf8());
    ends.find_map(|end| format!("{}{suffix}", &stem[..end]).parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(wanted: &str) -> Vec<String> {
        candidates(wanted, 512).map(|name| name.to_string()).collect()
    }

    #[test]
    fn a_long_name_is_cut_to_make_room_for_its_number() {
        let names = names("Monte Carlo Tree Search");
        assert_eq!(names[..2], ["Monte Carlo Tree Sea", "Monte Carlo Tree S 2"]);
        assert_eq!(names[9..], ["Monte Carlo Tree 512"]);
    }

    #[test]
    fn only_what_is_visible_is_kept() {
        assert_eq!(names("two\nlines\u{202e}\u{7}")[0], "two lines");
        assert_eq!(names(" \u{200b}\u{1b}"), [""; 0]);
    }
}
