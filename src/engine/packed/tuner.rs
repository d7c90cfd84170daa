//! Fits the weights by self-play, starting from nothing, and rewrites `weights.rs`:
//!
//! ```text
//! cargo test --release --lib tuner -- --ignored --nocapture
//! ```
//!
//! Each round plays games with the weights so far, labels every position with a blend of the
//! search values that followed it, and fits new weights to those labels by least squares.

use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::features::{WIDTH, Weighted};
use super::*;
use crate::engine::Budget;
use crate::engine::search::Next;

const ROUNDS: usize = 4;
const POSITIONS_PER_ROUND: usize = 120_000;
const PARAMS: Params = Params::new(5, 1_000, 20);
/// A search meets positions that good play never reaches, so some moves are random.
const RANDOM_MOVE_RATE: f64 = 0.12;
/// How much of a label comes from the label of the next position.
const LAMBDA: f64 = 0.8;
/// Draws each weight towards zero, as so many positions would.
const RIDGE: f64 = 50.0;

#[test]
#[ignore = "rewrites a source file"]
fn tune_every_game() {
    let tables = [
        tune::<Kalah>("kalah", |tree| tree.weights.as_flattened_mut()),
        tune::<Oware>("oware", |tree| tree.weights.as_flattened_mut()),
        tune::<Toguz>("toguz", |tree| tree.weights.as_flattened_mut()),
    ];
    let head = "//! Written by the tuner, in the layout that `features` describes.\n\n\
        use super::features::Weights;\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/packed/weights.rs");
    std::fs::write(path, head.to_owned() + &tables.concat()).unwrap();
}

/// The source text of one game's weights.
fn tune<T: Packed + Weighted>(name: &str, weights: fn(&mut T) -> &mut [i16]) -> String {
    let game = Game::new(name.parse().unwrap());
    let game: &TwoRow = game.downcast().unwrap();
    let (mut tree, mut rng) = (T::new(game).unwrap(), GameRng::seed_from_u64(0));
    weights(&mut tree).fill(0);
    for round in 1..=ROUNDS {
        let mut fit = LeastSquares::new(weights(&mut tree).len());
        while fit.positions < POSITIONS_PER_ROUND {
            self_play(&tree, T::pack(game.now(), 0).unwrap(), &mut rng, &mut fit);
        }
        let error = (fit.squared_error / fit.positions as f64).sqrt() / 100.0;
        println!("{name}, round {round}: the evaluation was out by {error:.2} seeds");
        weights(&mut tree).copy_from_slice(&fit.solve());
    }
    let line =
        |line: &[i16; WIDTH]| format!("    [{}],\n", line.map(|w| format!("{w:4}")).join(","));
    let (name, lines) = (name.to_uppercase(), tree.weights().len());
    let body: String = tree.weights().iter().map(line).collect();
    format!("\n#[rustfmt::skip]\npub(super) const {name}: Weights<{lines}> = [\n{body}];\n")
}

/// One position of a game.
struct Ply<Node> {
    node: Node,
    /// What the search made of it, in hundredths.
    value: f64,
    /// Turns the next position's value into this mover's. `None` if the move was no guide.
    sign: Option<f64>,
}

fn self_play<T: Packed + Weighted>(
    tree: &T,
    start: T::Node,
    rng: &mut GameRng,
    fit: &mut LeastSquares,
) {
    let budget = Budget::new(Duration::MAX);
    let (mut plies, mut path, mut next) = (Vec::new(), Vec::new(), Some(start));
    while let Some(node) = next.filter(|node| tree.repetition(node, &path).is_none()) {
        let (best, value) = search::search(tree, &node, &path, PARAMS, budget.start(), rng).best();
        let is_random = rng.random_bool(RANDOM_MOVE_RATE);
        let pit = if is_random { tree.moves(&node).choose(rng).unwrap() } else { best };
        let after = tree.play(&node, pit);
        let sign = if matches!(after, Next::Again(_)) { 1.0 } else { -1.0 };
        path.push(tree.key(&node));
        let value = value.as_hundredths().into();
        plies.push(Ply { node, value, sign: (pit == best).then_some(sign) });
        next = after.into_node();
    }
    let mut later: Option<f64> = None;
    for Ply { node, value, sign } in plies.into_iter().rev() {
        let next_label = later.zip(sign).map_or(value, |(later, sign)| later * sign);
        let label = value + LAMBDA * (next_label - value);
        fit.add(tree, &node, label);
        later = Some(label);
    }
}

/// The normal equations of a least-squares fit, each with its right-hand side last.
struct LeastSquares {
    equations: Vec<Vec<f64>>,
    positions: usize,
    squared_error: f64,
}

impl LeastSquares {
    fn new(weights: usize) -> Self {
        let mut equations = vec![vec![0.0; weights + 1]; weights];
        (0..weights).for_each(|index| equations[index][index] = RIDGE);
        Self { equations, positions: 0, squared_error: 0.0 }
    }

    fn add<T: Weighted>(&mut self, tree: &T, node: &T::Node, label: f64) {
        let mut terms = Vec::new();
        tree.features(node, |line, column, amount| {
            terms.push((line * WIDTH + column, amount.into()))
        });
        let target = (self.equations.len(), label - f64::from(100 * T::lead(node)));
        for &(row, amount) in &terms {
            for &(column, other) in terms.iter().chain([&target]) {
                self.equations[row][column] += amount * other;
            }
        }
        self.positions += 1;
        self.squared_error += (label - f64::from(tree.weigh(node).as_hundredths())).powi(2);
    }

    /// Gauss-Jordan elimination. The ridge keeps every pivot positive.
    fn solve(mut self) -> Vec<i16> {
        let size = self.equations.len();
        for index in 0..size {
            let scale = self.equations[index][index];
            let pivot: Vec<f64> = self.equations[index].iter().map(|term| term / scale).collect();
            for equation in &mut self.equations {
                let factor = equation[index];
                equation.iter_mut().zip(&pivot).for_each(|(term, pivot)| *term -= factor * pivot);
            }
            self.equations[index] = pivot;
        }
        self.equations.iter().map(|equation| equation[size].round() as i16).collect()
    }
}
