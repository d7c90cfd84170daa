//! Relay games whose stores only hold captures, so that a relay or a round can be endless.

use crate::games::spec::{Entry, GameOption, Group};
use crate::games::two_row::rule_set::{
    Capture, Count, Counts, Feeding, Fours, Laps, Origin, Reach, Refill, RuleSet, Stuck,
};
use crate::games::two_row::setup::{ROUNDS, pits, seeds};

/// Opens the last paragraph of each page.
macro_rules! house_rules {
    () => {
        concat!(
            "\n\nHouse rules: a move still going after 1,000 laps may not be played; ",
            cycle_rule!(),
            ", and you keep your own pits' seeds"
        )
    };
}

macro_rules! closed_pits {
    () => {
        "\n\nIn a match, you refill whole pits from your store, from pit 1 up; the rest are closed \
        for that round. You take turns to start, and whoever cannot fill a pit loses."
    };
}

/// The move of Endodoi and its relatives.
macro_rules! relay_to_opposite {
    () => {
        "\n\nChoose one of your pits. Its seeds are sown anticlockwise, one to a pit. If the last \
        falls among other seeds, that whole pit is picked up and sown on. If it falls in an empty \
        pit your turn ends, and if that pit is yours and faces seeds, you capture both pits. When \
        the player to move has no seeds, the other banks the rest."
    };
}

const OPPOSITE_INTRO: &str = "Capture the most seeds, by ending in an empty pit of yours that \
    faces seeds. Choose a pit to sow it anticlockwise, on and on until it ends in an empty \
    pit.";

const ENDODOI_RULES: RuleSet = RuleSet {
    laps: Laps::Relay,
    capture: Capture::Opposite { even_if_empty: false },
    ..RuleSet::BASE
};

const HOYITO_OPTIONS: &[GameOption] = &[pits(6, 12, |_| 6), ROUNDS];

const HOYITO_RULES: RuleSet = RuleSet {
    laps: Laps::Relay,
    fours: Some(Fours::Mover),
    last_four: true,
    stuck: Stuck::Both,
    refill: Some(Refill::FromPitOne),
    ..RuleSet::BASE
};

pub(super) const PALLANGUZHI: Entry = Entry {
    name: "pallanguzhi",
    aliases: &["pallankuli", "pallanguli", "pallankuzhi", "pallam kuzhi"],
    title: "Pallanguzhi",
    group: Group::Relay,
    summary: "Tamil Nadu's game of sowing on from the next pit",
    intro: "Capture the most seeds. Choose a pit to sow it anticlockwise. Sowing goes on \
        from the next pit; if that is empty, you capture the one beyond.",
    rules: concat!(
        "A game of Tamil Nadu, in southern India. The fuller store wins.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit. Then the next \
        pit, on either side, is picked up and sown on. If that pit is empty, you capture the one \
        beyond it and your turn ends. Whenever a seed brings a pit to 4, the owner of that row \
        banks them. When the player to move has no seeds, the other banks the rest.",
        closed_pits!(),
        house_rules!(),
        "; a match's last round decides it."
    ),
    options: &[seeds(4, 6, |_| 6), ROUNDS],
    revision: 1,
    setup: &RuleSet {
        pits: 7,
        seeds: 6,
        laps: Laps::NextPit,
        fours: Some(Fours::RowOwner),
        capture: Capture::BeyondGap { if_occupied: false },
        refill: Some(Refill::FromPitOne),
        ..RuleSet::BASE
    },
};

pub(super) const GEBETA: Entry = Entry {
    name: "gebeta",
    aliases: &["gabata", "gebet'a", "weg"],
    title: "Gebeta",
    group: Group::Relay,
    summary: "Ethiopia's game of claiming pits by making four",
    intro: "Win the most seeds: make 4 in an opponent's pit with your last seed, and that pit \
        collects for you. Choose a pit to sow it anticlockwise, relay after relay.",
    rules: concat!(
        "The two-row Gebeta of Shoa, in Ethiopia. You score the seeds in your store and in \
        your wegs, which are pits that you have claimed.\n\n\
        Choose a pit that you hold and that is not a weg. Its seeds are sown anticlockwise, one \
        to a pit. If the last makes 4 in a pit that your opponent holds, that becomes your weg. If \
        it falls in their weg, you bank it and one more from there. If it falls among other seeds, \
        outside a weg, that whole pit is picked up and sown on. Otherwise your turn just ends. A \
        player without a move passes, until every seed is in a weg or a store.\n\n\
        In a match, a round's winner next holds a pit for every 4 seeds won, and one more if 3 \
        are left over, taking the loser's from pit 1 up. You take turns to start, and whoever \
        holds no pit loses.",
        house_rules!(),
        "; a match's last round decides it."
    ),
    options: &[pits(5, 7, |_| 6), ROUNDS],
    revision: 1,
    setup: &RuleSet {
        laps: Laps::Relay,
        capture: Capture::Weg,
        stuck: Stuck::Both,
        refill: Some(Refill::Territory),
        ..RuleSet::BASE
    },
};

pub(super) const HOYITO: Entry = Entry {
    name: "hoyito",
    aliases: &["hoyito1", "hoyito i", "hoyitos", "casitas"],
    title: "Hoyito",
    group: Group::Relay,
    summary: "A Dominican game of taking every four that you make",
    intro: "Capture the most seeds, by bringing any pit to 4 as you sow. Choose a pit to \
        sow it anticlockwise, on and on until it ends in an empty pit or a four.",
    rules: concat!(
        "A game of the Dominican Republic. The fuller store wins.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit. Whenever a seed \
        brings a pit on either side to 4, you capture them. If the last seed does that or falls \
        in an empty pit, your turn ends; otherwise that whole pit is picked up and sown on. A \
        player without seeds passes. A capture that leaves only 4 seeds wins those too.",
        closed_pits!(),
        house_rules!(),
        "; seeds in the hand count among the last 4; a match's last round decides it."
    ),
    options: HOYITO_OPTIONS,
    revision: 1,
    setup: &HOYITO_RULES,
};

pub(super) const HOYITO_2: Entry = Entry {
    name: "hoyito2",
    aliases: &["hoyito ii"],
    title: "Hoyito II",
    group: Group::Relay,
    summary: "A Dominican game in which only a last seed takes fours",
    intro: "Capture the most seeds, by making 4 in any pit with your last seed. Choose a pit \
        to sow it anticlockwise, on and on until it ends in an empty pit or a four.",
    rules: concat!(
        "The harder form of the Dominican Republic's Hoyito. The fuller store wins.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit. If the last \
        makes 4, on either side, you capture that pit and those before it for as long as they \
        hold 4, and move again. If it falls in an empty pit, your turn ends; otherwise that whole \
        pit is picked up and sown on. A player without seeds passes. A capture that leaves only 4 \
        seeds wins those too.",
        closed_pits!(),
        house_rules!(),
        "; a match's last round decides it."
    ),
    options: HOYITO_OPTIONS,
    revision: 1,
    setup: &RuleSet {
        fours: None,
        capture: Capture::Count(Count { wins: Counts::Between(4, 4), reach: Reach::Board }),
        again_after_capture: true,
        ..HOYITO_RULES
    },
};

pub(super) const ENDODOI: Entry = Entry {
    name: "endodoi",
    aliases: &[],
    title: "Endodoi",
    group: Group::Relay,
    summary: "Maasai relays, with captures across the board",
    intro: OPPOSITE_INTRO,
    rules: concat!(
        "A game of the Maasai of Kenya and Tanzania. The fuller store wins.",
        relay_to_opposite!(),
        house_rules!(),
        "."
    ),
    options: &[pits(6, 10, |_| 6), seeds(3, 6, |_| 4)],
    revision: 1,
    setup: &ENDODOI_RULES,
};

pub(super) const EN_GEHE: Entry = Entry {
    name: "en-gehe",
    aliases: &[],
    title: "En Gehe",
    group: Group::Relay,
    summary: "The Maasai team game, on a board of up to 100 pits",
    intro: OPPOSITE_INTRO,
    rules: concat!(
        "A team game of the Maasai of northern Tanzania, on a very long board. The fuller store \
        wins.",
        relay_to_opposite!(),
        house_rules!(),
        "; a team counts as one player; the usual row has 50 pits."
    ),
    options: &[pits(40, 50, |_| 50)],
    revision: 1,
    setup: &RuleSet { pits: 50, ..ENDODOI_RULES },
};

pub(super) const AYOAYO: Entry = Entry {
    name: "ayoayo",
    aliases: &[],
    title: "Ayoayo",
    group: Group::Relay,
    summary: "Yoruba relays with a duty to feed, from Nigeria",
    intro: OPPOSITE_INTRO,
    rules: concat!(
        "The relay game of the Yoruba of Nigeria; for their one-lap Ayo, see oware. The fuller \
        store wins.",
        relay_to_opposite!(),
        "\n\nEach lap skips the pit that it came from. If your opponent has no seeds, your move \
        must leave some there; if none can, you bank the rest.",
        house_rules!(),
        "; feeding is judged after the whole move and its capture."
    ),
    options: &[],
    revision: 1,
    setup: &RuleSet { feeding: Feeding::Leave, origin: Origin::Skipped, ..ENDODOI_RULES },
};
