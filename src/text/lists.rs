//! The lobby's lists as text.

use super::columns::remainder;
use super::names::{with_rating, with_ratings};
use super::page::Page;
use super::result;
use super::terms::{self, title};
use super::tournament::{tournament_progress, tournament_title};
use crate::games::{Seats, count, list};
use crate::protocol::wire::{Activity, GameStatus, Listing, Mine, OwnGame, Person};

pub(super) fn tables(tables: &[Listing], total: usize, queues: &[Listing], page: &mut Page<'_>) {
    match total {
        0 => page.wrapped("No public game is being played."),
        _ => page.wrapped(&format!(
            "{} being played. Type 'watch ID' to see one:",
            count(total, "game")
        )),
    }
    tables.iter().for_each(|table| page.wrapped(&row(table)));
    remainder(total.saturating_sub(tables.len()), page);
    for queue in queues {
        let names = list(with_ratings(&queue.players, &queue.ratings), "and");
        page.wrapped(&format!("Waiting: {names}. To join, type: {}", queue.terms.command("play")));
    }
}

pub(super) fn people(people: &[Person], total: usize, page: &mut Page<'_>) {
    page.wrapped(&format!("{total} connected:"));
    for (status, heading) in [
        (Activity::Playing, "Playing"),
        (Activity::Waiting, "Waiting"),
        (Activity::Watching, "Watching"),
        (Activity::Idle, "In the lobby"),
    ] {
        let names = people.iter().filter(|person| person.status == status);
        let names = list(names.map(|person| with_rating(&person.name, person.rating)), "and");
        if !names.is_empty() {
            page.wrapped(&format!("  {heading}: {names}"));
        }
    }
    remainder(total.saturating_sub(people.len()), page);
}

/// `name` is that of the account whose games they are.
pub(super) fn history(games: &[Listing], name: Option<&str>, page: &mut Page<'_>) {
    page.wrapped(match (games, name) {
        ([], None) => "No public game has been finished yet.",
        ([], Some(_)) => "That account has no finished game to show.",
        _ => "The latest games, newest first. Type 'record ID' for the moves:",
    });
    for game in games {
        let result = game.result.iter().map(|r| result::in_history(&game.players, &r.outcome));
        page.wrapped(&format!("{}; {}", row(game), result.collect::<String>()));
    }
}

pub(super) fn mine(mine: &Mine, page: &mut Page<'_>) {
    let Mine { games, finished, gone, tournaments, challenges } = mine;
    if *mine == Mine::default() {
        page.wrapped("No game of yours is known here. 'mine TOKEN' looks one up.");
    }
    gone.iter().for_each(|token| page.wrapped(&format!("No game has the token {token}.")));
    for game in games.iter().chain(finished) {
        let Listing { terms, players, .. } = &game.listing;
        page.wrapped(&format!("{}: {}; {}", title(terms), list(players, "and"), standing(game)));
        page.wrapped(&format!("  resume {}", game.token));
    }
    for row in tournaments {
        let (title, progress) = (tournament_title(row), tournament_progress(row));
        page.wrapped(&format!("Tournament {}, {title}: {progress}", row.code));
        page.lines(row.token.iter().map(|token| format!("  resume {token}")));
    }
    for challenge in challenges {
        page.wrapped(&terms::challenge(challenge));
        page.wrapped(&format!("  accept {0}, or: decline {0}", challenge.from));
    }
}

/// As in `your move, 2d 23h left`.
pub(crate) fn standing(game: &OwnGame) -> String {
    let mover = if game.your_move { "your move" } else { "their move" };
    let winners = game.listing.result.as_ref().and_then(|result| result.outcome.winners);
    match (game.status, game.time_left_ms, winners) {
        (GameStatus::Waiting, ..) => {
            format!("waiting, code {}", game.code.as_deref().unwrap_or("?"))
        }
        (GameStatus::Paused, ..) => format!("paused, {mover}"),
        (GameStatus::Playing, Some(left), _) => format!("{mover}, {left} left"),
        (GameStatus::Playing, None, _) => mover.into(),
        (GameStatus::Over, _, None) => "called off".into(),
        (GameStatus::Over, _, Some(Seats::NONE)) => "over, with no winner".into(),
        (GameStatus::Over, _, Some(won)) if won.contains(game.seat) => "over, you won".into(),
        (GameStatus::Over, ..) => "over, you lost".into(),
    }
}

fn row(Listing { id, terms, players, ratings, .. }: &Listing) -> String {
    let id = id.as_deref().unwrap_or_default();
    format!("  {id}  {}: {}", title(terms), list(with_ratings(players, ratings), "and"))
}
