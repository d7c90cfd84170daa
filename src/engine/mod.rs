//! Computer players.

mod budget;
mod level;
pub(crate) mod solver;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use smol_str::SmolStr;

use crate::games::{Dice, Game, Seat, View};
pub(crate) use budget::Budget;
use budget::Meter;
pub(crate) use level::Level;

/// A move, and why it is good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub(crate) word: SmolStr,
    /// One or more ASCII sentences, unwrapped.
    pub(crate) reason: String,
}

/// A bot's move, worked out on the calling thread. `None` if the seat is not to move.
pub(crate) fn choose(
    view: &View,
    seat: Seat,
    level: Level,
    budget: &Budget,
    seed: u64,
) -> Option<SmolStr> {
    if !view.to_move().contains(seat) {
        return None;
    }
    let meter = budget.start();
    let mut moves = view.moves(seat);
    moves.shuffle(&mut Dice::seed_from_u64(seed));
    let depth = if view.has_secrets() { 0 } else { level.get() - 1 };
    let value = |&decision: &_| {
        let mut next = Game::clone(view);
        next.apply(seat, decision);
        minimax(&next, seat, depth - 1, &meter)
    };
    let best =
        if depth == 0 { moves.first().copied() } else { moves.into_iter().max_by_key(value) };
    best.map(|decision| view.notate(seat, decision))
}

/// The best move that the budget finds, with a reason. `None` if the seat is not to move.
pub(crate) fn hint(view: &View, seat: Seat, budget: &Budget) -> Option<Advice> {
    let word = choose(view, seat, Level::BEST, budget, 0)?;
    Some(Advice { word, reason: "It does best over the next few moves.".into() })
}

fn minimax(game: &Game, seat: Seat, depth: u8, meter: &Meter<'_>) -> i32 {
    let Some(mover) = game.to_move().first().filter(|_| depth > 0 && !meter.is_spent(0)) else {
        return game.estimate(seat);
    };
    let values = game.moves(mover).into_iter().map(|decision| {
        let mut next = game.clone();
        next.apply(mover, decision);
        minimax(&next, seat, depth - 1, meter)
    });
    if mover == seat { values.max() } else { values.min() }.unwrap_or_default()
}
