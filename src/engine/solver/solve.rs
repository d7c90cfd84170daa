//! The multi-threaded solver behind `mancala solve` and `mancala book`.
//!
//! A position's difficulty is not known in advance, so the tables grow with the search: it pauses
//! to build the next endgame layer once it has cost a set fraction of that layer.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::endgames::Endgames;
use super::margin::{self, Prover};
use super::numbering::layouts;
use super::position::Position;
use super::problem::{Problem, Unsolvable};
use super::search::{Aborted, BATCH, BusySet, Proof, Search};
use super::transposition::Table;
use crate::games::{Game, Move, Seat};

/// A layer is built once the search has visited one position for this many of the layer's.
const ENDGAMES_PER_NODE: u64 = 3;

/// A search usually visits at least one in this many of the positions that could arise.
const POSITIONS_PER_NODE: u64 = 125_000;

/// The transposition table doubles at this many nodes for each slot. It keeps the costly entries,
/// so until then overfilling it loses less time than growing it.
const NODES_PER_SLOT: u64 = 3;

/// Below this many nodes, more threads do not help.
const MIN_SHARED_NODES: u64 = 4 * BATCH;

/// What a solver may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Bytes, for all tables together.
    pub(crate) memory: u64,
    pub(crate) threads: NonZeroUsize,
    pub(crate) time: Duration,
}

/// What a solver has used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    /// The positions searched.
    pub(crate) nodes: u64,
    /// The most seeds that the endgame table covers.
    pub(crate) max_seeds: u8,
}

/// A report for the progress bar.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// The move that is being valued, or `None` for the position itself.
    pub(crate) current_move: Option<Move>,
    /// The least and the most that its value can still be.
    pub(crate) range: [i32; 2],
    /// From 0 to 1, by how far the values have been narrowed down.
    pub(crate) done: f64,
    pub(crate) stats: Stats,
}

/// Final margins for the side to move, when both sides play their best.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) value: i32,
    pub(crate) best: Move,
    /// Each legal move's value, if those were asked for.
    pub(crate) values: Vec<(Move, i32)>,
    pub(crate) stats: Stats,
}

/// The tables for one game and those that follow from it.
pub(crate) struct Solver<'a> {
    problem: Problem<'a>,
    limits: Limits,
    started: Instant,
    endgames: Endgames,
    table: Table,
    /// The most bytes that the transposition table may grow to.
    table_limit: u64,
    progress: Progress,
    /// How many values are known, and how many are wanted.
    tasks: [usize; 2],
    report: &'a dyn Fn(&Progress),
}

impl<'a> Solver<'a> {
    /// `report` is called on this thread, up to some thousands of times a second.
    pub(crate) fn new(
        game: &'a Game,
        limits: Limits,
        report: &'a dyn Fn(&Progress),
    ) -> Result<Self, Unsolvable> {
        let problem = Problem::new(game)?;
        let table_limit = 1 << (limits.memory / 4).max(Table::MIN_BYTES).ilog2();
        // While the transposition table doubles, the old one is still allocated.
        let memory = limits.memory.saturating_sub(table_limit + table_limit / 2);
        let max_seeds = Endgames::limit_within(problem.variant.pits, memory, limits.threads.get());
        let endgames = Endgames::new(problem.variant, max_seeds.min(problem.position.seeds()));
        Ok(Self {
            problem,
            limits,
            started: Instant::now(),
            endgames: endgames.map_err(Unsolvable::NoMemory)?,
            table: Table::new(Table::MIN_BYTES),
            table_limit,
            progress: Progress::default(),
            tasks: [0, 1],
            report,
        })
    }

    /// The position's value and a best move, and with `all` the value of every move.
    pub(crate) fn solve(mut self, all: bool) -> Result<Solution, Unsolvable> {
        self.try_solve(all).map_err(|Aborted| Unsolvable::OutOfTime(self.limits.time))
    }

    fn try_solve(&mut self, all: bool) -> Result<Solution, Aborted> {
        let problem = self.problem;
        let mut values = Vec::new();
        if all {
            let successors = Vec::from_iter(problem.successors());
            for (decision, next) in &successors {
                self.tasks = [values.len(), successors.len()];
                self.progress.current_move = Some(*decision);
                values.push((*decision, margin::value(self, next, problem.mover)?));
            }
        }
        let (value, best) = match values.iter().max_by_key(|(_, value)| value) {
            Some(&(best, value)) => (value, best),
            None => margin::best(self, &problem)?,
        };
        Ok(Solution { value, best, values, stats: self.progress.stats })
    }

    /// Grows the tables that are due. Returns the nodes to search before the next one is due.
    fn grow(&mut self) -> u64 {
        let nodes = self.progress.stats.nodes;
        let possible = layouts(2 * self.problem.variant.pits, self.problem.position.seeds());
        let due = |endgames: &Endgames| {
            // Count the expected work too, but only once the search has done 1/32 of the threshold.
            let threshold = endgames.next_layer()? / ENDGAMES_PER_NODE;
            Some(threshold.saturating_sub(possible / POSITIONS_PER_NODE).max(threshold / 32))
        };
        while due(&self.endgames).is_some_and(|due| due <= nodes) && self.has_time() {
            let threads = if nodes < MIN_SHARED_NODES { 1 } else { self.limits.threads.get() };
            self.endgames.grow(threads);
            self.progress.stats.max_seeds = self.endgames.max_seeds();
            (self.report)(&self.progress);
        }
        let table_due = |table: &Table| {
            (table.bytes() < self.table_limit).then(|| table.slots() * NODES_PER_SLOT)
        };
        while table_due(&self.table).is_some_and(|due| due <= nodes) {
            self.table = self.table.enlarged(2 * self.table.bytes());
        }
        let next_due = due(&self.endgames).into_iter().chain(table_due(&self.table)).min();
        next_due.unwrap_or(u64::MAX).saturating_sub(nodes)
    }

    /// Runs the same search on every thread, until one finishes or `node_limit` is reached.
    fn search_parallel(&mut self, position: Position, goal: u8, node_limit: u64) -> Option<Proof> {
        let (endgames, table) = (&self.endgames, &self.table);
        let is_long = self.progress.stats.nodes >= MIN_SHARED_NODES;
        let helpers = if is_long { self.limits.threads.get() - 1 } else { 0 };
        let busy = (helpers > 0).then(BusySet::new);
        let (answer, spent) = (OnceLock::new(), AtomicU64::new(0));
        let has_work =
            || spent.fetch_add(BATCH, Relaxed) + BATCH < node_limit && answer.get().is_none();
        let run = |keep_going: &dyn Fn() -> bool| {
            let mut search = Search { endgames, table, busy: busy.as_ref(), keep_going, nodes: 0 };
            let proof = search.prove(position, goal).ok();
            spent.fetch_add(search.nodes % BATCH, Relaxed);
            // Whoever stops first, with an answer or without, stops the others.
            answer.get_or_init(|| proof);
        };
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system refuses a thread, the others do its work.
                let _ = thread::Builder::new().spawn_scoped(scope, || run(&has_work));
            }
            run(&|| {
                let mut progress = self.progress;
                progress.stats.nodes += spent.load(Relaxed);
                (self.report)(&progress);
                has_work() && self.has_time()
            });
        });
        self.progress.stats.nodes += spent.into_inner();
        answer.into_inner().flatten()
    }

    fn has_time(&self) -> bool {
        self.started.elapsed() < self.limits.time
    }
}

impl Prover for Solver<'_> {
    fn prove(&mut self, position: Position, goal: u8) -> Result<Proof, Aborted> {
        while self.has_time() {
            let node_limit = self.grow();
            if let Some(proof) = self.search_parallel(position, goal, node_limit) {
                return Ok(proof);
            }
        }
        Err(Aborted)
    }

    fn report_range(&mut self, mover: Seat, [least, most]: [i32; 2]) {
        let [lower_bound, upper_bound] = self.problem.range();
        let open = (f64::from(most - least) / f64::from(upper_bound - lower_bound)).min(1.0);
        let [known, wanted] = self.tasks;
        self.progress.done = (known as f64 + 1.0 - open) / wanted as f64;
        self.progress.range =
            if mover == self.problem.mover { [least, most] } else { [-most, -least] };
        (self.report)(&self.progress);
    }
}
