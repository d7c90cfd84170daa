//! Kalah with up to eight pits a side.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rand::RngExt;

use super::features::{self, Weights};
use super::learned::Learnable;
use super::network::{Inputs, Network, Shape};
use super::sides::Sides;
use super::{Packed, weights};
use crate::engine::search::{Next, Tree, Value};
use crate::games::Family;
use crate::games::GameRng;
use crate::games::two_row::{Position, TwoRow};

/// The board that the weights were fitted to.
const STANDARD_PITS: usize = 6;
/// On other boards, what a seed in one's own row is worth, in hundredths.
const OWN_SEED_VALUE: i32 = 20;

/// The seeds in each pit at the start of a game for training.
const TRAINED_SEEDS: RangeInclusive<u8> = 4..=8;

/// For six, seven and eight pits.
static NETWORKS: [LazyLock<Network>; 3] = [
    LazyLock::new(|| Network::new(shape(6), include_bytes!("networks/kalah-6.bin"))),
    LazyLock::new(|| Network::new(shape(7), include_bytes!("networks/kalah-7.bin"))),
    LazyLock::new(|| Network::new(shape(8), include_bytes!("networks/kalah-8.bin"))),
];

#[derive(Clone, Debug)]
pub(super) struct Kalah {
    pits: usize,
    /// A store with more than this has won.
    half: u8,
    /// A store with this many ends the game.
    target: u8,
    empty_capture: bool,
    pub(super) weights: Weights<{ 1 + 2 * STANDARD_PITS }>,
}

impl Kalah {
    /// More than half the seeds is a proven win, though play goes on for the margin.
    #[inline(always)]
    fn with_result(&self, sides: &Sides<1>, margin: Value) -> Value {
        if sides.own_store > self.half {
            margin.won()
        } else if sides.other_store > self.half {
            margin.lost()
        } else {
            margin
        }
    }
}

fn shape(pits: usize) -> Shape {
    Shape { inputs: pits, seeds: 2 * pits as u8 * TRAINED_SEEDS.end() }
}

impl Packed for Kalah {
    fn new(game: &TwoRow) -> Option<Self> {
        let Family::Kalah { empty_capture, .. } = game.family()? else { return None };
        Some(Self {
            pits: game.now().pits(),
            half: Self::pack(game.now(), 0)?.seeds() / 2,
            target: super::target(game),
            empty_capture,
            weights: weights::KALAH,
        })
    }

    fn pack(position: &Position, _quiet: u16) -> Option<Sides<1>> {
        super::sides(position)
    }

    #[inline(always)]
    fn features(sides: &Sides<1>, mut add: impl FnMut(usize, usize, i32)) {
        features::of_rows(sides, STANDARD_PITS, features::capped, &mut add);
    }
}

impl Learnable<1> for Kalah {
    const NETWORK_ERROR: i32 = 140;

    fn shape(&self) -> Shape {
        shape(self.pits)
    }

    fn network(&self) -> Option<&'static Network> {
        NETWORKS.get(self.pits.checked_sub(STANDARD_PITS)?).map(LazyLock::force)
    }

    #[inline(always)]
    fn inputs(sides: &Sides<1>) -> Inputs<1> {
        sides.inputs()
    }

    #[inline(always)]
    fn value(&self, sides: &Sides<1>, gain: i32) -> Value {
        self.with_result(sides, sides.estimate(gain))
    }

    fn without_target(self) -> Self {
        Self { target: u8::MAX, half: u8::MAX, ..self }
    }

    fn start(&self, rng: &mut GameRng) -> Sides<1> {
        Sides::filled(self.pits, rng.random_range(TRAINED_SEEDS).into())
    }
}

impl Tree for Kalah {
    type Node = Sides<1>;
    type Move = u8;

    const POLL_INTERVAL: u64 = 1024;

    #[inline]
    fn moves(&self, sides: &Sides<1>) -> impl Iterator<Item = u8> + Clone {
        sides.own.occupied()
    }

    #[inline(always)]
    fn play(&self, sides: &Sides<1>, pit: u8) -> Next<Sides<1>> {
        let mut sides = *sides;
        let seeds = sides.own.take(pit.into());
        let last = sides.sow(self.pits, true, pit.into(), seeds.into());
        if last < self.pits && sides.own.get(last) == 1 {
            let opposite = sides.other.take(self.pits - 1 - last);
            if opposite > 0 || self.empty_capture {
                sides.own_store += opposite + sides.own.take(last);
            }
        }
        if sides.own.is_empty() || sides.other.is_empty() || sides.own_store >= self.target {
            Next::Over(sides.final_value())
        } else if last == self.pits {
            Next::Again(sides)
        } else {
            Next::Reply(sides.flipped())
        }
    }

    #[inline(always)]
    fn evaluate(&self, sides: &Sides<1>) -> Value {
        let margin = if self.pits == STANDARD_PITS {
            Self::weighted_sum(&self.weights, sides.lead(), sides)
        } else {
            let surplus = i32::from(sides.own.total()) - i32::from(sides.other.total());
            Value::hundredths(100 * sides.lead() + OWN_SEED_VALUE * surplus)
        };
        self.with_result(sides, margin)
    }

    #[inline]
    fn key(&self, sides: &Sides<1>) -> u64 {
        sides.key(0)
    }
}
