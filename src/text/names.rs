//! Players' names with their ratings.

use crate::table::ShownRating;

/// As in `Ann (1662?)`, or only the name.
pub(crate) fn with_rating(name: &str, rating: Option<ShownRating>) -> String {
    rating.map_or_else(|| name.into(), |rating| format!("{name} ({rating})"))
}

/// The same for a list of players and its `ratings`, which may be empty.
pub(crate) fn with_ratings(names: &[String], ratings: &[Option<ShownRating>]) -> Vec<String> {
    let ratings = ratings.iter().copied().chain(std::iter::repeat(None));
    names.iter().zip(ratings).map(|(name, rating)| with_rating(name, rating)).collect()
}
