//! Tchouba, from Mozambique. Each extra capture is a decision of its own.

mod rules;
#[cfg(test)]
mod tests;

use super::{MAX_WIDTH, VariantSetup};
use crate::games::spec::{Entry, GameOption, Group};
use rules::Tchouba;

pub(super) const TCHOUBA: Entry = Entry {
    name: "tchouba",
    aliases: &["tchuba", "tshuba", "ntchuva", "ntxuva"],
    title: "Tchouba",
    group: Group::FourRows,
    summary: "Mozambique; up to 160 pits, and extra pits with each capture",
    intro: "Take all your opponent's seeds by ending in an empty front pit that faces theirs. \
        Choose one of your pits to sow it.",
    rules: "Every pit starts with two seeds. You sow anticlockwise round your own two rows, A \
        (front) and B. Pick a pit with two seeds or more: B5. If the last seed falls in an \
        occupied pit, lift that pit and sow on, until it falls in an empty one. Only when you \
        have nothing but single seeds may you move one, and only into an empty pit.\n\n\
        If you end in your front row and the pit facing it has seeds, you capture them and any \
        in the pit behind. You then take extra pits of your choice from either of your \
        opponent's rows: pick each when asked (xa6), or the whole move at once (B5xa6). Captured \
        seeds leave the game.\n\n\
        You lose if you cannot move. A move that would never end is not allowed. After 2000 \
        moves, more seeds win.",
    options: &[
        GameOption::range("pits", 4, MAX_WIDTH as u16, "pits in a row, an even number")
            .with_default(|_| 16),
        GameOption::range("extra", 0, 2, "extra pits that a capture takes")
            .with_default(|spec| if spec.value("pits") < Some(16) { 1 } else { 2 }),
    ],
    revision: 1,
    setup: &VariantSetup::<Tchouba>::NEW,
};
