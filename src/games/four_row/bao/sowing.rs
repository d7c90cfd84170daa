//! Playing a Bao move out, lap by lap.

use super::notation::Play;
use super::rules::{Bao, HOUSE, WIDTH, forced_entry};
use crate::games::four_row::board::Pit;
use crate::games::four_row::story::{Event, Log};
use crate::games::scene::{Direction, Side};

/// A move with more laps counts as endless, which makes it illegal.
const MAX_LAPS: u16 = 1000;

/// The seeds that leave a working house when a takasa must start there.
const TAX: u8 = 2;

/// How a sowing came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    ByRule,
    /// In the house, from where a safari could go on.
    AtChoice,
    Never,
}

/// Seeds in the hand, to be sown from the pit after `origin`.
#[derive(Clone, Copy, Debug)]
struct Lap {
    origin: Pit,
    seeds: u8,
    direction: Direction,
}

impl Bao {
    /// Moves the seeds and updates the houses, leaving the turn as it is.
    pub(super) fn sow(&mut self, play: Play, log: &mut impl Log) -> Stop {
        let side = self.state.turn;
        // The move that uses the last seed of the store is still a namua move.
        let is_namua = self.is_namua(side);
        let mut lap =
            if is_namua { self.open_namua(play, log) } else { self.open_mtaji(play, log) };
        for _ in 0..MAX_LAPS {
            let last = self.state.board.sow(side, lap.origin, lap.seeds, lap.direction, log);
            if self.state.own(last) == 1 || self.defeat(side.other()).is_some() {
                return Stop::ByRule;
            }
            if !play.is_takasa && self.state.board.prey(side, last).is_some() {
                lap = self.capture_at(last, lap.direction, log);
                continue;
            }
            if play.is_takasa && self.blocked == Some(last) {
                log.push(Event::StoppedByTakasia);
                return Stop::ByRule;
            }
            if is_namua && last == HOUSE && self.has_working_house(side) && !play.is_safari {
                log.push(Event::StoppedInHouse);
                return if play.is_takasa { Stop::ByRule } else { Stop::AtChoice };
            }
            lap = self.lift(last, lap.direction, log);
        }
        Stop::Never
    }

    fn open_namua(&mut self, play: Play, log: &mut impl Log) -> Lap {
        let Play { pit, hand, .. } = play;
        let side = self.state.turn;
        let is_taxed = pit == HOUSE && self.has_working_house(side);
        self.state.stores[side.index()] -= 1;
        self.state.board[(side, pit)] += 1;
        log.push(Event::Entered(pit));
        if !play.is_takasa {
            return self.capture_at(pit, hand.entering(), log);
        }
        let direction = hand.leaving(pit.row);
        if !is_taxed {
            return self.lift(pit, direction, log);
        }
        self.state.board[(side, pit)] -= TAX;
        log.push(Event::Lifted { pit, seeds: TAX });
        log.push(Event::Taxed);
        Lap { origin: pit, seeds: TAX, direction }
    }

    fn open_mtaji(&mut self, play: Play, log: &mut impl Log) -> Lap {
        let lap = self.lift(play.pit, play.hand.leaving(play.pit.row), log);
        if !play.is_takasa {
            for side in Side::BOTH {
                self.lose_house(side, log);
            }
        }
        lap
    }

    fn lift(&mut self, pit: Pit, direction: Direction, log: &mut impl Log) -> Lap {
        let seeds = self.state.board.lift(self.state.turn, pit, log);
        if pit == HOUSE {
            self.lose_house(self.state.turn, log);
        }
        Lap { origin: pit, seeds, direction }
    }

    /// Takes the seeds that face a front pit.
    fn capture_at(&mut self, pit: Pit, direction: Direction, log: &mut impl Log) -> Lap {
        let side = self.state.turn;
        let [facing, _] = self.state.board.opposite(pit);
        let seeds = self.state.board.capture(side, facing, log);
        if facing == HOUSE {
            self.lose_house(side.other(), log);
        }
        let direction = forced_entry(pit).map_or(direction, |end| end.entering());
        // The first seed goes into a kichwa, so the lap starts from the pit behind that.
        let origin = Pit::back(if direction == Direction::Clockwise { 1 } else { WIDTH });
        Lap { origin, seeds, direction }
    }

    fn lose_house(&mut self, side: Side, log: &mut impl Log) {
        if std::mem::take(&mut self.houses[side.index()]) {
            log.push(Event::LostHouse(side));
        }
    }
}
