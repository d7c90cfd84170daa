//! Bao moves, and how they are written: `A6L*`, `a5R>`, `B2L`.

use smol_str::{SmolStr, format_smolstr};

use crate::games::Move;
use crate::games::four_row::{Pit, Row};
use crate::games::scene::{Direction, Side};

/// A whole move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BaoMove {
    pub(super) pit: Pit,
    pub(super) way: Way,
    /// A takasa is a move that captures nothing.
    pub(super) is_takasa: bool,
    /// Whether it goes on from the house where it could stop.
    pub(super) is_safari: bool,
}

/// A move's L or R: the way it is first sown, or for a namua capture the end where the seeds enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub(super) enum Way {
    Left,
    Right,
}

/// A move as typed. Records leave out whatever is forced.
#[derive(Clone, Copy, Debug)]
pub(super) struct TypedMove<'a> {
    /// A pit's name, or only its number.
    pub(super) pit: &'a str,
    pub(super) way: Option<Way>,
    pub(super) is_safari: bool,
}

impl BaoMove {
    pub(super) fn notate(self, side: Side) -> SmolStr {
        let way = if self.way == Way::Left { 'L' } else { 'R' };
        let safari = if self.is_safari { ">" } else { "" };
        let takasa = if self.is_takasa { "*" } else { "" };
        format_smolstr!("{}{way}{safari}{takasa}", self.pit.name(side))
    }
}

impl From<BaoMove> for Move {
    fn from(play: BaoMove) -> Self {
        let flags =
            play.way as u16 | u16::from(play.is_takasa) << 1 | u16::from(play.is_safari) << 2;
        Self(flags << Pit::CODE_BITS | play.pit.code())
    }
}

impl From<Move> for BaoMove {
    fn from(Move(code): Move) -> Self {
        let flags = code >> Pit::CODE_BITS;
        Self {
            pit: Pit::from_code(code),
            way: Way::BOTH[usize::from(flags & 1)],
            is_takasa: flags & 2 != 0,
            is_safari: flags & 4 != 0,
        }
    }
}

impl Way {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The direction of a sowing that leaves a pit of this row this way.
    pub(super) fn leaving(self, row: Row) -> Direction {
        match (self, row) {
            (Self::Right, Row::Front) | (Self::Left, Row::Back) => Direction::Clockwise,
            _ => Direction::Anticlockwise,
        }
    }

    /// The direction of a sowing that enters the front row at this end.
    pub(super) fn entering(self) -> Direction {
        self.leaving(Row::Back)
    }
}

impl<'a> TypedMove<'a> {
    /// Splits a lower-case word into its parts. `*` is ignored.
    pub(super) fn read(word: &'a str) -> Self {
        let rest = word.trim_end_matches(['*', '>']);
        let is_safari = word[rest.len()..].contains('>');
        let split = Way::BOTH.into_iter().find_map(|way| {
            let name = way.into_str();
            let pit = rest.strip_suffix(name).or_else(|| rest.strip_suffix(&name[..1]))?;
            Some((pit, Some(way)))
        });
        let (pit, way) = split.unwrap_or((rest, None));
        Self { pit, way, is_safari }
    }
}
