//! Bao's rules: which moves are legal, how they are sown, takasia, and the end of the game.

use super::notation::{Hand, Play};
use crate::games::four_row::{Event, Finish, Log, Pit, Row, State};
use crate::games::scene::{Direction, Side};

pub(super) const WIDTH: u8 = 8;

/// The nyumba.
pub(super) const HOUSE: Pit = Pit::front(5);

/// The seeds that an owned house needs for its special rules to apply.
const WORKING_HOUSE: u8 = 6;

/// A pit with more seeds cannot open a capturing move in the mtaji stage.
pub(super) const MAX_SEEDS_TO_CAPTURE: u8 = 15;

/// A move with more laps counts as endless, which makes it illegal.
const MAX_LAPS: u16 = 1000;

/// The seeds that leave a working house when a takasa must start there.
const TAX: u8 = 2;

/// A game of Bao. A side is in the namua stage while its store lasts, and then in mtaji.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bao {
    pub(super) state: State,
    pub(super) edition: Edition,
    /// Whether each side still owns its house.
    pub(super) houses: [bool; 2],
    /// The mover's front pit that is under takasia.
    pub(super) blocked: Option<Pit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edition {
    Kiswahili,
    Kujifunza { takasia: bool },
}

/// A rule that forbids a takasa.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ban {
    TooFewSeeds,
    BackRow,
    House,
    SingleSeed,
    Blocked,
    LoneKichwa,
}

/// How a sowing came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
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
    /// Every legal move. Each is played out on a copy, to find safaris and endless sowings.
    pub(super) fn plays(&self) -> impl Iterator<Item = Play> {
        self.openings().flat_map(|play| {
            let stop = self.try_out(play);
            let safari = Play { is_safari: true, ..play };
            let can_go_on = stop == Stop::AtChoice && self.try_out(safari) != Stop::Never;
            [(stop != Stop::Never).then_some(play), can_go_on.then_some(safari)]
                .into_iter()
                .flatten()
        })
    }

    /// The ways to start a move, whether or not it would end.
    pub(super) fn openings(&self) -> impl Iterator<Item = Play> {
        let is_takasa = !self.must_capture();
        self.starts()
            .filter(move |&(pit, hand)| match is_takasa {
                true => self.ban(pit, hand).is_none(),
                false => self.first_prey(self.state.turn, pit, hand).is_some(),
            })
            .map(move |(pit, hand)| Play { pit, hand, is_takasa, is_safari: false })
    }

    pub(super) fn must_capture(&self) -> bool {
        self.threats(self.state.turn).next().is_some()
    }

    /// Why a takasa may not start like this, if it may not.
    pub(super) fn ban(&self, pit: Pit, hand: Hand) -> Option<Ban> {
        let side = self.state.turn;
        let seeds = self.state.own(pit);
        let is_namua = self.is_namua(side);
        if seeds == 0 || (seeds == 1 && !is_namua) {
            return Some(Ban::TooFewSeeds);
        }
        let has_front_heap = self.front_pits(side, 2) > 0;
        if pit.row == Row::Back {
            return (is_namua || has_front_heap).then_some(Ban::BackRow);
        }
        let is_alone = self.front_pits(side, 1) == 1;
        let is_outwards = matches!((pit.number, hand), (1, Hand::Left) | (WIDTH, Hand::Right));
        if is_alone {
            is_outwards.then_some(Ban::LoneKichwa)
        } else if self.blocked == Some(pit) {
            Some(Ban::Blocked)
        } else if pit == HOUSE && is_namua && self.has_working_house(side) {
            Some(Ban::House)
        } else {
            (seeds == 1 && has_front_heap && !self.houses[side.index()]).then_some(Ban::SingleSeed)
        }
    }

    /// Plays a legal move.
    pub(super) fn play(&mut self, play: Play, log: &mut impl Log) {
        let mover = self.state.turn;
        self.sow(play, log);
        self.state.pass_turn();
        self.state.finish = self.defeat(mover.other()).or_else(|| self.defeat(mover));
        self.blocked = None;
        if play.is_takasa && self.state.finish.is_none() {
            self.blocked = self.takasia();
        }
        if let Some(pit) = self.blocked {
            log.push(Event::Blocked(pit));
        }
        self.judge();
    }

    pub(super) fn judge(&mut self) {
        let can_move = self.plays().next().is_some();
        self.state.judge(can_move);
    }

    /// How a side is beaten, if it is.
    pub(super) fn defeat(&self, side: Side) -> Option<Finish> {
        if self.front_pits(side, 1) == 0 {
            return Some(Finish::FrontRowEmpty(side));
        }
        (!self.is_namua(side) && !self.state.board.has_heap(side)).then_some(Finish::Stuck(side))
    }

    /// The pit that takasia blocks for the side to move, after a takasa by the other.
    pub(super) fn takasia(&self) -> Option<Pit> {
        let side = self.state.turn;
        let is_off = self.edition == Edition::Kujifunza { takasia: false };
        if is_off || self.is_namua(side) || self.must_capture() {
            return None;
        }
        let mut threats = self.threats(side.other());
        let pit = threats.next()?;
        let is_spared = (pit == HOUSE && self.houses[side.index()])
            || self.front_pits(side, 1) == 1
            || (self.state.own(pit) >= 2 && self.front_pits(side, 2) == 1);
        (!is_spared && threats.all(|other| other == pit)).then_some(pit)
    }

    pub(super) fn is_namua(&self, side: Side) -> bool {
        self.state.stores[side.index()] > 0
    }

    pub(super) fn has_working_house(&self, side: Side) -> bool {
        self.houses[side.index()] && self.state.board[(side, HOUSE)] >= WORKING_HOUSE
    }

    /// How many front pits of a side hold at least so many seeds.
    pub(super) fn front_pits(&self, side: Side, least: u8) -> usize {
        self.state.board.row(side, Row::Front).iter().filter(|&&seeds| seeds >= least).count()
    }

    fn starts(&self) -> impl Iterator<Item = (Pit, Hand)> + use<> {
        self.state.board.pits().flat_map(|pit| Hand::BOTH.map(|hand| (pit, hand)))
    }

    /// The first pit that each capturing move of a side would take.
    fn threats(&self, side: Side) -> impl Iterator<Item = Pit> {
        self.starts().filter_map(move |(pit, hand)| self.first_prey(side, pit, hand))
    }

    fn first_prey(&self, side: Side, pit: Pit, hand: Hand) -> Option<Pit> {
        let board = &self.state.board;
        let seeds = board[(side, pit)];
        let landing = if self.is_namua(side) {
            forced_entry(pit).is_none_or(|entry| entry == hand).then_some(pit)?
        } else if (2..=MAX_SEEDS_TO_CAPTURE).contains(&seeds) {
            board.after(pit, hand.leaving(pit.row)).nth(usize::from(seeds) - 1)?
        } else {
            return None;
        };
        board.prey(side, landing).filter(|_| board[(side, landing)] > 0)
    }

    fn try_out(mut self, play: Play) -> Stop {
        self.sow(play, &mut ())
    }

    /// Moves the seeds and updates the houses, leaving the turn as it is.
    fn sow(&mut self, play: Play, log: &mut impl Log) -> Stop {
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

/// Seeds captured at a kichwa or a kimbi must enter at that end.
fn forced_entry(pit: Pit) -> Option<Hand> {
    match pit.number {
        1 | 2 => Some(Hand::Left),
        7 | 8 => Some(Hand::Right),
        _ => None,
    }
}
