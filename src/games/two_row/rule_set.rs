//! The mechanisms that these games are made of. The words of each enum are those of a variant file.

use std::sync::Arc;

use smol_str::SmolStr;
use strum::{EnumString, VariantNames};

use super::cell::{Cells, Sowings};
use super::ring::Ring;
use super::shape::Shape;
use super::shortcuts::Shortcuts;
use crate::games::counts::Counts;
use crate::games::scene::Side;

/// House rule: a game or a whole match stops after this many moves.
pub(super) const MOVE_LIMIT: u16 = 10_000;

/// The most seeds in a game, or in a position that a user sets up. Three digits fit every screen.
pub(super) const MAX_SEEDS: u16 = 999;

/// One game's rules, in the order that they apply during a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RuleSet {
    pub(super) shape: Shape,
    pub(super) start: Start,
    pub(super) notation: Notation,
    /// Whether north may change sides once, after south's first turn.
    pub(super) pie: bool,
    /// How many moves at the start of a round take and claim nothing.
    pub(super) truce: u8,

    /// The pits that may be chosen.
    pub(super) choice: PitTest,
    /// The ways that each pit may be sown.
    pub(super) ways: Sowings,
    pub(super) feeding: Feeding,
    /// Whether a move that captures or claims must be played if there is one.
    pub(super) must_capture: bool,
    pub(super) last_resort: Option<LastResort>,

    /// The stores that lie on the path of sowing.
    pub(super) stores: Whose,
    pub(super) origin: Origin,
    /// The pits that sowing passes over.
    pub(super) skip: Option<PitTest>,
    /// Whether one seed stays in the pit that a lap starts from, unless it is the only one.
    pub(super) leaves_one: bool,
    pub(super) laps: Laps,
    /// The pits that a further lap may lift. An empty one never passes.
    pub(super) relay: PitTest,
    /// Whether each lap goes the other way from the one before.
    pub(super) turns_back: bool,
    pub(super) passing: Option<Passing>,

    pub(super) claim: Option<Claim>,
    /// The first that takes something applies.
    pub(super) captures: Vec<Capture>,
    pub(super) grand_slam: GrandSlam,
    /// A capture that leaves no more than this in play takes those seeds too.
    pub(super) last_seeds: Option<u16>,
    /// Whether a last seed in the mover's store earns another move.
    pub(super) again_from_store: bool,
    /// The most extra moves in one turn.
    pub(super) extra_moves: Option<u8>,

    pub(super) ending: Ending,
    /// `None` where every circuit loses a seed to a store, so that nothing can repeat.
    pub(super) cycle: Option<Cycle>,
    pub(super) series: Option<Match>,

    pub(super) ring: Arc<Ring>,
    pub(super) shortcuts: Shortcuts,
}

/// The seeds at the start of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Start {
    /// For each side, from pit 1.
    pub(super) pits: [Vec<u16>; 2],
    /// In each end pit.
    pub(super) ends: u16,
    /// Whether a side's seeds are scattered over its pits, in the same way for both sides.
    pub(super) is_random: bool,
}

/// Whose pits, stores or claims a rule is about, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Whose {
    Own,
    #[strum(to_string = "other", serialize = "opponent")]
    Other,
    #[strum(to_string = "either", serialize = "both")]
    Either,
    #[strum(to_string = "none", serialize = "neither")]
    Neither,
}

/// The pits that a rule applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PitTest {
    /// Goes by who holds a pit. Only `Either` has the end pits.
    pub(super) row: Whose,
    /// For south as the mover, and for north. Each may be [`Cells::ALL`].
    pub(super) pits: [Cells; 2],
    pub(super) counts: Counts,
}

/// What players write for a move, besides the forms that every game accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(in crate::games) enum Notation {
    Numbers,
    /// `C` for pit 3.
    Letters,
    /// `76` for pit 7, ending in a pit 6.
    ScoreSheet,
    /// `R2P3`, on a board that both players see the same way up.
    Grid,
}

/// What the mover must play when the opponent has no seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Feeding {
    #[strum(to_string = "none")]
    Nothing,
    /// A move whose first lap reaches their pits.
    Reach,
    /// A move that leaves a seed there when its laps and capture are done.
    Leave,
    /// A seed for every pit of theirs, or else as many as possible.
    Most,
}

/// Pits that may be chosen only when no other may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LastResort {
    pub(super) test: PitTest,
    /// Whether their seeds go to the opponent's store instead of being sown.
    pub(super) is_gift: bool,
}

/// What a lap does on coming round to the pit that it started from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Origin {
    Sown,
    Skipped,
    /// After one circuit of the other pits, the rest go round the opponent's row alone.
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Laps {
    Single,
    /// If the last seed falls in an occupied pit, that pit is lifted and sown on.
    Relay,
    /// The pit after the last seed is lifted and sown on (pussakanawa).
    NextPit,
}

/// A pit is banked at once when any seed brings it to a count, and the sowing goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Passing {
    pub(super) test: PitTest,
    pub(super) to: Banker,
    /// Whether a lap's last seed counts too.
    pub(super) last_seed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Banker {
    Mover,
    Owner,
    Opponent,
}

/// A lap's last seed wins its pit for the rest of the round. Nobody sows from such a pit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    /// What the game calls such a pit.
    pub(super) name: SmolStr,
    pub(super) test: PitTest,
    /// The pit opposite is claimed too, and the claim needs this count there.
    pub(super) pair: Option<Counts>,
    /// The most that one player may make.
    pub(super) limit: Option<u8>,
    /// Whether it may have the number of one of the opponent's.
    pub(super) same_number: bool,
    /// Whether its seeds go straight to its owner's store.
    pub(super) collects: bool,
    /// The claimed pits that the mover's sowing leaves out.
    pub(super) skipped: Whose,
    pub(super) again: bool,
}

/// What a lap's last seed can win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Capture {
    /// Where the last seed must fall, and the count that it must make.
    pub(super) test: PitTest,
    /// Whose claim that pit must be. `Neither` needs an unclaimed one.
    pub(super) claimed: Whose,
    /// The seeds that the lap must have begun with.
    pub(super) handful: Counts,
    /// Whether the move must have sown into a pit of the opponent's, or must not have.
    pub(super) crossed: Option<bool>,
    pub(super) take: Take,
    /// What the pit to be taken must hold.
    pub(super) holding: Counts,
    /// Whether the pit opposite goes with the one taken.
    pub(super) with_opposite: bool,
    /// The most seeds taken from one pit.
    pub(super) most: u16,
    /// The seeds that stay in each pit.
    pub(super) leave: u16,
    pub(super) chain: Option<Chain>,
    pub(super) to: Banker,
    pub(super) go_on: GoOn,
    pub(super) again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Take {
    /// The pit of the last seed.
    Last,
    Opposite,
    /// The last pit and the one opposite.
    Both,
    /// The pit after the last.
    Next,
    /// The pit after that, if the one between is empty.
    BeyondGap,
    /// The rule only says what follows.
    Nothing,
}

/// The pit that a further lap starts from after a capture, if it holds seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum GoOn {
    Never,
    LastPit,
    /// The pit after the last, or after those taken ahead of it.
    NextPit,
    /// The first from there that holds seeds.
    NextSeeds,
}

/// A capture is repeated from pit to pit for as long as it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chain {
    /// Whether it may go on into the other player's pits.
    pub(super) crosses_rows: bool,
    /// Whether it runs with the sowing rather than against it.
    pub(super) is_forward: bool,
    /// What each further pit must hold, in place of the last pit's count.
    pub(super) counts: Counts,
    /// The most times that it captures in all.
    pub(super) limit: u8,
}

/// What a capture does when it would take every seed of the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum GrandSlam {
    /// It is a capture like any other.
    Allowed,
    /// The seeds are sown and nothing is captured.
    Void,
    /// It may be played only when nothing else may, and is then void.
    Illegal,
    Ends,
    /// It captures, and the same player moves again.
    Feeds,
    Loses,
    /// It leaves the pit of theirs that is nearest the last seed, or else the farthest.
    SparesNearest,
    SparesFarthest,
}

/// When a round ends, and how it is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    pub(super) no_move: NoMove,
    /// Whether it ends as soon as either player has no seeds, whoever is to move.
    pub(super) empty_row: bool,
    /// Whether it ends when both end pits are empty.
    pub(super) empty_ends: bool,
    /// A store that reaches it ends the round.
    pub(super) target: Option<u16>,
    /// Whether it is a draw when nobody has reached the target.
    pub(super) needs_target: bool,
    /// It ends when the board holds no more than this, and these seeds have their own taker.
    pub(super) few_seeds: Option<(u16, Leftovers)>,
    pub(super) leftovers: Leftovers,
}

/// What happens when the player to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum NoMove {
    Ends,
    /// The round ends only when neither player has one.
    Passes,
    Loses,
    Wins,
    /// Empty pits each get a seed from the player's store. One who cannot pay loses.
    Refills,
}

/// Who gets the seeds that are on the board at the end. Those in a claimed pit are its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Leftovers {
    /// Whoever holds the pit.
    Owner,
    /// A player who was left without seeds. After other endings, the owner.
    Starved,
    LastMover,
    /// Until there is one, the owner.
    LastCapturer,
    /// Whoever began the round.
    Starter,
    /// Half each, and an odd seed is nobody's.
    Split,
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
    /// Whether a repetition is a draw whatever the score.
    pub(super) drawn: bool,
}

/// How a match goes on from round to round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Match {
    /// The most rounds to play.
    pub(super) rounds: u8,
    pub(super) refill: Refill,
    /// The seeds that fill one pit.
    pub(super) seeds: u16,
    pub(super) starter: Starter,
    /// A player who would hold fewer pits than this has lost.
    pub(super) fewest_pits: u8,
}

/// How a match's next round is laid out from the scores of the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Refill {
    /// Players fill whole pits from their stores, from pit 1 up, and the rest are closed.
    FromPitOne,
    /// Likewise, starting with the pit that sowing reaches last.
    FromStore,
    /// Every pit is filled, and the winner takes over some of the loser's.
    Territory,
}

/// Who opens the next round. After a drawn one, `Winner` and `Loser` alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Starter {
    Alternate,
    LastMover,
    Winner,
    Loser,
}

impl Whose {
    /// Chooses among what south and north have.
    #[inline(always)]
    pub(super) fn of(self, cells: [Cells; 2], mover: Side) -> Cells {
        // Masks, since a `match` here becomes an indirect jump in every move.
        let mask = |is_in: bool| Cells([u64::from(is_in).wrapping_neg(); 2]);
        let [own, other] =
            [Self::Own, Self::Other].map(|whose| mask(self == whose || self == Self::Either));
        cells[mover.index()] & own | cells[mover.other().index()] & other
    }
}

impl Claim {
    pub(super) const USUAL_NAME: &str = "claimed pit";
}

impl Take {
    /// Whether it takes a pit further along the path of sowing.
    pub(super) fn looks_ahead(self) -> bool {
        matches!(self, Self::Next | Self::BeyondGap)
    }
}

impl Capture {
    /// How many it takes from a pit that holds these.
    pub(super) fn share(&self, seeds: u16) -> u16 {
        seeds.saturating_sub(self.leave).min(self.most)
    }
}

impl Start {
    pub(super) fn total(&self) -> u32 {
        self.pits.iter().flatten().chain(&[self.ends; 2]).map(|&seeds| u32::from(seeds)).sum()
    }

    /// The seeds in each pit, if all have the same.
    pub(super) fn uniform(&self) -> Option<u16> {
        let first = *self.pits[0].first()?;
        self.pits.iter().flatten().all(|&seeds| seeds == first).then_some(first)
    }
}

impl RuleSet {
    pub(super) fn rounds(&self) -> u8 {
        self.series.map_or(1, |series| series.rounds)
    }

    pub(super) fn refill(&self) -> Option<Refill> {
        self.series.map(|series| series.refill)
    }

    /// House rule: a move that is still going after this many laps may not be played. Skipping
    /// can gather every seed into a few pits, which makes each lap long.
    pub(super) fn lap_limit(&self) -> u32 {
        if self.skip.is_some() { 100 } else { 1_000 }
    }

    pub(super) fn captures_go_on(&self) -> bool {
        self.captures.iter().any(|capture| capture.go_on != GoOn::Never)
    }

    /// Whether a move has to say which way it goes.
    pub(super) fn sows_both_ways(&self) -> bool {
        !self.ways.backward.is_empty()
    }

    /// Whether some ending gives the leftover seeds to this taker.
    pub(super) fn leaves_seeds_to(&self, taker: Leftovers) -> bool {
        self.ending.leftovers == taker
            || self.ending.few_seeds.is_some_and(|(_, leftovers)| leftovers == taker)
            || self.cycle.is_some_and(|cycle| cycle.leftovers == taker)
    }

    /// Whether a finished game can have seeds on the board.
    pub(super) fn can_end_with_seeds(&self) -> bool {
        self.shape.has_ends
            || matches!(self.ending.no_move, NoMove::Loses | NoMove::Wins | NoMove::Refills)
            || self.leaves_seeds_to(Leftovers::Nobody)
            || self.leaves_seeds_to(Leftovers::Split)
    }

    /// What this game calls a claimed pit.
    pub(super) fn claim_name(&self) -> &str {
        self.claim.as_ref().map_or(Claim::USUAL_NAME, |claim| &claim.name)
    }

    /// Whether claimed pits stay empty, their seeds going to the store.
    pub(super) fn claims_collect(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.collects)
    }
}
