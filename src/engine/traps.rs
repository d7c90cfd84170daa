//! What to play in a game that is proven lost.
//!
//! The move that loses by least is often the easiest to answer. The margin of a loss does not
//! matter, so this picks the move that scores best in simulated games against level 4.

use super::budget::Timer;
use super::mancala::{LEVEL_4, search};
use super::search::Params;
use crate::games::{Game, GameRng, Move, Seat};

/// The most games simulated for each move.
const MAX_ROUNDS: usize = 24;

/// Our own search in those games: deeper than the opponent's, but still quick.
const OWN_PARAMS: Params = Params::new(7, 20_000, 10);

/// The move with the most points in simulated games. Ties go to `best_move`, the solver's choice.
pub(super) fn choose(
    game: &Game,
    seat: Seat,
    best_move: Move,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Move {
    let mut tally = Vec::from_iter(game.moves(seat).into_iter().map(|decision| (decision, 0)));
    for _ in 0..MAX_ROUNDS {
        // Only complete rounds count, so that every move gets the same number of games.
        let trial = |&(decision, _): &(Move, u32)| half_points(game, seat, decision, timer, rng);
        let Some(round) = tally.iter().map(trial).collect::<Option<Vec<_>>>() else { break };
        tally.iter_mut().zip(round).for_each(|((_, total), gained)| *total += gained);
    }
    let best = tally.into_iter().max_by_key(|&(decision, total)| (total, decision == best_move));
    best.map_or(best_move, |(decision, _)| decision)
}

/// Plays one game on from `first`: 2 for a win and 1 for a draw. `None` if time runs out.
fn half_points(
    game: &Game,
    seat: Seat,
    first: Move,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Option<u32> {
    let mut game = game.clone();
    game.apply(seat, first);
    while let Some(mover) = game.to_move().first() {
        if timer.should_stop(0) {
            return None;
        }
        let params = if mover == seat { OWN_PARAMS } else { LEVEL_4 };
        game.apply(mover, search(&game, mover, params, timer, rng).best().0);
    }
    let winners = game.outcome()?.winners;
    Some(if winners.contains(seat) { 2 } else { u32::from(winners.is_empty()) })
}
