//! What every four-row game keeps track of: the seeds, the turn and the end.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::{Board, Pit, Row};
use crate::games::scene::Side;

/// The moves, by both players together, after which the side with more seeds wins.
pub(super) const MOVE_LIMIT: u16 = 2000;

/// Within this many moves of the limit a search may reach it, so the hash includes the count.
const NEAR_LIMIT: u16 = 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) board: Board,
    /// Seeds yet to come into play. Only Bao has any.
    pub(super) stores: [u8; 2],
    pub(super) turn: Side,
    /// The moves counted towards [`MOVE_LIMIT`].
    pub(super) moves: u16,
    pub(super) finish: Option<Finish>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    /// This side's front row is empty.
    FrontRowEmpty(Side),
    /// This side cannot move.
    Stuck(Side),
    /// This side captured in both end columns in one move.
    TwoHeads(Side),
    Endless,
    /// With the side that has more seeds, if either has.
    MoveLimit(Option<Side>),
}

impl State {
    pub(super) fn new(board: Board) -> Self {
        Self { board, stores: [0; 2], turn: Side::South, moves: 0, finish: None }
    }

    /// The seeds in one of the mover's pits.
    pub(super) fn mover_seeds(&self, pit: Pit) -> u8 {
        self.board[(self.turn, pit)]
    }

    pub(super) fn seeds(&self, side: Side) -> u16 {
        self.board.total(side) + u16::from(self.stores[side.index()])
    }

    pub(super) fn pass_turn(&mut self) {
        self.turn = self.turn.other();
        self.moves += 1;
    }

    /// Ends a running game if the side to move has no move, or at the move limit.
    pub(super) fn check_end(&mut self, can_move: bool) {
        if !can_move {
            self.finish.get_or_insert(Finish::Stuck(self.turn));
        } else if self.moves >= MOVE_LIMIT {
            self.finish.get_or_insert(Finish::MoveLimit(self.leader()));
        }
    }

    /// Reads the name of a pit of `side`, or says how pits are named.
    pub(super) fn parse_pit(&self, side: Side, name: &str) -> Result<Pit, String> {
        Pit::parse(name).filter(|&pit| self.board.has(pit)).ok_or_else(|| {
            let (front, back) = (Row::Front.letter(side), Row::Back.letter(side));
            let width = self.board.width();
            format!("Name a pit by its row, {front} or {back}, and a number from 1 to {width}.")
        })
    }

    /// Refuses a pit of the mover's that holds fewer than two seeds.
    pub(super) fn check_sowable(&self, pit: Pit) -> Result<(), String> {
        match self.mover_seeds(pit) {
            0 => Err(format!("{} is empty.", pit.name(self.turn))),
            1 => Err(format!("{} has only one seed, and you need two.", pit.name(self.turn))),
            _ => Ok(()),
        }
    }

    fn leader(&self) -> Option<Side> {
        match self.seeds(Side::South).cmp(&self.seeds(Side::North)) {
            Ordering::Greater => Some(Side::South),
            Ordering::Less => Some(Side::North),
            Ordering::Equal => None,
        }
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Far from the limit the move count is ignored, so lines of different lengths transpose.
        let moves_near_limit = self.moves.saturating_sub(MOVE_LIMIT - NEAR_LIMIT);
        (&self.board, self.stores, self.turn, moves_near_limit, self.finish).hash(hasher);
    }
}

impl Finish {
    pub(super) fn winner(self) -> Option<Side> {
        match self {
            Self::FrontRowEmpty(loser) | Self::Stuck(loser) => Some(loser.other()),
            Self::TwoHeads(winner) => Some(winner),
            Self::Endless => None,
            Self::MoveLimit(leader) => leader,
        }
    }
}
