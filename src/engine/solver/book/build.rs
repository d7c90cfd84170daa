//! Writes the opening book.
//!
//! The book follows its own moves and every reply, for a number of turns. The first player's
//! branches then go on until a live search, held to a small part of what it can do in a move's
//! time, proves the win by itself.

use std::cell::Cell;
use std::collections::{HashMap, HashSet, VecDeque};

use super::{Line, write};
use crate::engine::solver::board::Variant;
use crate::engine::solver::endgames::Endgames;
use crate::engine::solver::memo::Memo;
use crate::engine::solver::problem::{Problem, Unsolvable};
use crate::engine::solver::search::{BATCH, Halted, Search};
use crate::engine::solver::solve::{Limits, Solver};
use crate::engine::solver::{live, margin};
use crate::games::{Game, Seat};

/// The positions that a live search is trusted to get through.
const LIVE_NODES: u64 = 100_000;

/// Less than a live search has, which errs on the safe side and is quicker to set up.
const TRIAL_MEMO_BYTES: u64 = 1 << 20;

/// How far the writing has got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BookProgress {
    pub(crate) lines: usize,
    pub(crate) visited: usize,
    /// It rises before it falls, as each position leads to more.
    pub(crate) waiting: usize,
}

/// The book's text for the standard game, from `start` on.
///
/// `turns` says for each seat how many turns, extra moves included, are covered in full.
pub(crate) fn build(
    start: &Game,
    turns: [u8; 2],
    limits: Limits,
    report: &dyn Fn(BookProgress),
) -> Result<String, Unsolvable> {
    let progress = Cell::new(BookProgress::default());
    let still_working = |_: &_| report(progress.get());
    let mut solver = Solver::new(start, limits, &still_working)?;
    let endgames = live::build_endgames(Variant::STANDARD).map_err(Unsolvable::NoMemory)?;

    let mut lines = HashMap::new();
    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from_iter([Seat::FIRST, Seat::SECOND].map(|reader| Branch {
        game: start.clone(),
        reader,
        turns: turns[reader.index()],
    }));
    while let Some(Branch { game, reader, turns }) = waiting.pop_front() {
        let Ok(problem) = Problem::new(&game) else { continue };
        let is_own = problem.mover == reader;
        if (turns == 0 && reader == Seat::SECOND) || !seen.insert((reader, game.key())) {
            continue;
        }
        progress.set(BookProgress {
            lines: lines.len(),
            visited: seen.len(),
            waiting: waiting.len(),
        });
        report(progress.get());
        if !is_own {
            waiting.extend(problem.successors().map(|(_, game)| Branch { game, reader, turns }));
        } else if turns > 0 || !wins_unaided(&problem, &endgames) {
            let line = match lines.get(&problem.position) {
                Some(&line) => line,
                None => solve(&mut solver, &problem)
                    .map_err(|Halted| Unsolvable::OutOfTime(limits.time))?,
            };
            lines.insert(problem.position, line);
            let mut game = game.clone();
            game.apply(reader, problem.sowing(line.pit));
            let turns = turns.saturating_sub((!game.to_move().contains(reader)).into());
            waiting.push_back(Branch { game, reader, turns });
        }
    }
    Ok(write(lines))
}

/// A game that a reader of the book can get into.
struct Branch {
    game: Game,
    reader: Seat,
    /// The reader's turns that are yet to be covered in full.
    turns: u8,
}

fn solve(solver: &mut Solver<'_>, problem: &Problem<'_>) -> Result<Line, Halted> {
    let (value, best) = margin::best(solver, problem)?;
    let pit = problem.position.pits().find(|&pit| problem.sowing(pit) == best);
    Ok(Line {
        pit: pit.expect("without the pie rule every move sows"),
        share: problem.share_for(value),
    })
}

fn wins_unaided(problem: &Problem<'_>, endgames: &Endgames) -> bool {
    let (memo, nodes) = (Memo::new(TRIAL_MEMO_BYTES), Cell::new(0));
    let watch = || nodes.replace(nodes.get() + BATCH) < LIVE_NODES;
    matches!(margin::win(&mut Search::alone(endgames, &memo, &watch), problem), Ok(Some(_)))
}
