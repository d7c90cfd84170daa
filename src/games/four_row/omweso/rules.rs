//! An Omweso move: relays, captures and the chances to reverse.

use serde::{Deserialize, Serialize};

use crate::games::four_row::{Board, Event, Finish, Log, Pit, State};
use crate::games::scene::{Direction, Side};

pub(super) const WIDTH: u8 = 8;
pub(super) const FORWARD: Direction = Direction::Anticlockwise;
pub(super) const REVERSE: Direction = Direction::Clockwise;

/// A move with more laps counts as endless, which draws the game.
pub(super) const MAX_LAPS: u16 = 1000;

/// A lap may be reversed from this many columns at the mover's left.
const REVERSE_COLUMNS: u8 = 2;

#[derive(Clone, Debug)]
pub(super) struct Omweso {
    pub(super) state: State,
    /// `None` when the mover has simply to choose a pit.
    pub(super) pending: Option<Pending>,
    /// The moves still to be played before anyone may capture.
    pub(super) truce: u8,
    pub(super) allows_reverse: bool,
    pub(super) two_heads_win: bool,
}

#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Pending {
    /// The mover must choose an arrangement.
    Setup,
    /// The mover must say how many seeds stay in this pit, which holds all the unplaced ones.
    Count { pit: Pit },
    /// The mover must choose to sow forward or in reverse.
    Direction(MidMove),
}

/// A move between two laps.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(super) struct MidMove {
    /// The next lap starts in the pit after this one.
    pub(super) origin: Pit,
    /// The mover's pit whose capture supplies the next lap. Without one, `origin` is lifted.
    pub(super) capture: Option<Pit>,
    pub(super) laps: u16,
    /// Whether the move has captured in the first column and in the last.
    pub(super) ends: [bool; 2],
}

impl Omweso {
    pub(super) fn start_move(&mut self, origin: Pit, log: &mut impl Log) {
        self.continue_move(MidMove { origin, capture: None, laps: 0, ends: [false; 2] }, None, log);
    }

    /// Sows until the move ends or needs a choice. `chosen` is the direction of the next lap.
    pub(super) fn continue_move(
        &mut self,
        mut mid: MidMove,
        mut chosen: Option<Direction>,
        log: &mut impl Log,
    ) {
        let side = self.state.turn;
        self.pending = None;
        while mid.laps < MAX_LAPS {
            if chosen.is_none() && self.can_reverse(mid) {
                self.pending = Some(Pending::Direction(mid));
                let after_capture = mid.capture.is_some();
                return log.push(Event::Paused { origin: mid.origin, after_capture });
            }
            let direction = chosen.unwrap_or(FORWARD);
            let last = mid.sow(&mut self.state.board, side, direction, log);
            if self.state.mover_seeds(last) == 1 {
                let has_two_heads = self.two_heads_win && mid.ends == [true; 2];
                return self.end_move(has_two_heads.then_some(Finish::TwoHeads(side)));
            }
            mid.capture = self.captures_at(&self.state.board, last).then_some(last);
            if mid.capture.is_none() {
                mid.origin = last;
            }
            // Seeds won by a forward lap can only go forward.
            chosen = mid.capture.and(Some(direction).filter(|&way| way == FORWARD));
        }
        self.end_move(Some(Finish::Endless));
    }

    /// Whether the next lap could go in reverse and so capture.
    pub(super) fn can_reverse(&self, mut mid: MidMove) -> bool {
        if !self.allows_reverse || mid.origin.number > REVERSE_COLUMNS {
            return false;
        }
        let mut board = self.state.board;
        let last = mid.sow(&mut board, self.state.turn, REVERSE, &mut ());
        self.captures_at(&board, last)
    }

    /// Whether a lap that has just ended in this pit captures.
    pub(super) fn captures_at(&self, board: &Board, last: Pit) -> bool {
        let side = self.state.turn;
        let [_, behind] = board.opposite(last);
        self.truce == 0
            && board[(side, last)] > 1
            && board.capturable(side, last).is_some()
            && board[(side.other(), behind)] > 0
    }

    pub(super) fn check_end(&mut self) {
        self.state.check_end(
            self.pending.is_some() || self.state.board.has_two_in_a_pit(self.state.turn),
        );
    }

    fn end_move(&mut self, finish: Option<Finish>) {
        self.truce = self.truce.saturating_sub(1);
        self.state.finish = finish;
        self.state.pass_turn();
        self.check_end();
    }
}

impl MidMove {
    /// Picks up the next lap's seeds and sows them. Returns the last pit.
    fn sow(
        &mut self,
        board: &mut Board,
        side: Side,
        direction: Direction,
        log: &mut impl Log,
    ) -> Pit {
        let seeds = match self.capture {
            None => board.lift(side, self.origin, log),
            Some(pit) => {
                self.ends[0] |= pit.number == 1;
                self.ends[1] |= pit.number == WIDTH;
                board.opposite(pit).into_iter().map(|pit| board.capture(side, pit, log)).sum()
            }
        };
        if direction == REVERSE {
            log.push(Event::Reversed(self.origin));
        }
        self.laps += 1;
        board.sow(side, self.origin, seeds, direction, log)
    }
}
