//! Writes the opening book.
//!
//! The book follows its own moves and every reply: for the first player down to
//! [`MAX_SEARCH_SEEDS`], and for the second for a number of turns.

use std::cell::Cell;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Line, write};
use crate::engine::solver::margin;
use crate::engine::solver::problem::{Problem, Unsolvable};
use crate::engine::solver::search::Aborted;
use crate::engine::solver::solve::{Limits, Solver};
use crate::games::{Game, Seat};

/// With at most this many seeds in play, solving takes a small part of a move's time.
pub(super) const MAX_SEARCH_SEEDS: u8 = 32;

/// A report for the progress bar.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BookProgress {
    pub(crate) lines: usize,
    /// The most seeds in play in a position that has yet to be looked at.
    pub(crate) seeds: u8,
    /// From 0 to 1, by those seeds.
    pub(crate) done: f64,
}

/// The book's text for the standard game, from `start` on.
///
/// It covers `second_turns` of the second player's turns, each with its extra moves.
pub(crate) fn build(
    start: &Game,
    second_turns: u8,
    limits: Limits,
    report: &dyn Fn(BookProgress),
) -> Result<String, Unsolvable> {
    let progress = Cell::new(BookProgress::default());
    let still_working = |_: &_| report(progress.get());
    let mut solver = Solver::new(start, limits, &still_working)?;
    let all_seeds = Problem::new(start)?.position.seeds();

    let (mut lines, mut frontier) = (HashMap::new(), Frontier::default());
    frontier.add(start.clone(), BookPlayer::First);
    frontier.add(start.clone(), BookPlayer::Second { turns: second_turns });
    while let Some((game, player)) = frontier.take() {
        let problem = Problem::new(&game)?;
        let seeds = problem.position.seeds();
        let done = f64::from(all_seeds - seeds) / f64::from(all_seeds - MAX_SEARCH_SEEDS);
        progress.set(BookProgress { lines: lines.len(), seeds, done });
        report(progress.get());
        if problem.mover != player.seat() {
            problem.successors().for_each(|(_, next)| frontier.add(next, player));
            continue;
        }
        let line = match lines.entry(problem.position) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(blank) => *blank.insert(
                solve(&mut solver, &problem)
                    .map_err(|Aborted| Unsolvable::OutOfTime(limits.time))?,
            ),
        };
        let mut next = game.clone();
        next.apply(problem.mover, problem.pit_move(line.pit));
        let player = match player {
            BookPlayer::Second { turns } if !next.to_move().contains(problem.mover) => {
                BookPlayer::Second { turns: turns - 1 }
            }
            unchanged => unchanged,
        };
        frontier.add(next, player);
    }
    Ok(write(lines))
}

/// The player who follows the book.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BookPlayer {
    First,
    /// With this many turns yet to be covered.
    Second {
        turns: u8,
    },
}

impl BookPlayer {
    fn seat(self) -> Seat {
        if self == Self::First { Seat::FIRST } else { Seat::SECOND }
    }
}

/// The positions that a player of the book can reach, and that are still to be visited.
#[derive(Default)]
struct Frontier {
    by_seeds: BTreeMap<u8, Vec<(Game, BookPlayer)>>,
    seen: HashSet<(u64, BookPlayer)>,
}

impl Frontier {
    fn add(&mut self, game: Game, player: BookPlayer) {
        let seeds = Problem::new(&game).map_or(0, |problem| problem.position.seeds());
        let is_covered = seeds > MAX_SEARCH_SEEDS && player != BookPlayer::Second { turns: 0 };
        if is_covered && self.seen.insert((game.key(), player)) {
            self.by_seeds.entry(seeds).or_default().push((game, player));
        }
    }

    /// One of the games with the most seeds in play.
    fn take(&mut self) -> Option<(Game, BookPlayer)> {
        self.by_seeds.values_mut().rev().find_map(Vec::pop)
    }
}

fn solve(solver: &mut Solver<'_>, problem: &Problem<'_>) -> Result<Line, Aborted> {
    let (value, best) = margin::best(solver, problem)?;
    let pit = problem.position.pits().find(|&pit| problem.pit_move(pit) == best);
    Ok(Line {
        pit: pit.expect("without the pie rule every move sows"),
        share: problem.share_for(value),
    })
}
