//! Games kept in memory only, so that `resume`, `record` and `history` work without a disk.
//!
//! A move locks only its own game. The index is locked when a game starts, gets a public result or
//! is put away.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Change, FinishedGame, HISTORY_LENGTH, SavedGame, TokenHash};
use crate::games::Seat;
use crate::table::{Entry, GameId, ending_of};

/// How many finished games are kept, and as many unfinished ones. The oldest go first.
pub(super) const MAX_IDLE_GAMES: usize = 1000;

#[derive(Default)]
pub(super) struct Memory(Mutex<Index>);

#[derive(Default)]
struct Index {
    games: HashMap<GameId, StoredGame>,
    tokens: HashMap<TokenHash, (GameId, Seat)>,
    /// The games that no table holds, oldest first: the unfinished, then the finished.
    idle: [VecDeque<GameId>; 2],
    history: VecDeque<FinishedGame>,
}

struct StoredGame {
    game: Arc<Mutex<SavedGame>>,
    tokens: Vec<(Seat, TokenHash)>,
}

/// A table's handle to its game. Dropping it marks the game idle, so that it can be evicted.
pub(super) struct GameHandle {
    memory: Arc<Memory>,
    game: Arc<Mutex<SavedGame>>,
}

impl Memory {
    pub(super) fn create(
        self: &Arc<Self>,
        game: SavedGame,
        tokens: Vec<(Seat, TokenHash)>,
    ) -> GameHandle {
        let (id, game) = (game.header.id, Arc::new(Mutex::new(game)));
        let mut index = lock(&self.0);
        index.tokens.extend(tokens.iter().map(|&(seat, hash)| (hash, (id, seat))));
        index.games.insert(id, StoredGame { game: Arc::clone(&game), tokens });
        GameHandle { memory: Arc::clone(self), game }
    }

    pub(super) fn reopen(self: &Arc<Self>, id: GameId) -> Option<(SavedGame, GameHandle)> {
        let mut index = lock(&self.0);
        index.idle.iter_mut().for_each(|queue| queue.retain(|&other| other != id));
        let game = Arc::clone(&index.games.get(&id)?.game);
        let saved = lock(&game).clone();
        Some((saved, GameHandle { memory: Arc::clone(self), game }))
    }

    pub(super) fn load(&self, id: GameId) -> Option<SavedGame> {
        lock(&self.0).games.get(&id).map(|stored| lock(&stored.game).clone())
    }

    pub(super) fn find(&self, token: TokenHash) -> Option<(GameId, Seat)> {
        lock(&self.0).tokens.get(&token).copied()
    }

    pub(super) fn history(&self) -> Vec<FinishedGame> {
        lock(&self.0).history.iter().cloned().collect()
    }
}

impl GameHandle {
    pub(super) fn apply(&self, change: Change) {
        match change {
            Change::Append(_, entries) => self.append(&entries),
            Change::Rename(seat, name) => {
                self.edit(|game| game.header.players[seat.index()].name = name)
            }
            Change::Left(left) => self.edit(|game| game.left = left),
        }
    }

    fn append(&self, entries: &[Entry]) {
        self.edit(|game| game.log.extend_from_slice(entries));
        let Some(ending) = ending_of(entries).filter(|ending| ending.winners.is_some()) else {
            return;
        };
        let (header, started) = self.edit(|game| (game.header.clone(), game.started));
        if header.code.is_none() {
            let history = &mut lock(&self.memory.0).history;
            history.push_front(FinishedGame { header, started, ending: ending.clone() });
            history.truncate(HISTORY_LENGTH);
        }
    }

    fn edit<T>(&self, change: impl FnOnce(&mut SavedGame) -> T) -> T {
        change(&mut lock(&self.game))
    }
}

impl Drop for GameHandle {
    fn drop(&mut self) {
        let (id, is_finished) = self.edit(|game| (game.header.id, ending_of(&game.log).is_some()));
        let index = &mut *lock(&self.memory.0);
        let queue = &mut index.idle[usize::from(is_finished)];
        queue.push_back(id);
        if queue.len() > MAX_IDLE_GAMES
            && let Some(oldest) = queue.pop_front().and_then(|id| index.games.remove(&id))
        {
            for (_, hash) in oldest.tokens {
                index.tokens.remove(&hash);
            }
        }
    }
}

/// Every change here is complete in one step, so a panic elsewhere leaves the data consistent.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
