//! One pass to a fixed depth. Nothing here allocates once the search is set up.

use std::ops::Neg;

use smallvec::SmallVec;

use super::table::{Bound, DEEP, Entry, Table};
use super::{Next, Tree, Value};
use crate::engine::budget::Meter;

/// The depth that a move uses up when it passes the turn.
pub(super) const TURN: i16 = 2;
/// The depth that a move uses up when it earns another.
const AGAIN: i16 = 1;
/// From this depth on, moves after the first [`FAVOURITES`] are tried a turn less deeply first.
const REDUCE_FROM: i16 = 3 * TURN;
const FAVOURITES: usize = 2;
/// Below this depth, searching a position again is quicker than looking it up.
const TABLE_FROM: i16 = 2 * TURN + 1;
/// The most moves in a reported line.
const LINE: usize = 12;
const STEP: Value = Value::hundredths(1);

/// The budget ran out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent;

/// The values of interest, ends excluded. Outside them a bound is answer enough.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    pub(super) const OPEN: Self = Self { alpha: Value::NEG_INFINITE, beta: Value::INFINITE };

    pub(super) fn above(alpha: Value) -> Self {
        Self { alpha, beta: Value::INFINITE }
    }

    /// Asks only whether the value exceeds `alpha`.
    pub(super) fn just_above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + STEP }
    }

    fn is_settled_by(self, entry: Entry) -> bool {
        match entry.bound {
            Bound::AtLeast => entry.value >= self.beta,
            Bound::AtMost => entry.value <= self.alpha,
            Bound::Exact => true,
        }
    }

    fn bound_of(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::AtLeast,
            _ if value <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The state that all passes from one root share.
pub(super) struct Search<'a, T> {
    tree: &'a T,
    table: Table<'a>,
    meter: Meter<'a>,
    node_limit: u64,
    /// The keys of the game's positions, up to the parent of the one being visited.
    path: Vec<u64>,
    nodes: u64,
    horizons: u64,
}

impl<'a, T: Tree> Search<'a, T> {
    pub(super) fn new(
        tree: &'a T,
        table: Table<'a>,
        meter: Meter<'a>,
        node_limit: u64,
        earlier: &[u64],
        root: &T::Node,
    ) -> Self {
        let mut path = Vec::with_capacity(earlier.len() + usize::from(Entry::TO_THE_END));
        path.extend(earlier);
        path.push(tree.key(root));
        Self { tree, table, meter, node_limit, path, nodes: 0, horizons: 0 }
    }

    /// How many positions were visited, leaves included.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Rises whenever a value is a guess, or holds only for the way the position was reached.
    pub(super) fn horizons(&self) -> u64 {
        self.horizons
    }

    /// The value of a move for the player who makes it.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        node: &T::Node,
        decision: T::Move,
        depth: i16,
        window: Window,
    ) -> Result<Value, Spent> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(T::POLL) && self.is_spent() {
            return Err(Spent);
        }
        match self.tree.play(node, decision) {
            Next::Again(next) => self.visit(&next, depth - AGAIN, window),
            Next::Reply(next) => self.visit(&next, depth - TURN, -window).map(Neg::neg),
            Next::Over(value) => Ok(value),
        }
    }

    /// The play that the table expects after a first move, that move included.
    pub(super) fn line(&self, root: &T::Node, first: T::Move) -> Vec<T::Move> {
        let mut line = vec![first];
        let mut next = self.tree.play(root, first).into_node();
        while let Some(node) = next.filter(|_| line.len() < LINE) {
            let entry = self.table.get(self.tree.key(&node), DEEP);
            let best = entry.and_then(|entry| self.tree.moves(&node).nth(entry.best.into()));
            line.extend(best);
            next = best.and_then(|best| self.tree.play(&node, best).into_node());
        }
        line
    }

    #[cold]
    fn is_spent(&self) -> bool {
        self.nodes >= self.node_limit || self.meter.is_spent(self.nodes)
    }

    #[inline(always)]
    fn visit(&mut self, node: &T::Node, depth: i16, window: Window) -> Result<Value, Spent> {
        if let Some(value) = self.tree.repetition(node, &self.path) {
            self.horizons += 1;
            Ok(value)
        } else if depth <= 0 {
            self.horizons += 1;
            Ok(self.tree.evaluate(node))
        } else if depth <= TURN {
            self.skim(node, depth, window)
        } else {
            self.expand(node, depth, window)
        }
    }

    /// Searches the last turn, where sorting the moves would cost more than it saves.
    fn skim(&mut self, node: &T::Node, depth: i16, mut window: Window) -> Result<Value, Spent> {
        let tree = self.tree;
        self.path.push(tree.key(node));
        let mut best = Value::NEG_INFINITE;
        for decision in tree.moves(node) {
            best = best.max(self.follow(node, decision, depth, window)?);
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        self.path.pop();
        Ok(best)
    }

    fn expand(&mut self, node: &T::Node, depth: i16, window: Window) -> Result<Value, Spent> {
        let key = self.tree.key(node);
        let is_tabled = depth >= TABLE_FROM;
        let known = if is_tabled { self.table.get(key, depth) } else { None };
        if let Some(entry) = known
            && i16::from(entry.depth) >= depth
            && window.is_settled_by(entry)
        {
            self.horizons += u64::from(entry.depth != Entry::TO_THE_END);
            return Ok(entry.value);
        }
        let horizons = self.horizons;
        self.path.push(key);
        let (value, best) = self.try_moves(node, known.map(|entry| entry.best), depth, window)?;
        self.path.pop();
        if is_tabled {
            let reach = if self.horizons == horizons { Entry::TO_THE_END } else { depth as u8 };
            let entry = Entry { value, bound: window.bound_of(value), depth: reach, best };
            self.table.put(key, depth, entry);
        }
        Ok(value)
    }

    /// The best value, and the place of its move in the position's list.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &T::Node,
        remembered: Option<u8>,
        depth: i16,
        window: Window,
    ) -> Result<(Value, u8), Spent> {
        let tree = self.tree;
        let moves = (0..=u8::MAX).zip(tree.moves(node));
        let mut best = (Value::NEG_INFINITE, 0);
        let mut tried = 0;
        // The remembered move usually settles the matter before the others need sorting.
        if let Some((place, decision)) = moves.clone().find(|&(place, _)| Some(place) == remembered)
        {
            best = (self.follow(node, decision, depth, window)?, place);
            tried = 1;
            if best.0 >= window.beta {
                return Ok(best);
            }
        }
        let mut others = SmallVec::<[_; 16]>::new();
        for (place, decision) in moves.filter(|&(place, _)| Some(place) != remembered) {
            others.push((self.promise(node, decision), place, decision));
        }
        others.sort_unstable_by_key(|&(promise, place, _)| (-promise, place));
        for &(_, place, decision) in &others {
            let window = Window { alpha: window.alpha.max(best.0), ..window };
            let value = self.challenge(node, decision, tried, depth, window)?;
            tried += 1;
            if value > best.0 {
                best = (value, place);
                if value >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Ranks a move before it is searched. Extra moves go first, in the order listed.
    #[inline(always)]
    fn promise(&self, node: &T::Node, decision: T::Move) -> Value {
        match self.tree.play(node, decision) {
            Next::Again(_) => Value::INFINITE,
            next => next.guess(self.tree),
        }
    }

    /// Values a move that follows `tried` others, with cheap tests first since most such fail.
    #[inline(always)]
    fn challenge(
        &mut self,
        node: &T::Node,
        decision: T::Move,
        tried: usize,
        depth: i16,
        window: Window,
    ) -> Result<Value, Spent> {
        let test = Window::just_above(window.alpha);
        if tried >= FAVOURITES && depth >= REDUCE_FROM {
            let value = self.follow(node, decision, depth - TURN, test)?;
            if value <= window.alpha {
                return Ok(value);
            }
        }
        if tried > 0 && test.beta < window.beta {
            let value = self.follow(node, decision, depth, test)?;
            if value <= window.alpha || value >= window.beta {
                return Ok(value);
            }
        }
        self.follow(node, decision, depth, window)
    }
}
