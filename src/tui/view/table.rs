//! The screen of a game or a review: the table, the story and the moves under it, and the prompt.

use super::canvas::{Area, Canvas, window, wrap};
use super::context::DrawContext;
use super::theme::{ALERT, BOLD, DIM, SELECTED};
use super::{board, cards, line_style, prompt};
use crate::games::scene::Scene;
use crate::protocol::wire::Mistake;
use crate::text::title;
use crate::tui::app::{App, Game, GameLog, LineKind};

/// Under the log: a line of advice or buttons, the prompt, and the keys.
const FOOTER_HEIGHT: i32 = 3;
const MIN_LOG_HEIGHT: i32 = 4;
const MOVE_LIST_WIDTH: i32 = 25;

pub(super) fn draw_game(canvas: &mut Canvas<'_>, area: Area, app: &App, game: &Game) {
    let round = game.start.round.map(|round| format!("Round {round}: ")).unwrap_or_default();
    let heading = round + &title(&game.start.terms());
    draw_table(canvas, area, app, &heading, &DrawContext::of_game(game, app.now));
    let footer = area.between(area.bottom() - FOOTER_HEIGHT, area.bottom());
    prompt::draw(canvas, footer.inset(1, 0), app, game);
}

/// Draws all but the footer.
pub(super) fn draw_table(
    canvas: &mut Canvas<'_>,
    area: Area,
    app: &App,
    name: &str,
    ctx: &DrawContext<'_>,
) {
    let room = area.between(area.y + 1, area.bottom() - FOOTER_HEIGHT - MIN_LOG_HEIGHT);
    let (used, notes) = match &ctx.animator.scene {
        Some(Scene::Pits(pits)) => (board::draw(canvas, room, pits, ctx), &pits.notes[..]),
        Some(Scene::Cards(table)) => (cards::draw(canvas, room, table, ctx), &table.notes[..]),
        None => (room.height, &[][..]),
    };
    super::draw_title(canvas, area.line(0), app, name, &notes.join(" "));
    draw_log(canvas, area.between(room.y + used, area.bottom() - FOOTER_HEIGHT), app, ctx);
}

fn draw_log(canvas: &mut Canvas<'_>, area: Area, app: &App, ctx: &DrawContext<'_>) {
    let (divider, body) = (area.right() - MOVE_LIST_WIDTH, area.between(area.y + 1, area.bottom()));
    canvas.fill(area.line(0), '─', DIM);
    canvas.fill(Area { x: divider, width: 1, ..body }, '│', DIM);
    canvas.put(divider, area.y, "┬─ Moves ", DIM);
    if draw_story(canvas, body.until(divider).inset(1, 0), ctx.log, app.scroll) {
        canvas.right(area.line(0).until(divider - 1), " ↑ PgUp ", DIM);
    }
    let (list, moves) = (body.from(divider + 1).until(area.right() - 1), &ctx.log.moves);
    let at = ctx.review.map_or(moves.len(), |review| review.at).saturating_sub(1);
    let shown = moves.iter().skip(window(at, moves.len(), list.height));
    let shown: Vec<_> = shown.take(list.height.max(0) as usize).collect();
    let longest =
        shown.iter().filter_map(|ply| ply.word.as_deref().map(str::len)).fold(3, usize::max);
    let column = longest.min(MOVE_LIST_WIDTH as usize);
    for (index, ply) in (0..).zip(shown) {
        let is_marked = ctx.review.is_some_and(|review| review.at == ply.number as usize);
        let number = format!("{:>4} ", format!("{}.", ply.number));
        let line = canvas.text(list.line(index), &number, if is_marked { SELECTED } else { DIM });
        let mistake = ctx.review.and_then(|review| review.mistake_at(ply.number as usize));
        let word = [ply.word.as_deref().unwrap_or("?"), mistake.map_or("", Mistake::mark)].concat();
        let style = if mistake.is_some() { ALERT } else { BOLD };
        let line = canvas.text(line, &format!("{word:<column$} "), style);
        canvas.text(line, ctx.name(ply.seat), DIM);
    }
}

/// Shows the end of the log, and always the first line of the latest story, which names its move.
/// Returns whether to hint at lines hidden above.
pub(super) fn draw_story(
    canvas: &mut Canvas<'_>,
    area: Area,
    log: &GameLog,
    scroll: usize,
) -> bool {
    let mut lines = Vec::new();
    let mut latest = 0;
    for entry in &log.lines {
        // Only a newer story line dims the lines before it.
        if matches!(entry.kind, LineKind::Intro | LineKind::Story) {
            latest = lines.len();
        }
        // A prefix shows the kind without colour, and chat text cannot imitate it.
        let (first, rest) = match entry.kind {
            LineKind::Intro | LineKind::Story => ("", ""),
            LineKind::Chat => ("", "  "),
            LineKind::Notice | LineKind::News => ("• ", "  "),
            LineKind::Error => ("! ", "  "),
        };
        let wrapped = wrap(&entry.text, area.width - rest.len() as i32).into_iter().enumerate();
        let prefixed = |(index, line)| format!("{}{line}", if index == 0 { first } else { rest });
        lines.extend(wrapped.map(|line| (prefixed(line), entry.kind)));
    }
    canvas.output.scroll_limit = lines.len().saturating_sub(area.height.max(0) as usize);
    let first = canvas.output.scroll_limit.saturating_sub(scroll);
    if scroll == 0
        && latest < first
        && first + 1 < lines.len()
        && lines[latest].1 == LineKind::Story
    {
        lines[first] = (format!("{} …", lines[latest].0), LineKind::Story);
    }
    for (index, (line, kind)) in (0..area.height).zip(&lines[first..]) {
        let is_stale = *kind != LineKind::Chat && first + (index as usize) < latest && scroll == 0;
        canvas.text(area.line(index), line, if is_stale { DIM } else { line_style(*kind) });
    }
    first > latest || scroll > 0 && first > 0
}
