//! A card table as text.

use std::fmt::Write;

use super::{INDENT, clipped, push_list, push_notes};
use crate::games::scene::{Card, CardTable};
use crate::games::{SeatNames, Seats, count};

/// The width of ` 104(1)`.
const CARD_COLUMNS: usize = 7;
const CARDS_PER_LINE: usize = 10;

pub(super) fn draw(table: &CardTable, names: &SeatNames<'_>) -> Vec<String> {
    let mut lines = Vec::with_capacity(16);
    push_notes(&mut lines, &table.notes);
    for (index, row) in table.rows.iter().enumerate() {
        lines.push(row_line(index + 1, row, table.row_length));
    }
    let seats = Seats::all(table.heads.len()).iter();
    let name = |seat| clipped(names.object(seat));
    let shown = seats.clone().zip(&table.shown);
    let shown = shown.map(|(seat, card)| format!("{} {}", name(seat), card.number));
    push_list(&mut lines, "Last cards: ", shown);
    let heads = seats.zip(&table.heads).map(|(seat, heads)| format!("{} {heads}", name(seat)));
    push_list(&mut lines, "Heads taken: ", heads);
    push_list(&mut lines, "Yet to choose: ", table.choosing.iter().map(|seat| name(seat).into()));
    if let Some(card) = table.chosen {
        lines.push(format!("{INDENT}You chose {}({}).", card.number, card.heads));
    }
    if !table.hand.is_empty() {
        lines.push(format!("{INDENT}Your hand, with each card's heads in brackets:"));
    }
    for cards in table.hand.chunks(CARDS_PER_LINE) {
        let mut line = String::from(INDENT);
        push_cards(&mut line, cards);
        lines.push(line);
    }
    lines
}

/// A row, with a dot for each free place.
fn row_line(number: usize, row: &[Card], length: usize) -> String {
    let mut line = format!("{INDENT}Row {number}:");
    push_cards(&mut line, row);
    for _ in row.len()..length.min(CARDS_PER_LINE) {
        let _ = write!(line, "{:^CARD_COLUMNS$}", '.');
    }
    let heads: usize = row.iter().map(|card| usize::from(card.heads)).sum();
    let full = if row.len() >= length { ", full" } else { "" };
    let _ = write!(line, "  = {}{full}", count(heads, "head"));
    line
}

fn push_cards(line: &mut String, cards: &[Card]) {
    for card in cards {
        let _ = write!(line, " {:>3}({})", card.number, card.heads);
    }
}
