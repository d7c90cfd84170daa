use std::sync::atomic::Ordering;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::engine::rules_tree::{Node, RulesTree};
use crate::engine::search::{Params, SearchResult, Tree, Value, search};
use crate::engine::testing::{Minimax, budget};
use crate::engine::{Budget, mancala};
use crate::games::testing::start;
use crate::games::{GameRng, Move, Seat};

/// The position some moves before the end of a random game.
fn ending(name: &str, moves_left: usize, rng: &mut GameRng) -> Node {
    let mut game = start(name);
    let mut nodes = Vec::new();
    while let Some(mover) = game.to_move().first() {
        nodes.push(Node { game: game.clone(), mover });
        game.apply(mover, *game.moves(mover).choose(rng).unwrap());
    }
    nodes.swap_remove(nodes.len().saturating_sub(moves_left))
}

fn run(name: &str, budget: &Budget) -> SearchResult<Move> {
    let game = start(name);
    let seat = game.to_move().first().unwrap();
    mancala::search(&game, seat, Params::UNLIMITED, budget.start(), &mut GameRng::seed_from_u64(0))
}

#[test]
fn a_search_to_the_end_agrees_with_minimax() {
    let (budget, rng) = (Budget::new(Duration::MAX), &mut GameRng::seed_from_u64(4));
    let (mut minimax, mut exact) = (Minimax::default(), 0);
    for round in 0..160 {
        // Seven pits have a network, with which the search leaves more out.
        let game = if round >= 120 { "kalah:pits=7,seeds=1" } else { "kalah:pits=4,seeds=2" };
        let root = ending(game, 4 + round % 5, rng);
        let params = Params { nodes: 200_000, value_all: round % 2 == 0, ..Params::UNLIMITED };
        let general = search(&RulesTree, &root, &[], params, budget.start(), rng);
        let packed = mancala::search(&root.game, root.mover, params, budget.start(), rng);
        for found in [general, packed] {
            let valued = if params.value_all { &found.moves[..] } else { &found.moves[..1] };
            let truth = Value::finished(minimax.value(&root.game, root.mover));
            assert_eq!(found.best().1.is_win(), truth.is_win(), "{root:?}");
            assert_eq!(found.best().1.is_loss(), truth.is_loss(), "{root:?}");
            if found.exact {
                exact += 1;
                assert_eq!(found.best().1, truth, "{root:?}");
                let values = minimax.values(&root.game, root.mover);
                let truths = Vec::from_iter(values.iter().map(|&(m, v)| (m, Value::finished(v))));
                assert!(valued.iter().all(|each| truths.contains(each)), "{root:?}");
            }
        }
    }
    assert!(exact > 200, "only {exact} searches reached the end");
}

#[test]
fn a_node_limit_repeats_whatever_the_thread_searched_before() {
    let first = run("oware", &budget(20_000));
    // Enough searches for the table's generation counter to wrap.
    for _ in 0..300 {
        run("oware", &budget(1));
    }
    let again = run("oware", &budget(20_000));
    assert_eq!((&first.moves, &first.line, first.turns), (&again.moves, &again.line, again.turns));
    assert!((20_000..22_000).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn an_exhausted_budget_ends_the_search_at_its_first_poll() {
    let stopped = Budget::new(Duration::MAX);
    stopped.stop.store(true, Ordering::Relaxed);
    for budget in [stopped, Budget::new(Duration::ZERO)] {
        assert!(run("toguz", &budget).nodes <= 1024);
        assert!(run("sungka", &budget).nodes <= RulesTree::POLL_INTERVAL);
    }
}

#[test]
fn a_search_remembers_its_own_game_and_no_other() {
    let (game, params) = (start("toguz"), Params { turns: 12, ..Params::UNLIMITED });
    let nodes = |id| {
        let (budget, rng) =
            (Budget::new(Duration::MAX).remembering(id), &mut GameRng::seed_from_u64(0));
        mancala::search(&game, Seat::FIRST, params, budget.start(), rng).nodes
    };
    let [first, again, other] = [901, 901, 902].map(nodes);
    assert!(again < first / 2 && other > first * 9 / 10, "{first}, {again}, {other}");
}
