//! A packed game that is evaluated by its [`Network`].

use super::Packed;
use super::network::{Inputs, Layer, Network, Shape};
use crate::engine::search::{Next, Tree, Value};
use crate::games::GameRng;

/// A packed game that a network can evaluate.
pub(super) trait Learnable<const WORDS: usize>: Packed {
    /// The network's [`Tree::ERROR`].
    const NETWORK_ERROR: i32;

    fn shape(&self) -> Shape;

    /// The trained network, if this board has one.
    fn network(&self) -> Option<&'static Network>;

    fn inputs(node: &Self::Node) -> Inputs<WORDS>;

    /// The value of a position whose seeds in play will add `gain` hundredths to the mover's lead.
    fn value(&self, node: &Self::Node, gain: i32) -> Value;

    /// The same game, played on until every seed is shared out.
    fn without_target(self) -> Self;

    /// Where a game for training starts.
    fn start(&self, rng: &mut GameRng) -> Self::Node;
}

#[derive(Clone, Debug)]
pub(super) struct Learned<'a, T, const WORDS: usize> {
    pub(super) game: T,
    pub(super) network: &'a Network,
}

/// A position with the network's hidden layer for it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node<P, const WORDS: usize> {
    pub(super) position: P,
    pub(super) inputs: Inputs<WORDS>,
    pub(super) hidden: Layer,
}

impl<T: Learnable<WORDS>, const WORDS: usize> Learned<'_, T, WORDS> {
    /// `None` if the game has no network, or the position has more seeds than it was trained for.
    pub(super) fn bundled(game: &T, root: &T::Node) -> Option<Self> {
        let network = game.network().filter(|it| T::inputs(root).in_play <= it.shape().seeds)?;
        Some(Self { game: game.clone(), network })
    }

    pub(super) fn root(&self, position: T::Node) -> Node<T::Node, WORDS> {
        let inputs = T::inputs(&position);
        Node { position, inputs, hidden: self.network.hidden(&inputs) }
    }

    /// `mover` is the side of `parent` that moves in `position`.
    #[inline(always)]
    fn child(
        &self,
        parent: &Node<T::Node, WORDS>,
        position: T::Node,
        mover: usize,
    ) -> Node<T::Node, WORDS> {
        let (inputs, sides) = (T::inputs(&position), [mover, 1 - mover]);
        let mut hidden = sides.map(|side| parent.hidden[side]);
        self.network.update(&mut hidden, sides.map(|side| parent.inputs.sides[side]), inputs.sides);
        Node { position, inputs, hidden }
    }
}

impl<T: Learnable<WORDS>, const WORDS: usize> Tree for Learned<'_, T, WORDS> {
    type Node = Node<T::Node, WORDS>;
    type Move = u8;

    const POLL_INTERVAL: u64 = 256;
    const ERROR: Option<i32> = Some(T::NETWORK_ERROR);

    #[inline]
    fn moves(&self, node: &Self::Node) -> impl Iterator<Item = u8> + Clone {
        self.game.moves(&node.position)
    }

    #[inline(always)]
    fn play(&self, node: &Self::Node, pit: u8) -> Next<Self::Node> {
        match self.game.play(&node.position, pit) {
            Next::Again(next) => Next::Again(self.child(node, next, 0)),
            Next::Reply(next) => Next::Reply(self.child(node, next, 1)),
            Next::Over(value) => Next::Over(value),
        }
    }

    #[inline(always)]
    fn evaluate(&self, node: &Self::Node) -> Value {
        self.game.value(&node.position, self.network.output(&node.hidden, node.inputs.in_play))
    }

    #[inline]
    fn key(&self, node: &Self::Node) -> u64 {
        self.game.key(&node.position)
    }

    #[inline(always)]
    fn repetition(&self, node: &Self::Node, earlier: &[u64]) -> Option<Value> {
        self.game.repetition(&node.position, earlier)
    }
}
