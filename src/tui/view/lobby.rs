//! The lobby's screen.

use super::canvas::{Area, Canvas, enter_key, window, wrap};
use super::line_style;
use super::table::draw_story;
use super::theme::{ACCENT, ALERT, BOLD, DIM, GOOD, PLAIN, SELECTED, WOOD, inverse};
use crate::games::{GameSpec, list};
use crate::text::{result, standing, title};
use crate::tui::app::{App, Lobby, People, Tab};
use crate::tui::format::rules_text;
use crate::tui::input::{Hit, Key};

const GAME_LIST_WIDTH: i32 = 24;
const PEOPLE_LIST_WIDTH: i32 = 32;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Area, app: &App) {
    super::draw_title(canvas, area.line(0), app, "Lobby", "");
    let (area, lobby) = (area.inset(1, 0), &app.lobby);
    draw_tabs(canvas, area.line(1), app);
    canvas.fill(area.line(2), '─', DIM);
    let message =
        app.banner.as_ref().map(|banner| (wrap(&banner.text, area.width), line_style(banner.kind)));
    let (message, style) = message.unwrap_or_default();
    let footer = area.bottom() - 3 - message.len().min(2) as i32;
    let body = area.between(area.y + 3, footer);
    canvas.fill(area.between(footer, footer + 1), '─', DIM);
    for (y, line) in (footer + 1..area.bottom() - 2).zip(&message) {
        canvas.text(area.between(y, y + 1), line, style);
    }
    let verb = match lobby.tab {
        Tab::Play => {
            draw_games(canvas, body, lobby, app.scroll);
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
            draw_own_games(canvas, body, lobby);
            "open"
        }
        Tab::People => {
            draw_people(canvas, body, lobby, app.scroll);
            "open"
        }
    };
    draw_status(canvas, area.line(-2), app);
    let mut keys = vec![("↑↓", "choose", None), enter_key(verb)];
    if !app.is_local() {
        keys.push(("j", "join by code", Some(Key::Char('j'))));
        keys.push(("t", "talk", Some(Key::Char('t'))));
        keys.push(("n", "name", Some(Key::Char('n'))));
    }
    keys.extend([("?", "keys", Some(Key::Char('?'))), ("q", "quit", Some(Key::Char('q')))]);
    canvas.keys(area.line(-1), &keys);
}

fn draw_tabs(canvas: &mut Canvas<'_>, mut line: Area, app: &App) {
    let labels = [" Play ", " Tables ", " Past games ", " Your games ", " People "];
    let shown = if app.is_local() { 1 } else { labels.len() };
    for (index, (tab, label)) in Tab::ALL.into_iter().zip(labels).enumerate().take(shown) {
        let style = if tab == app.lobby.tab { SELECTED } else { PLAIN };
        line = canvas.button(line, label, style, Hit::Tab(index));
        line = line.from(line.x + 1);
    }
    if shown > 1 {
        canvas.keys(line.from(line.x + 2), &[("←→", "switch", Some(Key::Tab))]);
    }
}

/// The state of the user's connection, queue or game, and the key that returns to it.
fn draw_status(canvas: &mut Canvas<'_>, line: Area, app: &App) {
    if let Some(warning) = super::connection_warning(app) {
        canvas.text(line, warning, inverse(ALERT));
        return;
    }
    let (text, style, esc_label) = match (&app.waiting, &app.game) {
        (Some(waiting), _) => (format!("{}…", waiting.summary), GOOD, "options"),
        (_, Some(game)) if game.ask().is_some() => {
            ("It is your move.".into(), GOOD, "back to the game")
        }
        (_, Some(_)) => ("Your table is still open.".into(), PLAIN, "back to it"),
        (None, None) => return,
    };
    let rest = canvas.text(line, &text, style);
    canvas.keys(rest.from(rest.x + 3), &[("Esc", esc_label, Some(Key::Esc))]);
}

fn draw_games(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby, scroll: usize) {
    // Each line is a game with its index, or a group's heading.
    let mut lines = Vec::new();
    for (index, entry) in lobby.games.iter().enumerate() {
        if index == 0 || lobby.games[index - 1].group != entry.group {
            lines.push((None, entry.group.title()));
        }
        lines.push((Some(index), entry.title));
    }
    let (selected, names) = (lobby.selected(), area.until(area.x + GAME_LIST_WIDTH));
    let at = lines.iter().position(|&(index, _)| index == Some(selected)).unwrap_or(0);
    let first = window(at, lines.len(), area.height);
    for (row, &(index, text)) in (0..area.height).zip(&lines[first..]) {
        let line = names.line(row).until(names.right() - 1);
        match index {
            Some(index) => draw_item(canvas, line, text, index, index == selected),
            None => _ = canvas.text(line, text, WOOD),
        }
    }
    canvas.fill(Area { x: names.right(), width: 1, ..area }, '│', DIM);
    if first + (area.height.max(0) as usize) < lines.len() {
        canvas.put(names.right(), area.bottom() - 1, "↓", ACCENT);
    }
    canvas.output.list_edge = names.right();
    let (entry, page) = (lobby.games[selected], area.from(names.right() + 2));
    canvas.text(page.line(0), entry.title, BOLD);
    let summary = wrap(entry.summary, page.width);
    (1..).zip(&summary).for_each(|(row, line)| _ = canvas.text(page.line(row), line, WOOD));
    let rules = page.between(page.y + 2 + summary.len() as i32, page.bottom());
    canvas.page(rules, &rules_text(&GameSpec::plain(entry)), scroll);
}

fn draw_tables(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby, if_empty: &str) {
    let (tables, selected) = (lobby.listings(), lobby.selected());
    if tables.is_empty() {
        return canvas.centre(area.line(area.height / 2), if_empty, DIM);
    }
    canvas.output.list_edge = area.right();
    let shown = tables.iter().enumerate().skip(window(selected, tables.len(), area.height));
    for (row, (index, table)) in (0..area.height).zip(shown) {
        let line = area.line(row);
        let game = line.until(line.x + GAME_LIST_WIDTH);
        let name = title(&table.terms);
        draw_item(canvas, game, &name, index, index == selected);
        canvas.hit(line, Hit::Item(index));
        let (note, style) = match (&table.id, &table.result) {
            (None, _) => ("wants a player", GOOD),
            (_, None) => ("playing", DIM),
            (_, Some(result)) => (&*result.date, DIM),
        };
        let rest = canvas.right(line.from(game.right() + 1), &format!(" {note}"), style);
        canvas.text(rest, &result::of_listing(table), PLAIN);
    }
}

fn draw_own_games(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby) {
    let (games, selected) = (&lobby.own_games, lobby.selected());
    if games.is_empty() {
        let text = "Your unfinished games at this server will be listed here.";
        return canvas.centre(area.line(area.height / 2), text, DIM);
    }
    canvas.output.list_edge = area.right();
    let shown = games.iter().enumerate().skip(window(selected, games.len(), area.height));
    for (row, (index, game)) in (0..area.height).zip(shown) {
        let line = area.line(row);
        let name = line.until(line.x + line.width * 2 / 5 + 3);
        draw_item(canvas, name, &title(&game.listing.terms), index, index == selected);
        canvas.hit(line, Hit::Item(index));
        let note = format!(" {}", standing(game));
        let rest = canvas.right(
            line.from(name.right() + 1),
            &note,
            if game.is_due() { GOOD } else { DIM },
        );
        canvas.text(rest, &list(&game.listing.players, "and"), PLAIN);
    }
}

/// The people on the left, and their talk on the right.
fn draw_people(canvas: &mut Canvas<'_>, area: Area, lobby: &Lobby, scroll: usize) {
    let (People { here, chat, .. }, selected) = (&lobby.people, lobby.selected());
    let names = area.until(area.x + PEOPLE_LIST_WIDTH);
    if here.is_empty() {
        canvas.text(names.line(0), "Nobody else is here.", DIM);
    }
    let shown = here.iter().enumerate().skip(window(selected, here.len(), area.height));
    for (row, (index, person)) in (0..area.height).zip(shown) {
        let line = names.line(row).until(names.right() - 1);
        let rest = canvas.right(line, &format!(" {}", lobby.people.status(person)), DIM);
        draw_item(canvas, rest, &person.name, index, index == selected);
    }
    canvas.fill(Area { x: names.right(), width: 1, ..area }, '│', DIM);
    canvas.output.list_edge = names.right();
    let talk = area.from(names.right() + 2);
    if chat.lines.is_empty() {
        canvas.text(talk.line(0), "Press t to talk to the lobby.", DIM);
    }
    draw_story(canvas, talk, chat, scroll);
}

fn draw_item(canvas: &mut Canvas<'_>, line: Area, text: &str, index: usize, is_selected: bool) {
    let (pointer, style) = if is_selected { ('▸', SELECTED) } else { (' ', PLAIN) };
    canvas.fill(line, ' ', style);
    canvas.text(line, &format!("{pointer} {text}"), style);
    canvas.hit(line, Hit::Item(index));
}
