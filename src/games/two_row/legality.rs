//! Which pits may be chosen, and why the others may not.

use super::cell::{Cell, Cells};
use super::position::Position;
use super::rule_set::{Feeding, GrandSlam, LastResort, RuleSet};
use super::sowing::{self, Effect};
use crate::games::scene::Side;

/// Why a pit may not be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Illegal {
    Closed,
    Claimed,
    Opponents,
    Empty,
    Endless,
    MustFeed,
    GrandSlam,
    LastResort(LastResort),
}

/// The pits that a side could choose if it were to move, given those that hold seeds.
#[inline(always)]
pub(super) fn legal(rules: &RuleSet, position: &Position, side: Side, occupied: Cells) -> Cells {
    PitFilter { rules, position, side }.filter(occupied, |_, _| ())
}

/// The first rule that keeps the side to move from choosing a pit.
pub(super) fn why_illegal(rules: &RuleSet, position: &Position, pit: Cell) -> Option<Illegal> {
    let (mut first, pits) = (None, PitFilter { rules, position, side: position.turn });
    pits.filter(position.occupied(), |reason, left| {
        first = first.or((!left.contains(pit)).then_some(reason));
    });
    first
}

struct PitFilter<'a> {
    rules: &'a RuleSet,
    position: &'a Position,
    side: Side,
}

impl PitFilter<'_> {
    /// Applies each rule in turn, and calls `after` with the pits that remain.
    #[inline(always)]
    fn filter(&self, occupied: Cells, mut after: impl FnMut(Illegal, Cells)) -> Cells {
        let Self { rules, position, side } = *self;
        let mut narrow = |reason, left| {
            after(reason, left);
            left
        };
        let mut pits = narrow(Illegal::Closed, position.open());
        pits = narrow(Illegal::Claimed, pits - position.claimed);
        if !rules.shared_pits {
            pits = narrow(Illegal::Opponents, pits & position.held[side.index()]);
        }
        pits = narrow(Illegal::Empty, pits & occupied);
        if rules.has_endless_relays() {
            pits = narrow(Illegal::Endless, pits - self.with_effect(pits, Effect::Endless));
        }
        if rules.feeding != Feeding::Nothing && occupied.on(side.other()).is_empty() {
            pits = narrow(Illegal::MustFeed, self.feeders(pits));
        }
        if rules.grand_slam == GrandSlam::Forbidden {
            pits =
                narrow(Illegal::GrandSlam, avoid(pits, self.with_effect(pits, Effect::GrandSlam)));
        }
        if let Some(kind) = rules.last_resort {
            pits = narrow(Illegal::LastResort(kind), avoid(pits, self.last_resorts(pits, kind)));
        }
        pits
    }

    #[inline(never)]
    fn with_effect(&self, pits: Cells, effect: Effect) -> Cells {
        pits.filter(|pit| self.simulate(pit).1 == effect)
    }

    #[cold]
    fn feeders(&self, pits: Cells) -> Cells {
        match self.rules.feeding {
            Feeding::Nothing => pits,
            Feeding::Reach => pits.filter(|pit| self.pits_fed(pit) > 0),
            Feeding::Leave => {
                pits.filter(|pit| !self.simulate(pit).0.occupied().on(self.side.other()).is_empty())
            }
            Feeding::Most => {
                let most = pits.iter().map(|pit| self.pits_fed(pit)).fold(1, usize::max);
                pits.filter(|pit| self.pits_fed(pit) == most)
            }
        }
    }

    /// How many pits of the other row one lap from this pit reaches.
    fn pits_fed(&self, pit: Cell) -> usize {
        let row = self.rules.row_length();
        usize::from(self.position[pit]).saturating_sub(row - 1 - pit.offset()).min(row)
    }

    #[inline(never)]
    fn last_resorts(&self, pits: Cells, kind: LastResort) -> Cells {
        pits.filter(|pit| match kind {
            LastResort::SingleSeeds => self.position[pit] == 1,
            LastResort::Gift => sowing::is_gift(self.rules, self.position, pit),
        })
    }

    fn simulate(&self, pit: Cell) -> (Position, Effect) {
        let mut after = *self.position;
        let effect = sowing::sow(self.rules, &mut after, self.side, pit, &mut ());
        (after, effect)
    }
}

/// Leaves out the unwanted pits, unless there are no others.
fn avoid(pits: Cells, unwanted: Cells) -> Cells {
    if pits == unwanted { pits } else { pits - unwanted }
}
