//! The lobby's screen.

use super::canvas::{Area, Canvas, enter_key, wrap};
use super::rows::{draw_banner, draw_item, draw_rows, draw_tabs};
use super::table::draw_story;
use super::theme::{ALERT, BOLD, DIM, GOOD, PLAIN, WOOD, inverse};
use crate::games::{GameSpec, Variant, list};
use crate::protocol::wire::{LadderRow, TournamentRow};
use crate::text::names::{with_rating, with_ratings};
use crate::text::tournament::{tournament_progress, tournament_title};
use crate::text::{standing, title};
use crate::tui::app::{App, Lobby, OwnRow, People, Tab};
use crate::tui::format::{self, rules_text};
use crate::tui::input::{Hit, Key};

const GAME_LIST_WIDTH: i32 = 24;
const PEOPLE_LIST_WIDTH: i32 = 32;
const TABS: [&str; Tab::ALL.len()] =
    ["Play", "Tables", "Past games", "Your games", "People", "Ladder", "Tournaments"];
const NARROW_TABS: [&str; Tab::ALL.len()] =
    ["Play", "Tables", "Past", "Yours", "People", "Ladder", "Tournaments"];

/// A row with a selectable name, details after it, and a note at the right.
struct Summary {
    name: String,
    details: String,
    note: String,
    /// Whether the note calls for the user.
    is_urgent: bool,
}

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Area, app: &App) {
    super::draw_title(canvas, area.line(0), app, "Lobby", "");
    let (area, lobby) = (area.inset(1, 0), &app.lobby);
    let labels = if area.width < 67 { &NARROW_TABS } else { &TABS };
    let labels = if app.is_local() { &labels[..1] } else { labels };
    draw_tabs(canvas, area.line(1), labels, lobby.tab as usize);
    canvas.fill(area.line(2), '─', DIM);
    let body = area.between(area.y + 3, draw_banner(canvas, area, app));
    let verb = match lobby.tab {
        Tab::Play => {
            let (game, page) = draw_games(canvas, body, lobby);
            draw_rules(canvas, page, game, app.scroll);
            "play"
        }
        Tab::Watch => {
            let if_empty = "No public game is on just now. Start one under Play.";
            draw_tables(canvas, body, lobby, if_empty);
            let selected = lobby.listings().get(lobby.selected());
            if selected.is_some_and(|table| table.id.is_none()) { "join" } else { "watch" }
        }
        Tab::Past => {
            draw_tables(canvas, body, lobby, "No public game has been finished here yet.");
            "review"
        }
        Tab::Own => {
            let rows: Vec<_> = lobby.own.rows.iter().map(own_row).collect();
            let if_empty = "Your unfinished games at this server will be listed here.";
            draw_summaries(canvas, body, &rows, lobby, (body.width * 2 / 5 + 3, if_empty));
            "open"
        }
        Tab::People => {
            draw_people(canvas, body, lobby, app.scroll);
            "open"
        }
        Tab::Ladder => {
            let (game, page) = draw_games(canvas, body, lobby);
            draw_ladder(canvas, page, game, app);
            "more"
        }
        Tab::Tournaments => {
            draw_tournaments(canvas, body, lobby);
            "open"
        }
    };
    draw_status(canvas, area.line(-2), app, true);
    let mut keys = vec![("↑↓", "choose", None), enter_key(verb)];
    if !app.is_local() {
        keys.push(("j", "use a code", Some(Key::Char('j'))));
        keys.push(("t", "talk", Some(Key::Char('t'))));
        keys.push(("a", "account", Some(Key::Char('a'))));
    }
    keys.extend([("?", "keys", Some(Key::Char('?'))), ("q", "quit", Some(Key::Char('q')))]);
    canvas.keys(area.line(-1), &keys);
}

/// The state of the user's connection, queue, game or tournament, and the key that returns to it.
pub(super) fn draw_status(canvas: &mut Canvas<'_>, line: Area, app: &App, is_lobby: bool) {
    if let Some(warning) = super::connection_warning(app) {
        canvas.text(line, warning, inverse(ALERT));
        return;
    }
    let (text, style, esc_label) = match (&app.waiting, &app.game, app.live_tournament()) {
        (Some(waiting), ..) => (format!("{}…", waiting.summary), GOOD, "options"),
        (_, Some(game), _) if game.ask().is_some() => {
            ("It is your move.".into(), GOOD, "back to the game")
        }
        (_, Some(_), _) => ("Your table is still open.".into(), PLAIN, "back to it"),
        (.., Some(news)) if is_lobby => (news.outlook(app.now), GOOD, "tournament"),
        _ => return,
    };
    let rest = canvas.text(line, &text, style);
    if is_lobby {
        canvas.keys(rest.from(rest.x + 3), &[("Esc", esc_label, Some(Key::Esc))]);
    }
}

/// Lists the games at the left. Returns the selected one, and the room beside the list.
fn draw_games<'a>(canvas: &mut Canvas<'_>, area: Area, lobby: &'a Lobby) -> (&'a GameSpec, Area) {
    // Each line is a game with its index, or a group's heading.
    let mut lines = Vec::new();
    let games = lobby.catalogue.games();
    for (index, Variant { group, title, .. }) in games.iter().map(GameSpec::variant).enumerate() {
        if index == 0 || games[index - 1].variant().group != *group {
            lines.push((None, group));
        }
        lines.push((Some(index), title));
    }
    let (selected, names) = (lobby.selected(), area.until(area.x + GAME_LIST_WIDTH));
    let at = lines.iter().position(|&(index, _)| index == Some(selected)).unwrap_or(0);
    canvas.fill(Area { x: names.right(), width: 1, ..area }, '│', DIM);
    draw_rows(canvas, names, &lines, at, |canvas, line, _, &(index, text)| {
        let line = line.until(line.right() - 1);
        match index {
            Some(index) => draw_item(canvas, line, text, index, index == selected),
            None => _ = canvas.text(line, text, WOOD),
        }
    });
    (lobby.game(), area.from(names.right() + 2))
}

fn draw_rules(canvas: &mut Canvas<'_>, page: Area, game: &GameSpec, scroll: usize) {
    canvas.text(page.line(0), &game.variant().title, BOLD);
    let summary = wrap(&game.variant().summary, page.width);
    (1..).zip(&summary).for_each(|(row, line)| _ = canvas.text(page.line(row), line, WOOD));
    let rules = page.between(page.y + 2 + summary.len() as i32, page.bottom());
    canvas.page(rules, &rules_text(game), scroll);
}

/// The best who fit, and the user.
fn draw_ladder(canvas: &mut Canvas<'_>, page: Area, game: &GameSpec, app: &App) {
    canvas.text(page.line(0), &format!("Ratings in {}", game.variant().title), BOLD);
    let Some(ladder) = app.lobby.ladder() else { return };
    let rows = page.between(page.y + 2, page.bottom());
    if ladder.players.is_empty() {
        let first = if app.is_logged_in() { "Set" } else { "Press a to log in. Then set" };
        let text = format!("Nobody has one yet. {first} up a game under Play, with Rated on.");
        return canvas.page(rows, &text, 0);
    }
    let mut shown: Vec<_> = ladder.players.iter().take(rows.height.max(1) as usize).collect();
    if let Some(own) = ladder.own.as_ref().filter(|own| !shown.contains(own)) {
        shown.truncate((rows.height - 1).max(0) as usize);
        shown.push(own);
    }
    let rest = canvas.right(page.line(1), "Rating Games", WOOD);
    canvas.text(rest, "    Name", WOOD);
    for (index, row @ LadderRow { rank, name, strength }) in (0..rows.height).zip(shown) {
        let style = if ladder.own.as_ref() == Some(row) { GOOD } else { PLAIN };
        let figures = format!(" {}{:>6}", format::rating(strength.shown), strength.games);
        let rest = canvas.right(rows.line(index), &figures, style);
        canvas.text(rest, &format!("{rank:>3} {name}"), style);
    }
}

fn draw_tables(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby, if_empty: &str) {
    let rows = lobby.listings().iter().map(|table| {
        let note = match (&table.id, &table.result, &table.tournament) {
            (None, ..) => "wants a player",
            (_, Some(result), _) => &result.date,
            (.., Some(_)) => "tournament",
            (.., None) => "playing",
        };
        let (name, details) = (title(&table.terms), format::players(table));
        Summary { name, details, note: note.into(), is_urgent: table.id.is_none() }
    });
    draw_summaries(canvas, area, &rows.collect::<Vec<_>>(), lobby, (GAME_LIST_WIDTH, if_empty));
}

fn own_row(row: &OwnRow) -> Summary {
    let (name, details, note, is_urgent) = match row {
        OwnRow::Game(game) => {
            let players = list(with_ratings(&game.listing.players, &game.listing.ratings), "and");
            (title(&game.listing.terms), players, standing(game), game.is_due())
        }
        OwnRow::Challenge(it) => {
            let from = with_rating(&it.from, it.ratings.first().copied().flatten());
            (title(&it.terms), from, "challenges you".into(), true)
        }
        OwnRow::Tournament(row) => return tournament_row(row),
    };
    Summary { name, details, note, is_urgent }
}

fn tournament_row(row: &TournamentRow) -> Summary {
    let details = format!("{} by {}", row.code, row.maker);
    let (name, note) = (tournament_title(row), tournament_progress(row));
    Summary { name, details, note, is_urgent: row.entry_open && row.token.is_none() }
}

fn draw_tournaments(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby) {
    let (name, details) = ("Make a tournament…".into(), "Anyone may, guests too.".into());
    let make = Summary { name, details, note: String::new(), is_urgent: false };
    let rows: Vec<_> =
        [make].into_iter().chain(lobby.tournaments.iter().map(tournament_row)).collect();
    draw_summaries(canvas, area, &rows, lobby, (area.width * 2 / 5 + 3, ""));
}

fn draw_summaries(
    canvas: &mut Canvas<'_>,
    area: Area,
    rows: &[Summary],
    lobby: &Lobby,
    (name_width, if_empty): (i32, &str),
) {
    if rows.is_empty() {
        return canvas.centre(area.line(area.height / 2), if_empty, DIM);
    }
    let selected = lobby.selected();
    draw_rows(canvas, area, rows, selected, |canvas, line, index, row| {
        let name = line.until(line.x + name_width);
        draw_item(canvas, name, &row.name, index, index == selected);
        canvas.hit(line, Hit::Item(index));
        let style = if row.is_urgent { GOOD } else { DIM };
        let rest = canvas.right(line.from(name.right() + 1), &format!(" {}", row.note), style);
        canvas.text(rest, &row.details, PLAIN);
    });
}

/// The people on the left, and their talk on the right.
fn draw_people(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby, scroll: usize) {
    let (People { here, chat, .. }, selected) = (&lobby.people, lobby.selected());
    let names = area.until(area.x + PEOPLE_LIST_WIDTH);
    if here.is_empty() {
        canvas.text(names.line(0), "Nobody else is here.", DIM);
    }
    canvas.fill(Area { x: names.right(), width: 1, ..area }, '│', DIM);
    canvas.keys(names.line(-1), &[("f", "find someone who is away", Some(Key::Char('f')))]);
    let rows = names.between(names.y, names.bottom() - 1);
    draw_rows(canvas, rows, here, selected, |canvas, line, index, person| {
        let status = format!(" {}", lobby.people.status(person));
        let rest = canvas.right(line.until(line.right() - 1), &status, DIM);
        draw_item(
            canvas,
            rest,
            &with_rating(&person.name, person.rating),
            index,
            index == selected,
        );
    });
    let talk = area.from(names.right() + 2);
    if chat.lines.is_empty() {
        canvas.text(talk.line(0), "Press t to talk to the lobby.", DIM);
    }
    draw_story(canvas, talk, chat, scroll);
}
