//! Kalah, Oware and Toguz in a few machine words, with evaluations fitted by self-play.
//!
//! Positions are always seen from the side to move, and a move is a pit counted from 0.

mod features;
mod kalah;
mod learned;
mod network;
mod oware;
mod row;
mod self_play;
mod sides;
#[cfg(test)]
mod tests;
mod toguz;
pub(crate) mod training;
mod tuner;
mod weights;

use super::budget::Timer;
use super::search::{self, Params, SearchResult, Tree, Value};
use crate::games::scene::Side;
use crate::games::two_row::{Position, TwoRow};
use crate::games::{Family, Game, GameRng, Move, Rules};
use features::WIDTH;
use kalah::Kalah;
use learned::{Learnable, Learned};
use oware::Oware;
use row::Row;
use sides::Sides;
use toguz::Toguz;
pub(crate) use tuner::tune;

/// Searches a game on a packed position, or returns `None` if it has none.
pub(super) fn search(
    game: &Game,
    params: Params,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Option<SearchResult<Move>> {
    let game: &TwoRow = game.downcast()?;
    match game.family()? {
        Family::Kalah { .. } if may_swap(game) => None,
        Family::Kalah { .. } => {
            // Where the solver takes over early, the network only turns wins into draws.
            let full_strength = params.full_strength && !is_small_kalah(game.now());
            search_as::<Kalah, 1>(game, Params { full_strength, ..params }, timer, rng)
        }
        // Levels 1 to 4 would be harder to beat than they are through the rules core.
        Family::Abapa { both_rows: true } if !params.full_strength => None,
        Family::Abapa { .. } => search_as::<Oware, 1>(game, params, timer, rng),
        Family::Toguz => search_as::<Toguz, 2>(game, params, timer, rng),
        Family::Bestemshe => None,
    }
}

/// A fast [`Tree`] for one family of [`TwoRow`] games, with an evaluation that the tuner can fit.
trait Packed: Tree<Move = u8> + Clone {
    /// `None` if the game is over, or too large to pack.
    fn new(game: &TwoRow) -> Option<Self>;

    /// Packs a position that was reached `quiet` moves after a store last grew.
    fn pack(position: &Position, quiet: u16) -> Option<Self::Node>;

    /// Reports the line and column of each feature that a position has, and its amount.
    fn features(node: &Self::Node, add: impl FnMut(usize, usize, i32));

    /// `lead`, the difference of the stores, plus the weighted features.
    #[inline(always)]
    fn weighted_sum(weights: &[[i16; WIDTH]], lead: i32, node: &Self::Node) -> Value {
        let mut sum = 100 * lead;
        Self::features(node, |line, column, amount| {
            sum += i32::from(weights[line][column]) * amount
        });
        Value::hundredths(sum)
    }
}

fn search_as<T: Learnable<WORDS>, const WORDS: usize>(
    game: &TwoRow,
    params: Params,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Option<SearchResult<Move>> {
    let tree = T::new(game)?;
    let (root, earlier) = root(&tree, game)?;
    let learned = params.full_strength.then(|| Learned::bundled(&tree, &root)).flatten();
    let SearchResult { moves, line, turns, nodes, exact } = match learned {
        Some(tree) => search::search(&tree, &tree.root(root), &earlier, params, timer, rng),
        None => search::search(&tree, &root, &earlier, params, timer, rng),
    };
    let moves = moves.into_iter().map(|(pit, value)| (unpack(game, pit), value)).collect();
    let line = line.into_iter().scan(game.clone(), |game, pit| {
        let (seat, decision) = (game.to_move().first()?, unpack(game, pit));
        game.apply(seat, decision);
        Some(decision)
    });
    Some(SearchResult { moves, line: line.collect(), turns, nodes, exact })
}

/// The game's position, and the keys of the earlier ones that may recur.
fn root<T: Packed>(tree: &T, game: &TwoRow) -> Option<(T::Node, Vec<u64>)> {
    let key = |position| T::pack(&position, 0).map(|node| tree.key(&node));
    let earlier: Vec<u64> = game.earlier().map(key).collect::<Option<_>>()?;
    Some((T::pack(game.now(), earlier.len().try_into().ok()?)?, earlier))
}

fn unpack(game: &TwoRow, pit: u8) -> Move {
    game.pit_move(usize::from(pit) + 1)
}

/// Whether the pie rule is on offer now, or will be when this turn ends.
fn may_swap(game: &TwoRow) -> bool {
    let (mover, mut game) = (game.to_move(), game.clone());
    while let Some(seat) = mover.first()
        && game.to_move() == mover
        && !game.now().swap_on_offer()
    {
        game.apply(seat, game.moves(seat)[0]);
    }
    game.now().swap_on_offer()
}

/// Whether the game is no larger than the standard one.
fn is_small_kalah(position: &Position) -> bool {
    position.pits() <= 6 && total_seeds(position) <= 48
}

fn total_seeds(position: &Position) -> u32 {
    let seeds = |side| position.row(side).chain([position.store(side)]);
    Side::BOTH.into_iter().flat_map(seeds).map(u32::from).sum()
}

/// `None` if the game is over, or its seeds or pits do not fit.
fn sides<const WORDS: usize>(position: &Position) -> Option<Sides<WORDS>> {
    if total_seeds(position) >= u8::MAX.into() || position.pits() > 8 * WORDS {
        return None;
    }
    let own = position.turn()?;
    let row = |side| Row::new(position.row(side).map(|seeds| seeds as u8));
    Some(Sides {
        own: row(own),
        other: row(own.other()),
        own_store: position.store(own) as u8,
        other_store: position.store(own.other()) as u8,
    })
}

/// The store size that ends the game at once, or `u8::MAX`, which no store reaches.
fn target(game: &TwoRow) -> u8 {
    game.target().and_then(|target| target.try_into().ok()).unwrap_or(u8::MAX)
}

/// How often a key occurs with the same side to move among the last `quiet` of `earlier`.
fn repetitions(key: u64, quiet: u16, earlier: &[u64]) -> usize {
    let recent = earlier.iter().rev().take(quiet.into());
    recent.skip(1).step_by(2).filter(|&&seen| seen == key).count()
}
