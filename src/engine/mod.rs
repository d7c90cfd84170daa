//! Computer players: bots, hints and the review of moves.
//!
//! Everything here works from a [`View`], on the calling thread, within a [`Budget`].
//!
//! - `mancala`: the mancala levels, which use `search` on a `packed` or a `rules_tree` position
//! - `cards`: the 6 nimmt! levels
//! - `advice`, `review`: the same thinking, put into words and verdicts
//! - `solver`: exact Kalah values, and `traps` for when they say that the game is lost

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
mod tests;
mod traps;

use rand::{Rng, SeedableRng};
use smol_str::SmolStr;

use crate::games::{Game, GameRng, Move, Outcome, Seat, View};
pub(crate) use advice::{Advice, Analysis, analyse, hint};
pub(crate) use budget::Budget;
pub(crate) use evaluation::Evaluation;
pub(crate) use level::Level;
pub(crate) use review::{Fault, Review, review};

/// A bot's move. `None` if the seat is not to move.
///
/// Levels 1 to 4 stop by themselves long before any usual budget does, and then a seed always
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
        while let Some(word) = game.draw(&mut rng) {
            game.deal(&word).ok()?;
        }
        let Some(seat) = game.to_move().first() else { return game.outcome() };
        let decision = decide(&game.view(Some(seat)), seat, level(seat), budget, rng.next_u64())?;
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
        None => mancala::choose(view, seat, level, timer, &mut rng),
    }
}
