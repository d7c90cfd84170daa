//! Omweso, from Uganda.
//!
//! The players first arrange their seeds. In play, each chance to reverse is a decision of its
//! own. The move waits before the seeds in question are picked up, so all 64 are always in pits.

mod arranging;
mod rules;
#[cfg(test)]
mod tests;
mod variant;

use super::VariantSetup;
use crate::games::spec::{Entry, GameOption, Group};
use rules::Omweso;

pub(super) const OMWESO: Entry = Entry {
    name: "omweso",
    aliases: &["mweso"],
    title: "Omweso",
    group: Group::FourRows,
    summary: "Uganda; arrange your own seeds, and capture in reverse",
    intro: "Leave your opponent no pit with two seeds. First choose how your seeds start, \
        then one of your pits to sow.",
    rules: "First each player arranges 32 seeds. Choose fours, twos or stairs for a ready-made \
        start, or custom to fill your pits one by one.\n\n\
        You sow anticlockwise round your own two rows, A (front) and B. Pick a pit with two \
        seeds or more: B1. If the last seed falls in an empty pit, the move ends. If it falls \
        in an occupied front pit and both of your opponent's pits in that column have seeds, \
        capture them and sow them from where the lap began. Otherwise lift the pit and sow on.\n\n\
        A lap from one of your four leftmost pits may go clockwise if it then captures, and so \
        may the seeds that it wins. Answer r (reverse) or f (forward) when asked, or give the \
        whole move at once: A4fr.\n\n\
        You win if your opponent cannot move, or by capturing in both end columns in one move. \
        A move of over 1000 laps draws. After 2000 moves and answers, more seeds win.",
    options: &[
        GameOption::switch("reverse", "reverse captures").with_default(|_| 1),
        GameOption::switch("two_heads", "capturing at both ends wins").with_default(|_| 1),
        GameOption::switch("first_capture", "a player's first move may capture")
            .with_default(|_| 1),
    ],
    revision: 1,
    setup: &VariantSetup::<Omweso>::NEW,
};
