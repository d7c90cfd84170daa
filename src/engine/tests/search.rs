use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::engine::rules_tree::{Node, RulesTree};
use crate::engine::search::{Next, Params, SearchResult, Tree, Value, search};
use crate::engine::{Budget, mancala};
use crate::games::{Game, GameRng, Move};

/// Plain minimax that remembers the positions it has valued.
#[derive(Default)]
struct Minimax(HashMap<u64, Value>);

impl Minimax {
    fn after(&mut self, node: &Node, decision: Move) -> Value {
        match RulesTree.play(node, decision) {
            Next::Again(next) => self.value(&next),
            Next::Reply(next) => -self.value(&next),
            Next::Over(value) => value,
        }
    }

    fn value(&mut self, node: &Node) -> Value {
        if let Some(&known) = self.0.get(&RulesTree.key(node)) {
            return known;
        }
        let best = RulesTree.moves(node).map(|decision| self.after(node, decision)).max().unwrap();
        self.0.insert(RulesTree.key(node), best);
        best
    }
}

/// The position some moves before the end of a random game.
fn ending(name: &str, moves_left: usize, rng: &mut GameRng) -> Node {
    let mut game = Game::new(name.parse().unwrap());
    let mut nodes = Vec::new();
    while let Some(mover) = game.to_move().first() {
        nodes.push(Node { game: game.clone(), mover });
        game.apply(mover, *game.moves(mover).choose(rng).unwrap());
    }
    nodes.swap_remove(nodes.len().saturating_sub(moves_left))
}

fn run(name: &str, budget: &Budget) -> SearchResult<Move> {
    let game = Game::new(name.parse().unwrap());
    let seat = game.to_move().first().unwrap();
    mancala::search(&game, seat, Params::UNLIMITED, budget.start(), &mut GameRng::seed_from_u64(0))
}

#[test]
fn a_search_to_the_end_agrees_with_minimax() {
    let (budget, rng) = (Budget::new(Duration::MAX), &mut GameRng::seed_from_u64(4));
    let (mut minimax, mut exact) = (Minimax::default(), 0);
    for round in 0..120 {
        let root = ending("kalah:pits=4,seeds=2", 4 + round % 5, rng);
        let params = Params { nodes: 200_000, value_all: round % 2 == 0, ..Params::UNLIMITED };
        let general = search(&RulesTree, &root, &[], params, budget.start(), rng);
        let packed = mancala::search(&root.game, root.mover, params, budget.start(), rng);
        for found in [general, packed] {
            let valued = if params.value_all { &found.moves[..] } else { &found.moves[..1] };
            let truth = minimax.value(&root);
            assert_eq!(found.best().1.is_win(), truth.is_win(), "{root:?}");
            assert_eq!(found.best().1.is_loss(), truth.is_loss(), "{root:?}");
            if found.exact {
                exact += 1;
                assert_eq!(found.best().1, truth, "{root:?}");
                for &(decision, value) in valued {
                    assert_eq!(value, minimax.after(&root, decision), "{root:?}");
                }
            }
        }
    }
    assert!(exact > 200, "only {exact} searches reached the end");
}

#[test]
fn a_node_limit_repeats_whatever_the_thread_searched_before() {
    let budget = Budget::new(Duration::MAX).with_nodes(20_000);
    let first = run("oware", &budget);
    // Enough searches to use up every stamp of the table.
    for _ in 0..300 {
        run("oware", &budget.clone().with_nodes(1));
    }
    let again = run("oware", &budget);
    assert_eq!((&first.moves, &first.line, first.turns), (&again.moves, &again.line, again.turns));
    assert!((20_000..22_000).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn a_spent_budget_ends_the_search_at_its_first_look() {
    let stopped = Budget::new(Duration::MAX);
    stopped.stop.store(true, Ordering::Relaxed);
    for budget in [stopped, Budget::new(Duration::ZERO)] {
        assert!(run("toguz", &budget).nodes <= 1024);
        assert!(run("sungka", &budget).nodes <= RulesTree::POLL_INTERVAL);
    }
}
