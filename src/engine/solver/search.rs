//! Null-window search: can the mover get at least a given number of the seeds in play?

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::Child;
use super::endgames::Endgames;
use super::ordering::{self, Priority};
use super::position::{Position, Row};
use super::transposition::{BucketCopy, Entry, Key, Table};

/// Positions searched between two calls of [`Search::keep_going`].
pub(super) const BATCH: u64 = 512;

/// A search was stopped early. What it had proved by then is in the transposition table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Aborted;

/// One thread's search.
pub(super) struct Search<'a> {
    pub(super) endgames: &'a Endgames,
    pub(super) table: &'a Table,
    /// Shared with the other threads that run the same search, if there are any.
    pub(super) busy: Option<&'a BusySet>,
    /// Called after each [`BATCH`]. Returning false aborts the search.
    pub(super) keep_going: &'a dyn Fn() -> bool,
    /// The positions whose moves have been generated.
    pub(super) nodes: u64,
}

/// The positions that threads are searching now, which other threads search last (ABDADA). It
/// affects only move order, so a collision or a race does no harm.
#[derive(Debug)]
pub(super) struct BusySet([AtomicU64; 1024]);

/// The result of a null-window search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    /// A lower bound on the mover's share if it reaches the goal, and otherwise an upper one.
    pub(super) bound: u8,
    /// The move that secures a lower bound.
    pub(super) pit: usize,
}

/// A move, and where to look for its value.
#[derive(Clone, Copy, Debug, Default)]
struct Candidate<R> {
    child: Child<R>,
    /// The child's address among the endgames, or else 0.
    address: usize,
    /// The child's key, if it is beyond the endgames and not over.
    key: Option<Key>,
}

/// The moves still to search, each as `priority << 4 | pit`.
struct Queue<const PITS: usize>([u32; PITS]);

impl<'a> Search<'a> {
    /// A search that shares its work with no other thread.
    pub(super) fn new(
        endgames: &'a Endgames,
        table: &'a Table,
        keep_going: &'a dyn Fn() -> bool,
    ) -> Self {
        Self { endgames, table, busy: None, keep_going, nodes: 0 }
    }

    /// Proves whether the mover, in a game that is not over, can get `goal` of the seeds.
    pub(super) fn prove(&mut self, position: Position, goal: u8) -> Result<Proof, Aborted> {
        if self.endgames.board.variant.pits <= u64::PITS {
            self.expand::<u64, { u64::PITS }>(position.narrow(), goal)
        } else {
            self.expand::<u128, { u128::PITS }>(position, goal)
        }
    }

    /// [`Self::expand`], with a transposition table lookup before it and a store after it.
    fn visit<R: Row, const PITS: usize>(
        &mut self,
        position: Position<R>,
        key: Key,
        goal: u8,
    ) -> Result<u8, Aborted> {
        let known = self.table.fetch(key).find(key);
        let mut entry = known.unwrap_or(Entry::unknown(position.seeds()));
        if entry.lower >= goal {
            return Ok(entry.lower);
        } else if entry.upper < goal {
            return Ok(entry.upper);
        }
        let before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(BATCH) && !(self.keep_going)() {
            return Err(Aborted);
        }
        let Proof { bound, .. } = self.expand::<R, PITS>(position, goal)?;
        *(if bound >= goal { &mut entry.lower } else { &mut entry.upper }) = bound;
        entry.log_nodes = entry.log_nodes.max((self.nodes - before).ilog2() as u8 + 1);
        self.table.put(key, entry);
        Ok(bound)
    }

    /// Looks up every child before searching any, since one lookup often gives a cutoff.
    #[inline(always)]
    fn expand<R: Row, const PITS: usize>(
        &mut self,
        position: Position<R>,
        goal: u8,
    ) -> Result<Proof, Aborted> {
        let board = &self.endgames.board;
        let mut candidates = [Candidate::default(); PITS];
        for pit in position.pits() {
            let child = board.play(position, pit);
            if child.banked >= goal {
                return Ok(Proof { bound: child.banked, pit });
            }
            candidates[pit] = self.locate(child);
        }
        // Memory latency is a large cost. Issued back to back, these reads overlap. Unused slots
        // all read one cached address, which avoids a branch.
        let mut lookups = [(0, BucketCopy::default()); PITS];
        for (lookup, Candidate { address, key, .. }) in lookups.iter_mut().zip(&candidates) {
            *lookup = (self.endgames.share(*address), self.table.fetch(key.unwrap_or_default()));
        }
        // Order the moves while those reads are in flight.
        let mut queue = Queue([0; PITS]);
        for pit in position.pits() {
            queue.set(pit, ordering::from_position(board, &candidates[pit].child));
        }
        let mut upper_bound = 0;
        for pit in position.pits() {
            let [lower, upper] = candidates[pit].bounds(lookups[pit]);
            if lower >= goal {
                return Ok(Proof { bound: lower, pit });
            } else if upper < goal {
                upper_bound = upper_bound.max(upper);
                queue.remove(pit);
            } else if let Some(priority) = ordering::from_table(&candidates[pit].child, lower, goal)
            {
                queue.set(pit, priority);
            }
        }
        self.search_children(position, goal, &candidates, queue, upper_bound)
    }

    #[inline(always)]
    fn locate<R: Row>(&self, child: Child<R>) -> Candidate<R> {
        let (endgames, position) = (self.endgames, child.position);
        if position.is_over() {
            Candidate { child, address: 0, key: None }
        } else if position.seeds() <= endgames.max_seeds() {
            Candidate { child, address: endgames.address(position), key: None }
        } else {
            let key = Key::new(endgames.board.variant, endgames.numbering().position(position));
            Candidate { child, address: 0, key: Some(key) }
        }
    }

    /// Searches the queued moves. `upper_bound` covers the moves that are already ruled out.
    #[inline(always)]
    fn search_children<R: Row, const PITS: usize>(
        &mut self,
        position: Position<R>,
        goal: u8,
        candidates: &[Candidate<R>; PITS],
        mut queue: Queue<PITS>,
        mut upper_bound: u8,
    ) -> Result<Proof, Aborted> {
        let seeds = position.seeds();
        let busy = self
            .busy
            .filter(|_| seeds - BusySet::MIN_SEEDS_ABOVE.min(seeds) > self.endgames.max_seeds());
        // The first move is never deferred: if it gives a cutoff, work on the others is wasted.
        let mut is_first = true;
        while let Some((pit, priority)) = queue.pop() {
            let Candidate { child, key: Some(key), .. } = candidates[pit] else { continue };
            if let Some(slot) = busy.map(|busy| busy.slot(key)) {
                if !is_first && priority > ordering::DEFERRED && slot.load(Relaxed) == key.0 {
                    queue.set(pit, ordering::DEFERRED);
                    continue;
                }
                slot.store(key.0, Relaxed);
            }
            is_first = false;
            let next_goal = if child.again { goal - child.banked } else { seeds - goal + 1 };
            let bound =
                child.share_before(self.visit::<R, PITS>(child.position, key, next_goal)?);
            if let Some(busy) = busy {
                busy.slot(key).store(0, Relaxed);
            }
            if bound >= goal {
                return Ok(Proof { bound, pit });
            }
            upper_bound = upper_bound.max(bound);
        }
        Ok(Proof { bound: upper_bound, pit: 0 })
    }
}

impl<R: Row> Candidate<R> {
    /// Lower and upper bounds on the mover's share after this move.
    #[inline(always)]
    fn bounds(&self, (share, bucket): (u8, BucketCopy)) -> [u8; 2] {
        let next = self.child.position;
        let Some(key) = self.key else {
            let share = if next.is_over() { next.mine.total() } else { share };
            return [self.child.share_before(share); 2];
        };
        let Entry { lower, upper, .. } = bucket.find(key).unwrap_or(Entry::unknown(next.seeds()));
        let (one, other) = (self.child.share_before(lower), self.child.share_before(upper));
        [one.min(other), one.max(other)]
    }
}

impl<const PITS: usize> Queue<PITS> {
    fn set(&mut self, pit: usize, priority: Priority) {
        self.0[pit] = priority << 4 | pit as u32;
    }

    fn remove(&mut self, pit: usize) {
        self.0[pit] = 0;
    }

    fn pop(&mut self) -> Option<(usize, Priority)> {
        let best = self.0.into_iter().max().filter(|&best| best > 0)?;
        let pit = best as usize % 16;
        self.remove(pit);
        Some((pit, best >> 4))
    }
}

impl BusySet {
    /// Within this many seeds of the endgame table, a search is too short to be worth sharing.
    const MIN_SEEDS_ABOVE: u8 = 4;

    pub(super) fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 1024])
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.0 as usize % self.0.len()]
    }
}
