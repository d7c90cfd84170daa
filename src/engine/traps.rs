//! What to play in a game that is proven lost.
//!
//! The move that loses by least is often the easiest to answer, and always the same. A loss costs
//! the same by any margin, so this looks for the move after which a fallible opponent slips most.

use super::budget::Timer;
use super::mancala::{LEVEL_4, search};
use super::search::Params;
use crate::games::{Game, GameRng, Move, Seat};

/// The most games imagined for each move.
const MAX_ROUNDS: usize = 24;

/// How we think in those games: further ahead than the opponent, yet quickly.
const OWN_PARAMS: Params = Params::new(7, 20_000, 10);

/// The move that saves most imagined games. `best_move` is played unless another saves more.
pub(super) fn choose(
    game: &Game,
    seat: Seat,
    best_move: Move,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Move {
    let mut tally = Vec::from_iter(game.moves(seat).into_iter().map(|decision| (decision, 0)));
    for _ in 0..MAX_ROUNDS {
        // Only whole rounds count, so that every move has had the same chances.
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
