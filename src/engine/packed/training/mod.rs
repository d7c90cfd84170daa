//! Trains a game's network by self-play, starting from random weights. `mancala train` runs it.
//!
//! Each round plays games with the weights so far, and then takes gradient steps on the latest
//! positions. Only integers and the exactly rounded operations on floats are used, on one thread, so
//! a seed gives the same weights on every machine.

mod model;

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};

use self::model::{BATCH, Model, Sample};
use super::learned::{Learnable, Learned};
use super::network::Network;
use super::self_play::SelfPlay;
use super::{Kalah, Oware, Packed, Toguz};
use crate::engine::search::{Next, Params, Tree, Value};
use crate::games::two_row::TwoRow;
use crate::games::{Family, Game, GameRng};

pub(crate) const ROUNDS: u32 = 100;
/// How many rounds' positions are learned from.
const WINDOW: usize = 25;
/// How often a position is learned from, on average.
const REUSE: usize = 6;
/// The first round's. It falls evenly to nothing.
const LEARNING_RATE: f32 = 0.004;

const SELF_PLAY: SelfPlay = SelfPlay {
    params: Params::new(7, 512, 20),
    random_move_rate: 0.08,
    lambda: 0.9,
    max_moves: 250,
};

/// Called after each round with the RMS error, in seeds, of the weights that played it.
type Report<'a> = &'a mut dyn FnMut(f64);

/// A game that a network can be trained for.
#[derive(Debug)]
pub(crate) struct Trainer(PackedGame);

#[derive(Debug)]
enum PackedGame {
    Kalah(Box<Kalah>),
    Oware(Box<Oware>),
    Toguz(Box<Toguz>),
}

impl Trainer {
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let game: &TwoRow = game.downcast()?;
        Some(Self(match game.family()? {
            Family::Kalah { .. } => PackedGame::Kalah(Kalah::new(game)?.into()),
            Family::Abapa { .. } => PackedGame::Oware(Oware::new(game)?.into()),
            Family::Toguz => PackedGame::Toguz(Toguz::new(game)?.into()),
            Family::Bestemshe => return None,
        }))
    }

    /// The weights after about `positions` of self-play, as [`Network::new`] reads them.
    pub(crate) fn train(self, positions: u32, seed: u64, report: Report<'_>) -> Vec<u8> {
        let each_round = positions.div_ceil(ROUNDS) as usize;
        let rng = &mut GameRng::seed_from_u64(seed);
        match self.0 {
            PackedGame::Kalah(game) => train(*game, each_round, rng, report),
            PackedGame::Oware(game) => train(*game, each_round, rng, report),
            PackedGame::Toguz(game) => train(*game, each_round, rng, report),
        }
    }
}

fn train<T: Learnable<WORDS>, const WORDS: usize>(
    game: T,
    each_round: usize,
    rng: &mut GameRng,
    report: Report<'_>,
) -> Vec<u8> {
    let game = game.without_target();
    let (mut model, mut samples) = (Model::new(game.shape(), rng), VecDeque::new());
    for round in 0..ROUNDS {
        let network = Network::new(game.shape(), &model.to_bytes());
        let tree = MarginOnly(Learned { game: game.clone(), network: &network });
        let (before, mut squares) = (samples.len(), 0.0);
        while samples.len() < before + each_round {
            for (node, label) in SELF_PLAY.game(&tree, tree.0.root(game.start(rng)), rng) {
                let error = |value: Value| label / 100.0 - value.as_points();
                squares += error(tree.evaluate(&node)) * error(tree.evaluate(&node));
                let gain = error(game.value(&node.position, 0)) as f32;
                samples.push_back(Sample { inputs: node.inputs, gain });
            }
        }
        report((squares / (samples.len() - before) as f64).sqrt());
        samples.drain(..samples.len().saturating_sub(WINDOW * each_round));
        let rate = LEARNING_RATE * (ROUNDS - round) as f32 / ROUNDS as f32;
        for _ in 0..(REUSE * each_round).div_ceil(BATCH) {
            let pick = |_| samples[rng.random_range(0..samples.len() as u32) as usize];
            model.step(&std::array::from_fn(pick), rate);
        }
    }
    model.to_bytes()
}

/// A tree in which a proven result counts for its margin alone. Otherwise the player who is ahead
/// would give seeds away to end the game, and the labels would be too low.
struct MarginOnly<T>(T);

fn margin(value: Value) -> Value {
    Value::hundredths(value.as_hundredths())
}

impl<T: Tree> Tree for MarginOnly<T> {
    type Node = T::Node;
    type Move = T::Move;

    const POLL_INTERVAL: u64 = T::POLL_INTERVAL;
    const ERROR: Option<i32> = T::ERROR;

    #[inline]
    fn moves(&self, node: &T::Node) -> impl Iterator<Item = T::Move> + Clone {
        self.0.moves(node)
    }

    #[inline(always)]
    fn play(&self, node: &T::Node, decision: T::Move) -> Next<T::Node> {
        match self.0.play(node, decision) {
            Next::Over(value) => Next::Over(margin(value)),
            next => next,
        }
    }

    #[inline(always)]
    fn evaluate(&self, node: &T::Node) -> Value {
        margin(self.0.evaluate(node))
    }

    #[inline]
    fn key(&self, node: &T::Node) -> u64 {
        self.0.key(node)
    }

    #[inline(always)]
    fn repetition(&self, node: &T::Node, earlier: &[u64]) -> Option<Value> {
        self.0.repetition(node, earlier).map(margin)
    }
}
