//! Computer players: bots, hints and the review of moves.
//!
//! Everything here works from one seat's view, on the calling thread, within a [`Budget`].
//!
//! - `advice`, `review`: hints with reasons, and the grading of played moves
//! - `mancala`: runs `search` on a `packed` position or the `rules_tree`, or asks the solver
//! - `cards`: Monte Carlo playouts for 6 nimmt!
//! - `solver`: exact Kalah values
//! - `traps`: what level 5 plays in a game that is proven lost

mod advice;
mod budget;
mod cards;
mod evaluation;
mod level;
mod mancala;
mod packed;
mod review;
mod rules_tree;
mod search;
pub(crate) mod solver;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod traps;
mod yielding;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use smol_str::SmolStr;

use self::budget::Timer;
use self::search::{Params, Value};
use crate::games::{Game, GameRng, Move, Outcome, Seat, View};
pub(crate) use advice::{Advice, Analysis, analyse, hint};
pub(crate) use budget::Budget;
pub(crate) use evaluation::Evaluation;
pub(crate) use level::Level;
pub(crate) use packed::{training, tune};
pub(crate) use review::{Fault, GradedMove, Review, grade, review_part};
pub(crate) use yielding::enable_yielding;

/// A bot's move. `None` if the seat is not to move.
///
/// Levels 1 to 4 reach their own depth or node limit well within a usual budget, so the same seed
/// gives the same move.
pub(crate) fn choose(
    view: &View,
    seat: Seat,
    level: Level,
    budget: &Budget,
    seed: u64,
) -> Option<SmolStr> {
    decide(view, seat, level, budget, seed).map(|decision| view.notate(seat, decision))
}

/// Has bots play a game to its end, with a level for each seat and the budget for each move.
pub(crate) fn play_out(
    mut game: Game,
    level: impl Fn(Seat) -> Level,
    budget: &Budget,
    seed: u64,
) -> Option<Outcome> {
    let mut rng = GameRng::seed_from_u64(seed);
    loop {
        game.deal_at_random(&mut rng);
        let Some(seat) = game.to_move().first() else { return game.outcome() };
        let budget = budget.clone().remembering(seed.wrapping_add(seat.index() as u64));
        let decision = decide(&game.view(Some(seat)), seat, level(seat), &budget, rng.next_u64())?;
        game.apply(seat, decision);
    }
}

fn decide(view: &View, seat: Seat, level: Level, budget: &Budget, seed: u64) -> Option<Move> {
    let (timer, mut rng) = (budget.start(), GameRng::seed_from_u64(seed));
    if !view.to_move().contains(seat) {
        return None;
    }
    match cards::Turn::of(view, seat) {
        Some(turn) => turn.choose(level, timer, &mut rng).map(Move::from),
        None => choose_mancala(view, seat, level, timer, &mut rng),
    }
}

/// The seat must be to move.
fn choose_mancala(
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
        if let Some(exact) = mancala::solve(game, timer) {
            let best = *exact.moves.choose(rng)?;
            let is_lost = exact.value < 0;
            return Some(if is_lost { traps::choose(game, seat, best, timer, rng) } else { best });
        }
        if let Some(winning) = mancala::prove_win(game, timer) {
            return Some(winning);
        }
    }
    Some(mancala::search(game, seat, params, timer, rng).best().0)
}

/// `None` for level 1, which plays at random.
fn params(level: Level) -> Option<Params> {
    match level.get() {
        1 => None,
        2 => Some(Params::new(1, 1_000, 300)),
        3 => Some(Params::new(3, 5_000, 300)),
        4 => Some(mancala::LEVEL_4),
        _ => Some(Params { noise: Value::hundredths(10), ..Params::UNLIMITED }),
    }
}
