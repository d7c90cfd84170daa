//! What the search needs to know of a game.

use super::Value;

/// A game's rules and evaluation. Every value is for the player to move.
pub(in crate::engine) trait Tree {
    /// A position in which somebody is to move.
    type Node;
    type Move: Copy + PartialEq;

    /// Positions between two checks of the budget. They should take well under a millisecond.
    const POLL_INTERVAL: u64;

    /// About how far off the evaluation is, in hundredths, if it is good enough to say which lines
    /// deserve less depth.
    const ERROR: Option<i32> = None;

    /// At least one move, always in the same order, with the likely best first.
    fn moves(&self, node: &Self::Node) -> impl Iterator<Item = Self::Move> + Clone;

    fn play(&self, node: &Self::Node, decision: Self::Move) -> Next<Self::Node>;

    fn evaluate(&self, node: &Self::Node) -> Value;

    /// Equal for positions with the same future and score. All its bits must be well mixed.
    fn key(&self, node: &Self::Node) -> u64;

    /// The result if this position ends the game by recurring, given the keys of those before it.
    fn repetition(&self, _node: &Self::Node, _earlier: &[u64]) -> Option<Value> {
        None
    }
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Next<Node> {
    /// The same player moves again.
    Again(Node),
    /// The other player moves.
    Reply(Node),
    /// The game is over, with this value for the player who moved.
    Over(Value),
}

impl<Node> Next<Node> {
    /// The static evaluation, for the player who moved.
    #[inline]
    pub(super) fn static_value(&self, tree: &impl Tree<Node = Node>) -> Value {
        match self {
            Self::Again(node) => tree.evaluate(node),
            Self::Reply(node) => -tree.evaluate(node),
            Self::Over(value) => *value,
        }
    }

    pub(in crate::engine) fn into_node(self) -> Option<Node> {
        match self {
            Self::Again(node) | Self::Reply(node) => Some(node),
            Self::Over(_) => None,
        }
    }
}

/// A hash finaliser for [`Tree::key`]: each input bit affects all output bits.
#[inline]
pub(in crate::engine) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x6a09_e667_f3bc_c908) * 0xd6e8_feb8_6659_fd93;
    (product >> 64) as u64 ^ product as u64
}
