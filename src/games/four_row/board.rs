//! Four rows of pits, their names, and sowing round one side.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::story::{Event, Log};
use crate::games::Seat;
use crate::games::scene::{self, Direction, Place, Side};

/// The seeds in every pit. No game has more than 255 on one side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    width: u8,
    /// By side, row and number.
    seeds: [[[u8; Self::MAX_WIDTH as usize]; 2]; 2],
}

/// A pit on one side, numbered from 1 at its owner's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Pit {
    pub(super) row: Row,
    pub(super) number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Row {
    /// The inner row, which faces the opponent.
    Front,
    Back,
}

impl Board {
    pub(super) const MAX_WIDTH: u8 = 40;

    pub(super) fn filled(width: u8, seeds: u8) -> Self {
        Self { width, seeds: [[[seeds; Self::MAX_WIDTH as usize]; 2]; 2] }
    }

    pub(super) fn width(&self) -> u8 {
        self.width
    }

    pub(super) fn has(&self, pit: Pit) -> bool {
        (1..=self.width).contains(&pit.number)
    }

    /// One side's pits: the front row from the left, then the back row.
    pub(super) fn pits(&self) -> impl Iterator<Item = Pit> + Clone + use<> {
        let numbers = 1..self.width + 1;
        numbers.clone().map(Pit::front).chain(numbers.map(Pit::back))
    }

    pub(super) fn row(&self, side: Side, row: Row) -> &[u8] {
        &self.seeds[side.index()][row as usize][..usize::from(self.width)]
    }

    pub(super) fn row_mut(&mut self, side: Side, row: Row) -> &mut [u8] {
        &mut self.seeds[side.index()][row as usize][..usize::from(self.width)]
    }

    /// The seeds in each of [`Self::pits`].
    pub(super) fn counts(&self, side: Side) -> impl Iterator<Item = u8> {
        self.row(side, Row::Front).iter().chain(self.row(side, Row::Back)).copied()
    }

    pub(super) fn total(&self, side: Side) -> u16 {
        self.counts(side).map(u16::from).sum()
    }

    /// Whether a side has a pit with two seeds or more.
    pub(super) fn has_heap(&self, side: Side) -> bool {
        self.counts(side).any(|seeds| seeds >= 2)
    }

    /// The opponent's front and back pits in the column of a pit.
    pub(super) fn opposite(&self, pit: Pit) -> [Pit; 2] {
        let number = self.width + 1 - pit.number;
        [Pit::front(number), Pit::back(number)]
    }

    /// The opponent's front pit across from a front pit of `side`, if it holds seeds.
    pub(super) fn prey(&self, side: Side, pit: Pit) -> Option<Pit> {
        let [facing, _] = self.opposite(pit);
        (pit.row == Row::Front && self[(side.other(), facing)] > 0).then_some(facing)
    }

    /// The pit after this one. Clockwise runs rightwards along the front row.
    pub(super) fn next(&self, pit: Pit, direction: Direction) -> Pit {
        let is_rightwards = (pit.row == Row::Front) == (direction == Direction::Clockwise);
        match (is_rightwards, pit.row) {
            (true, _) if pit.number < self.width => Pit { number: pit.number + 1, ..pit },
            (false, _) if pit.number > 1 => Pit { number: pit.number - 1, ..pit },
            (_, Row::Front) => Pit::back(pit.number),
            (_, Row::Back) => Pit::front(pit.number),
        }
    }

    /// The pits that a lap reaches, without end.
    pub(super) fn after(&self, origin: Pit, direction: Direction) -> impl Iterator<Item = Pit> {
        std::iter::successors(Some(origin), move |&pit| Some(self.next(pit, direction))).skip(1)
    }

    /// Empties one of the mover's pits into the hand.
    pub(super) fn lift(&mut self, side: Side, pit: Pit, log: &mut impl Log) -> u8 {
        let seeds = std::mem::take(&mut self[(side, pit)]);
        log.push(Event::Lifted { pit, seeds });
        seeds
    }

    /// Empties a pit of the opponent of `side`.
    pub(super) fn capture(&mut self, side: Side, pit: Pit, log: &mut impl Log) -> u8 {
        let seeds = std::mem::take(&mut self[(side.other(), pit)]);
        if seeds > 0 {
            log.push(Event::Captured { pit, seeds });
        }
        seeds
    }

    /// Sows a lap that starts in the pit after `origin`, and returns its last pit.
    pub(super) fn sow(
        &mut self,
        side: Side,
        origin: Pit,
        seeds: u8,
        direction: Direction,
        log: &mut impl Log,
    ) -> Pit {
        let mut last = origin;
        for _ in 0..seeds {
            last = self.next(last, direction);
            self[(side, last)] += 1;
        }
        log.push(Event::Sowed { origin, seeds, direction, last });
        last
    }

    /// The board as south sees it, with no marks, stores or notes.
    pub(super) fn scene(&self, sowing: Option<Direction>) -> scene::Board {
        use {Row::*, Side::*};
        let rows = [(North, Back), (North, Front), (South, Front), (South, Back)];
        scene::Board {
            rows: rows.map(|(side, row)| self.row_scene(side, row)).into(),
            stores: Vec::new(),
            seats: [Seat::FIRST, Seat::SECOND],
            sowing,
            fixed: false,
            notes: Vec::new(),
        }
    }

    fn row_scene(&self, side: Side, row: Row) -> scene::Row {
        let drawn = |pit: Pit| scene::Pit {
            place: pit.place(side),
            label: pit.number.to_smolstr(),
            seeds: self[(side, pit)].into(),
            mark: None,
        };
        let mut pits: Vec<_> = self.pits().filter(|pit| pit.row == row).map(drawn).collect();
        if side == Side::North {
            pits.reverse();
        }
        scene::Row { side, label: row.letter(side).to_smolstr(), pits }
    }
}

impl Index<(Side, Pit)> for Board {
    type Output = u8;

    fn index(&self, (side, pit): (Side, Pit)) -> &u8 {
        &self.seeds[side.index()][pit.row as usize][usize::from(pit.number - 1)]
    }
}

impl IndexMut<(Side, Pit)> for Board {
    fn index_mut(&mut self, (side, pit): (Side, Pit)) -> &mut u8 {
        &mut self.seeds[side.index()][pit.row as usize][usize::from(pit.number - 1)]
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for row in self.seeds.as_flattened() {
            hasher.write(&row[..usize::from(self.width)]);
        }
    }
}

impl Pit {
    /// A [`Self::code`] leaves the bits from this one up free for a move's other parts.
    pub(super) const CODE_BITS: u32 = 7;

    pub(super) const fn front(number: u8) -> Self {
        Self { row: Row::Front, number }
    }

    pub(super) const fn back(number: u8) -> Self {
        Self { row: Row::Back, number }
    }

    pub(super) fn code(self) -> u16 {
        u16::from(self.number) << 1 | self.row as u16
    }

    pub(super) fn from_code(code: u16) -> Self {
        let number = (code % (1 << Self::CODE_BITS) / 2) as u8;
        if code & 1 == 0 { Self::front(number) } else { Self::back(number) }
    }

    /// Reads a name in lower case, such as `b12`. It may lie off the board.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (letter, digits) = name.split_at_checked(1)?;
        let number = digits.parse().ok()?;
        match letter {
            "a" => Some(Self::front(number)),
            "b" => Some(Self::back(number)),
            _ => None,
        }
    }

    pub(super) fn name(self, side: Side) -> SmolStr {
        format_smolstr!("{}{}", self.row.letter(side), self.number)
    }

    pub(super) fn place(self, side: Side) -> Place {
        Place((2 * side as u8 + self.row as u8) * Board::MAX_WIDTH + self.number - 1)
    }
}

impl Row {
    pub(super) fn letter(self, side: Side) -> char {
        [['A', 'B'], ['a', 'b']][side.index()][self as usize]
    }
}

/// The place of a store, after those of all the pits.
pub(super) fn store_place(side: Side) -> Place {
    Place(4 * Board::MAX_WIDTH + side as u8)
}

pub(super) fn seat_of(side: Side) -> Seat {
    [Seat::FIRST, Seat::SECOND][side.index()]
}
