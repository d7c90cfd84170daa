//! Compares a move that was played with the best one.

mod moves;

use rand::SeedableRng;

pub(crate) use self::moves::{GradedMove, grade, review_part};
use super::budget::Timer;
use super::cards::ActionValue;
use super::rules_tree::result;
use super::search::{Params, SearchResult};
use super::{Budget, Evaluation, cards, mancala};
use crate::games::scene::Scene;
use crate::games::{Game, GameRng, Move, Seat, View};

/// The smallest loss, in heads, that counts as a mistake in 6 nimmt!.
const MISTAKE_HEADS: f64 = 2.0;
/// A blunder costs this many times as much as the smallest mistake.
const BLUNDER_FACTOR: f64 = 3.0;

/// The grade of one decision. The evaluations are for the seat that made it.
///
/// For cards they cover the rest of the deal: how many heads fewer than an opponent it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Review {
    pub(crate) best: Move,
    pub(crate) if_best: Evaluation,
    pub(crate) as_played: Evaluation,
    pub(crate) fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Fault {
    Mistake,
    /// It costs [`BLUNDER_FACTOR`] times a mistake, or provably changes the result.
    Blunder,
}

/// Judges a decision by what the seat knew. `None` unless it is one of the seat's legal moves.
pub(super) fn review(view: &View, seat: Seat, played: Move, budget: &Budget) -> Option<Review> {
    let (timer, mut rng) = (budget.start(), GameRng::seed_from_u64(0));
    if !view.to_move().contains(seat) || !view.moves(seat).contains(&played) {
        return None;
    }
    let ranked: Vec<(Move, Evaluation)> = if let Some(turn) = cards::Turn::of(view, seat) {
        let estimate = |ActionValue { action, advantage, .. }| {
            (action.into(), Evaluation::Estimate(advantage))
        };
        turn.simulate(cards::MAX_DEALS, timer, &mut rng).0.into_iter().map(estimate).collect()
    } else if let Some(solved) = solve_both(view, seat, played, timer) {
        solved.into()
    } else {
        let params = Params { value_all: true, ..Params::UNLIMITED };
        let SearchResult { moves, exact, .. } =
            mancala::search(view, seat, params, timer, &mut rng);
        moves.into_iter().map(|(each, value)| (each, Evaluation::of(value, exact))).collect()
    };
    let &(best, if_best) = ranked.first()?;
    let &(_, as_played) = ranked.iter().find(|(each, _)| *each == played)?;
    let best = if as_played == if_best { played } else { best };
    Some(Review { best, if_best, as_played, fault: fault(if_best, as_played, min_mistake(view)) })
}

/// The best move and the played one with their exact values, if the solver finds both in time.
fn solve_both(
    game: &Game,
    seat: Seat,
    played: Move,
    timer: Timer<'_>,
) -> Option<[(Move, Evaluation); 2]> {
    let exact = mancala::solve(game, timer)?;
    let if_best = Evaluation::Exact(exact.value);
    let mut after = game.clone();
    after.apply(seat, played);
    let as_played = if exact.moves.contains(&played) {
        if_best
    } else if let Some(outcome) = after.outcome() {
        Evaluation::of(result(&outcome, seat), true)
    } else {
        let for_mover = Evaluation::Exact(mancala::solve(&after, timer)?.value);
        if after.to_move().contains(seat) { for_mover } else { -for_mover }
    };
    Some([(*exact.moves.first()?, if_best), (played, as_played)])
}

fn fault(if_best: Evaluation, as_played: Evaluation, threshold: f64) -> Option<Fault> {
    let cost = if_best.margin() - as_played.margin();
    match (if_best.result(), as_played.result()) {
        (Some(best), Some(played)) if played < best => Some(Fault::Blunder),
        // Both moves force a win, and the margins are only estimates.
        (Some(_), Some(_)) if matches!(if_best, Evaluation::Won(_)) => None,
        // The result is unchanged, so only a large loss of margin counts.
        (Some(_), Some(_)) => (cost >= BLUNDER_FACTOR * threshold).then_some(Fault::Mistake),
        _ if cost >= BLUNDER_FACTOR * threshold => Some(Fault::Blunder),
        _ => (cost >= threshold).then_some(Fault::Mistake),
    }
}

/// The smallest loss that counts as a mistake. It grows with the game's seeds, and is 2 for 48.
fn min_mistake(game: &Game) -> f64 {
    let Scene::Pits(board) = game.scene() else { return MISTAKE_HEADS };
    let pits = board.pits().map(|pit| pit.seeds);
    let seeds: f64 = pits.chain(board.stores.iter().map(|store| store.seeds)).map(f64::from).sum();
    (seeds / 12.0).sqrt().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::Evaluation::{Estimate, Exact, Lost, Won};
    use super::*;

    #[test]
    fn faults_follow_the_cost_and_the_result() {
        for (if_best, as_played, expected) in [
            (Estimate(1.0), Estimate(-0.5), None),
            (Estimate(1.0), Estimate(-1.0), Some(Fault::Mistake)),
            (Estimate(1.0), Estimate(-5.0), Some(Fault::Blunder)),
            (Exact(2), Exact(0), Some(Fault::Blunder)),
            (Exact(12), Exact(10), None),
            (Exact(12), Exact(2), Some(Fault::Mistake)),
            (Won(20.0), Won(2.0), None),
            (Lost(-2.0), Lost(-20.0), Some(Fault::Mistake)),
            (Won(3.0), Lost(-2.0), Some(Fault::Blunder)),
            (Estimate(-8.0), Lost(-8.5), None),
        ] {
            assert_eq!(fault(if_best, as_played, 2.0), expected, "{if_best} to {as_played}");
        }
    }
}
