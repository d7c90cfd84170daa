//! Builds the text that several screens need.

use unicode_width::UnicodeWidthStr;

use crate::games::GameSpec;
use crate::protocol::wire::{Listing, Strength};
use crate::table::ShownRating;
use crate::text::names::with_ratings;
use crate::text::result;

/// The headings of [`figures`].
pub(super) const FIGURES: &str = "Rating  +/- Games  Won Drawn Lost";

/// The rules in unwrapped paragraphs, with the options as they are set.
pub(super) fn rules_text(spec: &GameSpec) -> String {
    let options: String = spec.settings().map(|it| format!("\n{it}: {}", it.option.help)).collect();
    let heading = if options.is_empty() { "" } else { "\n\nOptions" };
    let sources = match &spec.variant().sources[..] {
        [] => String::new(),
        sources => format!("\n\nSources: {}.", sources.join("; ")),
    };
    format!("{}{heading}{options}{sources}", spec.description().rules)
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
