//! Iterative-deepening alpha-beta for any two-player game without secrets.
//!
//! Depth is counted in half turns, so that a move which earns another costs less than one that
//! passes the turn. A line that is cut short ends in an estimate, so a result that says
//! [`Value::is_decided`] is a proof.

mod alpha_beta;
mod transposition;
mod tree;
mod value;

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::budget::Timer;
use crate::games::GameRng;
use alpha_beta::{Aborted, Search, TURN_DEPTH, Window};
use transposition::Table;
pub(super) use tree::{Next, Tree, mix};
pub(crate) use value::Value;

/// Once the winner is known, the search goes on this long to improve the margin.
const NODES_AFTER_PROOF: u64 = 50_000;

/// The depth, node limit and randomness of one search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Params {
    /// How many turns to look ahead at most.
    pub(super) turns: u8,
    /// The node limit. The iteration that reaches it is abandoned.
    pub(super) nodes: u64,
    /// Each root move gets a random bonus of up to this, which varies the games.
    pub(super) noise: Value,
    /// Whether every move gets its true value, and not only the best.
    pub(super) value_all: bool,
    /// Whether to use a network, where the game has one. The weaker levels do without.
    pub(super) full_strength: bool,
}

impl Params {
    /// As deep as the budget allows.
    pub(super) const UNLIMITED: Self = Self { full_strength: true, ..Self::new(100, u64::MAX, 0) };

    /// `noise` is in hundredths of a seed.
    pub(super) const fn new(turns: u8, nodes: u64, noise: i32) -> Self {
        Self {
            turns,
            nodes,
            noise: Value::hundredths(noise),
            value_all: false,
            full_strength: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct SearchResult<M> {
    /// Every legal move, the chosen one first. The values of the others are upper bounds, unless
    /// [`Params::value_all`] is set.
    pub(super) moves: Vec<(M, Value)>,
    /// The principal variation, from the chosen move on.
    pub(super) line: Vec<M>,
    /// The depth in turns of the last complete iteration.
    pub(super) turns: u8,
    pub(super) nodes: u64,
    /// Whether every line that matters was followed to the end of the game.
    pub(super) exact: bool,
}

impl<M: Copy> SearchResult<M> {
    pub(super) fn best(&self) -> (M, Value) {
        self.moves[0]
    }
}

/// Searches a position that has at least one move.
///
/// `earlier` holds the keys of the positions before it that may yet recur, oldest first.
pub(super) fn search<T: Tree>(
    tree: &T,
    root: &T::Node,
    earlier: &[u64],
    params: Params,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> SearchResult<T::Move> {
    let mut candidates: Vec<_> = tree
        .moves(root)
        .map(|decision| Candidate {
            decision,
            value: tree.play(root, decision).static_value(tree),
            noise: Value::hundredths(rng.random_range(0..=params.noise.as_hundredths())),
        })
        .collect();
    candidates.shuffle(rng);
    candidates.sort_by_key(|candidate| Reverse(candidate.noisy_value()));

    let memory = timer.budget.memory.filter(|_| params.full_strength);
    Table::with(expected_nodes(params, timer), memory, |table| {
        let mut search = Search::new(tree, table, timer, params.nodes, earlier, root);
        let (turns, exact) = deepen(&mut search, root, &mut candidates, params);
        SearchResult {
            line: search.line(root, candidates[0].decision),
            moves: candidates.iter().map(|each| (each.decision, each.value)).collect(),
            turns,
            nodes: search.nodes,
            exact,
        }
    })
}

/// A move from the root.
#[derive(Clone, Copy, Debug)]
struct Candidate<M> {
    decision: M,
    value: Value,
    noise: Value,
}

impl<M> Candidate<M> {
    fn noisy_value(&self) -> Value {
        self.value + self.noise
    }
}

/// An upper estimate that sizes the table. Under a node limit it ignores time, so results repeat.
fn expected_nodes(params: Params, timer: Timer<'_>) -> u64 {
    let by_time = || (timer.time_left().as_secs_f64() * 30e6) as u64;
    let limit = timer.budget.nodes.unwrap_or(u64::MAX).min(params.nodes);
    if limit == u64::MAX { by_time() } else { limit }
}

/// Iterative deepening. Returns the depth of the last complete iteration, and whether it was exact.
fn deepen<T: Tree>(
    search: &mut Search<'_, T>,
    root: &T::Node,
    candidates: &mut [Candidate<T::Move>],
    params: Params,
) -> (u8, bool) {
    for turns in 1..=params.turns {
        let (inexact, previous) = (search.inexact, candidates[0]);
        let iteration =
            search_root(search, root, candidates, i16::from(turns) * TURN_DEPTH, params.value_all);
        if iteration.is_err() {
            return (turns - 1, false);
        }
        if search.inexact == inexact {
            return (turns, true);
        }
        if candidates[0].value.is_loss() && !previous.value.is_loss() && !params.value_all {
            // Every move loses. Prefer the previous best, whose refutation took longest to find.
            candidates.sort_by_key(|each| each.decision != previous.decision);
            return (turns, false);
        }
        let valued = if params.value_all { &*candidates } else { &candidates[..1] };
        if valued.iter().all(|each| each.value.is_decided()) && search.nodes >= NODES_AFTER_PROOF {
            return (turns, false);
        }
    }
    (params.turns, false)
}

/// Searches each move to one depth, keeping the best so far in front.
///
/// The previous best is searched first, so an aborted iteration still leaves a usable choice.
fn search_root<T: Tree>(
    search: &mut Search<'_, T>,
    root: &T::Node,
    candidates: &mut [Candidate<T::Move>],
    depth: i16,
    value_all: bool,
) -> Result<(), Aborted> {
    if value_all {
        // Values from different depths cannot be compared, so an aborted iteration changes nothing.
        let mut deeper = candidates.to_vec();
        for candidate in &mut deeper {
            candidate.value = search.search_move(root, candidate.decision, depth, Window::FULL)?;
        }
        deeper.sort_by_key(|candidate| Reverse(candidate.noisy_value()));
        candidates.copy_from_slice(&deeper);
        return Ok(());
    }
    candidates[0].value = search.search_move(root, candidates[0].decision, depth, Window::FULL)?;
    for index in 1..candidates.len() {
        let Candidate { decision, noise, .. } = candidates[index];
        let threshold = candidates[0].noisy_value() - noise;
        let mut value = search.search_move(root, decision, depth, Window::null(threshold))?;
        if value > threshold {
            value = search.search_move(root, decision, depth, Window::above(threshold))?;
        }
        candidates[index].value = value;
        if value > threshold {
            candidates[..=index].rotate_right(1);
        }
    }
    Ok(())
}
