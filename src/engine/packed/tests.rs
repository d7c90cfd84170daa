use std::fmt::Debug;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::rules_tree::result;
use crate::engine::search::Next;
use crate::engine::testing::{budget, south_to_move};
use crate::games::Seat;
use crate::games::testing::start;

/// Plays random or rightmost moves on a packed position and on the rules core, which must agree.
///
/// Returns whether the game ended by repetition.
fn cross_check<T: Packed>(mut game: Game, rng: &mut GameRng, rightmost: bool) -> bool
where
    T::Node: Debug + PartialEq,
{
    let two_row = |game: &Game| game.downcast::<TwoRow>().unwrap().clone();
    let Some(tree) = T::new(&two_row(&game)) else { return false };
    while let Some(seat) = game.to_move().first() {
        let before = two_row(&game);
        let (node, mut path) = root(&tree, &before).unwrap();
        path.push(tree.key(&node));
        let mut listed: Vec<Move> = tree.moves(&node).map(|pit| unpack(&before, pit)).collect();
        listed.reverse();
        assert_eq!(listed, game.moves(seat).to_vec(), "{node:?}");

        let mut pits = tree.moves(&node);
        let pit = if rightmost { pits.next() } else { pits.choose(rng) };
        game.apply(seat, unpack(&before, pit.unwrap()));
        let next = tree.play(&node, pit.unwrap());
        let repeated = match &next {
            Next::Reply(child) => tree.repetition(child, &path).map(|value| Next::Over(-value)),
            _ => None,
        };
        let expected = match (game.outcome(), root(&tree, &two_row(&game))) {
            (Some(outcome), _) => Next::Over(result(&outcome, seat)),
            (_, child) if game.to_move().contains(seat) => Next::Again(child.unwrap().0),
            (_, child) => Next::Reply(child.unwrap().0),
        };
        assert_eq!(repeated.as_ref().unwrap_or(&next), &expected, "pit {pit:?} of {node:?}");
        if repeated.is_some() {
            return true;
        }
    }
    false
}

/// Deals `in_play` seeds into a few random pits, and shares the rest between the stores.
fn random_game(name: &str, pits: usize, in_play: u16, total: u16, rng: &mut GameRng) -> Game {
    let mut board = vec![0; 2 * pits];
    let used: Vec<usize> =
        (0..rng.random_range(2..9)).map(|_| rng.random_range(0..2 * pits)).collect();
    (0..in_play).for_each(|_| board[*used.choose(rng).unwrap()] += 1);
    let banked = total - in_play;
    south_to_move(name, &board[..pits], &board[pits..], [banked / 2, banked - banked / 2])
}

#[test]
fn kalah_agrees_with_the_rules() {
    let rng = &mut GameRng::seed_from_u64(1);
    for _ in 0..600 {
        let (pits, seeds) = (rng.random_range(2..=8), rng.random_range(1..=12));
        let [empty, early] = [(); 2].map(|()| ["off", "on"].choose(rng).unwrap());
        let name =
            format!("kalah:pits={pits},seeds={seeds},empty_capture={empty},early_end={early}");
        let game = start(&name);
        assert!(Kalah::new(game.downcast().unwrap()).is_some(), "{name}");
        cross_check::<Kalah>(game, rng, false);
    }
}

#[test]
fn oware_agrees_with_the_rules() {
    let rng = &mut GameRng::seed_from_u64(2);
    for name in ["oware", "oware:both_rows=on"] {
        let mut repetitions = 0;
        for round in 0..300 {
            cross_check::<Oware>(start(name), rng, false);
            let game = random_game(name, 6, 2 + round % 47, 48, rng);
            repetitions += u32::from(cross_check::<Oware>(game, rng, round % 2 == 0));
        }
        assert!(repetitions > 0, "no game of {name} tested the rule on repetition");
    }
}

#[test]
fn toguz_agrees_with_the_rules() {
    let rng = &mut GameRng::seed_from_u64(3);
    for in_play in 2..162 {
        cross_check::<Toguz>(start("toguz"), rng, false);
        cross_check::<Toguz>(random_game("toguz", 9, in_play, 162, rng), rng, false);
    }
    // Two lone seeds chase each other round the board.
    let row = [1, 0, 0, 0, 0, 0, 0, 0, 0];
    let chase = south_to_move("toguz", &row, &row, [80, 80]);
    assert!(cross_check::<Toguz>(chase, rng, true), "no game tested the rule on repetition");
}

#[test]
fn boards_that_do_not_fit_are_left_to_the_rules() {
    for name in ["kalah:pits=9", "kalah:pits=12,seeds=12"] {
        assert!(Kalah::new(start(name).downcast().unwrap()).is_none(), "{name}");
    }
}

#[test]
fn the_pie_rule_is_left_to_the_rules_while_it_lasts() {
    let mut game = start("kalah:pie=on");
    for word in ["3", "1", "swap"] {
        assert!(may_swap(game.downcast().unwrap()), "before {word}");
        game.play(game.to_move().first().unwrap(), word).unwrap();
    }
    assert!(!may_swap(game.downcast().unwrap()));
    assert!(!may_swap(start("kalah").downcast().unwrap()));
}

/// Plays random games. At each move the hidden layer must equal one that is added up afresh.
fn check_updates<T: Learnable<WORDS>, const WORDS: usize>(name: &str) {
    let (game, rng) = (start(name), &mut GameRng::seed_from_u64(5));
    let packed = T::new(game.downcast().unwrap()).unwrap();
    let tree = Learned::bundled(&packed, &packed.start(rng)).unwrap();
    for _ in 0..20 {
        let mut next = Some(tree.root(packed.start(rng)));
        for _ in 0..300 {
            let Some(node) = next else { break };
            let afresh = tree.network.hidden(&node.inputs);
            assert!(node.hidden == afresh, "{name}: {:?}", node.inputs);
            next = tree.play(&node, tree.moves(&node).choose(rng).unwrap()).into_node();
        }
    }
}

#[test]
fn a_move_updates_the_network_as_if_it_were_added_up_afresh() {
    check_updates::<Oware, 1>("oware");
    check_updates::<Toguz, 2>("toguz");
    for name in ["kalah", "kalah:pits=7", "kalah:pits=8"] {
        check_updates::<Kalah, 1>(name);
    }
}

#[test]
fn a_network_is_not_used_beyond_its_training() {
    let has_network = |name| {
        let game = start(name);
        let tree = Kalah::new(game.downcast().unwrap()).unwrap();
        Learned::bundled(&tree, &root(&tree, game.downcast().unwrap()).unwrap().0).is_some()
    };
    assert!(has_network("kalah:seeds=8"));
    assert!(!has_network("kalah:seeds=9") && !has_network("kalah:pits=5"));
}

/// Both sides search equally deep, so only the evaluations count.
#[test]
fn each_network_beats_the_fitted_weights() {
    for name in ["oware", "toguz", "kalah:seeds=6", "kalah:pits=7", "kalah:pits=8,seeds=6"] {
        let (budget, rng) = (budget(u64::MAX), &mut GameRng::seed_from_u64(6));
        let mut has_won = |own: &Seat| {
            let mut game = start(name);
            while let Some(seat) = game.to_move().first() {
                let params = Params { full_strength: seat == *own, ..Params::new(2, 5_000, 50) };
                game.apply(seat, search(&game, params, budget.start(), rng).unwrap().best().0);
            }
            game.outcome().unwrap().winners.contains(*own)
        };
        let seats = [Seat::FIRST, Seat::SECOND].into_iter().cycle().take(100);
        let wins = seats.filter(&mut has_won).count();
        assert!(wins >= 60, "{name}: {wins} of 100");
    }
}
