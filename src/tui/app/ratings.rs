//! The dialogs for a game's ladder, an account's profile, and its past games.

use super::form::Rival;
use super::list::List;
use super::menu::Action;
use crate::games::count;
use crate::protocol::wire::{GameRating, Ladder, LadderRow, Listing, PastRating, Profile};
use crate::text::terms::game_title;
use crate::text::title;
use crate::tui::format::{self, FIGURES, figures, padded};

const TREND: [char; 5] = ['▁', '▂', '▄', '▆', '█'];
const TREND_GAMES: usize = 12;

pub(super) fn ladder_list(ladder: &Ladder) -> List {
    let text = format!("{}. A ? marks an uncertain rating.", count(ladder.total, "player"));
    let row = |it: &LadderRow| {
        let text = format!("{:>4} {}{}", it.rank, padded(&it.name, 21), figures(&it.strength));
        (text, Action::Send(format!("profile {}", it.name)))
    };
    let unlisted = ladder.own.iter().filter(|own| !ladder.players.contains(own));
    List::new(format!("Ladder: {}", game_title(&ladder.game)), text, "profile").section(
        &format!("     {}{FIGURES}", padded("Name", 21)),
        ladder.players.iter().chain(unlisted).map(row),
    )
}

pub(super) fn profile_list(
    Profile { name, since, ratings, games }: &Profile,
    is_own: bool,
) -> List {
    let unrated = if ratings.is_empty() { " No rated game yet." } else { "" };
    let text = format!("{name} has had an account since {since}.{unrated}");
    let rating = |GameRating { game, strength, history }: &GameRating| {
        let text =
            format!("{}{}  {}", padded(&game_title(game), 20), figures(strength), trend(history));
        (text, Action::Ladder(game.clone()))
    };
    let challenge = |(text, is_slow): (&str, bool)| {
        (text.into(), Action::Challenge(Rival { name: name.clone(), is_slow }))
    };
    let challenges = [
        ("To a slow game, even if they are away", true),
        ("To a game now, if they are here", false),
    ];
    List::new(name, text, "open")
        .section(&format!("{}{FIGURES}  Lately", padded("Game", 20)), ratings.iter().map(rating))
        .section("Challenge", challenges.into_iter().filter(|_| !is_own).map(challenge))
        .section("Past games", games.iter().filter_map(game_row))
}

pub(super) fn history_list(name: &str, games: &[Listing]) -> List {
    let text = if games.is_empty() { "There is none to show." } else { "The newest are first." };
    List::new(format!("Past games of {name}"), text.into(), "review")
        .section("", games.iter().filter_map(game_row))
}

fn game_row(game: &Listing) -> Option<(String, Action)> {
    let date = game.result.as_ref().map_or("", |result| &result.date);
    let text = format!("{date}  {}: {}", title(&game.terms), format::players(game));
    Some((text, Action::ReviewOf(game.id.clone()?)))
}

/// A bar for each of the latest ratings, from the lowest of them to the highest.
fn trend(history: &[PastRating]) -> String {
    let latest = &history[history.len().saturating_sub(TREND_GAMES)..];
    let ratings = latest.iter().map(|past| i64::from(past.rating));
    let (low, high) = (ratings.clone().min().unwrap_or(0), ratings.clone().max().unwrap_or(0));
    let level = |rating| (rating - low) * (TREND.len() as i64 - 1) / (high - low).max(1);
    ratings.map(|rating| TREND[level(rating) as usize]).collect()
}
