mod search;

use std::collections::HashSet;
use std::time::Duration;

use super::testing::{budget, south_to_move};
use super::*;
use crate::games::catalogue;
use crate::games::testing::start;

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

fn advice(game: &Game) -> Advice {
    hint(&game.view(Some(Seat::FIRST)), Seat::FIRST, &budget(30_000)).unwrap()
}

#[test]
fn levels_are_read_and_written() {
    assert_eq!("5".parse(), Ok(Level::BEST));
    assert_eq!(Level::DEFAULT.to_string(), "2");
    for text in ["0", "6", "256", "hard", ""] {
        assert!(text.parse::<Level>().unwrap_err().to_string().contains("from 1"), "{text}");
    }
}

#[test]
fn bots_finish_every_game() {
    for spec in catalogue::games() {
        for levels in [[1, 5], [4, 2], [3, 3]] {
            let game = Game::new(spec);
            let outcome = play_out(game, |seat| level(levels[seat.index()]), &budget(50), 7);
            assert!(outcome.is_some(), "{spec} at levels {levels:?}");
        }
    }
}

#[test]
fn every_game_gets_legal_hints_in_plain_sentences() {
    for spec in catalogue::games() {
        let (mut game, mut rng) = (Game::new(spec), GameRng::seed_from_u64(1));
        for _ in 0..60 {
            game.deal_at_random(&mut rng);
            let Some(seat) = game.to_move().first() else { break };
            let Advice { word, reason } = hint(&game.view(Some(seat)), seat, &budget(50)).unwrap();
            assert!(reason.is_ascii() && reason.ends_with('.'), "{spec}: {reason}");
            game.play(seat, &word).unwrap();
        }
    }
}

#[test]
fn a_seat_that_is_not_to_move_gets_nothing() {
    let view = start("kalah").view(Some(Seat::SECOND));
    assert_eq!(choose(&view, Seat::SECOND, Level::BEST, &budget(10), 0), None);
    assert_eq!(hint(&view, Seat::SECOND, &budget(10)), None);
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    for number in 1..=5 {
        let play =
            |seed| play_out(start("oware"), |_| level(number), &budget(2_000), seed).unwrap();
        assert_eq!(play(0), play(0), "level {number}");
        let scores: HashSet<_> = (0..6).map(|seed| play(seed).score).collect();
        assert!(scores.len() > 1, "level {number}");
    }
}

/// Replays `mancala match A B --seed 1`. The floors are the shares of the points in docs/engine.md.
///
/// Where the page's match is too slow for a test, the page also gives the shorter one played here.
/// Level 5 has a node limit, so it plays without the solver, the book and traps.
#[test]
fn each_level_beats_the_one_below() {
    // The games to play and the floor in percent, for Kalah, Oware and Toguz.
    for (stronger, nodes, matches) in [
        (2, u64::MAX, [(400, 95), (400, 97), (400, 100)]),
        (3, u64::MAX, [(400, 85), (400, 95), (100, 85)]),
        (4, u64::MAX, [(400, 73), (400, 92), (100, 82)]),
        (5, 10_000, [(60, 65), (10, 100), (10, 80)]),
    ] {
        for (name, (games, floor)) in ["kalah", "oware", "toguz"].into_iter().zip(matches) {
            let mut rng = GameRng::seed_from_u64(1);
            let points = |own| {
                let of = |seat| level(if seat == own { stronger } else { stronger - 1 });
                let end = play_out(start(name), of, &budget(nodes), rng.next_u64()).unwrap();
                if end.winners.is_empty() { 0.5 } else { f64::from(end.winners.contains(own)) }
            };
            let seats = [Seat::FIRST, Seat::SECOND].into_iter().cycle().take(games);
            let share = (100.0 * seats.map(points).sum::<f64>() / games as f64).round() as u8;
            assert!(share >= floor, "level {stronger} took {share}% in {name}, not {floor}%");
        }
    }
}

#[test]
fn a_hint_names_an_extra_move() {
    let Advice { word, reason } = advice(&start("kalah"));
    assert_eq!(word, "3");
    assert!(
        reason.starts_with("The last seed lands in your store, so you move again."),
        "{reason}"
    );
}

#[test]
fn a_hint_names_a_capture_and_a_proven_win() {
    let game = south_to_move("oware", &[1, 0, 0, 0, 0, 2], &[1, 2, 0, 4, 0, 0], [20, 18]);
    let Advice { word, reason } = advice(&game);
    assert_eq!(word, "6");
    assert_eq!(reason, "It captures 5 seeds. That wins the game.");
}

#[test]
fn a_hint_names_the_danger_that_it_avoids() {
    let game = south_to_move("kalah", &[2, 0, 0, 0, 7, 0], &[1, 0, 2, 2, 2, 3], [15, 14]);
    let Advice { word, reason } = advice(&game);
    assert_eq!(word, "5");
    assert!(reason.contains("1 would expose 8 seeds"), "{reason}");
}

#[test]
fn a_review_finds_the_move_that_threw_the_game_away() {
    let game = south_to_move("kalah", &[1, 1, 0, 0, 7, 0], &[1, 0, 2, 2, 2, 3], [19, 10]);
    let [bad, good] = ["1", "5"].map(|word| game.parse(Seat::FIRST, word).unwrap()[0]);
    let view = game.view(Some(Seat::FIRST));
    let judge = |played| review::review(&view, Seat::FIRST, played, &budget(30_000)).unwrap();
    assert_eq!((judge(bad).best, judge(bad).fault), (good, Some(Fault::Blunder)));
    assert_eq!((judge(good).best, judge(good).fault), (good, None));
}

#[test]
fn a_trap_is_the_move_that_saves_games() {
    let game = south_to_move("kalah", &[1, 1, 0, 0, 7, 0], &[1, 0, 2, 2, 2, 3], [19, 10]);
    let [losing, saving] = ["1", "5"].map(|word| game.parse(Seat::FIRST, word).unwrap()[0]);
    let set = |budget: Budget| {
        traps::choose(&game, Seat::FIRST, losing, budget.start(), &mut GameRng::seed_from_u64(1))
    };
    assert_eq!(set(budget(u64::MAX)), saving);
    assert_eq!(set(Budget::new(Duration::ZERO)), losing, "there was no time to look");
}

#[test]
fn without_a_trap_the_best_move_is_played() {
    let game = south_to_move("kalah", &[1, 1, 0, 0, 2, 0], &[1, 0, 2, 2, 2, 3], [5, 29]);
    for best_move in game.moves(Seat::FIRST) {
        let (budget, rng) = (budget(u64::MAX), &mut GameRng::seed_from_u64(1));
        assert_eq!(traps::choose(&game, Seat::FIRST, best_move, budget.start(), rng), best_move);
    }
}
