//! Weighing a move that was played against the best one.

use rand::SeedableRng;

use super::budget::Meter;
use super::general::result;
use super::search::Plan;
use super::{Budget, Outlook, cards, pits};
use crate::games::scene::Scene;
use crate::games::{Game, GameRng, Move, Seat, View};

/// The heads by which a card or a row must fall short to count as a mistake.
const HEADS_THAT_MATTER: f64 = 2.0;
/// A blunder costs this many times as much as the least mistake.
const BLUNDER: f64 = 3.0;

/// One decision, judged. The outlooks are for the seat that made it.
///
/// For cards they cover the rest of the deal: how many heads fewer than an opponent it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Review {
    pub(crate) best: Move,
    pub(crate) if_best: Outlook,
    pub(crate) as_played: Outlook,
    pub(crate) fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    Mistake,
    /// It costs a great deal, or provably changes the result.
    Blunder,
}

/// Judges a decision by what the seat knew. `None` unless it is one of the seat's legal moves.
pub(crate) fn review(view: &View, seat: Seat, played: Move, budget: &Budget) -> Option<Review> {
    let (meter, mut rng) = (budget.start(), GameRng::seed_from_u64(0));
    if !view.to_move().contains(seat) || !view.moves(seat).contains(&played) {
        return None;
    }
    let ranked: Vec<(Move, Outlook)> = if let Some(turn) = cards::Turn::of(view, seat) {
        let forecasts = turn.forecast(meter, &mut rng).0;
        forecasts.iter().map(|each| (each.action.into(), Outlook::Guess(each.edge))).collect()
    } else if let Some(solved) = solve_both(view, seat, played, meter) {
        solved.into()
    } else {
        let plan = Plan { value_all: true, ..Plan::FULL };
        let found = pits::search(view, seat, plan, meter, &mut rng);
        found.moves.iter().map(|&(each, value)| (each, Outlook::of(value, found.exact))).collect()
    };
    let &(best, if_best) = ranked.first()?;
    let &(_, as_played) = ranked.iter().find(|(each, _)| *each == played)?;
    let best = if as_played == if_best { played } else { best };
    Some(Review { best, if_best, as_played, fault: fault(if_best, as_played, least_mistake(view)) })
}

/// The best move and the played one with their exact values, if both are in the solver's reach.
fn solve_both(
    game: &Game,
    seat: Seat,
    played: Move,
    meter: Meter<'_>,
) -> Option<[(Move, Outlook); 2]> {
    let exact = pits::solve(game, meter)?;
    let if_best = Outlook::Exact(exact.value);
    let mut after = game.clone();
    after.apply(seat, played);
    let as_played = if exact.moves.contains(&played) {
        if_best
    } else if let Some(outcome) = after.outcome() {
        Outlook::of(result(&outcome, seat), true)
    } else {
        let for_mover = Outlook::Exact(pits::solve(&after, meter)?.value);
        if after.to_move().contains(seat) { for_mover } else { -for_mover }
    };
    Some([(*exact.moves.first()?, if_best), (played, as_played)])
}

fn fault(if_best: Outlook, as_played: Outlook, least: f64) -> Option<Fault> {
    let cost = if_best.margin() - as_played.margin();
    match (if_best.result(), as_played.result()) {
        (Some(best), Some(played)) if played < best => Some(Fault::Blunder),
        // Any way to force a win will do.
        (Some(_), Some(_)) if matches!(if_best, Outlook::Won(_)) => None,
        // The result stands, so only a large loss of margin is worth a word.
        (Some(_), Some(_)) => (cost >= BLUNDER * least).then_some(Fault::Mistake),
        _ if cost >= BLUNDER * least => Some(Fault::Blunder),
        _ => (cost >= least).then_some(Fault::Mistake),
    }
}

/// The smallest loss worth a remark. It grows with the seeds in the game, and is 2 for 48.
fn least_mistake(game: &Game) -> f64 {
    let Scene::Pits(board) = game.scene() else { return HEADS_THAT_MATTER };
    let pits = board.rows.iter().flat_map(|row| &row.pits).map(|pit| pit.seeds);
    let seeds: f64 = pits.chain(board.stores.iter().map(|store| store.seeds)).map(f64::from).sum();
    (seeds / 12.0).sqrt().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::Outlook::{Exact, Guess, Lost, Won};
    use super::*;

    #[test]
    fn faults_follow_the_cost_and_the_result() {
        for (if_best, as_played, expected) in [
            (Guess(1.0), Guess(-0.5), None),
            (Guess(1.0), Guess(-1.0), Some(Fault::Mistake)),
            (Guess(1.0), Guess(-5.0), Some(Fault::Blunder)),
            (Exact(2), Exact(0), Some(Fault::Blunder)),
            (Exact(12), Exact(10), None),
            (Exact(12), Exact(2), Some(Fault::Mistake)),
            (Won(20.0), Won(2.0), None),
            (Lost(-2.0), Lost(-20.0), Some(Fault::Mistake)),
            (Won(3.0), Lost(-2.0), Some(Fault::Blunder)),
            (Guess(-8.0), Lost(-8.5), None),
        ] {
            assert_eq!(fault(if_best, as_played, 2.0), expected, "{if_best} to {as_played}");
        }
    }
}
