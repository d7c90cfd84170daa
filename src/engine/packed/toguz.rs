//! Togyzkumalak on the usual board.

use std::sync::LazyLock;

use super::features::{self, BoardFeature, WIDTH, Weights};
use super::learned::Learnable;
use super::network::{Inputs, Network, Shape};
use super::row::Row;
use super::sides::Sides;
use super::{Packed, repetitions, weights};
use crate::engine::search::{Next, Tree, Value};
use crate::games::GameRng;
use crate::games::two_row::{Position, TwoRow};

const PITS: usize = 9;
/// An unused pit that means "no tuzdyk". It is always empty, so emptying it needs no branch.
const NO_TUZDYK: u8 = 15;
/// The two lines of weights for the own and the other tuzdyk, indexed by its pit.
const TUZDYK_LINES: usize = 1 + 2 * PITS;

/// A side's inputs are its pits, the place of its tuzdyk, and its best capture.
const SHAPE: Shape = Shape { inputs: PITS + 2, seeds: 162 };

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::new(SHAPE, include_bytes!("networks/toguz.bin")));

#[derive(Clone, Debug)]
pub(super) struct Toguz {
    /// A store with this many ends the game.
    target: u8,
    pub(super) weights: Weights<{ TUZDYK_LINES + 2 }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    sides: Sides<2>,
    /// The mover's tuzdyk, a pit of the other row, and then the opponent's.
    tuzdyks: [u8; 2],
    /// Moves since a store last grew. No position before that can repeat.
    quiet: u16,
}

impl Packed for Toguz {
    fn new(game: &TwoRow) -> Option<Self> {
        Some(Self { target: super::target(game), weights: weights::TOGUZ })
    }

    fn pack(position: &Position, quiet: u16) -> Option<Node> {
        let own = position.turn()?;
        let tuzdyk = |side| position.tuzdyk(side).map_or(NO_TUZDYK, |number| number as u8 - 1);
        Some(Node {
            sides: super::sides(position)?,
            tuzdyks: [own, own.other()].map(tuzdyk),
            quiet,
        })
    }

    #[inline(always)]
    fn features(node: &Node, mut add: impl FnMut(usize, usize, i32)) {
        // Large pits differ mostly in whether they are odd or even.
        let column = |seeds: u8| seeds.min(WIDTH as u8 - 2 + seeds % 2);
        features::of_rows(&node.sides, PITS, column, &mut add);
        add(
            0,
            BoardFeature::Capture as usize,
            best_capture(node.sides.own, node.sides.other).into(),
        );
        // A tuzdyk's worth is proportional to the seeds still in play.
        let in_play = node.sides.in_play();
        for (line, tuzdyk) in (TUZDYK_LINES..).zip(node.tuzdyks) {
            add(line, usize::from(tuzdyk) % WIDTH, i32::from(in_play / 8));
        }
    }
}

impl Learnable<2> for Toguz {
    const NETWORK_ERROR: i32 = 140;

    fn shape(&self) -> Shape {
        SHAPE
    }

    fn network(&self) -> Option<&'static Network> {
        Some(&NETWORK)
    }

    #[inline(always)]
    fn inputs(Node { sides, tuzdyks, .. }: &Node) -> Inputs<2> {
        let of = |own: Row<2>, other, tuzdyk| {
            own.with(PITS, tuzdyk).with(PITS + 1, best_capture(own, other))
        };
        Inputs {
            sides: [of(sides.own, sides.other, tuzdyks[0]), of(sides.other, sides.own, tuzdyks[1])],
            in_play: sides.in_play(),
        }
    }

    #[inline(always)]
    fn value(&self, node: &Node, gain: i32) -> Value {
        node.sides.estimate(gain)
    }

    fn without_target(self) -> Self {
        Self { target: u8::MAX, ..self }
    }

    fn start(&self, _: &mut GameRng) -> Node {
        Node { sides: Sides::filled(PITS, 9), tuzdyks: [NO_TUZDYK; 2], quiet: 0 }
    }
}

impl Tree for Toguz {
    type Node = Node;
    type Move = u8;

    const POLL_INTERVAL: u64 = 512;

    #[inline]
    fn moves(&self, node: &Node) -> impl Iterator<Item = u8> + Clone {
        node.sides.own.occupied()
    }

    #[inline(always)]
    fn play(&self, node: &Node, pit: u8) -> Next<Node> {
        let Node { mut sides, tuzdyks: [mut own_tuzdyk, other_tuzdyk], .. } = *node;
        let seeds = sides.own.get(pit.into());
        let lifted = lifted(seeds);
        sides.own.remove(pit.into(), lifted);
        let last = sides.sow(PITS, false, pit.into(), lifted.into());
        sides.own_store += sides.other.take(own_tuzdyk.into());
        sides.other_store += sides.own.take(other_tuzdyk.into());
        if let Some(last) = last.checked_sub(PITS) {
            let count = sides.other.get(last);
            let may_claim =
                own_tuzdyk == NO_TUZDYK && last != PITS - 1 && last != usize::from(other_tuzdyk);
            if count == 3 && may_claim {
                own_tuzdyk = last as u8;
            }
            if count.is_multiple_of(2) || last == usize::from(own_tuzdyk) {
                sides.own_store += sides.other.take(last);
            }
        }
        if sides.other.is_empty() || sides.own_store.max(sides.other_store) >= self.target {
            return Next::Over(sides.final_value());
        }
        let banked = |sides: &Sides<2>| sides.own_store + sides.other_store;
        let quiet =
            if banked(&sides) > banked(&node.sides) { 0 } else { node.quiet.saturating_add(1) };
        Next::Reply(Node { sides: sides.flipped(), tuzdyks: [other_tuzdyk, own_tuzdyk], quiet })
    }

    #[inline(always)]
    fn evaluate(&self, node: &Node) -> Value {
        Self::weighted_sum(&self.weights, node.sides.lead(), node)
    }

    #[inline]
    fn key(&self, node: &Node) -> u64 {
        node.sides.key(u16::from_le_bytes(node.tuzdyks).into())
    }

    /// The third occurrence draws. A cycle moves a seed past every pit, so it exceeds `PITS` moves.
    #[inline(always)]
    fn repetition(&self, node: &Node, earlier: &[u64]) -> Option<Value> {
        let repeats =
            usize::from(node.quiet) > PITS && repetitions(self.key(node), node.quiet, earlier) > 1;
        repeats.then_some(Value::ZERO)
    }
}

/// The seeds that a move sows: all but one, or the only one.
#[inline(always)]
fn lifted(seeds: u8) -> u8 {
    seeds - u8::from(seeds > 1)
}

/// The largest even pit that the mover can take without going right round the board.
#[inline(always)]
fn best_capture(own: Row<2>, other: Row<2>) -> u8 {
    let mut best = 0;
    for pit in 0..PITS {
        let last = (pit + usize::from(lifted(own.get(pit)))).wrapping_sub(PITS);
        let count = other.get(last.min(NO_TUZDYK.into()));
        best = best.max((count + 1) * (count % 2));
    }
    best
}
