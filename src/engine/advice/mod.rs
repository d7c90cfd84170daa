//! Hints: the best move that a budget finds, and why.

mod effect;
mod reason;

use std::time::Duration;

use rand::SeedableRng;
use smol_str::SmolStr;

use super::budget::Timer;
use super::search::Params;
use super::{Budget, Evaluation, cards, mancala};
use crate::games::{Game, GameRng, Seat, View};

/// The node limit for a forced move, which is searched only for its evaluation.
const NODES_IF_FORCED: u64 = 100_000;

/// A move, and why it is good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub(crate) word: SmolStr,
    /// A few ASCII sentences, unwrapped.
    pub(crate) reason: String,
}

/// Advice, with the search's results and statistics.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    pub(crate) advice: Advice,
    pub(crate) evaluation: Evaluation,
    /// The principal variation, from the advised move on.
    pub(crate) line: Vec<SmolStr>,
    /// How many turns ahead the search looked. It is 0 for the solver and for cards.
    pub(crate) depth: u8,
    /// Positions searched, or deals played out. The solver's are not counted.
    pub(crate) nodes: u64,
    /// The time spent on those nodes.
    pub(crate) time: Duration,
}

/// The best move that the budget finds, with a reason. `None` if the seat is not to move.
pub(crate) fn hint(view: &View, seat: Seat, budget: &Budget) -> Option<Advice> {
    analyse(view, seat, budget).map(|analysis| analysis.advice)
}

/// [`hint`], with the search's results and statistics.
pub(crate) fn analyse(view: &View, seat: Seat, budget: &Budget) -> Option<Analysis> {
    let (timer, mut rng) = (budget.start(), GameRng::seed_from_u64(0));
    if !view.to_move().contains(seat) {
        return None;
    }
    let Some(turn) = cards::Turn::of(view, seat) else {
        return analyse_mancala(view, seat, timer, &mut rng);
    };
    let (values, nodes) = turn.simulate(cards::MAX_DEALS, timer, &mut rng);
    let best = *values.first()?;
    let word = view.notate(seat, best.action.into());
    Some(Analysis {
        line: vec![word.clone()],
        advice: Advice { word, reason: cards::reason(turn, best) },
        evaluation: Evaluation::Estimate(best.advantage),
        depth: 0,
        nodes,
        time: timer.elapsed(),
    })
}

fn analyse_mancala(
    game: &Game,
    seat: Seat,
    timer: Timer<'_>,
    rng: &mut GameRng,
) -> Option<Analysis> {
    let solved = mancala::solve(game, timer);
    let winning_move = if solved.is_none() { mancala::prove_win(game, timer) } else { None };
    let started = timer.elapsed();
    let (line, evaluation, depth, nodes) = if let Some(exact) = solved {
        (vec![*exact.moves.first()?], Evaluation::Exact(exact.value), 0, 0)
    } else {
        let nodes = if game.moves(seat).len() > 1 { u64::MAX } else { NODES_IF_FORCED };
        let found = mancala::search(game, seat, Params { nodes, ..Params::UNLIMITED }, timer, rng);
        let evaluation = Evaluation::of(found.best().1, found.exact);
        let (line, evaluation) = match winning_move.filter(|_| evaluation.result().is_none()) {
            Some(win) => (vec![win], Evaluation::Won(evaluation.margin().max(1.0))),
            None => (found.line, evaluation),
        };
        (line, evaluation, found.turns, found.nodes)
    };
    let time = timer.elapsed() - started;
    let effects = effect::of_line(game, &line);
    let reason = reason::explain(game, &effects, evaluation, depth)?;
    let line: Vec<SmolStr> = effects.into_iter().map(|effect| effect.word).collect();
    let advice = Advice { word: line.first()?.clone(), reason };
    Some(Analysis { advice, evaluation, line, depth, nodes, time })
}
