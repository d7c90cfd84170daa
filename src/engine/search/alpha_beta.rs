//! Principal variation search to a fixed depth, with late move reductions.

use std::ops::Neg;

use smallvec::SmallVec;

use super::transposition::{Bound, Entry, MIN_DEEP_DEPTH, Table};
use super::{Next, Tree, Value};
use crate::engine::budget::Timer;

/// The depth that a move uses up when it passes the turn.
pub(super) const TURN_DEPTH: i16 = 2;
/// The depth that a move uses up when it earns an extra move.
const EXTRA_MOVE_DEPTH: i16 = 1;
/// From this depth on, moves after the first [`FULL_DEPTH_MOVES`] are first tried a turn shallower.
const MIN_REDUCTION_DEPTH: i16 = 3 * TURN_DEPTH;
const FULL_DEPTH_MOVES: usize = 2;
const MAX_FUTILITY_DEPTH: i16 = 5 * TURN_DEPTH;
/// Below this depth, searching a position again is quicker than looking it up, but for a network.
const MIN_TABLE_DEPTH: i16 = 2 * TURN_DEPTH + 1;
/// The most moves in a reported line.
const MAX_LINE: usize = 12;
const EPSILON: Value = Value::hundredths(1);

/// The budget ran out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aborted;

/// The alpha-beta window, ends excluded. For a value outside it, the search returns only a bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Value::NEG_INFINITE, beta: Value::INFINITE };

    pub(super) fn above(alpha: Value) -> Self {
        Self { alpha, beta: Value::INFINITE }
    }

    /// A null window, which tests only whether the value exceeds `alpha`.
    pub(super) fn null(alpha: Value) -> Self {
        Self { alpha, beta: alpha + EPSILON }
    }

    fn is_cut_off_by(self, entry: Entry) -> bool {
        match entry.bound {
            Bound::Lower => entry.value >= self.beta,
            Bound::Upper => entry.value <= self.alpha,
            Bound::Exact => true,
        }
    }

    fn bound_of(self, value: Value) -> Bound {
        if value >= self.beta {
            Bound::Lower
        } else if value <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }
}

impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The state shared by all iterations from one root.
pub(super) struct Search<'a, T> {
    tree: &'a T,
    table: Table<'a>,
    timer: Timer<'a>,
    node_limit: u64,
    /// The keys of the game's positions, up to the parent of the one being visited.
    path: Vec<u64>,
    /// The positions visited, leaves included.
    pub(super) nodes: u64,
    /// Counts the values that are estimates, or that depend on the path. If a search leaves it
    /// unchanged, that search's result is exact.
    pub(super) inexact: u64,
}

impl<'a, T: Tree> Search<'a, T> {
    pub(super) fn new(
        tree: &'a T,
        table: Table<'a>,
        timer: Timer<'a>,
        node_limit: u64,
        earlier: &[u64],
        root: &T::Node,
    ) -> Self {
        let mut path = Vec::with_capacity(earlier.len() + usize::from(Entry::SOLVED));
        path.extend(earlier);
        path.push(tree.key(root));
        Self { tree, table, timer, node_limit, path, nodes: 0, inexact: 0 }
    }

    /// The value of a move for the player who makes it.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        node: &T::Node,
        decision: T::Move,
        depth: i16,
        window: Window,
    ) -> Result<Value, Aborted> {
        self.search_next(&self.tree.play(node, decision), depth, window)
    }

    /// The same, given where the move leads.
    #[inline(always)]
    fn search_next(
        &mut self,
        next: &Next<T::Node>,
        depth: i16,
        window: Window,
    ) -> Result<Value, Aborted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(T::POLL_INTERVAL) && self.should_stop() {
            return Err(Aborted);
        }
        match next {
            Next::Again(next) => self.visit(next, depth - EXTRA_MOVE_DEPTH, window),
            Next::Reply(next) => self.visit(next, depth - TURN_DEPTH, -window).map(Neg::neg),
            Next::Over(value) => Ok(*value),
        }
    }

    /// The principal variation from `first` on, read from the transposition table.
    pub(super) fn line(&self, root: &T::Node, first: T::Move) -> Vec<T::Move> {
        let mut line = vec![first];
        let mut next = self.tree.play(root, first).into_node();
        while let Some(node) = next.filter(|_| line.len() < MAX_LINE) {
            let entry = self.table.get(self.tree.key(&node), MIN_DEEP_DEPTH);
            let best = entry.and_then(|entry| self.tree.moves(&node).nth(entry.best.into()));
            line.extend(best);
            next = best.and_then(|best| self.tree.play(&node, best).into_node());
        }
        line
    }

    #[cold]
    fn should_stop(&self) -> bool {
        self.nodes >= self.node_limit || self.timer.should_stop(self.nodes)
    }

    #[inline(always)]
    fn visit(&mut self, node: &T::Node, depth: i16, window: Window) -> Result<Value, Aborted> {
        if let Some(value) = self.tree.repetition(node, &self.path) {
            self.inexact += 1;
            Ok(value)
        } else if depth <= 0 {
            self.inexact += 1;
            Ok(self.tree.evaluate(node))
        } else if let Some(value) = self.safe_lead(node, depth, window) {
            self.inexact += 1;
            Ok(value)
        } else if depth <= TURN_DEPTH {
            self.last_turn(node, depth, window)
        } else {
            self.expand(node, depth, window)
        }
    }

    /// Reverse futility pruning: a lower bound, if the evaluation is so far above the window that a
    /// shallow search would hardly bring it back.
    #[inline(always)]
    fn safe_lead(&self, node: &T::Node, depth: i16, window: Window) -> Option<Value> {
        let error =
            T::ERROR.filter(|_| depth <= MAX_FUTILITY_DEPTH && !window.beta.is_decided())?;
        let margin = Value::hundredths(error * i32::from(depth + TURN_DEPTH) * 2 / 7);
        Some(self.tree.evaluate(node) - margin).filter(|&bound| bound >= window.beta)
    }

    /// Searches the last turn without move ordering, which costs more here than it saves. Leaving
    /// it out of the turn before as well reaches no depth sooner.
    fn last_turn(
        &mut self,
        node: &T::Node,
        depth: i16,
        mut window: Window,
    ) -> Result<Value, Aborted> {
        let tree = self.tree;
        self.path.push(tree.key(node));
        let mut best = Value::NEG_INFINITE;
        for decision in tree.moves(node) {
            best = best.max(self.search_move(node, decision, depth, window)?);
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        self.path.pop();
        Ok(best)
    }

    fn expand(&mut self, node: &T::Node, depth: i16, window: Window) -> Result<Value, Aborted> {
        let key = self.tree.key(node);
        let uses_table = T::ERROR.is_some() || depth >= MIN_TABLE_DEPTH;
        let known = if uses_table { self.table.get(key, depth) } else { None };
        if let Some(entry) = known
            && i16::from(entry.depth) >= depth
            && window.is_cut_off_by(entry)
        {
            self.inexact += u64::from(entry.depth != Entry::SOLVED);
            return Ok(entry.value);
        }
        let inexact = self.inexact;
        self.path.push(key);
        let (value, best) = self.try_moves(node, known.map(|entry| entry.best), depth, window)?;
        self.path.pop();
        if uses_table {
            let stored_depth = if self.inexact == inexact { Entry::SOLVED } else { depth as u8 };
            let entry = Entry { value, bound: window.bound_of(value), depth: stored_depth, best };
            self.table.put(key, depth, entry);
        }
        Ok(value)
    }

    /// The best value, and the index of its move in [`Tree::moves`].
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &T::Node,
        table_move: Option<u8>,
        depth: i16,
        window: Window,
    ) -> Result<(Value, u8), Aborted> {
        let tree = self.tree;
        let moves = (0..=u8::MAX).zip(tree.moves(node));
        let mut best = (Value::NEG_INFINITE, 0);
        let mut tried = 0;
        // The table's move usually causes a cutoff, so the others are not sorted until it fails.
        if let Some((index, decision)) = moves.clone().find(|&(index, _)| Some(index) == table_move)
        {
            best = (self.search_move(node, decision, depth, window)?, index);
            tried = 1;
            if best.0 >= window.beta {
                return Ok(best);
            }
        }
        let (mut children, mut order) = (SmallVec::<[_; 9]>::new(), SmallVec::<[_; 9]>::new());
        for (index, decision) in moves.filter(|&(index, _)| Some(index) != table_move) {
            let next = tree.play(node, decision);
            order.push((self.priority(&next), index, children.len() as u8));
            children.push(next);
        }
        order.sort_unstable_by_key(|&(priority, index, _)| (-priority, index));
        for &(priority, index, child) in &order {
            let window = Window { alpha: window.alpha.max(best.0), ..window };
            let reduction = Self::reduction(tried, priority, window.alpha, depth);
            let next = &children[usize::from(child)];
            let value = self.scout(next, tried, reduction, depth, window)?;
            tried += 1;
            if value > best.0 {
                best = (value, index);
                if value >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Move ordering: extra moves first, as listed, then the others by static evaluation.
    #[inline(always)]
    fn priority(&self, next: &Next<T::Node>) -> Value {
        match next {
            Next::Again(_) => Value::INFINITE,
            next => next.static_value(self.tree),
        }
    }

    /// How many turns less deeply a move is first searched, after `tried` others.
    #[inline(always)]
    fn reduction(tried: usize, priority: Value, alpha: Value, depth: i16) -> i16 {
        let Some(error) = T::ERROR.filter(|_| tried > 0 && !alpha.is_decided()) else {
            return (tried >= FULL_DEPTH_MOVES && depth >= MIN_REDUCTION_DEPTH).into();
        };
        // In hundredths of a turn: more for a move that looks worse, comes later, or is far from
        // the leaves. It keeps at least half of its depth.
        let for_gap = (alpha - priority).0.clamp(0, 40 * error) * 100 / error;
        let reduction = for_gap + 30 * tried.min(4) as i32 + 5 * i32::from(depth / TURN_DEPTH);
        ((reduction / 100) as i16).min(depth / TURN_DEPTH / 2)
    }

    /// Searches a move after `tried` others. Most such moves fail low, so a reduced search and a
    /// null window come before the full search.
    #[inline(always)]
    fn scout(
        &mut self,
        next: &Next<T::Node>,
        tried: usize,
        reduction: i16,
        depth: i16,
        window: Window,
    ) -> Result<Value, Aborted> {
        let test = Window::null(window.alpha);
        if reduction > 0 {
            let value = self.search_next(next, depth - reduction * TURN_DEPTH, test)?;
            if value <= window.alpha {
                return Ok(value);
            }
        }
        if tried > 0 && test.beta < window.beta {
            let value = self.search_next(next, depth, test)?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        self.search_next(next, depth, window)
    }
}
