//! The screen of a game or a review: the table, the story and the moves under it, and the prompt.

use super::canvas::{Area, Canvas, window, wrap};
use super::scenery::DrawContext;
use super::theme::{FAINT, PLAIN, SELECTED, STRONG};
use super::{board, cards, prompt, tone};
use crate::games::scene::Scene;
use crate::text::title;
use crate::tui::app::{App, Game, Journal, Review, Stage, Tone};
use crate::tui::input::Key;

/// Under the journal: a line of advice or buttons, the prompt, and the keys.
const FOOT: i32 = 3;
const MIN_JOURNAL: i32 = 4;
const MOVE_LIST: i32 = 25;

pub(super) fn draw_game(canvas: &mut Canvas<'_>, area: Area, app: &App, game: &Game) {
    let scenery = DrawContext::of_game(game, app.now);
    let heading = title(&game.start.game, game.start.clock.as_deref());
    super::draw_title(canvas, area.line(0), app, &heading, &notes(&game.stage));
    let journal = draw_stage(canvas, area, &game.stage, &scenery);
    draw_journal(canvas, journal, &game.journal, None, app.scroll, &scenery);
    prompt::draw(canvas, area.between(area.bottom() - FOOT, area.bottom()).inset(1, 0), app, game);
}

pub(super) fn draw_review(canvas: &mut Canvas<'_>, area: Area, app: &App, review: &Review) {
    let (scenery, record) = (DrawContext::of_review(review), &review.record);
    let heading = format!("Review: {}", title(&record.spec.to_string(), record.clock.as_deref()));
    super::draw_title(canvas, area.line(0), app, &heading, &notes(&review.stage));
    let journal = draw_stage(canvas, area, &review.stage, &scenery);
    draw_journal(canvas, journal, &review.journal, Some(review.at), app.scroll, &scenery);
    let foot = area.inset(1, 0);
    match &app.flash {
        Some(flash) => canvas.text(foot.line(-3), &flash.text, tone(flash.tone)),
        None => canvas.text(foot.line(-3), &review.stage.accents.caption, PLAIN),
    };
    let place = format!("Move {} of {}", review.at, review.journal.moves.len());
    canvas.text(foot.line(-2), &place, STRONG);
    let keys = [
        ("←", "back", Some(Key::Left)),
        ("→", "next", Some(Key::Right)),
        ("↑↓", "ten moves", None),
        ("Home", "start", Some(Key::Home)),
        ("End", "end", Some(Key::End)),
        ("s", "save", Some(Key::Char('s'))),
        ("Esc", "close", Some(Key::Esc)),
    ];
    canvas.keys(foot.line(-1), &keys);
}

fn notes(stage: &Stage) -> String {
    match &stage.scene {
        Some(Scene::Pits(board)) => board.notes.join(" "),
        Some(Scene::Cards(table)) => table.notes.join(" "),
        None => String::new(),
    }
}

/// Returns the area that is left for the journal.
fn draw_stage(
    canvas: &mut Canvas<'_>,
    area: Area,
    stage: &Stage,
    scenery: &DrawContext<'_>,
) -> Area {
    let room = area.between(area.y + 1, area.bottom() - FOOT - MIN_JOURNAL);
    let used = match &stage.scene {
        Some(Scene::Pits(pits)) => board::draw(canvas, room, pits, scenery),
        Some(Scene::Cards(table)) => cards::draw(canvas, room, table, scenery),
        None => room.height,
    };
    area.between(room.y + used, area.bottom() - FOOT)
}

/// `marked` is the number of the move to point at. Without one, the list shows the latest.
fn draw_journal(
    canvas: &mut Canvas<'_>,
    area: Area,
    journal: &Journal,
    marked: Option<usize>,
    scroll: usize,
    scenery: &DrawContext<'_>,
) {
    let (divide, body) = (area.right() - MOVE_LIST, area.between(area.y + 1, area.bottom()));
    canvas.fill(area.line(0), '─', FAINT);
    canvas.fill(Area { x: divide, width: 1, ..body }, '│', FAINT);
    canvas.put(divide, area.y, "┬─ Moves ", FAINT);
    if draw_story(canvas, body.until(divide).inset(1, 0), journal, scroll) {
        canvas.right(area.line(0).until(divide - 1), " ↑ PgUp ", FAINT);
    }
    let (list, moves) = (body.from(divide + 1).until(area.right() - 1), &journal.moves);
    let at = marked.unwrap_or(moves.len()).saturating_sub(1);
    let shown = moves.iter().skip(window(at, moves.len(), list.height));
    let shown: Vec<_> = shown.take(list.height.max(0) as usize).collect();
    let longest =
        shown.iter().filter_map(|ply| ply.word.as_deref().map(str::len)).fold(3, usize::max);
    let column = longest.min(MOVE_LIST as usize);
    for (index, ply) in (0..).zip(shown) {
        let is_marked = marked == Some(ply.number as usize);
        let number = format!("{:>4} ", format!("{}.", ply.number));
        let line = canvas.text(list.line(index), &number, if is_marked { SELECTED } else { FAINT });
        let line =
            canvas.text(line, &format!("{:<column$} ", ply.word.as_deref().unwrap_or("?")), STRONG);
        canvas.text(line, scenery.name(ply.seat), FAINT);
    }
}

/// Shows the end of the story, and returns whether a recent part is out of sight above.
fn draw_story(canvas: &mut Canvas<'_>, area: Area, journal: &Journal, scroll: usize) -> bool {
    let mut lines = Vec::new();
    let mut latest = 0;
    for entry in &journal.lines {
        // A question or other news must not make the move before it look old.
        if entry.tone == Tone::Story {
            latest = lines.len();
        }
        // Each kind has a sign, so that neither colour nor a user's words decide what it is.
        let (first, rest) = match entry.tone {
            Tone::Story => ("", ""),
            Tone::Chat => ("", "  "),
            Tone::Notice => ("• ", "  "),
            Tone::Problem => ("! ", "  "),
        };
        let wrapped = wrap(&entry.text, area.width - rest.len() as i32).into_iter().enumerate();
        let signed = |(index, line)| format!("{}{line}", if index == 0 { first } else { rest });
        lines.extend(wrapped.map(|line| (signed(line), entry.tone)));
    }
    canvas.drawn.scroll_limit = lines.len().saturating_sub(area.height.max(0) as usize);
    let first = canvas.drawn.scroll_limit.saturating_sub(scroll);
    for (index, (line, kind)) in (0..area.height).zip(&lines[first..]) {
        let is_stale = *kind != Tone::Chat && first + (index as usize) < latest && scroll == 0;
        canvas.text(area.line(index), line, if is_stale { FAINT } else { tone(*kind) });
    }
    first > latest || scroll > 0 && first > 0
}
