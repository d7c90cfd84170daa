//! A card table as text.

use std::fmt::Write;

use super::{INDENT, clipped, push_list, push_notes};
use crate::games::scene::{Card, Spread};
use crate::games::{Seats, Voice, count};

/// The width of ` 104(1)`.
const CARD_COLUMNS: usize = 7;
const CARDS_PER_LINE: usize = 10;

pub(super) fn draw(spread: &Spread, voice: &Voice<'_>) -> Vec<String> {
    let mut lines = Vec::with_capacity(16);
    push_notes(&mut lines, &spread.notes);
    for (index, row) in spread.rows.iter().enumerate() {
        lines.push(row_line(index + 1, row, spread.row_length));
    }
    let seats = Seats::all(spread.heads.len()).iter();
    let name = |seat| clipped(voice.object(seat));
    let shown = seats.clone().zip(&spread.shown);
    push_list(
        &mut lines,
        "Last cards: ",
        shown.map(|(s, card)| format!("{} {}", name(s), card.number)),
    );
    let heads = seats.zip(&spread.heads).map(|(seat, heads)| format!("{} {heads}", name(seat)));
    push_list(&mut lines, "Heads taken: ", heads);
    push_list(&mut lines, "Yet to choose: ", spread.choosing.iter().map(|seat| name(seat).into()));
    if let Some(card) = spread.chosen {
        lines.push(format!("{INDENT}You chose {}({}).", card.number, card.heads));
    }
    if !spread.hand.is_empty() {
        lines.push(format!("{INDENT}Your hand, with each card's heads in brackets:"));
    }
    for cards in spread.hand.chunks(CARDS_PER_LINE) {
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
    for _ in row.len()..length {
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
