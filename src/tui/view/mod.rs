//! Draws the state. It reads no clock and changes nothing, so a state always looks the same.

mod board;
mod boxed;
mod canvas;
mod cards;
mod compact;
mod context;
mod labels;
mod lobby;
mod overlay;
mod prompt;
mod review;
mod rows;
mod table;
mod theme;
mod tournament;

use ratatui::Frame;
use ratatui::style::Style;

pub(crate) use self::canvas::DrawOutput;
use self::canvas::{Area, Canvas, wrap};
pub(crate) use self::theme::Theme;
use self::theme::{ALERT, BOLD, CHAT, DIM, GOOD, PLAIN, SEED, inverse};
use super::app::{App, ConnectionState, LineKind, Screen};

/// Columns and lines. Everything fits 80 by 24, and is drawn more simply down to this.
const MIN_SIZE: (i32, i32) = (60, 18);
/// A larger terminal gets margins.
const MAX_SIZE: (i32, i32) = (120, 36);
const MAX_ANNOUNCEMENT_LINES: usize = 3;

pub(crate) fn draw(app: &App, theme: Theme, frame: &mut Frame<'_>) -> DrawOutput {
    let whole = Area::new(0, 0, frame.area().width.into(), frame.area().height.into());
    let mut canvas = Canvas::new(frame.buffer_mut(), theme);
    if whole.width < MIN_SIZE.0 || whole.height < MIN_SIZE.1 {
        let text = format!("Please make this window at least {} by {}.", MIN_SIZE.0, MIN_SIZE.1);
        for (index, line) in (0..).zip(wrap(&text, whole.width)) {
            canvas.text(whole.line(index), &line, PLAIN);
        }
        return canvas.output;
    }
    let area = whole.centred(MAX_SIZE.0, MAX_SIZE.1);
    let below = area.between(area.y + announcement(app, area).len() as i32, area.bottom());
    match app.screen() {
        Screen::Tournament(screen) => tournament::draw(&mut canvas, below, app, screen),
        Screen::Lobby => lobby::draw(&mut canvas, below, app),
        Screen::Table(game) => table::draw_game(&mut canvas, area, app, game),
        Screen::Review(review) => review::draw(&mut canvas, area, app, review),
    }
    if let Some(overlay) = &app.overlay {
        overlay::draw(&mut canvas, area, overlay, app);
    }
    for (index, line) in (0..).zip(announcement(app, area)) {
        canvas.fill(area.line(index), ' ', inverse(ALERT));
        canvas.text(area.line(index).inset(1, 0), &line, inverse(ALERT));
    }
    let output = canvas.output;
    if let Some((x, y)) = output.cursor {
        frame.set_cursor_position((x as u16, y as u16));
    }
    output
}

/// The lines at the top. A board cannot make room, so there it covers only the title.
fn announcement(app: &App, area: Area) -> Vec<String> {
    let Some(announcement) = &app.announcement else { return Vec::new() };
    let has_room =
        app.overlay.is_none() && matches!(app.screen(), Screen::Lobby | Screen::Tournament(_));
    let mut lines = wrap(&announcement.text, area.width - 2);
    let last = if has_room { lines.len().min(MAX_ANNOUNCEMENT_LINES) } else { 1 };
    // Drawing cuts the last line, and marks the cut.
    let rest = lines.split_off(last.saturating_sub(1)).join(" ");
    lines.push(rest);
    lines
}

/// The top line: a heading, then a note on the game or else the server's address.
fn draw_title(canvas: &mut Canvas<'_>, line: Area, app: &App, heading: &str, note: &str) {
    let rest = canvas.text(line, " Mancala ", inverse(SEED));
    let rest = canvas.text(rest.from(rest.x + 1), heading, BOLD);
    let location = match (&app.server, app.screen()) {
        _ if !note.is_empty() => note.into(),
        (Some(server), Screen::Lobby | Screen::Tournament(_)) if !app.name.is_empty() => {
            let login = if app.is_logged_in() { ", logged in" } else { "" };
            format!("{}{login} at {server}", app.name)
        }
        (server, _) => server.clone().unwrap_or_default(),
    };
    canvas.right(rest.inset(1, 0), &location, DIM);
}

fn connection_warning(app: &App) -> Option<&'static str> {
    Some(match app.connection.state() {
        ConnectionState::Up => return None,
        ConnectionState::AwaitingHello => " Connecting… ",
        ConnectionState::RetryAt(_) | ConnectionState::Reconnecting => {
            " No connection. Reconnecting… "
        }
        ConnectionState::Kicked => " Disconnected ",
    })
}

fn line_style(kind: LineKind) -> Style {
    match kind {
        LineKind::Intro | LineKind::Story => PLAIN,
        LineKind::Chat => CHAT,
        LineKind::Notice => BOLD,
        LineKind::News => GOOD,
        LineKind::Error => ALERT,
    }
}
