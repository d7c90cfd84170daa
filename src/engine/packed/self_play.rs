//! Games of the search against itself, whose positions are labelled for fitting an evaluation.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::engine::Budget;
use crate::engine::search::{self, Next, Params, Tree};
use crate::games::GameRng;

#[derive(Clone, Copy, Debug)]
pub(super) struct SelfPlay {
    pub(super) params: Params,
    /// A search meets positions that good play never reaches, so some moves are random.
    pub(super) random_move_rate: f64,
    /// The λ of TD(λ): the part of a label that comes from the next position's label.
    pub(super) lambda: f64,
    /// A game is cut off after this many.
    pub(super) max_moves: usize,
}

impl SelfPlay {
    /// Plays one game. Returns its positions, last first, each with a label in hundredths of a seed:
    /// a blend of the search values that followed it.
    pub(super) fn game<T: Tree>(
        &self,
        tree: &T,
        start: T::Node,
        rng: &mut GameRng,
    ) -> Vec<(T::Node, f64)> {
        let budget = Budget::new(Duration::MAX);
        let (mut plies, mut path, mut next) = (Vec::new(), Vec::new(), Some(start));
        while let Some(node) = next.filter(|node| tree.repetition(node, &path).is_none())
            && plies.len() < self.max_moves
        {
            let found = search::search(tree, &node, &path, self.params, budget.start(), rng);
            let (best, value) = found.best();
            let is_random = rng.random_bool(self.random_move_rate);
            let pit = is_random.then(|| tree.moves(&node).choose(rng)).flatten().unwrap_or(best);
            let after = tree.play(&node, pit);
            // Turns the next position's label into this mover's. Used only after the best move.
            let sign = if matches!(after, Next::Again(_)) { 1.0 } else { -1.0 };
            path.push(tree.key(&node));
            plies.push((node, f64::from(value.as_hundredths()), (pit == best).then_some(sign)));
            next = after.into_node();
        }
        let mut later: Option<f64> = None;
        let label = |(node, value, sign): (_, f64, Option<f64>)| {
            let next_label = later.zip(sign).map_or(value, |(later, sign)| later * sign);
            (node, *later.insert(value + self.lambda * (next_label - value)))
        };
        plies.into_iter().rev().map(label).collect()
    }
}
