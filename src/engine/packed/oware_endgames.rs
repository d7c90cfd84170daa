//! Oware's endgames with few seeds, valued by working back from their ends.
//!
//! Play that goes round in circles is taken to share the seeds evenly. The real rule depends on the
//! way to a position, so these values are estimates and never proofs.

use std::sync::{Once, OnceLock};
use std::thread;

use super::oware::{Node, Oware, PITS};
use super::row::Row;
use super::sides::Sides;
use crate::engine::search::{Next, Tree};

/// The table has a byte for each of 2.7 million positions.
const MAX_SEEDS: usize = 12;

/// `LAYOUTS[pits][seeds]` counts the ways to put fewer than `seeds` into `pits + 1` pits.
const LAYOUTS: [[u32; MAX_SEEDS + 2]; 2 * PITS] = {
    let mut counts = [[0; MAX_SEEDS + 2]; 2 * PITS];
    let mut at = 0;
    while at < 2 * PITS * (MAX_SEEDS + 1) {
        let (pits, seeds) = (at / (MAX_SEEDS + 1), at % (MAX_SEEDS + 1) + 1);
        counts[pits][seeds] =
            counts[pits][seeds - 1] + if pits == 0 { 1 } else { counts[pits - 1][seeds] };
        at += 1;
    }
    counts
};

/// By [`index`], how many more of the seeds in play the mover gets.
#[derive(Debug)]
pub(super) struct Endgames(Vec<i8>);

/// A position's moves, as the sweeps need them.
#[derive(Clone, Copy, Debug)]
struct Moves {
    /// The best gain of those that capture or end the game.
    best_exit: i8,
    /// How many others it has.
    quiet: u8,
}

impl Endgames {
    /// The first call starts to build it, on a thread of its own. `None` until that is done.
    pub(super) fn shared() -> Option<&'static Self> {
        static STARTED: Once = Once::new();
        static TABLE: OnceLock<Endgames> = OnceLock::new();
        let build = || TABLE.get_or_init(|| Self::build(MAX_SEEDS as u8));
        STARTED.call_once(|| drop(thread::Builder::new().name("endgames".into()).spawn(build)));
        TABLE.get()
    }

    /// `None` if the position has too many seeds.
    #[inline]
    pub(super) fn gain(&self, sides: &Sides<1>) -> Option<i8> {
        let is_small = usize::from(sides.in_play()) <= MAX_SEEDS;
        is_small.then(|| self.0.get(index(sides)).copied())?
    }

    pub(super) fn build(max_seeds: u8) -> Self {
        let mut table = Self(Vec::new());
        (0..=max_seeds).for_each(|seeds| table.add_layer(seeds));
        table
    }

    /// Values start at an even split, and move away from it only as far as a player can force.
    fn add_layer(&mut self, seeds: u8) {
        let (game, mut all, mut successors) = (Oware::endless(), Vec::new(), Vec::new());
        each_layout(&mut [0; 2 * PITS], 2 * PITS - 1, seeds, &mut |sides| {
            let (node, mut moves) =
                (Node { sides, quiet: 0 }, Moves { best_exit: i8::MIN, quiet: 0 });
            for pit in game.moves(&node) {
                let gain = match game.play(&node, pit) {
                    Next::Over(value) => value.as_hundredths() / 100,
                    Next::Reply(next) | Next::Again(next) if next.quiet == 0 => {
                        -next.sides.lead() - i32::from(self.0[index(&next.sides)])
                    }
                    Next::Reply(next) | Next::Again(next) => {
                        successors.push(index(&next.sides) as u32);
                        moves.quiet += 1;
                        continue;
                    }
                };
                moves.best_exit = moves.best_exit.max(gain as i8);
            }
            all.push(moves);
        });
        let first = self.0.len();
        self.0.resize(first + all.len(), 0);
        while self.sweep(first, &all, &successors) {}
    }

    /// Returns whether any value has changed.
    fn sweep(&mut self, first: usize, all: &[Moves], successors: &[u32]) -> bool {
        let (mut has_changed, mut successors) = (false, successors.iter());
        for (at, moves) in (first..).zip(all) {
            let quiet = successors.by_ref().take(moves.quiet.into());
            let best = quiet.map(|&next| -self.0[next as usize]).fold(moves.best_exit, i8::max);
            has_changed |= std::mem::replace(&mut self.0[at], best) != best;
        }
        has_changed
    }
}

/// Visits each way to put `seeds` into the pits up to `last`, in the order of [`index`].
fn each_layout(
    pits: &mut [u8; 2 * PITS],
    last: usize,
    seeds: u8,
    visit: &mut impl FnMut(Sides<1>),
) {
    if last == 0 {
        pits[0] = seeds;
        let [own, other] = [0, PITS].map(|at| Row::new(pits[at..at + PITS].iter().copied()));
        return visit(Sides { own, other, own_store: 0, other_store: 0 });
    }
    for earlier in 0..=seeds {
        pits[last] = seeds - earlier;
        each_layout(pits, last - 1, earlier, visit);
    }
}

/// Numbers the layouts without gaps, those with fewer seeds first.
#[inline]
fn index(sides: &Sides<1>) -> usize {
    let (mut seeds, mut index) = (0, 0);
    for (pit, counts) in LAYOUTS.iter().enumerate() {
        seeds += if pit < PITS { sides.own.get(pit) } else { sides.other.get(pit - PITS) };
        index += counts[usize::from(seeds)];
    }
    index as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEEDS: u8 = 6;

    fn each_position(mut visit: impl FnMut(Sides<1>)) {
        (0..=SEEDS)
            .for_each(|seeds| each_layout(&mut [0; 2 * PITS], 2 * PITS - 1, seeds, &mut visit));
    }

    #[test]
    fn layouts_are_numbered_in_order() {
        let mut count = 0..;
        each_position(|sides| assert_eq!(Some(index(&sides)), count.next()));
        assert_eq!(count.next(), Some(18_564));
    }

    #[test]
    fn each_value_is_that_of_the_best_move() {
        let (table, game) = (Endgames::build(SEEDS), Oware::endless());
        each_position(|sides| {
            let node = Node { sides, quiet: 0 };
            let gain = |pit| match game.play(&node, pit) {
                Next::Over(value) => value.as_hundredths() / 100,
                Next::Reply(Node { sides, .. }) | Next::Again(Node { sides, .. }) => {
                    -sides.lead() - i32::from(table.gain(&sides).unwrap())
                }
            };
            if let Some(best) = game.moves(&node).map(gain).max() {
                assert_eq!(table.gain(&sides), Some(best as i8), "{sides:?}");
            }
        });
    }

    #[test]
    fn seeds_that_only_chase_each_other_are_split_evenly() {
        let row = Row::new([1]);
        let chase = Sides { own: row, other: row, own_store: 0, other_store: 0 };
        assert_eq!(Endgames::build(2).gain(&chase), Some(0));
        assert_eq!(Endgames::build(2).gain(&Sides::filled(PITS, 4)), None);
    }
}
