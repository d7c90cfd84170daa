//! The mechanisms that two-row games are made of.

use super::cell::Cells;
use crate::games::scene::{Direction, Side};

/// House rule: a move that is still going after this many laps may not be played.
pub(super) const LAP_LIMIT: u32 = 1_000;

/// House rule: a game or a whole match stops after this many moves.
pub(super) const MOVE_LIMIT: u16 = 10_000;

/// One game's rules, in the order that they apply during a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RuleSet {
    /// The length of a row, at most 56.
    pub(super) pits: u8,
    /// In each pit at the start.
    pub(super) seeds: u16,
    pub(super) direction: Direction,
    pub(super) notation: Notation,

    /// Whether north may change sides once, after south's first turn.
    pub(super) pie: bool,
    /// Whether either player may sow from either row.
    pub(super) shared_pits: bool,
    pub(super) feeding: Feeding,
    pub(super) last_resort: Option<LastResort>,

    pub(super) stores: Stores,
    pub(super) origin: Origin,
    pub(super) laps: Laps,
    /// Who banks a pit at once when any seed brings it to four.
    pub(super) fours: Option<Fours>,

    pub(super) capture: Capture,
    /// Whether a last seed that makes three in the other row can claim that pit as a tuzdyk.
    pub(super) tuzdyks: bool,
    pub(super) grand_slam: GrandSlam,
    pub(super) again_after_capture: bool,
    /// Whether a capture that leaves four seeds in play takes those too.
    pub(super) last_four: bool,

    pub(super) stuck: Stuck,
    /// A store that reaches it ends the game.
    pub(super) target: Option<Target>,
    /// Whether it is a draw when nobody has reached the target.
    pub(super) win_needs_target: bool,
    /// The game ends when the board holds fewer seeds than this.
    pub(super) fewest_seeds: Option<u16>,
    pub(super) leftovers: Leftovers,
    /// `None` where every circuit loses a seed to a store, so that nothing can repeat.
    pub(super) cycle: Option<Cycle>,

    /// How the traditional match goes on from round to round, if there is one.
    pub(super) refill: Option<Refill>,
    pub(super) starter: Starter,
    /// The most rounds to play.
    pub(super) rounds: u8,
}

/// What players write for a move, besides the forms that every game accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Numbers,
    /// `C` for pit 3.
    Letters,
    /// `76` for pit 7, ending in a pit 6.
    ScoreSheet,
    /// `R2P3`, on a board that both players see the same way up.
    Grid,
}

/// What the mover must play when the opponent's row is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feeding {
    Nothing,
    /// A move that reaches that row.
    Reach,
    /// A move that leaves a seed there when its laps and capture are done.
    Leave,
    /// A seed for every pit of that row, or else as many as possible.
    Most,
}

/// Pits that may be chosen only when no other may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastResort {
    SingleSeeds,
    /// The pit next to the other row, with one or two seeds. They go to the opponent's store.
    Gift,
}

/// Which stores lie on the path of sowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stores {
    Neither,
    /// The mover's, where a last seed earns another move.
    Own,
    Both,
}

/// What becomes of the pit that a lap starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// It is emptied, and sown like any other.
    Sown,
    Skipped,
    /// One seed stays behind, unless it is the only one.
    KeepsOne,
    /// After one circuit of the other pits, the rest go round the opponent's row alone.
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Laps {
    Single,
    /// If the last seed falls in an occupied pit, that pit is lifted and sown on.
    Relay,
    /// The pit after the last seed is lifted and sown on (pussakanawa).
    NextPit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fours {
    Mover,
    RowOwner,
}

/// What a lap's last seed can win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    /// The last seed never captures.
    Nothing,
    /// In an empty own pit: itself and the seeds across the board.
    Opposite { even_if_empty: bool },
    /// Its pit, if that now holds a winning count.
    Count(Count),
    /// Before an empty pit: the pit beyond it. With `if_occupied`, only if it fell among seeds.
    BeyondGap { if_occupied: bool },
    /// Making four in a pit that the opponent holds claims it. Ending in theirs takes two seeds.
    Weg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub(super) wins: Counts,
    pub(super) reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counts {
    Between(u16, u16),
    Even,
}

/// Where a capture by count may start, and how far back it runs over winning counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// One pit of the other row.
    OnePit,
    /// Back along the other row.
    Row,
    /// Likewise, but ending in that row's first pit wins only the last seed of a full circuit.
    RowPastEntry,
    /// From either row, back round the board.
    Board,
}

/// What a capture by count does when it would take every seed of the other row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GrandSlam {
    /// It is a capture like any other.
    Allowed,
    /// The seeds are sown and nothing is captured.
    Void,
    /// It may be played only when nothing else may, and is then void.
    Forbidden,
    Ends,
    /// It captures, and the same player must then feed.
    MovesAgain,
    Loses,
}

/// When a lack of moves ends a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stuck {
    /// The player to move has none.
    Mover,
    /// Neither player has one. Until then a player without one passes.
    Both,
    /// Either row is empty, whoever is to move.
    EitherRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Majority,
    Seeds(u16),
}

/// Who gets the seeds that are on the board at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leftovers {
    /// Whoever has claimed the pit, or else holds it.
    Owner,
    /// A player who was left without seeds. After other endings, the owner.
    Starved,
    Nobody,
}

/// How repetition or lack of progress ends a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cycle {
    /// It ends when a position occurs this often.
    pub(super) occurrences: u8,
    /// Whether only positions with seeds in both rows count.
    pub(super) needs_both_rows: bool,
    /// It also ends after this many moves in a row that change no store or claim.
    pub(super) quiet_moves: Option<u16>,
    pub(super) leftovers: Leftovers,
    /// Whether it is a draw whatever the score.
    pub(super) drawn: bool,
}

/// How a match's next round is laid out from the scores of the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refill {
    /// Players fill whole pits from their stores, from pit 1 up, and the rest are closed.
    FromPitOne,
    /// Likewise, starting next to the store.
    FromStore,
    /// Every pit is filled, and the winner takes over some of the loser's.
    Territory,
}

/// Who opens the next round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Starter {
    Alternate,
    LastMover,
}

impl Cycle {
    /// The house rule for games whose sources give none.
    pub(super) const HOUSE_RULE: Self = Self {
        occurrences: 3,
        needs_both_rows: false,
        quiet_moves: Some(200),
        leftovers: Leftovers::Owner,
        drawn: false,
    };
}

impl Counts {
    pub(super) fn contains(self, seeds: u16) -> bool {
        match self {
            Self::Between(low, high) => (low..=high).contains(&seeds),
            Self::Even => seeds > 0 && seeds.is_multiple_of(2),
        }
    }
}

impl RuleSet {
    /// Sowing and nothing else: the defaults that each game's entry overrides.
    pub(super) const BASE: Self = Self {
        pits: 6,
        seeds: 4,
        direction: Direction::Anticlockwise,
        notation: Notation::Numbers,
        pie: false,
        shared_pits: false,
        feeding: Feeding::Nothing,
        last_resort: None,
        stores: Stores::Neither,
        origin: Origin::Sown,
        laps: Laps::Single,
        fours: None,
        capture: Capture::Nothing,
        tuzdyks: false,
        grand_slam: GrandSlam::Allowed,
        again_after_capture: false,
        last_four: false,
        stuck: Stuck::Mover,
        target: None,
        win_needs_target: false,
        fewest_seeds: None,
        leftovers: Leftovers::Owner,
        cycle: Some(Cycle::HOUSE_RULE),
        refill: None,
        starter: Starter::Alternate,
        rounds: 1,
    };

    pub(super) fn row_length(&self) -> usize {
        self.pits.into()
    }

    pub(super) fn row(&self, side: Side) -> Cells {
        Cells::row(side, self.row_length())
    }

    pub(super) fn all_seeds(&self) -> u16 {
        2 * u16::from(self.pits) * self.seeds
    }

    pub(super) fn target_score(&self) -> Option<u16> {
        self.target.map(|target| match target {
            Target::Majority => self.all_seeds() / 2 + 1,
            Target::Seeds(seeds) => seeds,
        })
    }

    /// Whether a move can go on for ever. One that passes a store runs out of seeds.
    pub(super) fn has_endless_relays(&self) -> bool {
        self.laps != Laps::Single && self.stores == Stores::Neither
    }

    /// Whether a finished game can have seeds on the board.
    pub(super) fn can_end_with_seeds(&self) -> bool {
        self.leftovers == Leftovers::Nobody
            || self.cycle.is_some_and(|cycle| cycle.leftovers == Leftovers::Nobody)
    }
}
