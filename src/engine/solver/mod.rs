//! The exact Kalah solver.
//!
//! A position's *share* is how many of the seeds in play its mover gets when both sides take all
//! that they can. Shares of small positions are read from `endgames`, and those of larger ones are
//! found by `search`, one yes-or-no question at a time. `margin` turns shares into a game's values
//! and moves. Two callers drive all this: [`Solver`] with the whole machine, and [`best_moves`]
//! with one thread, a deadline and the opening `book`.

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
