//! Swiss pairings, as a matching of least cost among those who have not met.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use rand::Rng;
use rand::seq::SliceRandom;
use rustworkx_core::max_weight_matching::max_weight_matching;
use rustworkx_core::petgraph::graph::UnGraph;

use super::{Board, Points};
use crate::games::Seat;

/// The costs, gravest first. Each outweighs the sum of all lesser ones over a whole round.
const SECOND_BYE: i128 = 1 << 56;
const THIRD_TIME_ON_A_SIDE: i128 = 1 << 46;
const EACH_QUARTER_POINT_OF_THE_BYE: i128 = 1 << 36;
const EACH_SQUARED_QUARTER_POINT_APART: i128 = 1 << 8;
const SAME_SIDE_DUE: i128 = 1;
/// More than any one pairing costs. Its weight is this less its cost.
const FULL_WEIGHT: i128 = 1 << 58;

/// What the earlier rounds mean for one player.
#[derive(Clone, Default)]
struct History {
    points: Points,
    /// By player.
    has_met: Vec<bool>,
    had_free_point: bool,
    /// South less north, in the game to be paired.
    balance: i32,
    /// The last rounds of that game as south and as north.
    last_as: [Option<usize>; 2],
}

/// The next round for these players, the leaders first and any bye last. `None` if some of them
/// would have to meet again. Sides count only in the rounds for which `is_same_game`.
pub(super) fn pair(
    mut players: Vec<usize>,
    earlier: &[Arc<[Board]>],
    is_same_game: impl Fn(usize) -> bool,
    rng: &mut impl Rng,
) -> Option<Vec<Board>> {
    let seated = earlier.iter().flat_map(|round| round.iter().flat_map(|board| board.seats()));
    let field = seated.map(|(player, ..)| player).chain(players.iter().copied()).max()? + 1;
    let all = histories(field, earlier, is_same_game);
    // The order decides between equal matchings, and between equal claims to south.
    players.shuffle(rng);
    let (bye_node, nodes) = (players.len(), players.len().next_multiple_of(2));
    let edge = |(one, other): (usize, usize)| {
        let history = &all[players[one]];
        let cost = match players.get(other) {
            Some(&other) if history.has_met[other] => return None,
            Some(&other) => history.cost_of_meeting(&all[other]),
            None => history.cost_of_bye(),
        };
        Some((one as u32, other as u32, FULL_WEIGHT - cost))
    };
    let pairs = (0..nodes).flat_map(|one| (one + 1..nodes).map(move |other| (one, other)));
    let graph = UnGraph::<(), i128>::from_edges(pairs.filter_map(edge));
    let Ok(matching) =
        max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
    let mut pairs: Vec<_> = matching.into_iter().map(|(a, b)| [a.min(b), a.max(b)]).collect();
    pairs.sort_unstable();
    let board = |mut pair: [usize; 2]| {
        if pair[1] == bye_node {
            return Board::bye(players[pair[0]]);
        }
        pair.sort_by_key(|&node| all[players[node]].claim_to_south());
        Board::new(players[pair[0]], players[pair[1]])
    };
    let mut boards: Vec<_> = pairs.into_iter().map(board).collect();
    boards.sort_by_key(|board| {
        Reverse(board.north.map(|north| all[board.south].points + all[north].points))
    });
    (2 * boards.len() == nodes).then_some(boards)
}

fn histories(
    field: usize,
    rounds: &[Arc<[Board]>],
    is_same_game: impl Fn(usize) -> bool,
) -> Vec<History> {
    let mut all = vec![History { has_met: vec![false; field], ..History::default() }; field];
    for (round, boards) in rounds.iter().enumerate() {
        for (board, result) in boards.iter().filter_map(|board| Some((board, board.result?))) {
            for (player, seat, opponent) in board.seats() {
                let (history, points) = (&mut all[player], result.points()[seat.index()]);
                history.points = history.points + points;
                history.had_free_point |= !result.is_played() && points == Points::WIN;
                opponent.inspect(|&opponent| history.has_met[opponent] = true);
                if result.is_played() && is_same_game(round) {
                    history.balance += if seat == Seat::FIRST { 1 } else { -1 };
                    history.last_as[seat.index()] = Some(round);
                }
            }
        }
    }
    all
}

impl History {
    fn cost_of_bye(&self) -> i128 {
        SECOND_BYE * i128::from(self.had_free_point)
            + EACH_QUARTER_POINT_OF_THE_BYE * i128::from(self.points.quarters())
    }

    fn cost_of_meeting(&self, other: &Self) -> i128 {
        let are_two_ahead =
            self.balance.min(other.balance) >= 2 || self.balance.max(other.balance) <= -2;
        let gap = self.points.quarters().abs_diff(other.points.quarters());
        let is_same_side_due = self.due_side().is_some() && self.due_side() == other.due_side();
        THIRD_TIME_ON_A_SIDE * i128::from(are_two_ahead)
            + EACH_SQUARED_QUARTER_POINT_APART * i128::from(gap).pow(2)
            + SAME_SIDE_DUE * i128::from(is_same_side_due)
    }

    /// `None` before a first game.
    fn due_side(&self) -> Option<Seat> {
        let [south, north] = self.last_as;
        let is_south = self.balance < 0 || self.balance == 0 && north > south;
        south.or(north).map(|_| if is_south { Seat::FIRST } else { Seat::SECOND })
    }

    /// The lesser of two gets south.
    fn claim_to_south(&self) -> (i32, Reverse<Option<usize>>) {
        (self.balance, Reverse(self.last_as[1]))
    }
}
