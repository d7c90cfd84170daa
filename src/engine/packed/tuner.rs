//! Fits the evaluation weights by self-play, starting from zero. `mancala tune` runs it.
//!
//! Each round plays games with the weights so far, labels every position with a blend of the
//! search values that followed it, and fits new weights to those labels by least squares.

use rand::SeedableRng;

use super::features::WIDTH;
use super::self_play::SelfPlay;
use super::*;

const ROUNDS: usize = 4;
const SELF_PLAY: SelfPlay = SelfPlay {
    params: Params::new(5, 1_000, 20),
    random_move_rate: 0.12,
    lambda: 0.8,
    max_moves: usize::MAX,
};
/// Ridge regularisation: pulls each weight towards zero as strongly as this many positions would.
const RIDGE: f64 = 50.0;

/// Tunes every game on `positions` for each round, and returns the text of `weights.rs`.
///
/// `report` gets the game, the round, and the RMS error in seeds of the weights that played it.
pub(crate) fn tune(positions: u32, report: &dyn Fn(&str, usize, f64)) -> Option<String> {
    let head = "//! Written by the tuner, in the layout that `features` describes.\n\n\
        use super::features::Weights;\n";
    let kalah = tune_game::<Kalah>("kalah", |tree| &mut tree.weights, positions, report)?;
    let oware = tune_game::<Oware>("oware", |tree| &mut tree.weights, positions, report)?;
    let toguz = tune_game::<Toguz>("toguz", |tree| &mut tree.weights, positions, report)?;
    Some(format!("{head}{kalah}{oware}{toguz}"))
}

/// The source text of one game's weights. `None` if `name` is not a game that `T` packs.
fn tune_game<T: Packed>(
    name: &str,
    weights: fn(&mut T) -> &mut [[i16; WIDTH]],
    positions: u32,
    report: &dyn Fn(&str, usize, f64),
) -> Option<String> {
    let game = Game::new(&name.parse().ok()?);
    let game: &TwoRow = game.downcast()?;
    let (mut tree, mut rng) = (T::new(game)?, GameRng::seed_from_u64(0));
    weights(&mut tree).fill([0; WIDTH]);
    // With all weights at zero, the evaluation is the difference of the stores.
    let stores_only = tree.clone();
    for round in 1..=ROUNDS {
        let mut fit = LeastSquares::new(weights(&mut tree).len() * WIDTH);
        let (mut count, mut squares) = (0, 0.0);
        while count < positions {
            for (node, label) in SELF_PLAY.game(&tree, T::pack(game.now(), 0)?, &mut rng) {
                let error = |tree: &T| label - f64::from(tree.evaluate(&node).as_hundredths());
                fit.add::<T>(&node, error(&stores_only));
                squares += error(&tree).powi(2);
                count += 1;
            }
        }
        report(name, round, (squares / f64::from(count)).sqrt() / 100.0);
        weights(&mut tree).as_flattened_mut().copy_from_slice(&fit.solve());
    }
    let line =
        |line: &[i16; WIDTH]| format!("    [{}],\n", line.map(|w| format!("{w:4}")).join(","));
    let (name, lines) = (name.to_uppercase(), weights(&mut tree).len());
    let body: String = weights(&mut tree).iter().map(line).collect();
    Some(format!("\n#[rustfmt::skip]\npub(super) const {name}: Weights<{lines}> = [\n{body}];\n"))
}

/// The normal equations of a least-squares fit, each with its right-hand side last.
struct LeastSquares {
    equations: Vec<Vec<f64>>,
}

impl LeastSquares {
    fn new(weights: usize) -> Self {
        let mut equations = vec![vec![0.0; weights + 1]; weights];
        (0..weights).for_each(|index| equations[index][index] = RIDGE);
        Self { equations }
    }

    /// Adds a position whose weighted features should sum to `target`.
    fn add<T: Packed>(&mut self, node: &T::Node, target: f64) {
        let mut terms = Vec::new();
        T::features(node, |line, column, amount| {
            terms.push((line * WIDTH + column, amount.into()))
        });
        let right_side = (self.equations.len(), target);
        for &(row, amount) in &terms {
            for &(column, other) in terms.iter().chain([&right_side]) {
                self.equations[row][column] += amount * other;
            }
        }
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
