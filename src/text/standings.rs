//! A tournament's tables: the standings and the cross-table as text, and the standings as CSV.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::columns::{self, row};
use super::names::with_rating;
use super::page::Page;
use super::terms::game_title;
use crate::club::Points;
use crate::games::list;
use crate::protocol::wire::{BoardRow, Crosstable, RoundResult, Standing, Standings};
use crate::table::Side;

/// What an entrant is shown unasked, besides their own row.
const LEADERS: usize = 16;
/// As many as fit 80 columns beside the longest name.
const ROUNDS_PER_BLOCK: usize = 6;

pub(super) fn write(standings: &Standings, page: &mut Page<'_>) {
    let Standings { code, round, rounds, finished, players, boards, own } = standings;
    let is_running = boards.iter().any(|board| board.result.is_none());
    page.wrapped(&match (finished, round) {
        (true, _) => format!("Final standings of {code}:"),
        (false, 0) => format!("Tournament {code} has not started. Its entrants:"),
        _ if is_running => format!("Standings of {code} during round {round} of {rounds}:"),
        _ => format!("Standings of {code} after round {round} of {rounds}:"),
    });
    let is_brief = boards.is_empty() && *round > 0 && players.len() > LEADERS;
    let has_buchholz = players.iter().any(|player| player.buchholz.is_some());
    let mut rows =
        vec![row!["", "Name", "Points", if has_buchholz { "Buchholz" } else { "" }, "SB"]];
    for (index, player) in players.iter().enumerate() {
        let note = match (Some(index) == *own, player.withdrawn) {
            (true, _) => "you",
            _ if is_brief && index >= LEADERS => continue,
            (_, true) => "out",
            _ => "",
        };
        let Standing { name, rank, points, buchholz, sonneborn_berger, rating, .. } = player;
        let buchholz = buchholz.map(|it| it.to_string()).unwrap_or_default();
        rows.push(row![rank, with_rating(name, *rating), points, buchholz, sonneborn_berger, note]);
    }
    columns::write(&rows, 1, page);
    if is_brief {
        page.wrapped(&format!("'standings {code}' shows all {} entrants.", players.len()));
    }
    if !finished {
        write_boards(*round, boards, page);
    } else if *round > 0 {
        let winners = players.iter().take_while(|player| player.rank == 1);
        page.wrapped(&format!("First place: {}.", list(winners.map(|it| &it.name), "and")));
        page.wrapped(&format!(
            "'crosstable {code}' has each result, and 'help tournament' the files."
        ));
    }
}

fn write_boards(round: usize, boards: &[BoardRow], page: &mut Page<'_>) {
    if !boards.is_empty() {
        page.wrapped(&format!("Round {round}, south first:"));
    }
    let line = |(number, BoardRow { south, north, id, result }): (usize, &BoardRow)| {
        let players = north.as_ref().map_or(south.clone(), |north| format!("{south} - {north}"));
        let watch = || format!("watch {}", id.as_deref().unwrap_or_default());
        row![number, players, result.clone().unwrap_or_else(watch)]
    };
    columns::write(&(1..).zip(boards).map(line).collect::<Vec<_>>(), 1, page);
}

pub(super) fn write_crosstable(table: &Crosstable, page: &mut Page<'_>) {
    let Crosstable { code, first, next, games, players } = table;
    if games.is_empty() {
        return page.wrapped(&format!("Tournament {code} has had no round yet."));
    }
    page.wrapped(&format!("Cross-table of {code}:"));
    for start in (0..games.len()).step_by(ROUNDS_PER_BLOCK) {
        let block = start..games.len().min(start + ROUNDS_PER_BLOCK);
        let mut rows = vec![row!["No", "Name", "Pts"]];
        rows[0].extend(block.clone().map(|index| format!("R{}", first.saturating_add(index))));
        for (number, player) in (1..).zip(players) {
            let results = player.results.get(block.clone()).unwrap_or_default();
            let cells =
                results.iter().map(|result| result.as_ref().map_or(".".into(), result_cell));
            rows.push(row![number, player.name, player.points].into_iter().chain(cells).collect());
        }
        columns::write(&rows, 1, page);
    }
    if games.iter().any(|game| *game != games[0]) {
        let each = games.iter().enumerate();
        let each =
            each.map(|(at, game)| format!("R{} {}", first.saturating_add(at), game_title(game)));
        page.wrapped(&format!("Games: {}.", each.collect::<Vec<_>>().join(", ")));
    }
    page.wrapped("+3s is a win against number 3 as south; = draw, - loss, * playing, f forfeit.");
    page.lines(next.map(|round| format!("For later rounds, type: crosstable {code} {round}")));
}

/// As in `+3s`, `=12n`, `-4f` or `bye`.
pub(crate) fn result_cell(result: &RoundResult) -> String {
    let Some(opponent) = result.opponent else { return "bye".into() };
    let outcome = match result.points {
        None => '*',
        Some(Points::WIN) => '+',
        Some(Points::ZERO) => '-',
        Some(_) => '=',
    };
    let side = if result.side == Side::North { 'n' } else { 's' };
    format!("{outcome}{opponent}{}", if result.forfeit { 'f' } else { side })
}

/// The name comes first and in quotes, so it is one cell whatever separator a spreadsheet expects.
pub(crate) fn standings_csv(players: &[Standing]) -> String {
    let mut builder = WriterBuilder::new();
    builder.quote_style(QuoteStyle::Always).terminator(Terminator::CRLF);
    let mut file = builder.from_writer(Vec::new());
    let line = |it: &Standing| {
        // A spreadsheet would take any other start for a formula, a number or a date.
        let guard = if it.name.starts_with(char::is_alphabetic) { "" } else { "'" };
        let buchholz = it.buchholz.map(|it| it.to_string()).unwrap_or_default();
        let withdrawn = if it.withdrawn { "yes" } else { "no" };
        row![
            format!("{guard}{}", it.name),
            it.rank,
            it.points,
            buchholz,
            it.sonneborn_berger,
            withdrawn
        ]
    };
    let heading = row!["name", "rank", "points", "buchholz", "sb", "withdrawn"];
    for record in [heading].into_iter().chain(players.iter().map(line)) {
        file.write_record(record).expect("the rows are equally long, and a Vec takes any write");
    }
    String::from_utf8_lossy(&file.into_inner().unwrap_or_default()).into()
}
