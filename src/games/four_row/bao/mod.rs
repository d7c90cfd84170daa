//! Bao la Kiswahili by the Zanzibar tournament rules, and Bao la Kujifunza for beginners.
//!
//! A move is listed whole, its one possible choice (safari) included.

mod notation;
mod rules;
#[cfg(test)]
mod tests;
mod variant;

use super::VariantSetup;
use crate::games::spec::{Entry, GameOption, Group};
use rules::Bao;

pub(super) const BAO: Entry = Entry {
    name: "bao",
    aliases: &["bao-la-kiswahili", "zanzibar-bao"],
    title: "Bao",
    group: Group::FourRows,
    summary: "Zanzibar; two stages, a house and compulsory captures",
    intro: "Empty your opponent's front row, or leave them no move. Choose a pit, and \
        which way to sow it.",
    rules: "You sow either way round your own two rows, A (front) and B. Pick a pit and L or R \
        for the way your hand starts: A6L. If the last seed falls in an occupied pit, lift that \
        pit and sow on. You lose if your front row is empty or you cannot move.\n\n\
        You must capture if you can. While your store lasts, add a seed to an occupied front pit \
        that faces seeds, and take them. Later, sow 2 to 15 seeds so as to end in such a pit. \
        Further laps of that move capture likewise. Sow what you take into your front row from \
        one end: the near end after a capture at 1, 2, 7 or 8, else the end that keeps your \
        direction. After adding a seed, L or R names that end.\n\n\
        Otherwise sow from the front row if you can, adding a seed while you have any, and \
        capture nothing (*). Once your store is empty, single seeds cannot move.\n\n\
        Pit A5 is your house until it is emptied. While you add seeds and it holds 6 or more, a \
        move stops there, though a capturing move may go on (A3R>). A * move starts there only \
        as a last resort, and sows two seeds.\n\n\
        Takasia: once stores are empty, a * move that threatens just one pit and allows no \
        capture may block that pit for a turn. After 2000 moves, more seeds win.",
    options: &[],
    revision: 1,
    setup: &VariantSetup::<Bao>::NEW,
};

pub(super) const KUJIFUNZA: Entry = Entry {
    name: "bao-kujifunza",
    aliases: &["bao-la-kujifunza", "kujifunza"],
    title: "Bao la Kujifunza",
    group: Group::FourRows,
    summary: "East Africa; Bao for beginners, with no store or house",
    intro: "Empty your opponent's front row, or leave them no move. Choose a pit, and \
        which way to sow it.",
    rules: "Every pit starts with two seeds. You sow either way round your own two rows, A \
        (front) and B. Pick a pit with two seeds or more, and L or R for the way your hand \
        starts: A5R. If the last seed falls in an occupied pit, lift that pit and sow on; in an \
        empty pit the move ends.\n\n\
        You must capture if you can: sow at most 15 seeds so that the last falls in an occupied \
        front pit that faces seeds, and take those seeds. Further laps of that move capture \
        likewise. Sow what you take into your front row from one end: the near end after a \
        capture at 1, 2, 7 or 8, and otherwise the end that keeps your direction.\n\n\
        A move that does not capture with its first lap (*) captures nothing at all. It starts \
        in the front row if it can. If an end pit is all you have in front, sow it towards the \
        centre. A move that would never end is not allowed.\n\n\
        You lose if your front row is empty or you cannot move. After 2000 moves, more seeds win.",
    options: &[GameOption::switch("takasia", "a lone threatened pit is blocked")],
    revision: 1,
    setup: &VariantSetup::<Bao>::NEW,
};
