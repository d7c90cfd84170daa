//! Boards, cards and pages as plain text.
//!
//! Every line fits [`COLUMNS`]. One that holds a player's name is always indented, so that no name
//! can imitate the start of a protocol line.

mod board;
mod cards;
mod pages;
#[cfg(test)]
mod tests;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub(crate) use self::pages::{games_page, long_games_page, rules_page};
use super::page::Page;
pub(crate) use super::wrapping::wrap;
use super::wrapping::{COLUMNS, wrap_indented};
use crate::games::SeatNames;
use crate::games::scene::{Place, Scene};

const INDENT: &str = "  ";
/// The server's names are no wider, but those in a record can be.
const NAME_COLUMNS: usize = 20;

/// Draws a scene for one reader, with the places in `highlight` in colour.
pub(super) fn write_scene(
    scene: &Scene,
    names: &SeatNames<'_>,
    highlight: &[Place],
    page: &mut Page<'_>,
) {
    match scene {
        Scene::Pits(board) => board::draw(board, names, highlight, page),
        Scene::Cards(table) => page.lines(cards::draw(table, names)),
    }
}

/// The lines of [`write_scene`].
pub(crate) fn scene(scene: &Scene, names: &SeatNames<'_>, highlight: &[Place]) -> Vec<String> {
    let mut out = Vec::new();
    write_scene(scene, names, highlight, &mut Page::new(&mut out));
    String::from_utf8_lossy(&out).lines().map(String::from).collect()
}

/// Adds an indented list after a heading, and breaks lines only between its items.
fn push_list(lines: &mut Vec<String>, heading: &str, items: impl IntoIterator<Item = String>) {
    let mut items = items.into_iter();
    let Some(first) = items.next() else { return };
    let mut line = format!("{INDENT}{heading}{first}");
    for item in items {
        line.push(',');
        // A blank goes before the item, and a comma may follow it.
        if line.width() + item.width() + 2 > COLUMNS {
            lines.push(std::mem::replace(&mut line, " ".repeat(INDENT.len() + heading.width())));
        } else {
            line.push(' ');
        }
        line.push_str(&item);
    }
    lines.push(line);
}

fn push_notes(lines: &mut Vec<String>, notes: &[String]) {
    for note in notes {
        lines.extend(wrap_indented(note, INDENT, INDENT));
    }
}

/// As much of a name as fits [`NAME_COLUMNS`].
fn clipped(name: &str) -> &str {
    if name.len() <= NAME_COLUMNS || name.width() <= NAME_COLUMNS {
        return name;
    }
    let mut width = 0;
    let overflows = |c: char| {
        width += c.width().unwrap_or(0).max(1);
        width > NAME_COLUMNS
    };
    name.find(overflows).map_or(name, |end| &name[..end])
}
