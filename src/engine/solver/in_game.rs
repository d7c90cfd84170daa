//! Solving in the middle of a game: on the caller's thread, by a deadline, with shared tables.
//!
//! The tables take at most 80 MiB, and 50 MiB while only the standard game is played. Each is built
//! once, on a thread of its own, and callers search without it until it is ready.

use std::sync::{Once, OnceLock};
use std::thread;

use super::board::Variant;
use super::book;
use super::endgames::Endgames;
use super::margin::{self, Prover};
use super::numbering::layouts;
use super::position::{MAX_PITS, Position};
use super::problem::Problem;
use super::search::{Aborted, Proof, Search};
use super::transposition::Table;
use crate::engine::budget::{Budget, Timer};
use crate::games::{Game, Move, Moves};

const TABLE_BYTES: u64 = 16 << 20;

/// A search for the value is skipped above this many layouts for each second allowed, because it
/// would hardly ever finish.
const VALUE_LAYOUTS_PER_SECOND: f64 = 1e12;

/// The same for the proof of a win.
const WIN_LAYOUTS_PER_SECOND: f64 = 5e13;

static TABLE: OnceLock<Table> = OnceLock::new();

/// By the length of a row, then by the capture rule.
static ENDGAMES: [[LazyEndgames; 2]; MAX_PITS] =
    [const { [const { LazyEndgames::new() }; 2] }; MAX_PITS];

/// A position's value with best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exact {
    /// The mover's final margin, stores included.
    pub(crate) value: i32,
    /// At least one best move: the book's, or all that the search had time to confirm.
    pub(crate) moves: Moves,
}

/// The exact value of a Kalah position, if the book has it or a search finds it within the budget.
pub(crate) fn best_moves(game: &Game, budget: &Budget) -> Option<Exact> {
    let mut search = TimedSearch::new(game, budget)?;
    let problem = search.problem;
    if let Some(line) = book::find(problem.variant, problem.position)
        && !problem.swap_ahead()
    {
        let moves = Moves::from_slice(&[problem.pit_move(line.pit)]);
        return Some(Exact { value: problem.margin(line.share), moves });
    }
    if search.is_too_large(VALUE_LAYOUTS_PER_SECOND) {
        return None;
    }
    let (value, best) = margin::best(&mut search, &problem).ok()?;
    let mut moves = Moves::from_slice(&[best]);
    for (decision, next) in problem.successors().filter(|&(decision, _)| decision != best) {
        if margin::bound(&mut search, &next, problem.mover, value).is_ok_and(|bound| bound >= value)
        {
            moves.push(decision);
        }
    }
    Some(Exact { value, moves })
}

/// A move that is proven within the budget to win a game of Kalah, though perhaps not by the most.
///
/// It succeeds several turns earlier in a game than [`best_moves`].
pub(crate) fn winning_move(game: &Game, budget: &Budget) -> Option<Move> {
    let mut search =
        TimedSearch::new(game, budget).filter(|it| !it.is_too_large(WIN_LAYOUTS_PER_SECOND))?;
    let problem = search.problem;
    margin::test_goal(&mut search, &problem, 1).ok()?.1
}

/// Builds a variant's shared endgame table: 16 seeds for the standard game.
fn build_endgames(variant: Variant) -> std::io::Result<Endgames> {
    let memory = match variant {
        Variant::STANDARD => 36 << 20,
        Variant { pits: 6, .. } => 8 << 20,
        _ => 1 << 20,
    };
    let mut endgames = Endgames::new(variant, Endgames::limit_within(variant.pits, memory, 1))?;
    while endgames.next_layer().is_some() {
        endgames.grow(1);
    }
    Ok(endgames)
}

/// One variant's shared endgame table, built in the background on first use.
struct LazyEndgames {
    build_started: Once,
    endgames: OnceLock<Endgames>,
}

impl LazyEndgames {
    const fn new() -> Self {
        Self { build_started: Once::new(), endgames: OnceLock::new() }
    }

    /// Only the first call has an effect. If no thread or memory is available, no table is built.
    fn start_building(&'static self, variant: Variant) {
        let build = move || {
            TABLE.get_or_init(|| Table::new(TABLE_BYTES));
            build_endgames(variant).map(|endgames| self.endgames.get_or_init(|| endgames))
        };
        self.build_started
            .call_once(|| drop(thread::Builder::new().name("endgames".into()).spawn(build)));
    }

    fn tables(&self) -> Option<(&Endgames, &Table)> {
        self.endgames.get().zip(TABLE.get())
    }
}

/// One call's search.
struct TimedSearch<'a> {
    problem: Problem<'a>,
    shared: &'static LazyEndgames,
    /// Small private tables, used until the shared ones are ready.
    fallback: Option<(Endgames, Table)>,
    timer: Timer<'a>,
}

impl<'a> TimedSearch<'a> {
    fn new(game: &'a Game, budget: &'a Budget) -> Option<Self> {
        let (timer, problem) = (budget.start(), Problem::new(game).ok()?);
        let shared =
            &ENDGAMES[problem.variant.pits - 1][usize::from(problem.variant.empty_capture)];
        shared.start_building(problem.variant);
        Some(Self { problem, shared, fallback: None, timer })
    }

    fn is_too_large(&self, layouts_per_second: f64) -> bool {
        let count = layouts(2 * self.problem.variant.pits, self.problem.position.seeds());
        count as f64 > self.timer.budget.time.as_secs_f64() * layouts_per_second
    }
}

impl Prover for TimedSearch<'_> {
    fn prove(&mut self, position: Position, goal: u8) -> Result<Proof, Aborted> {
        let has_time = || !self.timer.should_stop(0);
        while has_time() {
            if let Some((endgames, table)) = self.shared.tables() {
                return Search::new(endgames, table, &has_time).prove(position, goal);
            }
            let (endgames, table) = match &mut self.fallback {
                Some(tables) => tables,
                none => {
                    let endgames = Endgames::new(self.problem.variant, 0).map_err(|_| Aborted)?;
                    none.insert((endgames, Table::new(4 * Table::MIN_BYTES)))
                }
            };
            let until_ready = || has_time() && self.shared.tables().is_none();
            if let Ok(proof) = Search::new(endgames, table, &until_ready).prove(position, goal) {
                return Ok(proof);
            }
        }
        Err(Aborted)
    }
}
