//! Games kept in memory only, so that `resume`, `record` and `history` work without a disk.
//!
//! A move locks only its own game. The index is locked when a game starts, gets a public result or
//! is put away.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use jiff::Timestamp;

use super::club::is_scored;
use super::{Change, FinishedGame, HISTORY_LENGTH, KeptGames, SavedGame, TokenHash, lock};
use crate::games::Seat;
use crate::table::{Entry, GameId, ending_of, has_moves};

/// How many finished games are kept, and as many unfinished ones.
pub(super) const MAX_IDLE_GAMES: usize = 1000;
/// The same for the entries of their logs, which take about 40 bytes each.
pub(super) const MAX_IDLE_ENTRIES: usize = 500_000;

pub(super) struct Memory(Mutex<Index>);

#[derive(Default)]
struct Index {
    games: HashMap<GameId, StoredGame>,
    tokens: HashMap<TokenHash, (GameId, Seat)>,
    /// The games that no table holds, oldest first: the unfinished, then the finished.
    idle: [Vec<IdleGame>; 2],
    history: VecDeque<FinishedGame>,
    kept: Arc<KeptGames>,
    /// The club's games that have been removed, and that its tables still name.
    forgotten: Vec<GameId>,
}

struct StoredGame {
    game: Arc<Mutex<SavedGame>>,
    tokens: Vec<(Seat, TokenHash)>,
    owner: IpAddr,
}

/// What decides whether a game is evicted.
struct IdleGame {
    id: GameId,
    owner: IpAddr,
    entries: usize,
    /// It has a move or is scored, or was promised to wait.
    is_valued: bool,
}

/// A table's handle to its game. Dropping it marks the game idle, so that it can be evicted.
pub(super) struct GameHandle {
    memory: Arc<Memory>,
    game: Arc<Mutex<SavedGame>>,
}

impl Memory {
    pub(super) fn new(kept: Arc<KeptGames>) -> Self {
        Self(Mutex::new(Index { kept, ..Index::default() }))
    }

    pub(super) fn create(
        self: &Arc<Self>,
        game: SavedGame,
        tokens: Vec<(Seat, TokenHash)>,
        owner: IpAddr,
    ) -> GameHandle {
        let (id, game) = (game.header.id, Arc::new(Mutex::new(game)));
        let mut index = lock(&self.0);
        index.tokens.extend(tokens.iter().map(|&(seat, hash)| (hash, (id, seat))));
        index.games.insert(id, StoredGame { game: Arc::clone(&game), tokens, owner });
        GameHandle { memory: Arc::clone(self), game }
    }

    pub(super) fn reopen(self: &Arc<Self>, id: GameId) -> Option<(SavedGame, GameHandle)> {
        let mut index = lock(&self.0);
        index.unlist(id);
        let game = Arc::clone(&index.games.get(&id)?.game);
        let saved = lock(&game).clone();
        Some((saved, GameHandle { memory: Arc::clone(self), game }))
    }

    pub(super) fn load(&self, id: GameId) -> Option<SavedGame> {
        let game = Arc::clone(&lock(&self.0).games.get(&id)?.game);
        Some(lock(&game).clone())
    }

    pub(super) fn finished(&self, id: GameId) -> Option<FinishedGame> {
        let game = Arc::clone(&lock(&self.0).games.get(&id)?.game);
        let SavedGame { header, started, log, .. } = &*lock(&game);
        Some(FinishedGame {
            header: header.clone(),
            started: *started,
            ending: ending_of(log)?.clone(),
        })
    }

    pub(super) fn find(&self, token: TokenHash) -> Option<(GameId, Seat)> {
        lock(&self.0).tokens.get(&token).copied()
    }

    pub(super) fn history(&self) -> Vec<FinishedGame> {
        lock(&self.0).history.iter().cloned().collect()
    }

    pub(super) fn take_forgotten(&self) -> Vec<GameId> {
        std::mem::take(&mut lock(&self.0).forgotten)
    }

    pub(super) fn overdue(&self, left_before: Timestamp) -> Vec<GameId> {
        let (index, now) = (lock(&self.0), Timestamp::now());
        let is_due = |id: &GameId| {
            let game = lock(&index.games[id].game);
            let was_left = game.left.is_some_and(|left| left < left_before);
            game.hold().map_or(was_left, |hold| hold.due < now)
        };
        index.idle[0].iter().map(|game| game.id).filter(is_due).collect()
    }
}

impl Index {
    fn unlist(&mut self, id: GameId) {
        self.idle.iter_mut().for_each(|games| games.retain(|game| game.id != id));
    }

    fn remove(&mut self, id: GameId) {
        self.unlist(id);
        self.kept.set(id, None);
        let Some(StoredGame { game, tokens, .. }) = self.games.remove(&id) else { return };
        tokens.iter().for_each(|(_, hash)| _ = self.tokens.remove(hash));
        self.forgotten.extend(lock(&game).header.concerns_club().then_some(id));
    }
}

impl GameHandle {
    pub(super) fn apply(&self, change: Change) {
        match change {
            Change::Append(first, entries, keeping) => {
                if let Some(keeping) = keeping {
                    self.edit(|game| game.keeping = Some(*keeping));
                }
                self.append(first, &entries);
            }
            Change::Reseat(new, tokens) => {
                let (id, index) = (new.header.id, &mut *lock(&self.memory.0));
                index.tokens.extend(tokens.iter().map(|&(seat, hash)| (hash, (id, seat))));
                index.games.entry(id).and_modify(|stored| stored.tokens.extend(tokens));
                self.edit(|game| *game = *new);
            }
            Change::Delete => {
                let id = self.edit(|game| game.header.id);
                lock(&self.memory.0).remove(id);
            }
            Change::Rename(seat, name) => {
                self.edit(|game| game.header.players[seat.index()].name = name)
            }
            Change::Left(left) => self.edit(|game| game.left = left),
            Change::DiscardIfUnplayed => {
                let is_unplayed = |SavedGame { header, log, keeping, .. }: &mut SavedGame| {
                    let stays = has_moves(log) || keeping.is_some() || is_scored(header, log);
                    ending_of(log).is_some() && !stays
                };
                if self.edit(is_unplayed) {
                    self.apply(Change::Delete);
                }
            }
        }
    }

    fn append(&self, first: usize, entries: &[Entry]) {
        self.edit(|game| {
            game.log.truncate(first);
            game.log.extend_from_slice(entries);
        });
        let Some(ending) = ending_of(entries).filter(|ending| ending.winners.is_some()) else {
            return;
        };
        let (header, started) = self.edit(|game| (game.header.clone(), game.started));
        if header.is_listed() && self.edit(|game| has_moves(&game.log)) {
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
        let (id, entries, is_valued, is_finished) =
            self.edit(|SavedGame { header, log, keeping, .. }| {
                (
                    header.id,
                    log.len(),
                    has_moves(log) || keeping.is_some() || is_scored(header, log),
                    ending_of(log).is_some(),
                )
            });
        let index = &mut *lock(&self.memory.0);
        let Some(&StoredGame { owner, .. }) = index.games.get(&id) else { return };
        index.unlist(id);
        let kind = usize::from(is_finished);
        index.idle[kind].push(IdleGame { id, owner, entries, is_valued });
        while let Some(id) = next_to_evict(&index.idle[kind]) {
            index.remove(id);
        }
    }
}

/// `None` within the limits. Otherwise games that are not valued go first, and of the games in
/// question the oldest of the owner who uses the most room.
fn next_to_evict(games: &[IdleGame]) -> Option<GameId> {
    let entries: usize = games.iter().map(|game| game.entries).sum();
    if games.len() <= MAX_IDLE_GAMES && entries <= MAX_IDLE_ENTRIES {
        return None;
    }
    let spares_valued = entries <= MAX_IDLE_ENTRIES && games.iter().any(|game| !game.is_valued);
    let is_candidate = |game: &&IdleGame| !(spares_valued && game.is_valued);
    let size = |game: &IdleGame| game.entries + MAX_IDLE_ENTRIES / MAX_IDLE_GAMES;
    let mut room = BTreeMap::<IpAddr, usize>::new();
    for run in games.chunk_by(|one, next| one.owner == next.owner) {
        *room.entry(run[0].owner).or_default() +=
            run.iter().filter(is_candidate).map(size).sum::<usize>();
    }
    let most = *room.values().max()?;
    games.iter().filter(is_candidate).find(|game| room[&game.owner] == most).map(|game| game.id)
}
