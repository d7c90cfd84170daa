//! Hints: the best move that a budget finds, and why.

mod effect;
mod reason;

use std::time::Duration;

use rand::SeedableRng;
use smol_str::SmolStr;

use super::budget::Meter;
use super::search::Plan;
use super::{Budget, Outlook, cards, pits};
use crate::games::{Game, GameRng, Seat, View};

/// A move that is the only one is searched just enough to say how the game stands.
const NODES_IF_FORCED: u64 = 100_000;

/// A move, and why it is good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub(crate) word: SmolStr,
    /// A few ASCII sentences, unwrapped.
    pub(crate) reason: String,
}

/// Advice with the work behind it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub(crate) advice: Advice,
    pub(crate) outlook: Outlook,
    /// The play expected, from the advised move on.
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
    study(view, seat, budget).map(|study| study.advice)
}

/// [`hint`], with its figures.
pub(crate) fn study(view: &View, seat: Seat, budget: &Budget) -> Option<Study> {
    let (meter, mut rng) = (budget.start(), GameRng::seed_from_u64(0));
    if !view.to_move().contains(seat) {
        return None;
    }
    let Some(turn) = cards::Turn::of(view, seat) else {
        return study_pits(view, seat, meter, &mut rng);
    };
    let (forecasts, nodes) = turn.forecast(meter, &mut rng);
    let best = *forecasts.first()?;
    let word = view.notate(seat, best.action.into());
    Some(Study {
        line: vec![word.clone()],
        advice: Advice { word, reason: cards::reason(turn, best) },
        outlook: Outlook::Guess(best.edge),
        depth: 0,
        nodes,
        time: meter.elapsed(),
    })
}

fn study_pits(game: &Game, seat: Seat, meter: Meter<'_>, rng: &mut GameRng) -> Option<Study> {
    let solved = pits::solve(game, meter);
    let winner = if solved.is_none() { pits::prove_win(game, meter) } else { None };
    let started = meter.elapsed();
    let (line, outlook, depth, nodes) = if let Some(exact) = solved {
        (vec![*exact.moves.first()?], Outlook::Exact(exact.value), 0, 0)
    } else {
        let nodes = if game.moves(seat).len() > 1 { u64::MAX } else { NODES_IF_FORCED };
        let found = pits::search(game, seat, Plan { nodes, ..Plan::FULL }, meter, rng);
        let outlook = Outlook::of(found.best().1, found.exact);
        let (line, outlook) = match winner.filter(|_| outlook.result().is_none()) {
            Some(winner) => (vec![winner], Outlook::Won(outlook.margin().max(1.0))),
            None => (found.line, outlook),
        };
        (line, outlook, found.turns, found.nodes)
    };
    let time = meter.elapsed() - started;
    let effects = effect::of_line(game, &line);
    let reason = reason::explain(game, &effects, outlook, depth)?;
    let line: Vec<SmolStr> = effects.into_iter().map(|effect| effect.word).collect();
    let advice = Advice { word: line.first()?.clone(), reason };
    Some(Study { advice, outlook, line, depth, nodes, time })
}
