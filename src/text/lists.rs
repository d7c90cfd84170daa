//! The lobby's lists as text.

use super::page::Page;
use super::sentences::title;
use crate::games::{Reason, count, list};
use crate::protocol::{Activity, FinishedGame, ListedPerson, ListedQueue, ListedTable};

pub(super) fn tables(
    tables: &[ListedTable],
    total: usize,
    queues: &[ListedQueue],
    page: &mut Page<'_>,
) {
    match total {
        0 => page.say("No public game is being played."),
        _ => {
            page.say(&format!("{} being played. Type 'watch ID' to see one:", count(total, "game")))
        }
    }
    tables.iter().for_each(|table| page.say(&row(table)));
    remainder(total - tables.len(), page);
    for queue in queues {
        let clock = queue.clock.map(|clock| format!(" {clock}")).unwrap_or_default();
        let names = list(&queue.players, "and");
        page.say(&format!("Waiting: {names}. To join, type: play {}{clock}", queue.game));
    }
}

pub(super) fn people(people: &[ListedPerson], total: usize, page: &mut Page<'_>) {
    page.say(&format!("{total} connected:"));
    for (status, heading) in [
        (Activity::Playing, "Playing"),
        (Activity::Waiting, "Waiting"),
        (Activity::Watching, "Watching"),
        (Activity::Idle, "In the lobby"),
    ] {
        let names = people.iter().filter(|person| person.status == status);
        let names = list(names.map(|person| &person.name), "and");
        if !names.is_empty() {
            page.say(&format!("  {heading}: {names}"));
        }
    }
    remainder(total - people.len(), page);
}

pub(super) fn history(games: &[FinishedGame], page: &mut Page<'_>) {
    page.say(match games {
        [] => "No public game has been finished yet.",
        _ => "The latest games, newest first. Type 'record ID' for the moves:",
    });
    for FinishedGame { table, ending, .. } in games {
        let winners = ending.winners.unwrap_or_default().iter();
        let winners = list(winners.filter_map(|seat| table.players.get(seat.index())), "and");
        let verdict = if winners.is_empty() { "a draw".into() } else { format!("{winners} won") };
        let how = match ending.reason {
            Reason::Rules => ending.score.iter().map(u16::to_string).collect::<Vec<_>>().join("-"),
            reason => format!("({})", reason.name()),
        };
        page.say(&format!("{}; {verdict} {how}", row(table)));
    }
}

fn row(table: &ListedTable) -> String {
    format!("  {}  {}: {}", table.id, title(&table.game, table.clock), list(&table.players, "and"))
}

fn remainder(unlisted: usize, page: &mut Page<'_>) {
    if unlisted > 0 {
        page.say(&format!("  ... and {unlisted} more."));
    }
}
