//! Drawing with signed coordinates and clipping, so that no size or count can make it fail.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::{ACCENT, Border, DIM, PLAIN, SELECTED, Theme};
use crate::tui::app::Editor;
use crate::tui::input::{Hit, Key};

/// A key's name, what it does, and the key that a click on it presses.
pub(super) type KeyHint = (&'static str, &'static str, Option<Key>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl Area {
    pub(super) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(super) fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// One line, counted from the top, or from the bottom if negative.
    pub(super) fn line(self, index: i32) -> Self {
        Self { y: index + if index < 0 { self.bottom() } else { self.y }, height: 1, ..self }
    }

    pub(super) fn inset(self, sides: i32, ends: i32) -> Self {
        Self::new(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)
    }

    /// The part from this column on.
    pub(super) fn from(self, x: i32) -> Self {
        Self { x, width: self.right() - x, ..self }
    }

    /// The part before this column.
    pub(super) fn until(self, x: i32) -> Self {
        Self { width: x - self.x, ..self }
    }

    /// The lines from `top` to just before `bottom`.
    pub(super) fn between(self, top: i32, bottom: i32) -> Self {
        Self { y: top, height: bottom - top, ..self }
    }

    /// A part in the middle, no larger than this.
    pub(super) fn centred(self, width: i32, height: i32) -> Self {
        let (width, height) = (width.min(self.width), height.min(self.height));
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Self { x, y, width, height }
    }

    fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

/// Layout from the last frame, needed for the mouse and for scrolling.
#[derive(Debug, Default)]
pub(crate) struct DrawOutput {
    pub(crate) scroll_limit: usize,
    pub(super) hits: Vec<(Area, Hit)>,
    pub(super) cursor: Option<(i32, i32)>,
    /// Left of this column the wheel moves through a list. From it on, it scrolls text.
    pub(super) list_edge: i32,
}

impl DrawOutput {
    pub(crate) fn hit(&self, x: u16, y: u16) -> Option<Hit> {
        let under = self.hits.iter().rfind(|(area, _)| area.contains(x.into(), y.into()));
        under.map(|&(_, hit)| hit)
    }

    pub(crate) fn wheel(&self, x: u16, upwards: bool) -> Key {
        match (i32::from(x) < self.list_edge, upwards) {
            (true, true) => Key::Up,
            (true, false) => Key::Down,
            (false, true) => Key::PageUp,
            (false, false) => Key::PageDown,
        }
    }
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) output: DrawOutput,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { buffer, theme, output: DrawOutput::default() }
    }

    /// Writes from the left of a line, cut to fit, and returns the rest of that line.
    pub(super) fn text(&mut self, line: Area, text: &str, style: Style) -> Area {
        let text = clipped(text, line.width);
        let text: String = text.chars().map(|c| self.theme.glyph(c)).collect();
        if let (Ok(x), Ok(y)) = (u16::try_from(line.x), u16::try_from(line.y))
            && self.buffer.area.contains((x, y).into())
        {
            let style = Style::reset().patch(self.theme.style(style));
            self.buffer.set_stringn(x, y, &text, line.width.max(0) as usize, style);
        }
        line.from(line.x + width(&text))
    }

    pub(super) fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.text(Area::new(x, y, width(text), 1), text, style);
    }

    pub(super) fn centre(&mut self, line: Area, text: &str, style: Style) {
        self.text(line.from(line.x + (line.width - width(text) + 1).max(0) / 2), text, style);
    }

    /// Writes at the right of a line, and returns the part before it.
    pub(super) fn right(&mut self, line: Area, text: &str, style: Style) -> Area {
        let x = line.x.max(line.right() - width(text));
        self.text(line.from(x), text, style);
        line.until(x)
    }

    pub(super) fn fill(&mut self, area: Area, c: char, style: Style) {
        let line = c.to_string().repeat(area.width.max(0) as usize);
        (0..area.height).for_each(|index| _ = self.text(area.line(index), &line, style));
    }

    pub(super) fn frame(&mut self, area: Area, border: Border, style: Style) {
        let [top_left, top_right, bottom_left, bottom_right, horizontal, vertical] = border;
        let inner = (area.width - 2).max(0) as usize;
        for index in 0..area.height {
            let (left, middle, right) = match index {
                0 => (top_left, horizontal, top_right),
                _ if index == area.height - 1 => (bottom_left, horizontal, bottom_right),
                _ => (vertical, ' ', vertical),
            };
            let middle = middle.to_string().repeat(inner);
            self.text(area.line(index), &format!("{left}{middle}{right}"), style);
        }
    }

    /// Dims everything drawn so far, and drops its click areas and cursor.
    pub(super) fn fade(&mut self) {
        let dim = Style::reset().patch(self.theme.style(DIM));
        self.buffer.set_style(self.buffer.area, dim);
        self.output = DrawOutput::default();
    }

    pub(super) fn hit(&mut self, area: Area, hit: Hit) {
        self.output.hits.push((area, hit));
    }

    /// Text that can be clicked. Returns the rest of the line.
    pub(super) fn button(&mut self, line: Area, text: &str, style: Style, hit: Hit) -> Area {
        let rest = self.text(line, text, style);
        self.hit(line.until(rest.x), hit);
        rest
    }

    /// One of a row of buttons. Returns the rest of the line.
    pub(super) fn choice(&mut self, line: Area, label: &str, is_selected: bool, hit: Hit) -> Area {
        let style = if is_selected { SELECTED } else { ACCENT };
        let rest = self.button(line, &format!("[ {label} ]"), style, hit);
        rest.from(rest.x + 1)
    }

    /// Hints that do not fit are left out.
    pub(super) fn keys(&mut self, mut line: Area, keys: &[KeyHint]) {
        for &(name, meaning, key) in keys {
            if width(name) + 1 + width(meaning) > line.width {
                return;
            }
            let rest = self.text(line, name, ACCENT);
            let rest = self.text(rest.from(rest.x + 1), meaning, DIM);
            key.into_iter().for_each(|key| self.hit(line.until(rest.x), Hit::Key(key)));
            line = rest.from(rest.x + 3);
        }
    }

    /// Scrolls the text sideways to keep the cursor visible.
    pub(super) fn editor(&mut self, line: Area, editor: &Editor) {
        let (text, cursor) = editor.shown();
        let (mut chars, mut cursor) = (text.chars(), cursor as i32);
        while cursor >= line.width
            && let Some(hidden) = chars.next()
        {
            cursor -= hidden.width().unwrap_or(0) as i32;
        }
        self.text(line, chars.as_str(), PLAIN);
        self.output.cursor = Some((line.x + cursor, line.y));
    }

    /// Wrapped text from line `scroll` on. If it does not fit, the last line is a paging hint.
    pub(super) fn page(&mut self, area: Area, text: &str, scroll: usize) {
        let (lines, height) = (wrap(text, area.width), area.height.max(1) as usize);
        let shown = if lines.len() > height { height - 1 } else { height };
        self.output.scroll_limit = lines.len().saturating_sub(shown);
        let first = scroll.min(self.output.scroll_limit);
        for (index, line) in (0..).zip(lines.iter().skip(first).take(shown)) {
            self.text(area.line(index), line, PLAIN);
        }
        if shown < height {
            let has_more = first < self.output.scroll_limit;
            let label = if has_more { "↓ PgDn for more" } else { "↑ PgUp" };
            let key = if has_more { Key::PageDown } else { Key::PageUp };
            self.right(area.line(-1), label, DIM);
            self.hit(area.line(-1), Hit::Key(key));
        }
    }
}

pub(super) fn enter_key(meaning: &'static str) -> KeyHint {
    ("Enter", meaning, Some(Key::Enter))
}

pub(super) fn width(text: &str) -> i32 {
    text.width().min(u16::MAX.into()) as i32
}

pub(super) fn wrap(text: &str, width: i32) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1) as usize)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// The first of `length` items to show, so that a window of `room` items includes `at`.
pub(super) fn window(at: usize, length: usize, room: i32) -> usize {
    let room = room.max(1) as usize;
    at.saturating_sub(room / 2).min(length.saturating_sub(room))
}

fn clipped(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.into();
    }
    let mut left = room - 1;
    let fits = |c: &char| {
        left -= c.width().unwrap_or(0) as i32;
        left >= 0
    };
    text.chars().take_while(fits).chain((room > 0).then_some('…')).collect()
}
