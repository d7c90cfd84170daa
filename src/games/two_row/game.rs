//! The [`Rules`] implementation for two-row games.

use std::sync::Arc;

use smol_str::SmolStr;

use super::cell::{Cells, Way};
use super::event::End;
use super::history::History;
use super::notation::Notator;
use super::position::{Position, Verdict};
use super::rule_set::{Leftovers, MOVE_LIMIT, RuleSet, Whose};
use super::story::MoveStory;
use super::turn::{Action, Turn};
use super::{json, scene};
use crate::games::scene::{Scene, Selector, Side, Target};
use crate::games::{GameRng, Move, Moves, Outcome, Refusal, Rules, Score, Seat, Seats, Story};

/// Any game on two or three rows, in progress.
#[derive(Clone, Debug)]
pub(crate) struct TwoRow {
    pub(super) rules: Arc<RuleSet>,
    pub(super) position: Position,
    /// `None` where the rules allow no cycle.
    pub(super) history: Option<Box<History>>,
    pub(super) moves_played: u16,
    /// Whether a random start has yet to replace the usual one.
    pub(super) awaits_deal: bool,
}

impl TwoRow {
    /// Starts from a position, making any pass or ending that it calls for.
    pub(super) fn new(rules: Arc<RuleSet>, mut position: Position) -> Self {
        if let Some(turn) = position.turn() {
            let mover = turn.other();
            Turn { rules: &rules, position: &mut position, mover, observer: &mut () }.begin();
        }
        let history = rules.cycle.map(|rule| Box::new(History::new(rule, &position)));
        Self { rules, position, history, moves_played: 0, awaits_deal: false }
    }

    /// False if a new game's first round was over before its first move.
    pub(super) fn is_in_first_round(&self) -> bool {
        self.position.turn().is_some() && self.position.round == 1
    }

    /// Plays an action. Returns an ending by repetition, lack of progress or the move limit.
    #[inline(always)]
    fn advance(&mut self, action: Action) -> Option<End> {
        let Self { rules, position, history, moves_played, .. } = self;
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
        let usual = self.rules.shortcuts.lists_in_sowing_order && !position.swap_on_offer();
        let (pits, length) =
            position.legal.forward.in_short_row(position.turn).filter(|_| usual)?;
        let sow = |index: usize| Action::Sow(pits[index % pits.len()], Way::Forward).into();
        let moves = std::array::from_fn(sow);
        Some(Moves::from_buf_and_len(moves, length))
    }

    pub(super) fn notator(&self) -> Notator<'_> {
        Notator { rules: &self.rules, position: &self.position }
    }

    /// A side's score plus its likely gains, in hundredths of a seed.
    fn evaluate(&self, side: Side) -> i32 {
        let Self { rules, position, .. } = self;
        let seeds = |cells: Cells| i32::from(position.seeds_in(cells));
        let mut value = 100 * i32::from(position.score(side));
        if rules.choice.row == Whose::Own && rules.ending.leftovers == Leftovers::Owner {
            value += 20 * seeds(position.in_play(side, Cells::ALL));
        }
        // A claimed pit goes on collecting a share of whatever is still being sown.
        for _ in position.claims[side.index()].iter() {
            value += 12 * seeds(position.open() - position.claimed());
        }
        value
    }
}

impl Rules for TwoRow {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn unshared(&self) -> Box<dyn Rules> {
        Box::new(Self { rules: Arc::new(RuleSet::clone(&self.rules)), ..self.clone() })
    }

    fn to_move(&self) -> Seats {
        let turn = self.position.turn().filter(|_| !self.awaits_deal);
        turn.map_or(Seats::NONE, |side| self.position.seat(side).into())
    }

    fn moves(&self, _seat: Seat) -> Moves {
        self.moves_in_short_row().unwrap_or_else(|| self.notator().listed())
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
        Box::new(MoveStory { rules: Arc::clone(&self.rules), before, action, forced_end })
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
            Action::Sow(pit, way) => {
                (Some(Target::Pit(pit.place())), self.notator().caption(pit, way))
            }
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

    fn draw(&self, rng: &mut GameRng) -> Option<SmolStr> {
        self.awaits_deal.then(|| self.draw_word(rng))
    }

    fn deal(&mut self, word: &str) -> Result<(), Refusal> {
        if !self.awaits_deal {
            return Err(Refusal("No seeds are due to be dealt now.".into()));
        }
        self.deal_word(word).map(|dealt| *self = dealt)
    }
}
