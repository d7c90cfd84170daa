//! Menus, forms, text inputs and pages, each in a box in the middle of the screen.

use super::canvas::{Area, Canvas, KeyHint, enter_key, width, window, wrap};
use super::line_style;
use super::rows::{draw_item, draw_rows};
use super::theme::{
    ACCENT, ALERT, BOLD, DIM, GOOD, PLAIN, SELECTED, SQUARE, WHITE_ON_BLACK, WOOD, inverse,
};
use crate::games::capitalised;
use crate::tui::app::{App, Editor, List, Menu, Overlay, Row, SecretForm, TextInput};
use crate::tui::input::{Hit, Key};

const CLOSE: KeyHint = ("Esc", "close", Some(Key::Esc));
const TEXT_WIDTH: i32 = 54;
const PAGE_WIDTH: i32 = 74;

/// A line without keys is a heading.
const KEYS: [(&str, &str); 19] = [
    ("", "In a game"),
    ("3 Enter", "type a move and play it"),
    ("←→↑↓ Enter", "pick a move, see where it ends, and play it"),
    ("mouse", "point to pick, click to play"),
    ("any key", "skip the animation"),
    ("Esc", "menu: hint, undo, draw, pause, resign, save"),
    ("hint Enter", "commands can be typed too"),
    ("y n", "accept or decline an offer"),
    ("Tab", "switch between moving and chatting"),
    ("PgUp PgDn", "scroll the story and the chat"),
    ("", "In the lobby"),
    ("↑↓ Enter", "pick a game, a table or a person"),
    ("←→", "switch between those lists"),
    ("j t a /", "use a code; talk; account; type a command"),
    ("", "Anywhere"),
    ("?", "these keys"),
    ("Ctrl-L", "draw the screen afresh"),
    ("Ctrl-Z", "go to the shell, until you type fg"),
    ("Ctrl-C", "quit at once, without resigning"),
];

pub(super) fn draw(canvas: &mut Canvas<'_>, screen: Area, overlay: &Overlay, app: &App) {
    canvas.fade();
    match overlay {
        Overlay::Menu(menu) => draw_menu(canvas, screen, menu),
        Overlay::List(list) => draw_list(canvas, screen, list),
        Overlay::Form(form) => {
            let title = format!("New game: {}", form.spec.variant().title);
            draw_form(canvas, screen, (&title, "start"), &form.rows(), form.selected);
        }
        Overlay::TournamentForm(form) => {
            draw_form(canvas, screen, ("New tournament", "make it"), &form.rows(), form.selected);
        }
        Overlay::SecretForm(form) => draw_secret_form(canvas, screen, form),
        Overlay::TextInput(input) => draw_text_input(canvas, screen, input),
        Overlay::Page { title, text } => draw_page(canvas, screen, title, text, app.scroll),
        Overlay::Lesson { text, editor } => draw_lesson(canvas, screen, text, editor, app),
        Overlay::Qr { text, lines } => draw_qr(canvas, screen, text, lines),
        Overlay::Keys => {
            let inside = draw_box(canvas, screen, "Keys", (60, KEYS.len() as i32), &[CLOSE]);
            for (index, (keys, meaning)) in (0..inside.height).zip(KEYS) {
                let line = inside.line(index);
                canvas.text(line.from(line.x + 2), keys, ACCENT);
                let (indent, style) = if keys.is_empty() { (0, BOLD) } else { (15, PLAIN) };
                canvas.text(line.from(line.x + indent), meaning, style);
            }
        }
    }
}

/// Returns the inside, which has the wanted size if the screen allows.
fn draw_box(
    canvas: &mut Canvas<'_>,
    screen: Area,
    title: &str,
    (width, height): (i32, i32),
    keys: &[KeyHint],
) -> Area {
    let frame = screen.centred(width + 6, height + 5);
    canvas.fill(frame.inset(-1, 0), ' ', PLAIN);
    canvas.frame(frame, SQUARE, PLAIN);
    canvas.text(frame.line(0).inset(2, 0), &format!(" {title} "), BOLD);
    let inside = frame.inset(3, 0);
    canvas.keys(inside.line(-2), keys);
    inside.between(frame.y + 2, frame.bottom() - 3)
}

fn draw_page(canvas: &mut Canvas<'_>, screen: Area, title: &str, text: &str, scroll: usize) {
    // Text that is laid out for a whole terminal covers the box's sides, and keeps its lines.
    let widest = text.lines().map(width).max().unwrap_or(0);
    let overhang = if widest > PAGE_WIDTH && widest <= PAGE_WIDTH + 6 { 3 } else { 0 };
    let columns = PAGE_WIDTH.min(screen.width - 6) + 2 * overhang;
    let size = (PAGE_WIDTH, wrap(text, columns).len() as i32);
    let inside = draw_box(canvas, screen, title, size, &[CLOSE]).inset(-overhang, 0);
    canvas.fill(inside, ' ', PLAIN);
    canvas.page(inside, text, scroll);
}

/// It has no box, because its text is laid out for a whole terminal.
fn draw_lesson(canvas: &mut Canvas<'_>, screen: Area, text: &str, editor: &Editor, app: &App) {
    canvas.fill(screen, ' ', PLAIN);
    let banner = app.banner.iter().flat_map(|banner| {
        wrap(&banner.text, screen.width).into_iter().map(|line| (line, line_style(banner.kind)))
    });
    let banner: Vec<_> = banner.take(3).collect();
    let top = screen.bottom() - 2 - banner.len() as i32;
    canvas.page(screen.between(screen.y, top), text, app.scroll);
    for (y, (line, style)) in (top..).zip(&banner) {
        canvas.text(screen.between(y, y + 1), line, *style);
    }
    let rest = canvas.text(screen.line(-2), "› ", DIM);
    canvas.editor(rest, editor);
    canvas.keys(screen.line(-1), &[enter_key("send"), ("↑↓", "scroll", None), CLOSE]);
}

/// It has no box, because a link's code needs nearly all of 24 rows.
fn draw_qr(canvas: &mut Canvas<'_>, screen: Area, text: &str, lines: &[String]) {
    let (columns, rows) = (lines.first().map_or(0, |line| width(line)), lines.len() as i32);
    let obstacle = if canvas.theme.ascii {
        "A QR code needs a terminal with Unicode.".into()
    } else if columns > screen.width || rows >= screen.height {
        format!("The QR code needs a window of {columns} by {}.", rows + 1)
    } else {
        String::new()
    };
    let lines = if obstacle.is_empty() { lines } else { std::slice::from_ref(&obstacle) };
    let area = screen.centred(screen.width, lines.len() as i32 + 2);
    let style = if obstacle.is_empty() && canvas.theme.colour { WHITE_ON_BLACK } else { PLAIN };
    canvas.fill(screen, ' ', PLAIN);
    let captions = [(text, BOLD), ("Press any key to go back.", DIM)];
    let shown = lines.iter().map(|line| (&**line, style)).chain(captions);
    for (row, (line, style)) in (0..area.height).zip(shown) {
        canvas.centre(area.line(row), line, style);
    }
}

fn draw_menu(canvas: &mut Canvas<'_>, screen: Area, menu: &Menu) {
    let labels = menu.items.iter().map(|item| width(item.label) + 6);
    // An indented line is there to be copied, so it is wrapped only if the screen is too narrow.
    let limit = |line: &str| if line.starts_with(' ') { i32::MAX } else { TEXT_WIDTH };
    let longest = labels.chain(menu.text.lines().map(|line| width(line).min(limit(line))));
    let columns = longest.fold(26, i32::max).min(screen.width - 6);
    let mut text = if menu.text.is_empty() { Vec::new() } else { wrap(&menu.text, columns) };
    text.extend((!text.is_empty()).then(String::new));
    let headline = 2 * i32::from(menu.headline.is_some());
    let size = (columns, headline + (text.len() + menu.items.len()) as i32);
    let inside = draw_box(canvas, screen, &menu.title, size, &[enter_key("choose"), CLOSE]);
    if let Some(words) = &menu.headline {
        canvas.centre(inside.line(0), &format!("  {words}  "), inverse(GOOD));
    }
    // On a small screen the text is cut before the items are.
    let top = inside.y.max(inside.bottom() - menu.items.len() as i32);
    for (y, line) in (inside.y + headline..top).zip(&text) {
        canvas.text(inside.between(y, y + 1), line, PLAIN);
    }
    let items = inside.between(top, inside.bottom());
    let first = window(menu.selected, menu.items.len(), items.height);
    for (row, (index, item)) in (0..items.height).zip(menu.items.iter().enumerate().skip(first)) {
        let (line, is_selected) = (items.line(row), index == menu.selected);
        let (pointer, style) = if is_selected { ('▸', SELECTED) } else { (' ', PLAIN) };
        canvas.fill(line, ' ', style);
        let rest = canvas.text(line, &format!("{pointer} {}", item.key), style.patch(ACCENT));
        canvas.text(rest.from(rest.x + 2), item.label, style);
        canvas.hit(line, Hit::Item(index));
    }
}

fn draw_list(canvas: &mut Canvas<'_>, screen: Area, list: &List) {
    // Each line is a row with its index, or a heading.
    let mut lines = Vec::new();
    for (index, row) in list.rows.iter().enumerate() {
        let gap = row.heading.as_ref().filter(|_| index > 0).map(|_| "");
        lines.extend(gap.into_iter().chain(row.heading.as_deref()).map(|text| (None, text)));
        lines.push((Some(index), &row.text));
    }
    let keys = [("↑↓", "choose", None), enter_key(list.verb), CLOSE];
    let keys = if lines.is_empty() { &keys[2..] } else { &keys };
    let inside = draw_box(canvas, screen, &list.title, (PAGE_WIDTH, lines.len() as i32 + 2), keys);
    canvas.text(inside.line(0), &list.text, PLAIN);
    let at = lines.iter().position(|line| line.0 == Some(list.selected)).unwrap_or(0);
    let rows = inside.between(inside.y + 2, inside.bottom());
    draw_rows(canvas, rows, &lines, at, |canvas, line, _, &(index, text)| match index {
        Some(index) => draw_item(canvas, line, text, index, index == list.selected),
        None => _ = canvas.text(line.from(line.x + 2), text, WOOD),
    });
}

fn draw_secret_form(canvas: &mut Canvas<'_>, screen: Area, form: &SecretForm) {
    let text = if form.text.is_empty() { Vec::new() } else { wrap(&form.text, TEXT_WIDTH) };
    let (status, style) = match &form.error {
        Some(error) => (wrap(error, TEXT_WIDTH), ALERT),
        None => (vec![if form.is_sent { "Waiting for the server…" } else { "" }.into()], DIM),
    };
    let (top, fields) = (text.len() as i32 + i32::from(!text.is_empty()), form.fields.len() as i32);
    let verb = if form.selected + 1 < form.fields.len() { "next" } else { "done" };
    let size = (TEXT_WIDTH, top + fields + 1 + status.len().min(3) as i32);
    let inside = draw_box(canvas, screen, form.title, size, &[enter_key(verb), CLOSE]);
    (0..).zip(&text).for_each(|(row, line)| _ = canvas.text(inside.line(row), line, PLAIN));
    for (index, (label, editor)) in form.fields.iter().enumerate() {
        let (line, is_selected) = (inside.line(top + index as i32), index == form.selected);
        canvas.text(line, label, if is_selected { BOLD } else { PLAIN });
        let rest =
            canvas.text(line.from(line.x + 14), if is_selected { "› " } else { "  " }, ACCENT);
        match is_selected {
            true => canvas.editor(rest, editor),
            false => _ = canvas.text(rest, &editor.shown().0, PLAIN),
        }
    }
    for (row, line) in (top + fields + 1..inside.height).zip(&status) {
        canvas.text(inside.line(row), line, style);
    }
}

fn draw_form(
    canvas: &mut Canvas<'_>,
    screen: Area,
    (title, verb): (&str, &'static str),
    rows: &[Row],
    selected: usize,
) {
    let keys = [("↑↓", "choose", None), ("←→", "change", None), enter_key(verb), CLOSE];
    let inside = draw_box(canvas, screen, title, (TEXT_WIDTH, rows.len() as i32 + 2), &keys);
    let room = inside.height - 2;
    let shown = rows.iter().enumerate().skip(window(selected, rows.len(), room));
    for (place, (index, row)) in (0..room).zip(shown) {
        let line = inside.line(place);
        let value = line.from(line.x + 18);
        canvas.hit(line, Hit::Item(index));
        if index == selected {
            canvas.text(line, &row.label, BOLD);
            let rest = canvas.button(value, "◂ ", ACCENT, Hit::Key(Key::Left));
            let rest = canvas.text(rest, &format!(" {} ", row.value), SELECTED);
            canvas.text(rest, " ▸", ACCENT);
            canvas.text(inside.line(-1), &capitalised(&row.help), DIM);
        } else {
            canvas.text(line, &row.label, PLAIN);
            canvas.text(value.from(value.x + 3), &row.value, PLAIN);
        }
    }
}

fn draw_text_input(canvas: &mut Canvas<'_>, screen: Area, input: &TextInput) {
    let keys = [enter_key("done"), CLOSE];
    let inside = draw_box(canvas, screen, input.title, (TEXT_WIDTH, 3), &keys);
    canvas.text(inside.line(0), input.text, PLAIN);
    let rest = canvas.text(inside.line(2), "› ", DIM);
    canvas.editor(rest, &input.editor);
}
