//! Solving in the middle of a game: on the caller's thread, by a deadline, with shared tables.
//!
//! The tables take at most 80 MiB, and 50 MiB while only the standard game is played. Each is built
//! once, on a thread of its own, and callers search without it until it is ready.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::board::Variant;
use super::book;
use super::endgames::Endgames;
use super::margin::{self, Prover};
use super::memo::Memo;
use super::numbering::layouts;
use super::position::{MAX_PITS, Position};
use super::problem::Problem;
use super::search::{Halted, Proof, Search};
use crate::games::{Game, Move, Moves};

const MEMO_BYTES: u64 = 16 << 20;

/// With more possible positions than this for each second allowed, a value is hardly ever found.
const VALUE_SPACE_PER_SECOND: f64 = 1e12;

/// The same for the proof of a win.
const WIN_SPACE_PER_SECOND: f64 = 5e13;

static MEMO: OnceLock<Memo> = OnceLock::new();

/// By the length of a row, then by the capture rule.
static SHELVES: [[Shelf; 2]; MAX_PITS] = [const { [const { Shelf::new() }; 2] }; MAX_PITS];

/// A position's value with best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exact {
    /// The mover's final margin, stores included.
    pub(crate) value: i32,
    /// At least one move that secures it. The book names one, and a search those it had time for.
    pub(crate) moves: Moves,
}

/// The exact value of a Kalah position, if the book has it or a search finds it within `time`.
///
/// Raising `stop` ends the search as the deadline would.
pub(crate) fn best_moves(game: &Game, time: Duration, stop: &AtomicBool) -> Option<Exact> {
    let mut live = Live::new(game, time, stop)?;
    let problem = live.problem;
    if let Some(line) = book::find(problem.variant, problem.position)
        && !problem.swap_ahead()
    {
        let moves = Moves::from_slice(&[problem.sowing(line.pit)]);
        return Some(Exact { value: problem.margin(line.share), moves });
    }
    if live.is_hopeless(VALUE_SPACE_PER_SECOND) {
        return None;
    }
    let (value, best) = margin::best(&mut live, &problem).ok()?;
    let mut moves = Moves::from_slice(&[best]);
    for (decision, next) in problem.successors().filter(|&(decision, _)| decision != best) {
        if margin::bound(&mut live, &next, problem.mover, value).is_ok_and(|bound| bound >= value) {
            moves.push(decision);
        }
    }
    Some(Exact { value, moves })
}

/// A move that is proven within `time` to win a game of Kalah, though perhaps not by the most.
///
/// It reaches several turns further back than [`best_moves`].
pub(crate) fn winning_move(game: &Game, time: Duration, stop: &AtomicBool) -> Option<Move> {
    let mut live =
        Live::new(game, time, stop).filter(|it| !it.is_hopeless(WIN_SPACE_PER_SECOND))?;
    let problem = live.problem;
    margin::win(&mut live, &problem).ok()?
}

/// Builds the endgames that live searches have: 16 seeds for the standard game.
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

/// The place for one variant's shared endgames.
struct Shelf {
    ordered: Once,
    endgames: OnceLock<Endgames>,
}

impl Shelf {
    const fn new() -> Self {
        Self { ordered: Once::new(), endgames: OnceLock::new() }
    }

    /// Starts the building, the first time. If the system refuses, the shelf stays empty.
    fn order(&'static self, variant: Variant) {
        let build = move || {
            MEMO.get_or_init(|| Memo::new(MEMO_BYTES));
            build_endgames(variant).map(|endgames| self.endgames.get_or_init(|| endgames))
        };
        self.ordered
            .call_once(|| drop(thread::Builder::new().name("endgames".into()).spawn(build)));
    }

    fn tables(&self) -> Option<(&Endgames, &Memo)> {
        self.endgames.get().zip(MEMO.get())
    }
}

/// One call's search.
struct Live<'a> {
    problem: Problem<'a>,
    shelf: &'static Shelf,
    /// Empty tables, for as long as the shared ones are not ready.
    makeshift: Option<(Endgames, Memo)>,
    started: Instant,
    time: Duration,
    stop: &'a AtomicBool,
}

impl<'a> Live<'a> {
    fn new(game: &'a Game, time: Duration, stop: &'a AtomicBool) -> Option<Self> {
        let (started, problem) = (Instant::now(), Problem::new(game).ok()?);
        let shelf = &SHELVES[problem.variant.pits - 1][usize::from(problem.variant.empty_capture)];
        shelf.order(problem.variant);
        Some(Self { problem, shelf, makeshift: None, started, time, stop })
    }

    fn is_hopeless(&self, space_per_second: f64) -> bool {
        let space = layouts(2 * self.problem.variant.pits, self.problem.position.seeds());
        space as f64 > self.time.as_secs_f64() * space_per_second
    }
}

impl Prover for Live<'_> {
    fn prove(&mut self, position: Position, goal: u8) -> Result<Proof, Halted> {
        let goes_on = || !self.stop.load(Ordering::Relaxed) && self.started.elapsed() < self.time;
        while goes_on() {
            if let Some((endgames, memo)) = self.shelf.tables() {
                return Search::alone(endgames, memo, &goes_on).prove(position, goal);
            }
            let (endgames, memo) = match &mut self.makeshift {
                Some(tables) => tables,
                none => {
                    let endgames = Endgames::new(self.problem.variant, 0).map_err(|_| Halted)?;
                    none.insert((endgames, Memo::new(4 * Memo::MIN_BYTES)))
                }
            };
            let watch = || goes_on() && self.shelf.tables().is_none();
            if let Ok(proof) = Search::alone(endgames, memo, &watch).prove(position, goal) {
                return Ok(proof);
            }
        }
        Err(Halted)
    }
}
