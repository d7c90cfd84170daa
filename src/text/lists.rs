//! The lobby's lists as text.

use super::page::Page;
use super::result;
use super::sentences::title;
use crate::games::{count, list};
use crate::protocol::wire::{Activity, Listing, Person};

pub(super) fn tables(tables: &[Listing], total: usize, queues: &[Listing], page: &mut Page<'_>) {
    match total {
        0 => page.wrapped("No public game is being played."),
        _ => page.wrapped(&format!(
            "{} being played. Type 'watch ID' to see one:",
            count(total, "game")
        )),
    }
    tables.iter().for_each(|table| page.wrapped(&row(table)));
    remainder(total - tables.len(), page);
    for queue in queues {
        let clock = queue.clock.as_ref().map(|clock| format!(" {clock}")).unwrap_or_default();
        let names = list(&queue.players, "and");
        page.wrapped(&format!("Waiting: {names}. To join, type: play {}{clock}", queue.game));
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
        let names = list(names.map(|person| &person.name), "and");
        if !names.is_empty() {
            page.wrapped(&format!("  {heading}: {names}"));
        }
    }
    remainder(total - people.len(), page);
}

pub(super) fn history(games: &[Listing], page: &mut Page<'_>) {
    page.wrapped(match games {
        [] => "No public game has been finished yet.",
        _ => "The latest games, newest first. Type 'record ID' for the moves:",
    });
    for game in games {
        let result = game.result.iter().map(|r| result::in_history(&game.players, &r.outcome));
        page.wrapped(&format!("{}; {}", row(game), result.collect::<String>()));
    }
}

fn row(Listing { id, game, clock, players, .. }: &Listing) -> String {
    let id = id.as_deref().unwrap_or_default();
    format!("  {id}  {}: {}", title(game, clock.as_deref()), list(players, "and"))
}

fn remainder(unlisted: usize, page: &mut Page<'_>) {
    if unlisted > 0 {
        page.wrapped(&format!("  ... and {unlisted} more."));
    }
}
