//! Games of Central Asia.

use crate::games::scene::Direction;
use crate::games::spec::{Entry, Group};
use crate::games::two_row::rule_set::{
    Capture, Count, Counts, Cycle, Leftovers, Notation, Origin, Reach, RuleSet, Target,
};

pub(in crate::games::two_row) const BESTEMSHE: RuleSet = RuleSet {
    pits: 5,
    seeds: 5,
    notation: Notation::ScoreSheet,
    origin: Origin::KeepsOne,
    capture: Capture::Count(Count { wins: Counts::Even, reach: Reach::OnePit }),
    target: Some(Target::Majority),
    cycle: Some(Cycle { quiet_moves: None, drawn: true, ..Cycle::HOUSE_RULE }),
    ..RuleSet::BASE
};

pub(in crate::games::two_row) const TOGUZ: RuleSet =
    RuleSet { pits: 9, seeds: 9, tuzdyks: true, ..BESTEMSHE };

pub(super) const TOGUZ_ENTRY: Entry = Entry {
    name: "toguz",
    aliases: &[
        "togyz",
        "togyzkumalak",
        "togyzqumalaq",
        "toguz kumalak",
        "toguz korgool",
        "toguz korgol",
        "тоғызқұмалақ",
        "тогызкумалак",
        "тогуз коргоол",
    ],
    title: "Togyzkumalak",
    group: Group::CentralAsia,
    summary: "The Kazakh and Kyrgyz game of even counts and tuzdyks",
    intro: "Capture 82 seeds, by making an even number in your opponent's pits with your last \
        seed. Choose a pit to sow it anticlockwise.",
    rules: "The national game of Kazakhstan and, as Toguz korgool, of Kyrgyzstan. 82 of the 162 \
        seeds win.\n\n\
        Choose one of your pits (7, or 76 as on a score sheet). One seed stays behind and the \
        rest are sown anticlockwise, one to a pit; a lone seed just moves on. If the last makes \
        an even number in your opponent's row, you capture that pit.\n\n\
        If it makes 3 there, the pit becomes your tuzdyk: those seeds and all that ever fall in \
        it are yours. You get only one, never on pit 9, and never on the same number as your \
        opponent's. The game ends at 82, or when the player to move has no seeds; each player \
        then adds their own row.\n\n\
        House rules: a position's third occurrence is a draw, and play stops after 10,000 moves.",
    options: &[],
    revision: 1,
    setup: &TOGUZ,
};

pub(super) const BESTEMSHE_ENTRY: Entry = Entry {
    name: "bestemshe",
    aliases: &["бестемше"],
    title: "Bestemshe",
    group: Group::CentralAsia,
    summary: "A small Togyzkumalak without tuzdyks, from Kazakhstan",
    intro: "Capture 26 seeds, by making an even number in your opponent's pits with your last \
        seed. Choose a pit to sow it anticlockwise.",
    rules: "Kazakhstan's short form of Togyzkumalak. 26 of the 50 seeds win.\n\n\
        Choose one of your pits (3, or 32 as on a score sheet). One seed stays behind and the \
        rest are sown anticlockwise, one to a pit; a lone seed just moves on. If the last makes \
        an even number in your opponent's row, you capture that pit. The game ends at 26, or when \
        the player to move has no seeds; each player then adds their own row.\n\n\
        House rules: a position's third occurrence is a draw, and play stops after 10,000 moves.",
    options: &[],
    revision: 1,
    setup: &BESTEMSHE,
};

pub(super) const ESON_KHORGOL: Entry = Entry {
    name: "eson-khorgol",
    aliases: &["eson xorgol", "eson korgool"],
    title: "Eson Khorgol",
    group: Group::CentralAsia,
    summary: "Shared pits and captures across a gap, from Mongolia",
    intro: "Capture 46 seeds, by ending among seeds just before an empty pit. Choose any pit, in \
        either row, to sow it clockwise.",
    rules: concat!(
        "A game of the Kazakhs of western Mongolia. Nobody owns a pit, and whoever captures more \
        of the 90 seeds wins.\n\n\
        Choose any pit that holds seeds: S1 to S5 or N1 to N5. Its seeds are sown clockwise, one \
        to a pit. If the last falls among other seeds and the next pit is empty, you capture the \
        pit beyond the empty one, in either row.\n\n\
        House rules: the game ends at 46 seeds or with fewer than 3 on the board; ",
        cycle_rule!(),
        "; the seeds left count for nobody."
    ),
    options: &[],
    revision: 1,
    setup: &RuleSet {
        pits: 5,
        seeds: 9,
        direction: Direction::Clockwise,
        shared_pits: true,
        capture: Capture::BeyondGap { if_occupied: true },
        target: Some(Target::Majority),
        fewest_seeds: Some(3),
        leftovers: Leftovers::Nobody,
        cycle: Some(Cycle { leftovers: Leftovers::Nobody, ..Cycle::HOUSE_RULE }),
        ..RuleSet::BASE
    },
};
