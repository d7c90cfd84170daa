//! The form of a board: where each pit lies, and what it is called.
//!
//! A side's pits are numbered from 1, anticlockwise from its owner's left. On three rows the
//! numbers run along the back row and then back along the owner's half of the middle row.

use smol_str::{SmolStr, format_smolstr};

use super::cell::{Cell, Cells, Way};
use crate::games::counts::Counts;
use crate::games::list;
use crate::games::scene::{Direction, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// On each side.
    pub(super) pits: u8,
    /// The direction of [`Way::Forward`].
    pub(super) direction: Direction,
    /// Whether a third of each side's pits make up its half of a middle row.
    pub(super) is_folded: bool,
    /// Whether a pit that nobody owns follows each side's last.
    pub(super) has_ends: bool,
}

impl Shape {
    /// The most pits on a side. With an end pit they still lie clear of the store's cell.
    pub(super) const MAX_PITS: u8 = 50;

    pub(super) fn pits(self) -> usize {
        self.pits.into()
    }

    /// The pits in a whole row.
    pub(super) fn width(self) -> usize {
        if self.is_folded { self.pits() * 2 / 3 } else { self.pits() }
    }

    /// The cells of a side that can hold seeds, apart from its store.
    pub(super) fn span(self) -> usize {
        self.pits() + usize::from(self.has_ends)
    }

    pub(super) fn side(self, side: Side) -> Cells {
        Cells::row(side, self.pits())
    }

    pub(super) fn ends(self) -> Cells {
        Cells([u64::from(self.has_ends) << self.pits; 2])
    }

    /// The end pit on a side's right.
    pub(super) fn end(self, side: Side) -> Cell {
        let is_ahead = self.direction == Direction::Anticlockwise;
        Cell::pit(if is_ahead { side } else { side.other() }, self.pits())
    }

    pub(super) fn cell(self, side: Side, number: usize) -> Cell {
        Cell::pit(side, self.mirrored(number - 1))
    }

    /// The pit must not be an end pit.
    pub(super) fn number(self, pit: Cell) -> usize {
        self.mirrored(pit.offset()) + 1
    }

    /// A side's pits, from number 1.
    pub(super) fn cells(
        self,
        side: Side,
    ) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        (0..self.pits()).map(move |index| self.cell(side, index + 1))
    }

    /// The pit across from one on two rows, other than an end pit.
    #[inline]
    pub(super) fn opposite(self, pit: Cell) -> Cell {
        Cell::pit(pit.side().other(), self.pits() - 1 - pit.offset())
    }

    /// The other side's pits in the same column: one, or on three rows one or two.
    #[inline(always)]
    pub(super) fn facing(self, pit: Cell) -> Cells {
        let other = pit.side().other();
        if pit.offset() >= self.pits() {
            Cells::NONE
        } else if self.is_folded {
            let column = self.width() + 1 - self.column(pit);
            self.side(other).filter(|cell| self.column(cell) == column)
        } else {
            self.opposite(pit).into()
        }
    }

    pub(super) fn direction_of(self, way: Way) -> Direction {
        if way == Way::Forward { self.direction } else { self.direction.reversed() }
    }

    /// `3`, or on three rows `B3` and `A4` for south's pits and `b3` and `a4` for north's.
    pub(super) fn name(self, pit: Cell) -> SmolStr {
        const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
        let number = self.number(pit);
        match (self.is_folded, number) {
            // The common case avoids `format!`, for speed.
            (false, ..10) => SmolStr::new_static(DIGITS[number]),
            (false, _) => format_smolstr!("{number}"),
            (true, _) => {
                let letters = [['B', 'A'], ['b', 'a']][pit.side().index()];
                format_smolstr!(
                    "{}{}",
                    letters[usize::from(number > self.width())],
                    self.column(pit)
                )
            }
        }
    }

    /// The pit of this side with that name, in any letter case.
    pub(super) fn named(self, side: Side, name: &str) -> Option<Cell> {
        self.cells(side).find(|&pit| self.name(pit).eq_ignore_ascii_case(name))
    }

    /// "1 to 6", or "B1 to B6 and A4 to A6".
    pub(super) fn names(self) -> String {
        let width = self.width();
        match (self.is_folded, width) {
            (false, 1) => "1".into(),
            (false, _) => format!("1 to {width}"),
            (true, _) => format!("B1 to B{width} and A{} to A{width}", width / 2 + 1),
        }
    }

    /// "pit 1 or 2", for those of these pits that are on one side.
    pub(super) fn describe(self, pits: Cells, side: Side) -> String {
        let (among, others): (Vec<Cell>, _) =
            self.cells(Side::South).partition(|pit| pits.contains(Cell::pit(side, pit.offset())));
        let names = |pits: Vec<Cell>| list(pits.into_iter().map(|pit| self.name(pit)), "or");
        if !self.is_folded {
            let numbers: Counts = among.into_iter().map(|pit| self.number(pit) as u16).collect();
            format!("pit {numbers}")
        } else if others.len() < among.len() {
            format!("pit other than {}", names(others))
        } else {
            format!("pit {}", names(among))
        }
    }

    /// Counted from its owner's left.
    pub(super) fn column(self, pit: Cell) -> usize {
        let (number, width) = (self.number(pit), self.width());
        if number > width { 2 * width + 1 - number } else { number }
    }

    /// Turns a count from the owner's left into a count in the order of sowing, and back.
    fn mirrored(self, index: usize) -> usize {
        match self.direction {
            Direction::Anticlockwise => index,
            Direction::Clockwise => self.pits() - 1 - index,
        }
    }
}
