//! A game's values and best moves, from null-window searches of packed positions (MTD(f)).
//!
//! A packed position knows nothing of the pie rule, so the few moves up to the swap are played
//! here, through the rules core.

use super::position::Position;
use super::problem::Problem;
use super::search::{Aborted, Proof};
use crate::games::{Game, Move, Seat};

/// Runs the null-window searches, with its own tables and limits.
pub(super) trait Prover {
    /// Proves whether the mover, in a game that is not over, can get `goal` of the seeds.
    fn prove(&mut self, position: Position, goal: u8) -> Result<Proof, Aborted>;

    /// Reports progress: the current lower and upper bounds on the margin.
    fn report_range(&mut self, _mover: Seat, _range: [i32; 2]) {}
}

/// The mover's final margin, and a move that secures it.
pub(super) fn best(
    prover: &mut impl Prover,
    problem: &Problem<'_>,
) -> Result<(i32, Move), Aborted> {
    let [mut least, mut most] = problem.range();
    // Margins differ by multiples of two. Stepping from the middle is faster than bisection,
    // because each search reuses the table entries of the one before.
    let mut goal = least + (most - least) / 4 * 2;
    let mut secured = None;
    loop {
        prover.report_range(problem.mover, [least, most]);
        if let Some(decision) = secured.filter(|_| least == most) {
            return Ok((least, decision));
        }
        match test_goal(prover, problem, goal)? {
            (bound, Some(decision)) => (least, goal, secured) = (bound, bound + 2, Some(decision)),
            (bound, None) => (most, goal) = (bound, bound),
        }
    }
}

/// A seat's final margin in a game that follows from a [`Problem`].
pub(super) fn value(prover: &mut impl Prover, game: &Game, seat: Seat) -> Result<i32, Aborted> {
    let Ok(problem) = Problem::new(game) else { return Ok(result(game, seat)) };
    let (value, _) = best(prover, &problem)?;
    Ok(if problem.mover == seat { value } else { -value })
}

/// A bound on [`value`]: a lower one if it reaches `goal`, and otherwise an upper one.
pub(super) fn bound(
    prover: &mut impl Prover,
    game: &Game,
    seat: Seat,
    goal: i32,
) -> Result<i32, Aborted> {
    match Problem::new(game) {
        Ok(problem) if problem.mover == seat => Ok(test_goal(prover, &problem, goal)?.0),
        Ok(problem) => Ok(-test_goal(prover, &problem, 1 - goal)?.0),
        Err(_) => Ok(result(game, seat)),
    }
}

/// A bound on the mover's margin, with a move if it reaches `goal`.
pub(super) fn test_goal(
    prover: &mut impl Prover,
    problem: &Problem<'_>,
    goal: i32,
) -> Result<(i32, Option<Move>), Aborted> {
    if !problem.swap_ahead() {
        let proof = prover.prove(problem.position, problem.share_for(goal))?;
        let bound = problem.margin(proof.bound);
        return Ok((bound, (bound >= goal).then(|| problem.pit_move(proof.pit))));
    }
    let mut upper_bound = i32::MIN;
    for (decision, next) in problem.successors() {
        let bound = bound(prover, &next, problem.mover, goal)?;
        if bound >= goal {
            return Ok((bound, Some(decision)));
        }
        upper_bound = upper_bound.max(bound);
    }
    Ok((upper_bound, None))
}

/// A seat's margin in a finished game.
fn result(game: &Game, seat: Seat) -> i32 {
    let score = game.score();
    i32::from(score[seat.index()]) - i32::from(score[1 - seat.index()])
}
