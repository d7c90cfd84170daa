//! Games on Kalah's board.

use crate::games::spec::{Entry, GameOption, Group};
use crate::games::two_row::rule_set::{Capture, Laps, Notation, RuleSet, Stores, Stuck};
use crate::games::two_row::setup::{EARLY_END, EMPTY_CAPTURE, PIE, pits, seeds};

const PITS: GameOption = pits(1, 12, |_| 6);
const SEEDS: GameOption = seeds(1, 24, |_| 4);

pub(in crate::games::two_row) const KALAH: RuleSet = RuleSet {
    stores: Stores::Own,
    capture: Capture::Opposite { even_if_empty: false },
    stuck: Stuck::EitherRow,
    cycle: None,
    ..RuleSet::BASE
};

pub(super) const KALAH_ENTRY: Entry = Entry {
    name: "kalah",
    aliases: &["mancala", "kalaha", "kalahah"],
    title: "Kalah",
    group: Group::KalahBoard,
    summary: "The game that shops sell as Mancala",
    intro: "Get the most seeds into your store, on your right. Choose a pit to sow its \
        seeds anticlockwise, one to a pit.",
    rules: "A modern game of North America and Europe. You own the row nearest you \
        and the store on your right. The fuller store wins.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit, into your store \
        but not your opponent's. If the last falls in your store, you move again. If it falls in \
        an empty pit of yours and the pit opposite holds seeds, you capture both pits. The game \
        ends when either row is empty, and the seeds left go to the owner of their row.\n\n\
        With the pie rule (in our house form) north may answer south's whole first turn with \
        'swap': the players change sides, and the one who opened moves next, as north.",
    options: &[PITS, SEEDS, EMPTY_CAPTURE, EARLY_END, PIE],
    revision: 1,
    setup: &KALAH,
};

pub(super) const SIMPLE: Entry = Entry {
    name: "simple",
    aliases: &[],
    title: "Simple",
    group: Group::KalahBoard,
    summary: "Sowing only, from any pit and into both stores",
    intro: "Get the most seeds into your store: south's is on the right, north's on the left. \
        Choose any pit, in either row, to sow it anticlockwise.",
    rules: "Sowing and nothing else, on Kalah's board. Row 2 (R2P1 to R2P6) and the store on the \
        right are south's; row 1 and the store on the left are north's. Both players see the \
        board the same way up.\n\n\
        Choose any pit that holds seeds, in either row: R1P4, say, or just 4 for your own row. \
        Its seeds are sown anticlockwise, one to a pit, into both stores. Nothing is captured \
        and nobody moves twice. The game ends when every seed is in a store.\n\n\
        House rule: the fuller store wins.",
    options: &[PITS, SEEDS],
    revision: 1,
    setup: &RuleSet {
        notation: Notation::Grid,
        shared_pits: true,
        stores: Stores::Both,
        cycle: None,
        ..RuleSet::BASE
    },
};

pub(super) const CAPTURE: Entry = Entry {
    name: "capture",
    aliases: &[],
    title: "Capture",
    group: Group::KalahBoard,
    summary: "Kalah in which a capture earns another move",
    intro: "Get the most seeds into your store, on your right. Choose a pit to sow it \
        anticlockwise. A capture earns another move.",
    rules: "A variant of Kalah. You own the row nearest you and the store on your right. The \
        fuller store wins.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit, into your store \
        but not your opponent's. If the last falls in your store, you move again. If it falls in \
        an empty pit of yours and the pit opposite holds seeds, you capture both pits and also \
        move again. The game ends when either row is empty, and the seeds left go to the owner \
        of their row.",
    options: &[PITS, SEEDS, EMPTY_CAPTURE, EARLY_END, PIE],
    revision: 1,
    setup: &RuleSet { again_after_capture: true, ..KALAH },
};

pub(super) const AVALANCHE: Entry = Entry {
    name: "avalanche",
    aliases: &[],
    title: "Avalanche",
    group: Group::KalahBoard,
    summary: "Kalah with relay sowing and no captures",
    intro: "Get the most seeds into your store, on your right. Choose a pit to sow it \
        anticlockwise. Sowing goes on until it ends in an empty pit or your store.",
    rules: "A variant of Kalah. You own the row nearest you and the store on your right. The \
        fuller store wins.\n\n\
        Choose one of your pits. Its seeds are sown anticlockwise, one to a pit, into your store \
        but not your opponent's. If the last falls among other seeds, on either side, that whole \
        pit is picked up and sown on. If it falls in your store, you move again; in an empty pit, \
        your turn ends. Nothing is captured. The game ends when either row is empty, and the \
        seeds left go to the owner of their row.\n\n\
        On the usual board south can force a win in the first turn, so play twice and change \
        sides.",
    options: &[PITS, SEEDS, EARLY_END, PIE],
    revision: 1,
    setup: &RuleSet { laps: Laps::Relay, capture: Capture::Nothing, ..KALAH },
};
