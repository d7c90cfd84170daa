//! Oware by the Abapa rules, on the usual board.

use std::array;
use std::sync::LazyLock;

use super::features::{self, Weights};
use super::learned::Learnable;
use super::network::{Inputs, Network, Shape};
use super::row::{Pits, Row};
use super::sides::Sides;
use super::{Packed, repetitions, weights};
use crate::engine::search::{Next, Tree, Value};
use crate::games::Family;
use crate::games::GameRng;
use crate::games::two_row::{Position, TwoRow};

const PITS: usize = 6;
/// A lap skips the pit that it starts from.
const LAP: usize = 2 * PITS - 1;

/// By pit, then by the seeds that it holds.
type Sowings = [[Sowing; 256]; PITS];

static SOWINGS: LazyLock<Sowings> =
    LazyLock::new(|| array::from_fn(|pit| array::from_fn(|seeds| Sowing::new(pit, seeds))));

const SHAPE: Shape = Shape { inputs: PITS, seeds: 48 };

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::new(SHAPE, include_bytes!("networks/oware.bin")));

#[derive(Clone, Debug)]
pub(super) struct Oware {
    /// A store with this many ends the game.
    target: u8,
    /// Whether a repetition counts only with seeds in both rows.
    both_rows: bool,
    sowings: &'static Sowings,
    pub(super) weights: Weights<{ 1 + 2 * PITS }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    sides: Sides<1>,
    /// Moves since the last capture. No position before it can repeat.
    quiet: u16,
}

/// What a move adds to each row.
#[derive(Clone, Copy, Debug)]
struct Sowing {
    own: Row<1>,
    other: Row<1>,
    /// The number, from 1, of the other row's pit that gets the last seed. Otherwise 0.
    last_pit: u8,
}

impl Sowing {
    fn new(pit: usize, seeds: usize) -> Self {
        let mut sides = Sides::filled(PITS, 0);
        // Sowing an extra seed on each lap and taking those back skips the starting pit.
        let last = sides.sow(PITS, false, pit, seeds + seeds.saturating_sub(1) / LAP);
        sides.own.take(pit);
        Self { own: sides.own, other: sides.other, last_pit: (last + 1).saturating_sub(PITS) as u8 }
    }
}

impl Packed for Oware {
    fn new(game: &TwoRow) -> Option<Self> {
        let Family::Abapa { both_rows } = game.family()? else { return None };
        Some(Self {
            target: super::target(game),
            both_rows,
            sowings: &SOWINGS,
            weights: weights::OWARE,
        })
    }

    fn pack(position: &Position, quiet: u16) -> Option<Node> {
        Some(Node { sides: super::sides(position)?, quiet })
    }

    #[inline(always)]
    fn features(node: &Node, mut add: impl FnMut(usize, usize, i32)) {
        features::of_rows(&node.sides, PITS, features::capped, &mut add);
    }
}

impl Learnable<1> for Oware {
    const NETWORK_ERROR: i32 = 70;

    fn shape(&self) -> Shape {
        SHAPE
    }

    fn network(&self) -> Option<&'static Network> {
        Some(&NETWORK)
    }

    #[inline(always)]
    fn inputs(node: &Node) -> Inputs<1> {
        node.sides.inputs()
    }

    #[inline(always)]
    fn value(&self, node: &Node, gain: i32) -> Value {
        node.sides.estimate(gain)
    }

    fn without_target(self) -> Self {
        Self { target: u8::MAX, ..self }
    }

    fn start(&self, _: &mut GameRng) -> Node {
        Node { sides: Sides::filled(PITS, 4), quiet: 0 }
    }
}

impl Tree for Oware {
    type Node = Node;
    type Move = u8;

    const POLL_INTERVAL: u64 = 1024;

    #[inline]
    fn moves(&self, node: &Node) -> impl Iterator<Item = u8> + Clone {
        let Sides { own, other, .. } = node.sides;
        if other.is_empty() { feeding(own) } else { own.occupied() }
    }

    #[inline(always)]
    fn play(&self, node: &Node, pit: u8) -> Next<Node> {
        let (mut sides, pit) = (node.sides, usize::from(pit));
        let sowing = &self.sowings[pit][usize::from(sides.own.take(pit))];
        sides.own = sides.own + sowing.own;
        sides.other = sides.other + sowing.other;
        let captured = capture(&mut sides.other, sowing.last_pit.into());
        sides.own_store += captured;
        if sides.own_store >= self.target
            || (sides.own.is_empty() && feeding(sides.other).is_empty())
        {
            return Next::Over(sides.final_value());
        }
        let quiet = if captured > 0 { 0 } else { node.quiet.saturating_add(1) };
        Next::Reply(Node { sides: sides.flipped(), quiet })
    }

    #[inline(always)]
    fn evaluate(&self, node: &Node) -> Value {
        Self::weighted_sum(&self.weights, node.sides.lead(), node)
    }

    #[inline]
    fn key(&self, node: &Node) -> u64 {
        node.sides.key(0)
    }

    #[inline(always)]
    fn repetition(&self, node: &Node, earlier: &[u64]) -> Option<Value> {
        // A repetition needs at least one seed to go all the way round the board.
        let repeats = usize::from(node.quiet) > LAP
            && !(self.both_rows && (node.sides.own.is_empty() || node.sides.other.is_empty()))
            && repetitions(self.key(node), node.quiet, earlier) > 0;
        repeats.then(|| node.sides.final_value())
    }
}

/// The pits whose seeds reach the other row.
fn feeding(row: Row<1>) -> Pits {
    row.occupied().filter(|&pit| usize::from(pit + row.get(pit.into())) >= PITS).collect()
}

/// Takes the twos and threes that end the first `last_pit` pits, unless that would leave nothing.
#[inline(always)]
fn capture(row: &mut Row<1>, last_pit: usize) -> u8 {
    // Most moves capture nothing. `&` makes that one branch, which predicts better than two.
    if !((last_pit > 0) & matches!(row.get(last_pit.wrapping_sub(1)), 2 | 3)) {
        return 0;
    }
    let (mut rest, mut captured) = (*row, 0);
    for pit in (0..last_pit).rev() {
        if !matches!(rest.get(pit), 2 | 3) {
            break;
        }
        captured += rest.take(pit);
    }
    if rest.is_empty() {
        return 0;
    }
    *row = rest;
    captured
}
