//! Grades a game's moves, one at a time or in parts of a bounded time.

use std::time::{Duration, Instant};

use smol_str::SmolStr;

use super::{Review, review};
use crate::engine::Budget;
use crate::games::record::{Record, ReplayError};
use crate::games::scene::Selector;
use crate::games::{Game, Played, Seat};

/// What a whole game should take. It is shared between the moves, within the next two limits.
const GAME_TIME: Duration = Duration::from_secs(4);
const MIN_MOVE_TIME: Duration = Duration::from_millis(10);
const MAX_MOVE_TIME: Duration = Duration::from_millis(100);
/// No further move is begun after this.
const PART_TIME: Duration = Duration::from_millis(250);
const MAX_PART_MOVES: usize = 200;

/// Some graded moves, and the number of the one that follows them.
#[derive(Debug)]
pub(crate) struct ReviewPart {
    pub(crate) moves: Vec<GradedMove>,
    pub(crate) next: Option<u32>,
}

/// Grades the moves from number `first` on, for about a quarter of a second.
pub(crate) fn review_part(record: &Record, first: u32) -> Result<ReviewPart, ReplayError> {
    let time = GAME_TIME / record.plies().max(1);
    let budget = Budget::new(time.clamp(MIN_MOVE_TIME, MAX_MOVE_TIME));
    let (replay, mut moves, mut started) = (record.replay()?, Vec::new(), None);
    let mut before = replay.game().clone();
    for (ply, step) in (1..).zip(replay) {
        let (played, after) = step?;
        if ply >= first {
            let spent = started.get_or_insert_with(Instant::now).elapsed();
            if ply > first && (spent >= PART_TIME || moves.len() >= MAX_PART_MOVES) {
                return Ok(ReviewPart { moves, next: Some(ply) });
            }
            moves.extend(grade(ply, &played, [&before, &after], &budget));
        }
        before = after;
    }
    Ok(ReviewPart { moves, next: None })
}

/// One move of a game, with its grade.
#[derive(Clone, Debug)]
pub(crate) struct GradedMove {
    /// From 1.
    pub(crate) ply: u32,
    pub(crate) seat: Seat,
    pub(crate) word: SmolStr,
    pub(crate) best: SmolStr,
    pub(crate) best_selector: Selector,
    pub(crate) review: Review,
    /// How far the first seat is ahead after the move.
    pub(crate) lead: f64,
}

/// Grades the move that led from one position to the next. A move of several decisions shares the
/// time between them, and is graded by its worst.
pub(crate) fn grade(
    ply: u32,
    played: &Played,
    [before, after]: [&Game; 2],
    budget: &Budget,
) -> Option<GradedMove> {
    let (seat, mut game) = (played.seat, before.clone());
    let decisions = game.parse(seat, &played.word).ok()?;
    let budget = Budget { time: budget.time / decisions.len().max(1) as u32, ..budget.clone() };
    let mut reviews = Vec::new();
    for (index, &decision) in decisions.iter().enumerate() {
        let review = review(&game.view(Some(seat)), seat, decision, &budget)?;
        reviews.push(([&decisions[..index], &[review.best]].concat(), review));
        game.apply(seat, decision);
    }
    let (best, review) = reviews.into_iter().max_by_key(|(_, review)| review.fault)?;
    let lead = match review.as_played {
        _ if after.has_secrets() => f64::from(after.estimate(Seat::FIRST)) / 100.0,
        value if seat == Seat::FIRST => value.margin(),
        value => -value.margin(),
    };
    let best_selector = before.selector(seat, best[0]);
    let (word, best) = (played.word.clone(), before.notate_whole(seat, &best));
    Some(GradedMove { ply, seat, word, best, best_selector, review, lead })
}
