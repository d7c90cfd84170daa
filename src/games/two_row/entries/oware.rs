//! Oware and its kin: one lap, and captures by count.

use crate::games::catalogue::{Entry, Group};
use crate::games::two_row::rule_set::{
    Capture, Count, Counts, Cycle, Feeding, GrandSlam, Notation, Origin, Reach, RuleSet, Target,
};
use crate::games::two_row::setup::{BOTH_ROWS, GRAND_SLAM};

const FIRST_REPEAT: Cycle = Cycle { occurrences: 2, quiet_moves: None, ..Cycle::HOUSE };

pub(in crate::games::two_row) const ABAPA: RuleSet = RuleSet {
    notation: Notation::Letters,
    feeding: Feeding::Reach,
    origin: Origin::Skipped,
    capture: Capture::Count(Count { wins: Counts::Between(2, 3), reach: Reach::Row }),
    grand_slam: GrandSlam::Void,
    target: Some(Target::Majority),
    cycle: Some(FIRST_REPEAT),
    ..RuleSet::PLAIN
};

pub(super) const OWARE: Entry = Entry {
    name: "oware",
    aliases: &[
        "ayo",
        "ayo olopon",
        "awale",
        "awele",
        "awari",
        "abapa",
        "oware abapa",
        "wari",
        "owari",
    ],
    title: "Oware",
    group: Group::OwareKin,
    summary: "West Africa: the tournament game (Abapa); take 2s and 3s",
    primer: "Capture 25 seeds, by making 2 or 3 in your opponent's pits with your last seed. Type \
        a pit's number to sow it anticlockwise.",
    rules: "West Africa's game, by the Abapa tournament rules. 25 of the 48 seeds win.\n\n\
        Choose one of your pits (1 to 6, or A to F). Its seeds are sown anticlockwise, one to a \
        pit, skipping the stores and the pit they came from. If the last makes 2 or 3 in your \
        opponent's row, you capture that pit, and the pits before it in that row for as long as \
        they hold 2 or 3. If your opponent has no seeds you must sow some there. The game ends at \
        25, when feeding is impossible, or when a position repeats; each player then adds their \
        own row. House rule: it also ends after 10,000 moves.\n\n\
        A grand slam would capture all your opponent's seeds. It is void: sown, but nothing is \
        taken. By option it is illegal (unless forced), captures and ends the game, captures and \
        then feeds with a second move, or loses.",
    options: &[GRAND_SLAM, BOTH_ROWS],
    revision: 1,
    setup: &ABAPA,
};
