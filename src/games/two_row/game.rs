//! The [`Rules`] implementation for two-row games.

use smol_str::SmolStr;

use super::cell::Cells;
use super::event::End;
use super::history::History;
use super::notation::Notator;
use super::position::{Position, Verdict};
use super::rule_set::{Leftovers, MOVE_LIMIT, RuleSet};
use super::story::MoveStory;
use super::turn::{Action, Turn};
use super::{json, scene};
use crate::games::scene::{Direction, Scene, Selector, Side, Target};
use crate::games::{Move, Moves, Outcome, Refusal, Rules, Score, Seat, Seats, Story};

/// Any two-row game in progress.
#[derive(Clone, Debug)]
pub(crate) struct TwoRow {
    pub(super) rules: RuleSet,
    pub(super) position: Position,
    /// `None` where the rules allow no cycle.
    pub(super) history: Option<Box<History>>,
    pub(super) moves_played: u16,
}

impl TwoRow {
    /// Starts from a position, making any pass or ending that it calls for.
    pub(super) fn new(rules: RuleSet, mut position: Position) -> Self {
        if let Some(turn) = position.turn() {
            let mover = turn.other();
            Turn { rules: &rules, position: &mut position, mover, observer: &mut () }.begin();
        }
        let history = rules.cycle.map(|rule| Box::new(History::new(rule, &position)));
        Self { rules, position, history, moves_played: 0 }
    }

    /// Plays an action. Returns an ending by repetition, lack of progress or the move limit.
    #[inline]
    fn advance(&mut self, action: Action) -> Option<End> {
        let Self { rules, position, history, moves_played } = self;
        let mut turn = Turn { rules, mover: position.turn, position, observer: &mut () };
        turn.play(action);
        *moves_played += 1;
        if turn.position.verdict.is_some() {
            return None;
        }
        let end = match *moves_played {
            MOVE_LIMIT.. => End::MoveLimit,
            _ => history.as_mut()?.record(action, turn.position)?,
        };
        turn.end_round(end);
        if let Some(history) = history {
            history.restart(position);
        }
        Some(end)
    }

    /// A table lookup for the common case, since search lists the moves at every node.
    #[inline]
    fn moves_in_short_row(&self) -> Option<Moves> {
        let position = &self.position;
        let usual = self.rules.direction == Direction::Anticlockwise && !position.swap_on_offer();
        let (pits, length) = position.legal.in_short_row(position.turn).filter(|_| usual)?;
        let moves = std::array::from_fn(|index| Action::Sow(pits[index % pits.len()]).into());
        Some(Moves::from_buf_and_len(moves, length))
    }

    #[inline(never)]
    fn moves_in_general(&self) -> Moves {
        let swap = self.position.swap_on_offer().then_some(Action::Swap);
        self.notator().listed().map(Action::Sow).chain(swap).map(Move::from).collect()
    }

    fn notator(&self) -> Notator<'_> {
        Notator { rules: &self.rules, position: &self.position }
    }

    /// A side's score plus its likely gains, in hundredths of a seed.
    fn evaluate(&self, side: Side) -> i32 {
        let Self { rules, position, .. } = self;
        let seeds = |cells: Cells| i32::from(position.seeds_in(cells));
        let mut value = 100 * i32::from(position.score(side));
        if !rules.shared_pits && rules.leftovers == Leftovers::Owner {
            value += 20 * seeds(position.held[side.index()] - position.claimed);
        }
        // A claimed pit goes on collecting a share of whatever is still being sown.
        for _ in position.claims(side).iter() {
            value += 12 * seeds(position.open() - position.claimed);
        }
        value
    }
}

impl Rules for TwoRow {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn to_move(&self) -> Seats {
        self.position.turn().map_or(Seats::NONE, |side| self.position.seat(side).into())
    }

    fn moves(&self, _seat: Seat) -> Moves {
        self.moves_in_short_row().unwrap_or_else(|| self.moves_in_general())
    }

    fn notate(&self, _seat: Seat, decision: Move) -> SmolStr {
        self.notator().word(decision.into())
    }

    fn parse(&self, _seat: Seat, typed: &str) -> Result<Moves, Refusal> {
        self.notator().read(typed).map(|action| Moves::from_slice(&[action.into()]))
    }

    fn apply(&mut self, _seat: Seat, decision: Move) {
        self.advance(decision.into());
    }

    fn play(&mut self, _seat: Seat, decisions: &[Move]) -> Box<dyn Story> {
        let (action, before) = (decisions[0].into(), self.position);
        let forced_end = self.advance(action);
        Box::new(MoveStory { rules: self.rules, before, action, forced_end })
    }

    fn outcome(&self) -> Option<Outcome> {
        let winners = match self.position.verdict? {
            Verdict::Won(side) => self.position.seat(side).into(),
            Verdict::Drawn => Seats::NONE,
        };
        Some(Outcome { winners, score: self.score() })
    }

    fn score(&self) -> Score {
        let score = |seat| self.position.score(self.position.side(seat));
        Score::from_slice(&[Seat::FIRST, Seat::SECOND].map(score))
    }

    fn write_position(&self, out: &mut Vec<u8>) {
        json::write(&self.rules, &self.position, out);
    }

    fn scene(&self) -> Scene {
        Scene::Pits(scene::board(self.notator()))
    }

    fn selector(&self, _seat: Seat, decision: Move) -> Selector {
        let (target, caption) = match decision.into() {
            Action::Sow(pit) => (Some(Target::Pit(pit.place())), ""),
            Action::Swap => (None, "change sides"),
        };
        Selector { target, caption: SmolStr::new_static(caption) }
    }

    fn question(&self, seat: Seat) -> Option<String> {
        (self.position.swap_on_offer() && self.to_move().contains(seat)).then(|| {
            "Pie rule: sow a pit, or choose swap to take over your opponent's side, opening and all."
                .into()
        })
    }

    fn knows_word(&self, lowercase: &str) -> bool {
        self.notator().knows_word(lowercase)
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn estimate(&self, seat: Seat) -> i32 {
        let side = self.position.side(seat);
        self.evaluate(side) - self.evaluate(side.other())
    }
}
