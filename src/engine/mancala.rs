//! Runs the search or the solver on a mancala game.

use super::budget::{Budget, Timer};
use super::rules_tree::{Node, RulesTree};
use super::search::{self, Params, SearchResult};
use super::{packed, solver};
use crate::games::{Game, GameRng, Move, Seat};

/// The search of level 4, which is also the opponent that `traps` simulates.
pub(super) const LEVEL_4: Params = Params::new(5, 40_000, 100);

/// Searches a packed position if the game has one, and otherwise through the rules.
pub(super) fn search(
    game: &Game,
    seat: Seat,
    params: Params,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> SearchResult<Move> {
    packed::search(game, params, timer, rng).unwrap_or_else(|| {
        let root = Node { game: game.for_search(), mover: seat };
        search::search(&RulesTree, &root, &[], params, timer, rng)
    })
}

/// Asks the solver for the exact value, with a third of the time that is left.
pub(super) fn solve(game: &Game, timer: Timer<'_>) -> Option<solver::Exact> {
    solver::best_moves(game, &solver_budget(timer, 3)?)
}

/// Asks the solver only for a winning move, which is cheaper, with half the time that is left.
pub(super) fn prove_win(game: &Game, timer: Timer<'_>) -> Option<Move> {
    solver::winning_move(game, &solver_budget(timer, 2)?)
}

/// `None` under a node limit: results must then repeat, and the solver's depend on time.
fn solver_budget(timer: Timer<'_>, divisor: u32) -> Option<Budget> {
    let time = timer.time_left() / divisor;
    timer.budget.nodes.is_none().then(|| Budget { time, ..timer.budget.clone() })
}
