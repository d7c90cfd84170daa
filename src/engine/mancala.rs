//! The players of the mancala games.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::budget::Timer;
use super::rules_tree::{Node, RulesTree};
use super::search::{self, Params, SearchResult, Value};
use super::{Level, packed, solver, traps};
use crate::games::{Game, GameRng, Move, Seat};

/// Level 4: a good player who sees only so far.
pub(super) const LEVEL_4: Params = looking(5, 40_000, 100);

/// The seat must be to move.
pub(super) fn choose(
    game: &Game,
    seat: Seat,
    level: Level,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Option<Move> {
    let moves = game.moves(seat);
    let Some(params) = params(level).filter(|_| moves.len() > 1) else {
        return moves.choose(rng).copied();
    };
    if level == Level::BEST {
        if let Some(exact) = solve(game, timer) {
            let best_move = *exact.moves.choose(rng)?;
            let is_lost = exact.value < 0;
            return Some(if is_lost {
                traps::choose(game, seat, best_move, timer, rng)
            } else {
                best_move
            });
        }
        if let Some(winning) = prove_win(game, timer) {
            return Some(winning);
        }
    }
    Some(search(game, seat, params, timer, rng).best().0)
}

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
    solver::best_moves(game, solver_time(timer)? / 3, timer.stop())
}

/// Asks the solver the easier question of a move that wins, with half the time that is left.
pub(super) fn prove_win(game: &Game, timer: Timer<'_>) -> Option<Move> {
    solver::winning_move(game, solver_time(timer)? / 2, timer.stop())
}

/// The solver goes by the clock, so a node limit, which must repeat, rules it out.
fn solver_time(timer: Timer<'_>) -> Option<Duration> {
    timer.node_limit().is_none().then(|| timer.time_left())
}

/// Level 1 has no plan: it plays at random.
fn params(level: Level) -> Option<Params> {
    match level.get() {
        1 => None,
        2 => Some(looking(1, 1_000, 300)),
        3 => Some(looking(3, 5_000, 300)),
        4 => Some(LEVEL_4),
        _ => Some(looking(Params::UNLIMITED.turns, Params::UNLIMITED.nodes, 10)),
    }
}

/// A player's plan, with its whim in hundredths of a seed.
pub(super) const fn looking(turns: u8, nodes: u64, noise: i32) -> Params {
    Params { turns, nodes, noise: Value::hundredths(noise), value_all: false }
}
