mod credentials;
mod events;
mod pairing;
mod rating;
mod standings;
mod tournament;

use std::sync::Arc;

use jiff::Timestamp;
use rand::SeedableRng;

use super::{Board, GameResult, PersonId, Settings, System, Tournament};
use crate::games::GameRng;
use crate::table::{AccountId, Name};

const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

fn rng(seed: u64) -> GameRng {
    GameRng::seed_from_u64(seed)
}

fn guest(name: &str) -> (Name, Option<AccountId>) {
    (name.parse().unwrap(), None)
}

/// Rounds are parted by `/`, and boards by commas: `0 1 1-0, 2 bye`.
fn rounds(text: &str) -> Vec<Arc<[Board]>> {
    let board = |text: &str| match text.split_whitespace().collect::<Vec<_>>()[..] {
        [player, "bye"] => Board::bye(player.parse().unwrap()),
        [south, north, result] => Board {
            result: result.parse().ok(),
            ..Board::new(south.parse().unwrap(), north.parse().unwrap())
        },
        _ => panic!("{text}"),
    };
    text.split(" / ").map(|round| round.split(',').map(board).collect()).collect()
}

/// With no break. The entrants are `P1` and so on, and each has that number as its id.
fn open(system: System, games: &str, rounds: Option<u16>, entrants: u32) -> Tournament {
    let games = games.split('/').map(|game| game.parse().unwrap()).collect();
    let settings =
        Settings { games, rounds, break_time: Default::default(), ..Settings::new(system) };
    let mut tournament = Tournament::new(settings, guest("Maker"), NOW);
    for number in 1..=entrants {
        assert_eq!(tournament.enter(None, guest(&format!("P{number}"))), Ok(PersonId(number)));
    }
    tournament
}

/// The same in its first round.
fn started(system: System, games: &str, rounds: Option<u16>, entrants: u32) -> Tournament {
    let mut tournament = open(system, games, rounds, entrants);
    tournament.start(NOW).unwrap();
    tournament.advance(NOW, &mut rng(1));
    tournament
}

fn finish_round(tournament: &mut Tournament, mut result: impl FnMut(Board) -> GameResult) {
    for board in tournament.boards().to_vec() {
        board.running_game().inspect(|&game| tournament.record(game, result(board), NOW));
    }
}
