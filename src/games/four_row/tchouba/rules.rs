//! Tchouba's sowing, captures and words.

use std::hash::Hash;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::{SmolStr, format_smolstr};

use crate::games::four_row::{Board, Event, Log, Pit, State, Variant, ensure, position};
use crate::games::scene::{self, Direction, Selector, Side, Target};
use crate::games::{BadPosition, GameSpec, Move, Moves, count};

const DIRECTION: Direction = Direction::Anticlockwise;

/// A move with more laps counts as endless, which makes it illegal.
const MAX_LAPS: u16 = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Tchouba {
    state: State,
    /// The extra pits that come with a capture.
    extra_pits: u8,
    /// How many of those the mover has yet to choose.
    owed: u8,
}

#[derive(Clone, Copy, Debug)]
enum Decision {
    Sow(Pit),
    /// An extra pit of the opponent's.
    Take(Pit),
}

#[derive(Hash, Serialize, Deserialize)]
struct Extra {
    #[serde(skip_serializing_if = "Option::is_none")]
    owed: Option<u8>,
}

impl Variant for Tchouba {
    const SOWS_CAPTURES: bool = false;

    fn start(spec: &GameSpec) -> Self {
        let option = |name| spec.value(name).unwrap_or_default() as u8;
        let state = State::new(Board::filled(option("pits"), 2));
        Self { state, extra_pits: option("extra"), owed: 0 }
    }

    fn load(spec: &GameSpec, json: &Value) -> Result<Self, BadPosition> {
        let start = Self::start(spec);
        let state = position::read(json, start.state.board.width())?;
        let Extra { owed } = position::read_keys(json, "owed is a number of pits")?;
        let most = start.state.seeds(Side::South);
        let fits = Side::BOTH.iter().all(|&side| state.seeds(side) <= most);
        ensure(fits, format!("a side has at most {most} seeds"))?;
        let mut game = Self { state, owed: owed.unwrap_or(0), ..start };
        ensure(game.owed <= game.max_owed(), "more pits are owed than a capture could take")?;
        game.check_end();
        Ok(game)
    }

    fn check(spec: &GameSpec) -> Result<(), String> {
        match spec.value("pits") {
            Some(pits) if pits % 2 == 1 => Err(format!(
                "Tchouba needs an even number of pits, as in tchouba:pits={}.",
                pits + 1
            )),
            _ => Ok(()),
        }
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn extra(&self) -> impl Serialize + Hash {
        Extra { owed: (self.owed > 0).then_some(self.owed) }
    }

    fn moves(&self) -> Moves {
        match self.owed {
            0 => self.starts().map(|pit| Decision::Sow(pit).into()).collect(),
            _ => self.takeable_pits().map(|pit| Decision::Take(pit).into()).collect(),
        }
    }

    fn decide(&mut self, decision: Move, log: &mut impl Log) {
        match decision.into() {
            Decision::Sow(pit) => self.sow(pit, log),
            Decision::Take(pit) => {
                self.state.board.capture(self.state.turn, pit, log);
                self.owed -= 1;
            }
        }
        if self.owed > 0 {
            return log.push(Event::ExtraPitsOwed(self.owed));
        }
        self.state.pass_turn();
        self.check_end();
    }

    fn notate(&self, decision: Move) -> SmolStr {
        match decision.into() {
            Decision::Sow(pit) => pit.name(self.state.turn),
            Decision::Take(pit) => format_smolstr!("x{}", pit.name(self.state.turn.other())),
        }
    }

    fn split<'a>(&self, word: &'a str) -> Result<Vec<&'a str>, String> {
        match word.strip_prefix('x') {
            Some(_) if self.owed == 0 => {
                Err("You take an extra pit only after a capture. Sow one of your own pits.".into())
            }
            rest => Ok(rest.unwrap_or(word).split('x').collect()),
        }
    }

    fn parse_part(&self, part: &str) -> Result<Move, String> {
        let side = self.state.turn;
        if self.owed > 0 {
            let pit = self.state.parse_pit(side.other(), part)?;
            return match self.state.board[(side.other(), pit)] {
                0 => Err(format!("There is nothing to take in {}.", pit.name(side.other()))),
                _ => Ok(Decision::Take(pit).into()),
            };
        }
        let pit = self.state.parse_pit(side, part)?;
        let has_two = self.state.board.has_two_in_a_pit(side);
        if self.can_start(pit, has_two) {
            return Ok(Decision::Sow(pit).into());
        }
        Err(match self.state.mover_seeds(pit) {
            0 => format!("{} is empty.", pit.name(side)),
            1 if has_two => "A single seed moves only when no pit of yours has more.".into(),
            1 => "A single seed moves only into an empty pit.".into(),
            _ => "That sowing would never end, so it is not allowed.".into(),
        })
    }

    fn question(&self) -> Option<String> {
        let pits = count(self.owed, "more pit");
        (self.owed > 0).then(|| format!("Your capture takes {pits} of your opponent's. Which?"))
    }

    fn selector(&self, decision: Move) -> Selector {
        let side = self.state.turn;
        let (place, caption) = match decision.into() {
            Decision::Sow(pit) => (pit.place(side), ""),
            Decision::Take(pit) => (pit.place(side.other()), "take this pit too"),
        };
        Selector { target: Some(Target::Pit(place)), caption: caption.into() }
    }

    fn scene(&self) -> scene::Board {
        self.state.board.scene(Some(DIRECTION))
    }

    /// Counts the extra pits still owed as captured, fullest first.
    fn evaluate(&self, side: Side) -> i32 {
        if side != self.state.turn || self.owed == 0 {
            return 0;
        }
        let mut counts: Vec<u8> = self.state.board.counts(side.other()).collect();
        counts.sort_unstable();
        counts.iter().rev().take(self.owed.into()).map(|&seeds| 100 * i32::from(seeds)).sum()
    }
}

impl Tchouba {
    fn starts(&self) -> impl Iterator<Item = Pit> {
        let has_two = self.state.board.has_two_in_a_pit(self.state.turn);
        self.state.board.pits().filter(move |&pit| self.can_start(pit, has_two))
    }

    fn can_start(&self, pit: Pit, has_two: bool) -> bool {
        let mut board = self.state.board;
        match self.state.mover_seeds(pit) {
            0 => false,
            1 => !has_two && self.state.mover_seeds(board.next(pit, DIRECTION)) == 0,
            _ => relay(&mut board, self.state.turn, pit, &mut ()).is_some(),
        }
    }

    /// The opponent's occupied pits.
    fn takeable_pits(&self) -> impl Iterator<Item = Pit> {
        let State { board, turn, .. } = &self.state;
        board.pits().filter(|&pit| board[(turn.other(), pit)] > 0)
    }

    fn max_owed(&self) -> u8 {
        self.takeable_pits().take(self.extra_pits.into()).count() as u8
    }

    fn sow(&mut self, pit: Pit, log: &mut impl Log) {
        let State { board, turn, .. } = &mut self.state;
        let Some(last) = relay(board, *turn, pit, log) else { return };
        if board.capturable(*turn, last).is_some() {
            for pit in board.opposite(last) {
                board.capture(*turn, pit, log);
            }
            self.owed = self.max_owed();
        }
    }

    fn check_end(&mut self) {
        let can_move = self.owed > 0 || self.starts().next().is_some();
        self.state.check_end(can_move);
    }
}

/// Sows until a lap ends in an empty pit, which it returns. `None` if the move is endless.
fn relay(board: &mut Board, side: Side, mut pit: Pit, log: &mut impl Log) -> Option<Pit> {
    for _ in 0..MAX_LAPS {
        let seeds = board.lift(side, pit, log);
        pit = board.sow(side, pit, seeds, DIRECTION, log);
        if board[(side, pit)] == 1 {
            return Some(pit);
        }
    }
    None
}

impl From<Decision> for Move {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Sow(pit) => Self(pit.code()),
            Decision::Take(pit) => Self(1 << Pit::CODE_BITS | pit.code()),
        }
    }
}

impl From<Move> for Decision {
    fn from(Move(code): Move) -> Self {
        let pit = Pit::from_code(code);
        if code >> Pit::CODE_BITS == 0 { Self::Sow(pit) } else { Self::Take(pit) }
    }
}
