//! Any game, with the checks that are the same for all.

use std::any::Any;
use std::sync::Arc;

use derive_more::Deref;
use smol_str::SmolStr;

use super::scene::{Choice, Place};
use super::{BadPosition, GameRng, GameSpec, Move, Moves, Refusal, Rules, Seat, Step, Story};

/// A game in progress, secrets included. The read-only half of [`Rules`] comes through `Deref`.
#[derive(Debug, Deref)]
pub(crate) struct Game {
    spec: GameSpec,
    #[deref(forward)]
    rules: Box<dyn Rules>,
}

/// An accepted move.
#[derive(Debug)]
pub(crate) struct Played {
    pub(crate) seat: Seat,
    /// The move in its canonical spelling, however it was typed.
    pub(crate) word: SmolStr,
    pub(crate) story: Box<dyn Story>,
}

impl Game {
    pub(crate) fn new(spec: &GameSpec) -> Self {
        Self { spec: spec.clone(), rules: spec.setup().start() }
    }

    /// Starts from a position in the protocol's JSON.
    pub(crate) fn from_position(
        spec: &GameSpec,
        position: &serde_json::Value,
    ) -> Result<Self, BadPosition> {
        Ok(Self { spec: spec.clone(), rules: spec.setup().load(position)? })
    }

    pub(crate) fn spec(&self) -> &GameSpec {
        &self.spec
    }

    /// Checks and plays what a seat typed. A refusal changes nothing.
    pub(crate) fn play(&mut self, seat: Seat, typed: &str) -> Result<Played, Refusal> {
        if !self.to_move().contains(seat) {
            let why =
                if self.outcome().is_some() { "The game is over." } else { "It is not your turn." };
            return Err(Refusal(why.into()));
        }
        let decisions = self.parse(seat, typed)?;
        let word = self.notate_whole(seat, &decisions);
        Ok(Played { seat, word, story: self.rules.play(seat, &decisions) })
    }

    /// Plays a decision from [`Rules::moves`] without checking it, for search.
    pub(crate) fn apply(&mut self, seat: Seat, decision: Move) {
        self.rules.apply(seat, decision);
    }

    /// Applies a word from [`Rules::draw`].
    pub(crate) fn deal(&mut self, word: &str) -> Result<(), Refusal> {
        self.rules.deal(word)
    }

    /// Draws and applies any deal that is due, and returns its words.
    pub(crate) fn deal_at_random(&mut self, rng: &mut GameRng) -> Vec<SmolStr> {
        let next = || {
            let word = self.rules.draw(rng)?;
            self.deal(&word).expect("a game accepts its own draw");
            Some(word)
        };
        std::iter::from_fn(next).collect()
    }

    /// The words that a seat may play now: none when it is not to move.
    pub(crate) fn legal(&self, seat: Seat) -> impl Iterator<Item = SmolStr> {
        self.legal_decisions(seat).into_iter().map(move |decision| self.notate(seat, decision))
    }

    /// The legal moves with what a screen needs to offer them.
    pub(crate) fn choices(&self, seat: Seat) -> Vec<Choice> {
        let choice = |decision| Choice {
            word: self.notate(seat, decision),
            selector: self.selector(seat, decision),
            lands: self.landing(seat, decision),
        };
        self.legal_decisions(seat).into_iter().map(choice).collect()
    }

    /// What a player or a spectator (`None`) may know.
    pub(crate) fn view(&self, reader: Option<Seat>) -> View {
        View(Arc::new(Self { spec: self.spec.clone(), rules: self.seen_by(reader) }))
    }

    /// [`Self::view`] without a copy, where there is nothing to hide.
    pub(crate) fn shared_view(self: &Arc<Self>, reader: Option<Seat>) -> View {
        if self.has_secrets() { self.view(reader) } else { View(Arc::clone(self)) }
    }

    /// A copy to search from: see [`Rules::unshared`].
    pub(crate) fn for_search(&self) -> Self {
        Self { spec: self.spec.clone(), rules: self.unshared() }
    }

    /// The concrete game, for an engine that has a faster path for it.
    pub(crate) fn downcast<T: Rules>(&self) -> Option<&T> {
        (&*self.rules as &dyn Any).downcast_ref()
    }

    /// The number of sequences of one move, of two, and so on up to `depth` (perft).
    pub(crate) fn count_sequences(&self, depth: usize) -> Vec<u64> {
        let mut counts = vec![0; depth];
        self.count_into(&mut counts);
        counts
    }

    fn count_into(&self, counts: &mut [u64]) {
        let (Some(seat), [count, deeper @ ..]) = (self.to_move().first(), counts) else { return };
        let moves = self.moves(seat);
        *count += moves.len() as u64;
        if deeper.is_empty() {
            return;
        }
        for decision in moves {
            let mut next = self.clone();
            next.apply(seat, decision);
            next.count_into(deeper);
        }
    }

    fn legal_decisions(&self, seat: Seat) -> Moves {
        if self.to_move().contains(seat) { self.moves(seat) } else { Moves::new() }
    }

    fn landing(&self, seat: Seat, decision: Move) -> Option<Place> {
        if self.has_secrets() {
            return None;
        }
        let steps = self.boxed_clone().play(seat, &[decision]).steps();
        steps.iter().rev().find_map(|step| match step {
            Step::Sow { into } => into.last().copied(),
            _ => None,
        })
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { spec: self.spec.clone(), rules: self.boxed_clone() }
    }
}

/// A snapshot of a game with one reader's knowledge and no more.
///
/// Renderers and bots are handed only this, so neither can leak a secret.
#[derive(Clone, Debug, Deref)]
#[deref(forward)]
pub(crate) struct View(Arc<Game>);
