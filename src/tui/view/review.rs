//! The screen of a review: the table, and under it a graph of the lead.

use super::canvas::{Area, Canvas};
use super::context::DrawContext;
use super::line_style;
use super::table::draw_table;
use super::theme::{ALERT, BOLD, DIM, PLAIN, WOOD, inverse};
use crate::games::Seat;
use crate::protocol::wire::Terms;
use crate::text::title;
use crate::tui::app::{App, Review};
use crate::tui::input::Key;

/// From the first seat far behind to far ahead.
const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '█'];
/// The tallest bar stands for at least this lead.
const MIN_RANGE: f64 = 6.0;
/// The room on the graph's line for the number of the move.
const PLACE_WIDTH: i32 = 17;
/// And for the lead after that move.
const LEAD_WIDTH: i32 = 16;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Area, app: &App, review: &Review) {
    let (game, clock) = (review.record.spec.to_string(), review.record.clock.clone());
    let game = title(&Terms { game, clock, ..Terms::default() });
    let ctx = DrawContext::of_review(review);
    draw_table(canvas, area, app, &format!("Review: {game}"), &ctx);
    let footer = area.inset(1, 0);
    let caption = &review.animator.highlights.caption;
    match &app.banner {
        Some(banner) => canvas.text(footer.line(-3), &banner.text, line_style(banner.kind)),
        None if caption.is_empty() => canvas.text(footer.line(-3), &summary(review), DIM),
        None => canvas.text(footer.line(-3), caption, PLAIN),
    };
    let line = footer.line(-2);
    canvas.text(line, &format!("Move {} of {}", review.at, review.log.moves.len()), BOLD);
    let graph = line.from(line.x + PLACE_WIDTH).until(line.right() - LEAD_WIDTH);
    let rest = draw_graph(canvas, graph, review);
    if let Some(shown) = review.leads.iter().find(|lead| lead.ply as usize == review.at) {
        let name = ctx.name(Seat::FIRST);
        canvas.text(line.from(rest.x + 1), &format!("{:+.1} {name}", shown.lead), PLAIN);
    }
    let keys = [
        ("←", "back", Some(Key::Left)),
        ("→", "next", Some(Key::Right)),
        ("↑↓", "ten", None),
        ("m", "mistake", Some(Key::Char('m'))),
        ("p", "play on", Some(Key::Char('p'))),
        ("s", "save", Some(Key::Char('s'))),
        ("Esc", "close", Some(Key::Esc)),
        ("Home", "start", Some(Key::Home)),
        ("End", "end", Some(Key::End)),
    ];
    canvas.keys(footer.line(-1), &keys);
}

fn summary(review: &Review) -> String {
    match (review.awaited, review.leads.is_empty(), review.mistakes.len()) {
        (Some(ply), ..) => format!("The computer is looking at move {ply}…"),
        (None, true, _) => String::new(),
        (None, false, 0) => "The computer found no mistakes.".into(),
        (None, false, _) => "? marks a mistake, ?? a blunder. The better move is outlined.".into(),
    }
}

/// A bar for each move, or for several in a long game. Returns the rest of the line.
fn draw_graph(canvas: &mut Canvas<'_>, mut line: Area, review: &Review) -> Area {
    let stride = review.log.moves.len().div_ceil(line.width.max(1) as usize).max(1);
    let range = review.leads.iter().map(|it| it.lead.abs()).fold(MIN_RANGE, f64::max);
    for moves in review.leads.chunks(stride) {
        let height = (moves[moves.len() - 1].lead / range + 1.0) * (BARS.len() / 2) as f64;
        let bar = BARS[(height.round() as usize).min(BARS.len() - 1)];
        let plies = || moves.iter().map(|it| it.ply as usize);
        let style = if plies().any(|ply| review.mistake_at(ply).is_some()) { ALERT } else { WOOD };
        line = match plies().any(|ply| ply == review.at) {
            true => canvas.text(line, "│", inverse(style)),
            false => canvas.text(line, &bar.to_string(), style),
        };
    }
    line
}
