use super::build::MAX_SEARCH_SEEDS;
use super::*;
use crate::engine::solver::board::Board;

fn entries() -> impl Iterator<Item = (Position, Line)> {
    TEXT.lines().map(|line| {
        let seeds = |digit| DIGITS.iter().position(|&known| known == digit).unwrap() as u16;
        let pits = Vec::from_iter(line.bytes().map(seeds));
        let position = Position::pack(&pits[..PITS], &pits[PITS..2 * PITS]).unwrap();
        (position, find(Variant::STANDARD, position).unwrap())
    })
}

#[test]
fn the_file_is_what_writing_its_entries_gives() {
    assert!(write(entries()) == TEXT);
    assert!(TEXT.len() < 100_000);
}

#[test]
fn the_build_would_refuse_lines_of_another_length() {
    // Fifteen lines with CR LF are as long as sixteen without.
    let lines = &TEXT[..15 * LINE_BYTES];
    assert!(has_even_lines(lines.as_bytes()));
    for text in [&lines.replace('\n', "\r\n"), &lines.replace('\n', "\r"), lines.trim_end()] {
        assert!(!has_even_lines(text.as_bytes()), "{text:?}");
    }
}

#[test]
fn each_line_agrees_with_the_lines_that_follow_it() {
    let board = Board::new(Variant::STANDARD);
    let mut compared = 0;
    for (position, line) in entries() {
        assert!(position.mine.pit(line.pit) > 0);
        for pit in position.pits() {
            let child = board.play(position, pit);
            let Some(next) = find(Variant::STANDARD, child.position) else { continue };
            let share = child.share_before(next.share);
            assert!(if pit == line.pit { share == line.share } else { share <= line.share });
            compared += 1;
        }
    }
    assert!(compared > 50, "only {compared} moves lead from one line to another");
}

/// The first player's positions that leave the book, over all replies.
fn exits() -> Vec<Position> {
    let board = Board::new(Variant::STANDARD);
    let mut waiting = vec![(Position::pack(&[4; PITS], &[4; PITS]).unwrap(), true)];
    let mut exits = Vec::new();
    while let Some((position, is_own)) = waiting.pop() {
        let pits = match (is_own, find(Variant::STANDARD, position)) {
            (false, _) => position.pits().collect(),
            (true, Some(line)) => vec![line.pit],
            (true, None) => {
                exits.push(position);
                continue;
            }
        };
        let children = pits.into_iter().map(|pit| board.play(position, pit));
        let in_play = children.filter(|child| !child.position.is_over());
        waiting.extend(in_play.map(|child| (child.position, child.again == is_own)));
    }
    exits
}

#[test]
fn no_reply_takes_the_first_player_out_of_the_book_too_soon() {
    assert_eq!(exits().into_iter().map(Position::seeds).max(), Some(MAX_SEARCH_SEEDS));
}
