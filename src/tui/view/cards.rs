//! A card table: the rows, the players beside them, and the user's hand below.

use ratatui::style::Style;

use super::canvas::{Area, Canvas};
use super::context::{DrawContext, Emphasis};
use super::theme::{
    ACCENT, ALERT, BOLD, Border, DIM, DOUBLE, GOOD, HEAVY, PLAIN, ROUND, SEED, SELECTED, WOOD,
    inverse,
};
use crate::games::Seats;
use crate::games::scene::{Card, CardTable, Target};
use crate::tui::input::Hit;

const LABEL_WIDTH: i32 = 3;
const TOTAL_WIDTH: i32 = 5;
/// A card's width and height: as a box if there is room, else in brackets.
const BOXED: (i32, i32) = (7, 3);
const FLAT: (i32, i32) = (5, 1);

/// Draws at the top of `room`, and returns the number of lines used.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    room: Area,
    table: &CardTable,
    ctx: &DrawContext<'_>,
) -> i32 {
    let room = room.centred(80, room.height);
    let (rows, length) = (table.rows.len() as i32, table.row_length.min(8) as i32);
    let has_room = room.height > (rows + 1) * BOXED.1 && room.width >= 76;
    let (width, height) = if has_room { BOXED } else { FLAT };
    let grid = Area { width: LABEL_WIDTH + length * width + TOTAL_WIDTH, height, ..room };
    for (index, cards) in table.rows.iter().enumerate().take((room.height / height) as usize) {
        let area = Area { y: room.y + index as i32 * height, ..grid };
        draw_row(canvas, area, (index, cards), (length, width), ctx);
    }
    let upper = (rows * height).max(table.heads.len() as i32 + 1).min(room.height - height - 1);
    let players = Area { height: upper, ..room.from(grid.right() + 2) };
    draw_players(canvas, players.until(players.right() - 1), table, ctx);
    draw_hand(canvas, Area { y: room.y + upper, height: height + 1, ..room }, width, table, ctx);
    upper + height + 1
}

fn draw_row(
    canvas: &mut Canvas<'_>,
    area: Area,
    (index, cards): (usize, &[Card]),
    (length, width): (i32, i32),
    ctx: &DrawContext<'_>,
) {
    let (line, emphasis) = (area.line(area.height / 2), ctx.emphasis(Target::Row(index)));
    let label_style = match emphasis {
        Emphasis::Selected => SELECTED,
        Emphasis::Legal => ACCENT,
        _ => DIM,
    };
    canvas.text(line, &format!(" {} ", index + 1), label_style);
    for place in 0..length {
        let slot = Area { x: area.x + LABEL_WIDTH + place * width, width, ..area };
        match cards.get(place as usize) {
            None => canvas.centre(slot.line(slot.height / 2), "·", DIM),
            Some(card) => {
                let outline = match emphasis {
                    Emphasis::Selected => (HEAVY, ACCENT),
                    _ if ctx.animator.highlights.row == Some(index) => (DOUBLE, ALERT),
                    _ if ctx.animator.highlights.cards.contains(card) => (HEAVY, SEED),
                    _ => (ROUND, WOOD),
                };
                draw_card(canvas, slot, *card, outline);
            }
        }
    }
    let heads: u32 = cards.iter().map(|card| u32::from(card.heads)).sum();
    let is_full = cards.len() as i32 >= length;
    let total = format!("{heads}▼{}", if is_full { "!" } else { " " });
    canvas.right(line, &total, if is_full { ALERT } else { DIM });
    canvas.hit(area, Hit::Target(Target::Row(index)));
}

fn draw_players(canvas: &mut Canvas<'_>, area: Area, table: &CardTable, ctx: &DrawContext<'_>) {
    canvas.right(area.line(0), "played heads", DIM);
    let is_animating = ctx.animator.is_animating();
    let seats = Seats::all(table.heads.len()).iter().zip(&table.heads);
    for (index, (seat, heads)) in (1..area.height).zip(seats) {
        let line = canvas.right(area.line(index), &format!("{heads:>5}▼"), BOLD);
        let (card, style) = match (ctx.status(seat), table.shown.get(seat.index())) {
            (Some((word, style)), _) => (word.into(), style),
            (_, Some(card)) => (card.number.to_string(), if is_animating { BOLD } else { PLAIN }),
            _ => (if is_animating { "?" } else { "" }.into(), DIM),
        };
        let mut line = canvas.right(line, &format!("{card:>5}"), style);
        if let Some((time, style)) = ctx.clock(seat) {
            line = canvas.right(line, &time, style);
        }
        ctx.draw_name(canvas, line, seat);
    }
}

fn draw_hand(
    canvas: &mut Canvas<'_>,
    area: Area,
    width: i32,
    table: &CardTable,
    ctx: &DrawContext<'_>,
) {
    let mut hand: Vec<Card> = table.hand.iter().copied().chain(table.chosen).collect();
    hand.sort_by_key(|card| card.number);
    hand.dedup();
    let caption = match table.chosen {
        Some(card) => format!("Your hand: you chose {}", card.number),
        None if hand.is_empty() => return,
        None => "Your hand".into(),
    };
    let area = area.from(area.x + LABEL_WIDTH);
    canvas.text(area.line(0), &caption, DIM);
    for (index, &card) in (0..area.width / width).zip(&hand) {
        let slot = Area::new(area.x + index * width, area.y + 1, width, area.height - 1);
        let outline = match ctx.emphasis(Target::Card(card.number)) {
            _ if table.chosen == Some(card) => (DOUBLE, GOOD),
            emphasis => emphasis.outline(),
        };
        draw_card(canvas, slot, card, outline);
        canvas.hit(slot, Hit::Target(Target::Card(card.number)));
    }
}

fn draw_card(canvas: &mut Canvas<'_>, area: Area, card: Card, (border, style): (Border, Style)) {
    if area.height < BOXED.1 {
        let style = if border == ROUND { PLAIN } else { inverse(style) };
        canvas.text(area, &format!("[{:>3}]", card.number), style);
        return;
    }
    canvas.frame(area, border, style);
    canvas.centre(area.line(1), &card.number.to_string(), BOLD);
    let heads = match card.heads {
        heads @ ..=5 => "▼".repeat(heads.into()),
        heads => format!("▼×{heads}"),
    };
    canvas.centre(area.line(-1), &heads, if card.heads >= 3 { ALERT } else { SEED });
}
