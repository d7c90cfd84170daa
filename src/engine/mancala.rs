//! The players of the mancala games.

use std::time::Duration;

use super::budget::Timer;
use super::rules_tree::{Node, RulesTree};
use super::search::{self, Params, SearchResult};
use super::{packed, solver};
use crate::games::{Game, GameRng, Move, Seat};

/// Level 4: a good player who sees only so far.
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
        let root = Node { game: game.clone(), mover: seat };
        search::search(&RulesTree, &root, &[], params, timer, rng)
    })
}

/// Asks the solver for the exact value, with a third of the time that is left.
pub(super) fn solve(game: &Game, timer: Timer<'_>) -> Option<solver::Exact> {
    solver::best_moves(game, solver_time(timer)? / 3, &timer.budget.stop)
}

/// Asks the solver the easier question of a move that wins, with half the time that is left.
pub(super) fn prove_win(game: &Game, timer: Timer<'_>) -> Option<Move> {
    solver::winning_move(game, solver_time(timer)? / 2, &timer.budget.stop)
}

/// The solver goes by the clock, so a node limit, which must repeat, rules it out.
fn solver_time(timer: Timer<'_>) -> Option<Duration> {
    timer.budget.nodes.is_none().then(|| timer.time_left())
}
