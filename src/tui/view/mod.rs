//! Draws the state. It reads no clock and changes nothing, so a state always looks the same.

mod board;
mod bowls;
mod canvas;
mod cards;
mod lobby;
mod overlay;
mod prompt;
mod scenery;
mod strip;
mod table;
mod theme;

use ratatui::Frame;
use ratatui::style::Style;

pub(super) use self::canvas::Drawn;
use self::canvas::{Area, Canvas, wrap};
pub(super) use self::theme::Theme;
use self::theme::{ALARM, CHAT, FAINT, PLAIN, SEED, STRONG, inverse};
use super::app::{App, Link, Screen, Tone};

/// Columns and lines. Everything fits 80 by 24, and is drawn more simply down to this.
const LEAST: (i32, i32) = (60, 18);
/// A larger terminal gets margins.
const MOST: (i32, i32) = (120, 36);

pub(super) fn draw(app: &App, theme: Theme, frame: &mut Frame<'_>) -> Drawn {
    let whole = Area::new(0, 0, frame.area().width.into(), frame.area().height.into());
    let mut canvas = Canvas::new(frame.buffer_mut(), theme);
    if whole.width < LEAST.0 || whole.height < LEAST.1 {
        let text = format!("Please make this window at least {} by {}.", LEAST.0, LEAST.1);
        for (index, line) in (0..).zip(wrap(&text, whole.width)) {
            canvas.text(whole.line(index), &line, PLAIN);
        }
        return canvas.drawn;
    }
    let area = whole.centred(MOST.0, MOST.1);
    match app.screen() {
        Screen::Lobby => lobby::draw(&mut canvas, area, app),
        Screen::Table(game) => table::draw_game(&mut canvas, area, app, game),
        Screen::Review(review) => table::draw_review(&mut canvas, area, app, review),
    }
    if let Some(overlay) = &app.overlay {
        overlay::draw(&mut canvas, area, overlay, app.scroll);
    }
    let drawn = canvas.drawn;
    if let Some((x, y)) = drawn.cursor {
        frame.set_cursor_position((x as u16, y as u16));
    }
    drawn
}

/// The top line: what this is, and either a note on the game or where the reader is.
fn draw_title(canvas: &mut Canvas<'_>, line: Area, app: &App, heading: &str, note: &str) {
    let rest = canvas.text(line, " Mancala ", inverse(SEED));
    let rest = canvas.text(rest.from(rest.x + 1), heading, STRONG);
    let whereabouts = match (&app.server, app.screen()) {
        _ if !note.is_empty() => note.into(),
        (Some(server), Screen::Lobby) if !app.name.is_empty() => {
            format!("{} at {server}", app.name)
        }
        (server, _) => server.clone().unwrap_or_default(),
    };
    canvas.right(rest.inset(1, 0), &whereabouts, FAINT);
}

fn link_trouble(link: Link) -> &'static str {
    match link {
        Link::Up | Link::Opening => " Connecting… ",
        Link::Down { .. } | Link::Reconnecting => " No connection. Reconnecting… ",
        Link::Dismissed => " Disconnected ",
    }
}

fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Story => PLAIN,
        Tone::Chat => CHAT,
        Tone::Notice => STRONG,
        Tone::Problem => ALARM,
    }
}
