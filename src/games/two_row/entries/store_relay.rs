//! Relay games that sow into the mover's store, from the Maldives to the Philippines.

use crate::games::scene::Direction;
use crate::games::spec::{Entry, GameOption, Group};
use crate::games::two_row::rule_set::{Capture, Laps, Refill, RuleSet, Starter, Stores, Stuck};
use crate::games::two_row::setup::{ROUNDS, SEEDS_LIKE_PITS, pits};

/// The move that these games share, given the side of the store and the way seeds travel.
macro_rules! relay_rule {
    ($side:literal, $direction:literal) => {
        concat!(
            " Your store is on your ",
            $side,
            ", and the fuller store wins.\n\nChoose one of your pits. Its seeds are sown ",
            $direction,
            ", one to a pit, into your store but not your opponent's. If the last falls among \
            other seeds, that whole pit is picked up and sown on. If it falls in your store, you \
            move again. If it falls in an empty pit your turn ends, and if that pit is yours and \
            faces seeds, you capture both pits. "
        )
    };
}

macro_rules! intro {
    ($side:literal, $direction:literal) => {
        concat!(
            "Get the most seeds into your store, on your ",
            $side,
            ". Choose a pit to sow it ",
            $direction,
            ". Sowing goes on until it ends in an empty pit or your store."
        )
    };
}

macro_rules! burnt_pits {
    () => {
        "\n\nIn a match, you refill whole pits from your store, nearest first; the rest are burnt \
        (closed) for that round. The last mover starts, and whoever cannot fill a pit loses.\n\n"
    };
}

const OPTIONS: &[GameOption] = &[pits(5, 10, |_| 7), SEEDS_LIKE_PITS, ROUNDS];

const DAKON_RULES: RuleSet = RuleSet {
    pits: 7,
    seeds: 7,
    stores: Stores::Own,
    laps: Laps::Relay,
    capture: Capture::Opposite { even_if_empty: false },
    stuck: Stuck::Both,
    cycle: None,
    refill: Some(Refill::FromStore),
    starter: Starter::LastMover,
    ..RuleSet::BASE
};

pub(super) const SUNGKA: Entry = Entry {
    name: "sungka",
    aliases: &["sunka", "chungcajon"],
    title: "Sungka",
    group: Group::Relay,
    summary: "Clockwise relays through your store, from the Philippines",
    intro: intro!("left", "clockwise"),
    rules: concat!(
        "A game of the Philippines.",
        relay_rule!("left", "clockwise"),
        "A player without seeds passes, until all pits are empty.",
        burnt_pits!(),
        "House rules: south starts alone, not both at once, and can force a win in the first turn, \
        so play twice and change sides. A match's last round decides it."
    ),
    options: OPTIONS,
    revision: 1,
    setup: &RuleSet { direction: Direction::Clockwise, ..DAKON_RULES },
};

pub(super) const CONGKAK: Entry = Entry {
    name: "congkak",
    aliases: &["chongkak", "jongkak", "congka"],
    title: "Congkak",
    group: Group::Relay,
    summary: "Clockwise relays through your store, from Malaysia",
    intro: intro!("left", "clockwise"),
    rules: concat!(
        "A game of Malaysia, Singapore and Brunei.",
        relay_rule!("left", "clockwise"),
        "When the player to move has no seeds, the other banks the rest.",
        burnt_pits!(),
        "House rules: south starts alone, not both at once, and can force a win in the first turn, \
        so play twice and change sides. An extra move without seeds ends the round too. A match's \
        last round decides it."
    ),
    options: OPTIONS,
    revision: 1,
    setup: &RuleSet { direction: Direction::Clockwise, stuck: Stuck::Mover, ..DAKON_RULES },
};

pub(super) const DAKON: Entry = Entry {
    name: "dakon",
    aliases: &["congklak", "dhakon"],
    title: "Dakon",
    group: Group::Relay,
    summary: "Relays through your store, from Indonesia",
    intro: intro!("right", "anticlockwise"),
    rules: concat!(
        "A game of Indonesia, also called Congklak.",
        relay_rule!("right", "anticlockwise"),
        "A player without seeds passes, until all pits are empty.",
        burnt_pits!(),
        "House rules: south starts alone, and can force a win in the first turn, so play twice and \
        change sides. A match's last round decides it."
    ),
    options: OPTIONS,
    revision: 1,
    setup: &DAKON_RULES,
};

pub(super) const OVVALUGONDI: Entry = Entry {
    name: "ovvalugondi",
    aliases: &["ohvalhu", "ovalhu", "ovvalhugondi"],
    title: "Ovvalugondi",
    group: Group::Relay,
    summary: "Relays on rows of eight pits, from the Maldives",
    intro: intro!("right", "anticlockwise"),
    rules: concat!(
        "A game of the Maldives.",
        relay_rule!("right", "anticlockwise"),
        "A player without seeds passes, until all pits are empty.\n\n\
        In a match, you refill whole pits from your store, from pit 1 up; the rest are closed for \
        that round. You take turns to start, and whoever cannot fill a pit loses.\n\n\
        On the usual board south can force a win in the first turn, so play twice and change \
        sides. House rule: a match's last round decides it."
    ),
    options: &[pits(6, 10, |_| 8), SEEDS_LIKE_PITS, ROUNDS],
    revision: 1,
    setup: &RuleSet {
        pits: 8,
        seeds: 8,
        refill: Some(Refill::FromPitOne),
        starter: Starter::Alternate,
        ..DAKON_RULES
    },
};
