use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::*;
use crate::engine::solver::best_moves;
use crate::engine::solver::board::Board;
use crate::engine::solver::tests::new_game;

fn entries() -> impl Iterator<Item = (Position, Line)> {
    TEXT.lines().map(|line| {
        let seeds = |digit| DIGITS.iter().position(|&known| known == digit).unwrap() as u16;
        let pits = Vec::from_iter(line.bytes().map(seeds));
        let position = Position::pack(&pits[..PITS], &pits[PITS..2 * PITS]).unwrap();
        (position, read(TEXT, position).unwrap())
    })
}

#[test]
fn the_file_is_what_writing_its_entries_gives() {
    assert!(write(entries()) == TEXT);
    assert!(TEXT.len() < 100_000);
}

#[test]
fn each_line_agrees_with_the_lines_that_follow_it() {
    let board = Board::new(Variant::STANDARD);
    let mut compared = 0;
    for (position, line) in entries() {
        assert!(position.mine.pit(line.pit) > 0);
        for pit in position.pits() {
            let child = board.play(position, pit);
            let Some(next) = read(TEXT, child.position) else { continue };
            let share = child.share_before(next.share);
            assert!(if pit == line.pit { share == line.share } else { share <= line.share });
            compared += 1;
        }
    }
    assert!(compared > 20, "only {compared} moves lead from one line to another");
}

#[test]
fn the_book_answers_without_time_but_only_for_the_standard_game() {
    let ask = |game: &_| best_moves(game, Duration::ZERO, &AtomicBool::new(false));
    let mut game = new_game("kalah");
    for (value, word) in [(8, "3"), (8, "6"), (-8, "")] {
        let (exact, mover) = (ask(&game).unwrap(), game.to_move().first().unwrap());
        assert_eq!(exact.value, value);
        assert!(game.notate(mover, exact.moves[0]).starts_with(word));
        game.apply(mover, exact.moves[0]);
    }
    assert_eq!(ask(&new_game("kalah:empty_capture=on")), None);
    assert_eq!(ask(&new_game("kalah:pie=on")), None);
}
