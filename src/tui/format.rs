//! Builds the text that several screens need.

use unicode_width::UnicodeWidthStr;

use crate::games::GameSpec;
use crate::protocol::wire::{Listing, Strength};
use crate::table::ShownRating;
use crate::text::club::with_ratings;
use crate::text::result;

/// The headings of [`figures`].
pub(super) const FIGURES: &str = "Rating  +/- Games  Won Drawn Lost";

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

/// With blanks up to this many columns.
pub(super) fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// As in `Ann (1662) beat Ben (1500?)`.
pub(super) fn players(game: &Listing) -> String {
    let players = with_ratings(&game.players, &game.ratings);
    result::of_listing(&Listing { players, ..game.clone() })
}

/// Its digits line up whether or not it is provisional.
pub(super) fn rating(ShownRating { rating, provisional }: ShownRating) -> String {
    format!("{rating:>5}{}", if provisional { '?' } else { ' ' })
}

pub(super) fn figures(strength: &Strength) -> String {
    let Strength { shown, deviation, games, wins, draws, losses } = *strength;
    format!("{}{deviation:>5}{games:>6}{wins:>5}{draws:>6}{losses:>5}", rating(shown))
}
