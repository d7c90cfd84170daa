//! Why a card or a row is the one to choose.

use super::{Action, ActionValue, Turn, cheapest_row, is_full};
use crate::games::count;
use crate::games::nimmt::{Card, Rows};

pub(in crate::engine) fn reason(turn: Turn<'_>, best: ActionValue) -> String {
    let fact = match best.action {
        Action::Play(card) => of_card(turn, card),
        Action::Take(row) => of_row(&turn.rows, row),
    };
    if turn.actions().len() == 1 {
        return format!("It is your last card. {fact}");
    }
    format!("{fact} Expect about {:.1} more heads in this deal.", best.heads)
}

fn of_card(turn: Turn<'_>, card: Card) -> String {
    let rows = &turn.rows;
    let Some(row) = rows.target(card) else {
        let heads = count(rows.heads(cheapest_row(rows)), "head");
        return format!("The {card} is below every row, but the cheapest costs only {heads}.");
    };
    let (end, number) = (rows.end(row), row + 1);
    let between = turn.unseen().iter().filter(|&other| end < other && other < card).count();
    let heads = count(rows.heads(row), "head");
    if is_full(rows, row) {
        return match between {
            0 => format!("The {card} takes row {number} for {heads}: better now than later."),
            _ => format!("Row {number} is full, but a card below the {card} may take it first."),
        };
    }
    let room = Rows::LENGTH - rows.cards(row).len();
    let follows = format!("The {card} follows the {end} in row {number}");
    match between {
        0 => format!("{follows}, and nobody holds a card in between."),
        _ if between.min(turn.game.players() - 1) < room => {
            format!("{follows}, which has room for it even if others go there first.")
        }
        _ => format!("{follows}; {} could come in between.", count(between, "unseen card")),
    }
}

fn of_row(rows: &Rows, row: usize) -> String {
    let (number, heads) = (row + 1, count(rows.heads(row), "head"));
    if rows.heads(row) == rows.heads(cheapest_row(rows)) {
        format!("Row {number} costs {heads}, and no row costs less.")
    } else {
        format!("Row {number} costs {heads}, but leaving the cheaper rows works out better.")
    }
}
