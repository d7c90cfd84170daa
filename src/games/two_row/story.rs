//! The story of a move, built on demand by replaying the move.

use std::sync::Arc;

use super::cell::Cell;
use super::event::{End, Event, Transfer};
use super::narration;
use super::notation::Notator;
use super::position::Position;
use super::rule_set::RuleSet;
use super::turn::{Action, Turn};
use crate::games::{SeatNames, Step, Story};

/// Room for a move of one lap, so that the list need not grow.
const USUAL_EVENTS: usize = 24;

#[derive(Debug)]
pub(super) struct MoveStory {
    pub(super) rules: Arc<RuleSet>,
    pub(super) before: Position,
    pub(super) action: Action,
    /// An ending that depended on earlier moves, which a replay could not find.
    pub(super) forced_end: Option<End>,
}

impl MoveStory {
    fn replay(&self) -> (Vec<Event>, Position) {
        let (mut events, mut after) = (Vec::with_capacity(USUAL_EVENTS), self.before);
        let (rules, mover) = (&*self.rules, self.before.turn);
        let mut turn = Turn { rules, position: &mut after, mover, observer: &mut events };
        turn.play(self.action);
        if let Some(end) = self.forced_end {
            turn.end_round(end);
            events.retain(|event| !matches!(event, Event::MovesAgain { .. }));
        }
        (events, after)
    }
}

impl Story for MoveStory {
    fn tell(&self, names: &SeatNames<'_>) -> String {
        let (events, after) = self.replay();
        let before = Notator { rules: &self.rules, position: &self.before };
        narration::tell(before, &events, &after, names)
    }

    fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for event in self.replay().0 {
            match (step(event), steps.last_mut()) {
                (Some(Step::Sow { into: more }), Some(Step::Sow { into })) => into.extend(more),
                (step, _) => steps.extend(step),
            }
        }
        steps
    }
}

fn step(event: Event) -> Option<Step> {
    let store = |side| Some(Cell::store(side).place());
    Some(match event {
        Event::Lifted { from, seeds, .. } => Step::Lift { from: from.place(), seeds },
        Event::Dropped(cell) => Step::Sow { into: vec![cell.place()] },
        Event::HandedOver(side) => Step::Sow { into: vec![Cell::store(side).place()] },
        Event::Moved { from, to, seeds } => {
            Step::Sweep { from: from.place(), seeds, to: Some(to.place()) }
        }
        Event::Taken(Transfer { from, seeds, to }, _) => {
            Step::Capture { from: from.place(), seeds, to: store(to), to_hand: false }
        }
        Event::Swept(Transfer { from, seeds, to }) => {
            Step::Sweep { from: from.place(), seeds, to: store(to) }
        }
        Event::Swapped | Event::NewRound { .. } => Step::Reset,
        Event::Claimed(_)
        | Event::GrandSlamVoided
        | Event::Landed { .. }
        | Event::Refilled { .. }
        | Event::MovesAgain { .. }
        | Event::Passed(_)
        | Event::Ended(_)
        | Event::Eliminated(_) => return None,
    })
}
