//! Any two-player game without secrets, searched through its rules.

use super::search::{Next, Tree, Value, mix};
use crate::games::{Game, Move, Outcome, Seat};

/// The rules core as a [`Tree`]. A [`Game`] keeps its own history and detects repetition itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct RulesTree;

/// A game, and the seat that is to move in it.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) game: Game,
    pub(super) mover: Seat,
}

impl Tree for RulesTree {
    type Node = Node;
    type Move = Move;

    /// Low, because one relay sowing can take many laps.
    const POLL_INTERVAL: u64 = 32;

    fn moves(&self, node: &Node) -> impl Iterator<Item = Move> + Clone {
        node.game.moves(node.mover).into_iter().rev()
    }

    fn play(&self, node: &Node, decision: Move) -> Next<Node> {
        let mut game = node.game.clone();
        game.apply(node.mover, decision);
        match game.to_move().first() {
            Some(mover) if mover == node.mover => Next::Again(Node { game, mover }),
            Some(mover) => Next::Reply(Node { game, mover }),
            None => Next::Over(game.outcome().map_or(Value::ZERO, |end| result(&end, node.mover))),
        }
    }

    fn evaluate(&self, node: &Node) -> Value {
        Value::clamped(node.game.estimate(node.mover))
    }

    fn key(&self, node: &Node) -> u64 {
        mix(node.game.key())
    }
}

/// A finished two-player game's value for one seat. The winner need not have the larger score.
pub(super) fn result(outcome: &Outcome, seat: Seat) -> Value {
    let total: i32 = outcome.score.iter().copied().map(i32::from).sum();
    let margin = Value::clamped(100 * (2 * i32::from(outcome.score[seat.index()]) - total));
    match outcome.winners {
        winners if winners.is_empty() => Value::ZERO,
        winners if winners.contains(seat) => margin.won(),
        _ => margin.lost(),
    }
}
