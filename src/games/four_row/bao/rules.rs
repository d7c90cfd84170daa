//! Which Bao moves are legal, and what follows a move: takasia and the end.

use super::notation::{Hand, Play};
use super::sowing::Stop;
use crate::games::four_row::board::{Pit, Row};
use crate::games::four_row::state::{Finish, State};
use crate::games::four_row::story::{Event, Log};
use crate::games::scene::Side;

pub(super) const WIDTH: u8 = 8;

/// The nyumba.
pub(super) const HOUSE: Pit = Pit::front(5);

/// The seeds that an owned house needs for its special rules to apply.
const WORKING_HOUSE: u8 = 6;

/// A pit with more seeds cannot open a capturing move in the mtaji stage.
pub(super) const MAX_SEEDS_TO_CAPTURE: u8 = 15;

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
}

/// Seeds captured at a kichwa or a kimbi must enter at that end.
pub(super) fn forced_entry(pit: Pit) -> Option<Hand> {
    match pit.number {
        1 | 2 => Some(Hand::Left),
        7 | 8 => Some(Hand::Right),
        _ => None,
    }
}
