//! Points, tie-breaks and ranks. Rounds that were not played count as in FIDE's rules of 2026.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Board, GameResult, Points, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    /// Players who are level on everything share one.
    pub(crate) rank: usize,
    pub(crate) player: usize,
    pub(crate) points: Points,
    /// A round robin has none.
    pub(crate) buchholz: Option<Points>,
    pub(crate) sonneborn_berger: Points,
}

/// One round of one player.
#[derive(Clone, Copy)]
enum Round {
    Missed,
    /// Counts for nothing yet.
    Running,
    Bye,
    Forfeit(usize, Points),
    Played(usize, Points),
}

/// Best first. During a round, it counts the games that have ended.
pub(crate) fn standings(system: System, players: usize, rounds: &[Arc<[Board]>]) -> Vec<Standing> {
    let cards = score_cards(players, rounds);
    let points: Vec<Points> = cards.iter().map(|it| it.iter().map(Round::points).sum()).collect();
    let adjusted: Vec<Points> =
        cards.iter().zip(&points).map(|(card, &points)| points + credit(card)).collect();
    let half_the_rounds = Points::halves(rounds.len());
    let standing = |(player, card): (usize, &Vec<Round>)| {
        let own = points[player];
        let value = |round: &Round| match (system, *round) {
            (System::Robin, Round::Played(other, _) | Round::Forfeit(other, _)) => points[other],
            (System::Robin, _) | (_, Round::Running) => Points::ZERO,
            (System::Swiss, Round::Played(other, _)) => adjusted[other],
            (System::Swiss, Round::Forfeit(other, _)) => adjusted[other].min(own),
            (System::Swiss, Round::Bye | Round::Missed) => own.min(half_the_rounds),
        };
        Standing {
            rank: 0,
            player,
            points: own,
            buchholz: (system == System::Swiss).then(|| card.iter().map(value).sum()),
            sonneborn_berger: card.iter().map(|round| value(round).times(round.points())).sum(),
        }
    };
    let mut all: Vec<_> = cards.iter().enumerate().map(standing).collect();
    let key = |it: &Standing| Reverse((it.points, it.buchholz, it.sonneborn_berger));
    all.sort_by_key(key);
    let mut rank = 1;
    for level in all.chunk_by_mut(|one, other| key(one) == key(other)) {
        level.iter_mut().for_each(|standing| standing.rank = rank);
        rank += level.len();
    }
    all
}

fn score_cards(players: usize, rounds: &[Arc<[Board]>]) -> Vec<Vec<Round>> {
    let mut cards = vec![vec![Round::Missed; rounds.len()]; players];
    for (index, boards) in rounds.iter().enumerate() {
        for board in boards.iter() {
            for (player, seat, opponent) in board.seats() {
                let points = |result: GameResult| result.points()[seat.index()];
                cards[player][index] = match (board.result, opponent) {
                    (None, _) => Round::Running,
                    (Some(_), None) => Round::Bye,
                    (Some(it), Some(other)) if it.is_played() => Round::Played(other, points(it)),
                    (Some(it), Some(other)) => Round::Forfeit(other, points(it)),
                };
            }
        }
    }
    cards
}

/// For their opponents' tie-breaks, the rounds that someone missed after leaving count as draws.
fn credit(card: &[Round]) -> Points {
    let is_absent =
        |round: &&Round| matches!(round, Round::Missed | Round::Forfeit(_, Points::ZERO));
    let since_leaving = card.iter().rev().take_while(is_absent);
    Points::halves(since_leaving.filter(|round| matches!(round, Round::Missed)).count())
}

impl Round {
    fn points(&self) -> Points {
        match *self {
            Self::Missed | Self::Running => Points::ZERO,
            Self::Bye => Points::WIN,
            Self::Forfeit(_, points) | Self::Played(_, points) => points,
        }
    }
}
