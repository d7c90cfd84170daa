//! A game's terms in words.

use super::names::with_rating;
use crate::games::{GameSpec, catalogue, count};
use crate::protocol::wire::{Challenge, Terms};
use crate::table::{OfferStatus, Side};

pub(crate) const EPHEMERAL: &str =
    "This server keeps the club in memory only, so it is all lost when the server stops.";

/// "Kalah", or "Kalah (seeds=6, 5+3)". A game that only a server knows keeps its name.
pub(crate) fn title(terms: &Terms) -> String {
    let (name, options) = terms.game.split_once(':').unwrap_or((&terms.game, ""));
    let mut variants = catalogue::games().iter().map(GameSpec::variant);
    let name = variants.find(|variant| variant.name == name).map_or(name, |it| &it.title);
    let days = terms.words.days.map(|days| format!("{} a move", count(days, "day")));
    let clock = days.as_deref().or(terms.clock.as_deref());
    let serious =
        terms.words.serious.then_some(if terms.words.rated { "rated" } else { "serious" });
    let notes: Vec<&str> = options.split_terminator(',').chain(clock).chain(serious).collect();
    if notes.is_empty() { name.into() } else { format!("{name} ({})", notes.join(", ")) }
}

/// The same for a game alone.
pub(crate) fn game_title(game: &str) -> String {
    title(&Terms { game: game.into(), ..Terms::default() })
}

/// What each of the table words means for a player. Empty if there is none.
pub(crate) fn explanation(Terms { clock, words, .. }: &Terms) -> String {
    let sentences = [
        (words.position.is_some(), "It starts from a set position."),
        (words.serious, "There are no hints, and no move is taken back."),
        (words.public, "Anyone may watch."),
        (words.days.is_some(), "Come and go as you like: leaving does not resign."),
        (
            words.keep && clock.is_none() && !words.rated,
            "If someone drops out, the game pauses for them.",
        ),
    ];
    let said: Vec<_> = sentences.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    said.join(" ")
}

pub(crate) fn challenge(challenge: &Challenge) -> String {
    let Challenge { from, to, terms, side, status, incoming, ratings, .. } = challenge;
    let rated = |index: usize, name| with_rating(name, ratings.get(index).copied().flatten());
    let side = match (side, incoming) {
        (Some(Side::Random), _) => " Sides are drawn by lot.",
        (Some(Side::South), false) | (Some(Side::North), true) => " You would play south.",
        (Some(_), _) => " You would play north.",
        (None, _) => "",
    };
    let offer = || format!("to {}.{side} {}", title(terms), explanation(terms));
    let sentence = match (status, incoming) {
        (OfferStatus::Open, true) => format!("{} challenges you {}", rated(0, from), offer()),
        (OfferStatus::Open, false) => format!("You have challenged {} {}", rated(1, to), offer()),
        (OfferStatus::Accepted, true) => format!("You accepted {from}'s challenge."),
        (OfferStatus::Accepted, false) => format!("{to} accepted your challenge."),
        (OfferStatus::Declined, true) => format!("You declined {from}'s challenge."),
        (OfferStatus::Declined, false) => format!("{to} declined your challenge."),
        (OfferStatus::Withdrawn, true) => format!("{from} withdrew the challenge."),
        (OfferStatus::Withdrawn, false) => format!("You withdrew your challenge to {to}."),
        (OfferStatus::Lapsed, true) => format!("The challenge from {from} has lapsed."),
        (OfferStatus::Lapsed, false) => format!("{to} has gone or begun another game."),
    };
    sentence.trim_end().into()
}
