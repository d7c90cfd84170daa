//! A mancala board between its players' names, in the largest form that fits.

use ratatui::style::Style;

use super::canvas::{Area, Canvas};
use super::context::{DrawContext, Emphasis};
use super::theme::{ACCENT, BOLD, DIM, SELECTED, inverse};
use super::{boxed, compact};
use crate::games::scene::{Board, Direction, Mark, Pit, Side, Target};

/// The name lines are at least this wide, however small the board.
const MIN_NAME_WIDTH: i32 = 56;

/// Draws at the top of `room`, and returns the number of lines used.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    room: Area,
    board: &Board,
    ctx: &DrawContext<'_>,
) -> i32 {
    let inner = room.inset(0, 1);
    let (used, shows_stores) = match boxed::Layout::fitting(board, inner) {
        Some(layout) => (layout.draw(canvas, board, ctx), true),
        None => (compact::draw(canvas, inner, board, ctx), false),
    };
    let lines = room.centred(used.width.max(MIN_NAME_WIDTH), room.height).inset(1, 0);
    let near = board.rows.last().map_or(Side::South, |row| row.side);
    for (side, y) in [(near.other(), room.y), (near, used.bottom())] {
        let mut line = lines.between(y, y + 1);
        let seat = board.seats[side.index()];
        if let Some((time, style)) = ctx.clock(seat) {
            line = canvas.right(line, &time, style);
        }
        if let Some(store) = board.stores.iter().find(|s| s.side == side && !shows_stores) {
            let style = match ctx.emphasis(Target::Pit(store.place)) {
                Emphasis::None => BOLD,
                emphasis => inverse(emphasis.outline().1),
            };
            line = canvas.right(
                line.until(line.right() - 1),
                &format!(" store {} ", store.seeds),
                style,
            );
        }
        line = ctx.draw_name(canvas, line, seat);
        if let Some((word, style)) = ctx.status(seat) {
            line = canvas.text(line.from(line.x + 2), word, style);
        }
        let is_explained_here =
            |mark: &&Mark| mark.owner.map_or(side != near, |owner| owner == seat);
        let pits = board.rows.iter().flat_map(|row| &row.pits);
        let mut marks: Vec<_> =
            pits.filter_map(|pit| pit.mark.as_ref()).filter(is_explained_here).collect();
        marks.sort_by_key(|mark| mark.symbol);
        marks.dedup_by_key(|mark| mark.symbol);
        for Mark { symbol, meaning, .. } in marks {
            line = canvas.text(line.from(line.x + 3), &format!("{symbol} = {meaning}"), DIM);
        }
    }
    used.height + 2
}

pub(super) fn columns(board: &Board) -> i32 {
    board.rows.iter().map(|row| row.pits.len() as i32).max().unwrap_or(0)
}

/// Rows pair off into loops, and turning the board round keeps a loop's direction.
pub(super) fn arrow(board: &Board, row: usize) -> Option<&'static str> {
    let leftwards = (board.sowing? == Direction::Anticlockwise) == row.is_multiple_of(2);
    Some(if leftwards { "←" } else { "→" })
}

/// The labels along the far or the near edge, each with its column and its style.
///
/// A label stands for the pits of its half of the board, and lights up if one can be played.
pub(super) fn edge_labels<'a>(
    board: &'a Board,
    is_far: bool,
    ctx: &DrawContext<'_>,
) -> Vec<(&'a str, Style)> {
    let (far, near) = board.rows.split_at(board.rows.len() / 2);
    let (half, outer) = if is_far { (far, far.first()) } else { (near, near.last()) };
    let label = |(column, pit): (usize, &'a Pit)| {
        let pits = half.iter().filter_map(|row| row.pits.get(column));
        let mut targets = pits.map(|pit| Target::Pit(pit.place));
        let style = if targets.clone().any(|at| ctx.emphasis(at) == Emphasis::Selected) {
            SELECTED
        } else if targets.any(|at| ctx.is_legal(at)) {
            ACCENT
        } else {
            DIM
        };
        (pit.label.as_str(), style)
    };
    outer.into_iter().flat_map(|row| row.pits.iter().enumerate()).map(label).collect()
}
