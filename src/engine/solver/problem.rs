//! Converts a game to a packed position, or says why it cannot be solved.

use std::io;
use std::time::Duration;

use smol_str::SmolStr;

use super::board::Variant;
use super::numbering::layouts;
use super::position::{MAX_PITS, MAX_SEEDS, Position};
use super::transposition::MAX_POSITIONS;
use crate::games::two_row::TwoRow;
use crate::games::{Family, Game, Move, Seat};

/// Why there is no exact answer. The messages say what would work.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unsolvable {
    #[error(
        "Only Kalah can be solved exactly, and no house rule of it but empty_capture, pie and \
         random_start. For a good move in {0}, try 'mancala hint'."
    )]
    OtherGame(SmolStr),
    #[error(
        "With early_end a margin depends on when play stops, which the solver does not follow. \
         Solve the game without it: the winner is the same, and the same moves win."
    )]
    EarlyEnd,
    #[error("The game is over, so there is nothing to solve. 'mancala replay' shows the result.")]
    Over,
    #[error(
        "This position is too large to solve: it has {seeds} seeds in play, and the limit with \
         {pits} pits a side is {limit}. Try a later position, fewer seeds or 'mancala hint'."
    )]
    TooLarge { pits: usize, seeds: u32, limit: u8 },
    #[error("No exact answer was found within {} s.", .0.as_secs())]
    OutOfTime(Duration),
    #[error("The system refused memory for the endgame table: {0}.")]
    NoMemory(io::Error),
}

/// A game of Kalah that is not over, as the solver sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Problem<'a> {
    pub(super) variant: Variant,
    pub(super) position: Position,
    pub(super) mover: Seat,
    /// The mover's store minus the opponent's.
    lead: i32,
    game: &'a Game,
    kalah: &'a TwoRow,
}

impl<'a> Problem<'a> {
    pub(super) fn new(game: &'a Game) -> Result<Self, Unsolvable> {
        let kalah = game.downcast::<TwoRow>().and_then(|kalah| Some((kalah, kalah.family()?)));
        let Some((kalah, Family::Kalah { empty_capture, early_end })) = kalah else {
            return Err(Unsolvable::OtherGame(game.spec().variant().title.clone()));
        };
        if early_end {
            return Err(Unsolvable::EarlyEnd);
        }
        let now = kalah.now();
        let side = now.turn().ok_or(Unsolvable::Over)?;
        let [mine, theirs] = [side, side.other()].map(|side| Vec::from_iter(now.row(side)));
        let pits = now.pits();
        let position = Position::pack(&mine, &theirs).filter(|packed| fits(pits, packed.seeds()));
        let position = position.ok_or_else(|| Unsolvable::TooLarge {
            pits,
            seeds: mine.iter().chain(&theirs).copied().map(u32::from).sum(),
            limit: (0..=MAX_SEEDS).rfind(|&seeds| fits(pits, seeds)).unwrap_or(0),
        })?;
        let lead = i32::from(now.store(side)) - i32::from(now.store(side.other()));
        let variant = Variant { pits, empty_capture };
        Ok(Self { variant, position, mover: now.seat(side), lead, game, kalah })
    }

    /// The mover's final margin, given the mover's share.
    pub(super) fn margin(&self, share: u8) -> i32 {
        self.lead + 2 * i32::from(share) - i32::from(self.position.seeds())
    }

    /// The smallest share that gives at least `margin`, or all the seeds plus one if none does.
    pub(super) fn share_for(&self, margin: i32) -> u8 {
        let share = (margin - self.margin(0) + 1).div_euclid(2);
        share.clamp(0, i32::from(self.position.seeds()) + 1) as u8
    }

    /// The least and the most that the mover's margin can come to.
    pub(super) fn range(&self) -> [i32; 2] {
        let [least, most] = [0, self.position.seeds()].map(|share| self.margin(share));
        if self.swap_ahead() { [least.min(-most), most.max(-least)] } else { [least, most] }
    }

    pub(super) fn pit_move(&self, pit: usize) -> Move {
        self.kalah.pit_move(pit + 1)
    }

    /// Each legal move with the game that it leads to.
    pub(super) fn successors(&self) -> impl Iterator<Item = (Move, Game)> {
        self.game.moves(self.mover).into_iter().map(|decision| {
            let mut next = self.game.clone();
            next.apply(self.mover, decision);
            (decision, next)
        })
    }

    /// Whether the pie rule's swap is on offer, or will be when this turn ends.
    pub(super) fn swap_ahead(&self) -> bool {
        let offered = |next: &Problem<'_>| next.kalah.now().swap_on_offer();
        let follows = |(_, next): (Move, Game)| {
            let next = Problem::new(&next).ok()?;
            if next.mover == self.mover {
                next.swap_ahead().then_some(true)
            } else {
                Some(offered(&next))
            }
        };
        self.game.spec().setup().has_pie_rule()
            && (offered(self) || self.successors().find_map(follows) == Some(true))
    }
}

fn fits(pits: usize, seeds: u8) -> bool {
    pits <= MAX_PITS && layouts(2 * pits, seeds) <= MAX_POSITIONS
}
