//! What the lobby, a tournament's screen and the dialogs share: tabs, lists and the banner.

use super::canvas::{Area, Canvas, window, wrap};
use super::line_style;
use super::theme::{ACCENT, DIM, PLAIN, SELECTED};
use crate::tui::app::App;
use crate::tui::input::{Hit, Key};

const MAX_BANNER_LINES: usize = 3;

pub(super) fn draw_tabs(canvas: &mut Canvas<'_>, mut line: Area, labels: &[&str], open: usize) {
    for (index, label) in labels.iter().enumerate() {
        let style = if index == open { SELECTED } else { PLAIN };
        line = canvas.button(line, &format!(" {label} "), style, Hit::Tab(index));
    }
    if labels.len() > 1 {
        canvas.keys(line.from(line.x + 2), &[("←→", "switch", Some(Key::Tab))]);
    }
}

/// Draws a rule and any message above the last two lines, and returns the rule's line.
pub(super) fn draw_banner(canvas: &mut Canvas<'_>, area: Area, app: &App) -> i32 {
    let message =
        app.banner.as_ref().map(|banner| (wrap(&banner.text, area.width), line_style(banner.kind)));
    let (message, style) = message.unwrap_or_default();
    let rule = area.bottom() - 3 - message.len().min(MAX_BANNER_LINES) as i32;
    canvas.fill(area.between(rule, rule + 1), '─', DIM);
    for (y, line) in (rule + 1..area.bottom() - 2).zip(&message) {
        canvas.text(area.between(y, y + 1), line, style);
    }
    rule
}

/// Has `draw` draw each of the rows round the selected one. An arrow shows that more follow.
pub(super) fn draw_rows<T>(
    canvas: &mut Canvas<'_>,
    area: Area,
    rows: &[T],
    selected: usize,
    mut draw: impl FnMut(&mut Canvas<'_>, Area, usize, &T),
) {
    canvas.output.list_edge = area.right();
    let first = window(selected, rows.len(), area.height);
    for (line, (index, row)) in (0..area.height).zip(rows.iter().enumerate().skip(first)) {
        draw(canvas, area.line(line), index, row);
    }
    if first + (area.height.max(0) as usize) < rows.len() {
        canvas.put(area.right(), area.bottom() - 1, "↓", ACCENT);
    }
}

pub(super) fn draw_item(
    canvas: &mut Canvas<'_>,
    line: Area,
    text: &str,
    index: usize,
    is_selected: bool,
) {
    let (pointer, style) = if is_selected { ('▸', SELECTED) } else { (' ', PLAIN) };
    canvas.fill(line, ' ', style);
    canvas.text(line, &format!("{pointer} {text}"), style);
    canvas.hit(line, Hit::Item(index));
}
