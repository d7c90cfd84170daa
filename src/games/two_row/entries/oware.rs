//! Oware and its kin: one lap, and captures by count.

use crate::games::scene::Direction;
use crate::games::spec::{Entry, Group};
use crate::games::two_row::rule_set::{
    Capture, Count, Counts, Cycle, Feeding, GrandSlam, LastResort, Leftovers, Notation, Origin,
    Reach, RuleSet, Target,
};
use crate::games::two_row::setup::{BOTH_ROWS, GRAND_SLAM, seeds};

const FIRST_REPEAT: Cycle = Cycle { occurrences: 2, quiet_moves: None, ..Cycle::HOUSE_RULE };

pub(in crate::games::two_row) const ABAPA: RuleSet = RuleSet {
    notation: Notation::Letters,
    feeding: Feeding::Reach,
    origin: Origin::Skipped,
    capture: Capture::Count(Count { wins: Counts::Between(2, 3), reach: Reach::Row }),
    grand_slam: GrandSlam::Void,
    target: Some(Target::Majority),
    cycle: Some(FIRST_REPEAT),
    ..RuleSet::BASE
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
    group: Group::OwareFamily,
    summary: "West Africa's tournament game, won by taking 2s and 3s",
    intro: "Capture 25 seeds, by making 2 or 3 in your opponent's pits with your last seed. Choose \
        a pit to sow it anticlockwise.",
    rules: "Also called Awale or Ayo, and played here by the Abapa rules. 25 of the 48 seeds win.\n\n\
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

pub(super) const OURI: Entry = Entry {
    name: "ouri",
    aliases: &["ouril", "uril"],
    title: "Ouri",
    group: Group::OwareFamily,
    summary: "Cape Verde's Oware, in which single seeds must wait",
    intro: "Capture 25 seeds, by making 2 or 3 in your opponent's pits with your last seed. Choose \
        a pit to sow it anticlockwise; single seeds must wait.",
    rules: concat!(
        "Cape Verde's Oware, as Portuguese school tournaments play it. 25 of the 48 seeds win.\n\n\
        Choose one of your pits, but a single seed only if none holds more. Its seeds are sown \
        anticlockwise, one to a pit, skipping the stores and the pit they came from. If the last \
        makes 2 or 3 in your opponent's row, you capture that pit, and the pits before it in that \
        row for as long as they hold 2 or 3. If your opponent has no seeds you must sow some \
        there, so after capturing them all you move again. The game ends at 25 or when feeding is \
        impossible; each player then adds their own row.\n\n\
        House rules: feeding comes before the rule on single seeds; ",
        cycle_rule!(),
        "."
    ),
    options: &[],
    revision: 1,
    setup: &RuleSet {
        last_resort: Some(LastResort::SingleSeeds),
        grand_slam: GrandSlam::MovesAgain,
        cycle: Some(Cycle::HOUSE_RULE),
        ..ABAPA
    },
};

pub(super) const WARRI: Entry = Entry {
    name: "warri",
    aliases: &["barbados warri", "english wari"],
    title: "Warri",
    group: Group::OwareFamily,
    summary: "Barbados's Oware, which punishes starving your opponent",
    intro: "Capture 25 seeds, by making 2 or 3 in your opponent's pits with your last seed. Choose \
        a pit to sow it anticlockwise. Never starve your opponent.",
    rules: concat!(
        "Barbados's Oware, by the Speightstown rules. 25 of the 48 seeds win, and anything less \
        is a draw.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit, skipping the \
        stores and the pit they came from. If the last makes 2 or 3 in your opponent's row, you \
        capture that pit, and the pits before it in that row for as long as they hold 2 or 3. If \
        your opponent has no seeds you must sow some there. If you cannot, or you capture all \
        their seeds, the game ends and the starved player gets every seed left on the board. \
        Seeds that only circle count for nobody.\n\n\
        House rule: to tell when seeds only circle, ",
        cycle_rule!(),
        "."
    ),
    options: &[],
    revision: 1,
    setup: &RuleSet {
        grand_slam: GrandSlam::Ends,
        win_needs_target: true,
        leftovers: Leftovers::Starved,
        cycle: Some(Cycle { leftovers: Leftovers::Nobody, ..Cycle::HOUSE_RULE }),
        ..ABAPA
    },
};

pub(super) const SONGO: Entry = Entry {
    name: "songo",
    aliases: &["songo ewondo"],
    title: "Songo",
    group: Group::OwareFamily,
    summary: "Cameroon's clockwise game, won by taking 2s, 3s and 4s",
    intro: "Capture 40 seeds, by making 2, 3 or 4 in your opponent's pits with your last seed. \
        Choose a pit to sow it clockwise.",
    rules: concat!(
        "The Ewondo and Bulu game of Cameroon, Gabon and Equatorial Guinea. 40 of the 70 seeds \
        win, and anything less is a draw.\n\n\
        Choose one of your pits. Its seeds are sown clockwise, one to a pit; any beyond 13 go \
        round your opponent's row alone. If the last makes 2, 3 or 4 in their pits 1 to 6, you \
        capture that pit, and those before it in that row for as long as they hold 2, 3 or 4, \
        unless that would empty the row. Ending in their pit 7 with 14 seeds or more captures \
        just that seed.\n\n\
        If your opponent has no seeds you must give 7, or else as many as you can. Your pit 1 \
        needs 3 seeds to be played; if you have no other move, its seeds go to your opponent's \
        store. The game ends at 40, with fewer than 10 seeds on the board, or when there is no \
        move; each player then adds their own row.\n\n\
        House rules: the rule on pit 1 holds even when you are not feeding; ",
        cycle_rule!(),
        "."
    ),
    options: &[],
    revision: 1,
    setup: &RuleSet {
        pits: 7,
        seeds: 5,
        direction: Direction::Clockwise,
        feeding: Feeding::Most,
        last_resort: Some(LastResort::Gift),
        origin: Origin::Overflow,
        capture: Capture::Count(Count { wins: Counts::Between(2, 4), reach: Reach::RowPastEntry }),
        grand_slam: GrandSlam::Void,
        target: Some(Target::Seeds(40)),
        win_needs_target: true,
        fewest_seeds: Some(10),
        ..RuleSet::BASE
    },
};

pub(super) const MICRO_WARI: Entry = Entry {
    name: "micro-wari",
    aliases: &[],
    title: "Micro-Wari",
    group: Group::OwareFamily,
    summary: "A puzzle with four pits and four seeds",
    intro: "Capture the most seeds, by ending in an empty pit of your opponent's. Choose a pit \
        to sow it anticlockwise.",
    rules: concat!(
        "A miniature by Assia Popova and Andre Deledicq, 1977: two pits each, with one seed in \
        each. The fuller store wins, and with best play that is north's.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit. If the last falls \
        in an empty pit of your opponent's, you capture that seed. The game ends when the player \
        to move has no seeds; each player then adds their own row.\n\n\
        House rule: ",
        cycle_rule!(),
        "."
    ),
    options: &[],
    revision: 1,
    setup: &RuleSet {
        pits: 2,
        seeds: 1,
        capture: Capture::Count(Count { wins: Counts::Between(1, 1), reach: Reach::OnePit }),
        ..RuleSet::BASE
    },
};

pub(super) const NANO_WARI: Entry = Entry {
    name: "nano-wari",
    aliases: &[],
    title: "Nano-Wari",
    group: Group::OwareFamily,
    summary: "A demonstration with two pits and no choices",
    intro: "There is no choice and no winner: sow your pit, and see how soon a position \
        comes back.",
    rules: "A demonstration by Assia Popova and Andre Deledicq, 1977: one pit each, and no choice, \
        capture or winner.\n\n\
        Empty your pit and sow its seeds into the two pits in turn, your opponent's first. The \
        game ends when a position occurs for the second time.\n\n\
        House rules: whose turn it is counts as part of a position, and the result is a 0-0 draw.",
    options: &[seeds(1, 4, |_| 4)],
    revision: 1,
    setup: &RuleSet {
        pits: 1,
        leftovers: Leftovers::Nobody,
        cycle: Some(Cycle { leftovers: Leftovers::Nobody, ..FIRST_REPEAT }),
        ..RuleSet::BASE
    },
};
