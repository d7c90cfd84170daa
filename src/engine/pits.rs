//! The players of the mancala games.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::budget::Meter;
use super::general::{General, Node};
use super::search::{self, Findings, Plan, Value};
use super::{Level, packed, solver, traps};
use crate::games::{Game, GameRng, Move, Seat};

/// Level 4: a good player who sees only so far.
pub(super) const FALLIBLE: Plan = looking(5, 40_000, 100);

/// The seat must be to move.
pub(super) fn choose(
    game: &Game,
    seat: Seat,
    level: Level,
    meter: Meter<'_>,
    rng: &mut GameRng,
) -> Option<Move> {
    let moves = game.moves(seat);
    let Some(plan) = plan(level).filter(|_| moves.len() > 1) else {
        return moves.choose(rng).copied();
    };
    if level == Level::BEST {
        if let Some(exact) = solve(game, meter) {
            let soundest = *exact.moves.choose(rng)?;
            let is_lost = exact.value < 0;
            return Some(if is_lost {
                traps::set(game, seat, soundest, meter, rng)
            } else {
                soundest
            });
        }
        if let Some(winning) = prove_win(game, meter) {
            return Some(winning);
        }
    }
    Some(search(game, seat, plan, meter, rng).best().0)
}

/// Searches a packed position if the game has one, and otherwise through the rules.
pub(super) fn search(
    game: &Game,
    seat: Seat,
    plan: Plan,
    meter: Meter<'_>,
    rng: &mut GameRng,
) -> Findings<Move> {
    packed::search(game, plan, meter, rng).unwrap_or_else(|| {
        let root = Node { game: game.clone(), mover: seat };
        search::search(&General, &root, &[], plan, meter, rng)
    })
}

/// Asks the solver for the exact value, with a third of the time that is left.
pub(super) fn solve(game: &Game, meter: Meter<'_>) -> Option<solver::Exact> {
    solver::best_moves(game, solver_time(meter)? / 3, meter.stop())
}

/// Asks the solver the easier question of a move that wins, with half the time that is left.
pub(super) fn prove_win(game: &Game, meter: Meter<'_>) -> Option<Move> {
    solver::winning_move(game, solver_time(meter)? / 2, meter.stop())
}

/// The solver goes by the clock, so a node limit, which must repeat, rules it out.
fn solver_time(meter: Meter<'_>) -> Option<Duration> {
    meter.node_limit().is_none().then(|| meter.time_left())
}

/// Level 1 has no plan: it plays at random.
fn plan(level: Level) -> Option<Plan> {
    match level.get() {
        1 => None,
        2 => Some(looking(1, 1_000, 300)),
        3 => Some(looking(3, 5_000, 300)),
        4 => Some(FALLIBLE),
        _ => Some(looking(Plan::FULL.turns, Plan::FULL.nodes, 10)),
    }
}

/// A player's plan, with its whim in hundredths of a seed.
pub(super) const fn looking(turns: u8, nodes: u64, whim: i32) -> Plan {
    Plan { turns, nodes, whim: Value::hundredths(whim), value_all: false }
}
