//! The exact Kalah solver.
//!
//! A position's *share* is how many of the seeds in play its mover gets with best play. To *bank* a
//! seed is to put it in one's store. Shares of small positions are read from `endgames`, and those
//! of larger ones are found by the null-window `search`. `margin` turns shares into a game's values
//! and moves. There are two entry points: [`Solver`] uses many threads and its own tables, and
//! [`best_moves`] uses one thread, a deadline, shared tables and the opening `book`.

mod board;
mod book;
mod endgames;
mod in_game;
mod margin;
mod numbering;
mod ordering;
mod position;
mod problem;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod transposition;

pub(crate) use book::{BookProgress, build as build_book};
pub(crate) use in_game::{Exact, best_moves, winning_move};
pub(crate) use problem::Unsolvable;
pub(crate) use solve::{Limits, Progress, Solution, Solver, Stats};
