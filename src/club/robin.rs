//! Round-robin pairings, by Berger's tables.

use std::cmp::Ordering;

use super::Board;

/// An odd field gets a spare number, and whoever meets it rests.
pub(super) fn rounds(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

/// `round` counts from 1, as the players' numbers do in here.
pub(super) fn pair(players: usize, round: usize) -> Vec<Board> {
    let (cycle, last) = (rounds(players), rounds(players) + 1);
    let pairing = |player: usize| {
        let other = (round + cycle - player) % cycle + 1;
        match player.cmp(&other) {
            Ordering::Equal if round % 2 == 1 => Some((player, last)),
            Ordering::Equal => Some((last, player)),
            Ordering::Less if (player + other) % 2 == 1 => Some((player, other)),
            Ordering::Less => Some((other, player)),
            Ordering::Greater => None,
        }
    };
    let games = (1..=cycle).filter_map(pairing).filter(|&(a, b)| a.max(b) <= players);
    games.map(|(south, north)| Board::new(south - 1, north - 1)).collect()
}
