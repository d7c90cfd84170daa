//! Where games and the club are kept: in SQLite, or for a server without storage in a bounded memory.

mod backup;
mod checkpoint;
mod club;
mod disk;
mod files;
mod journal;
mod kept;
mod memory;
mod migrations;
mod queries;
mod reader;
mod recent;
mod schema;
mod sql;
#[cfg(test)]
mod tests;
mod writes;

use std::collections::HashSet;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::try_join_all;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use smallvec::SmallVec;

pub(crate) use self::backup::backup;
use self::club::GameEffect;
pub(crate) use self::club::{
    Club, KeyHash, RatedRecord, RatingChanges, SanctionId, SanctionTarget, StoredTournament,
};
use self::disk::Disk;
pub(crate) use self::journal::Journal;
use self::journal::Target;
use self::kept::KeptGame;
pub(crate) use self::kept::{Hold, Keeping, KeptGames};
use self::memory::Memory;
use self::writes::Write;
use crate::club::Tournament;
use crate::games::{Ending, Seat, Seats};
use crate::table::{Code, Entry, GameId, Header, Name, Serial, Token};

/// How many finished games `history` lists.
const HISTORY_LENGTH: usize = 20;
/// How many games one commit prunes. Moves wait for it.
const PRUNE_BATCH: u32 = 8;

pub(crate) struct Store {
    pub(crate) kept: Arc<KeptGames>,
    pub(crate) club: Arc<Club>,
    backend: Backend,
    next_serial: AtomicI64,
    /// The games that `history` has skipped, so that each is logged once.
    damaged: Mutex<HashSet<Serial>>,
}

enum Backend {
    Disk(Disk),
    Memory(Arc<Memory>),
}

#[derive(Clone, Debug)]
pub(crate) struct SavedGame {
    pub(crate) header: Header,
    /// The revision of the rules that it was played under.
    pub(crate) revision: u16,
    pub(crate) started: Timestamp,
    /// When its players left it unfinished, or when the server restarted without them.
    pub(crate) left: Option<Timestamp>,
    pub(crate) log: Vec<Entry>,
    pub(crate) keeping: Option<Keeping>,
}

#[derive(Clone, Debug)]
pub(crate) struct FinishedGame {
    pub(crate) header: Header,
    pub(crate) started: Timestamp,
    pub(crate) ending: Ending,
}

/// Why a server cannot start on a data folder. Nothing in the database has been changed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("another server is using {0}; stop it, or give this one its own --data folder")]
    InUse(PathBuf),
    #[error("{0} was written by a newer release (format version {1}); upgrade this server")]
    Newer(PathBuf, i32),
    #[error("{0} is damaged or is not a game database ({1}); restore a backup, or move it away")]
    Damaged(PathBuf, String),
    #[error("cannot write to {0}; the server's user must own the data folder and its files")]
    Forbidden(PathBuf),
    #[error("cannot use {0} ({1}); choose another --data folder, or run with --ephemeral")]
    Unusable(PathBuf, String),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(Arc<str>);

/// A change to a game that is already stored.
enum Change {
    /// The index of the first new entry, which is the length of the stored log.
    Append(usize, SmallVec<[Entry; 1]>, Option<Box<Keeping>>),
    /// A waiting table has another player, or has started. The tokens are added to those it has.
    Reseat(Box<SavedGame>, Vec<(Seat, TokenHash)>),
    Rename(Seat, Name),
    Left(Option<Timestamp>),
    DiscardIfUnplayed,
    Delete,
}

/// The stored form of a token. Tokens are random, so one fast hash protects them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct TokenHash([u8; 16]);

impl Store {
    /// Opens the database in `folder`, or makes it. `on_commit` gets each commit's duration.
    pub(crate) fn open(
        folder: &Path,
        on_commit: impl Fn(Duration) + Send + 'static,
    ) -> Result<Self, OpenError> {
        let kept = Arc::default();
        let (disk, last, indexes) = Disk::open(folder, &kept, on_commit)?;
        Ok(Self::new(Backend::Disk(disk.clone()), last, kept, Club::on_disk(disk, indexes)))
    }

    pub(crate) fn in_memory() -> Self {
        let kept = Arc::default();
        let games = Arc::new(Memory::new(Arc::clone(&kept)));
        Self::new(Backend::Memory(Arc::clone(&games)), Serial(0), kept, Club::in_memory(games))
    }

    fn new(backend: Backend, last: Serial, kept: Arc<KeptGames>, club: Club) -> Self {
        let (club, next_serial) = (Arc::new(club), AtomicI64::new(last.0 + 1));
        Self { kept, club, backend, next_serial, damaged: Mutex::default() }
    }

    pub(crate) fn is_durable(&self) -> bool {
        matches!(self.backend, Backend::Disk(_))
    }

    pub(crate) fn next_serial(&self) -> Serial {
        Serial(self.next_serial.fetch_add(1, Ordering::Relaxed))
    }

    /// Stores a new game with the first entries of its log. When memory is full, those of the
    /// `owner` with the most go first.
    pub(crate) async fn create(
        &self,
        game: SavedGame,
        tokens: &[(Seat, Token)],
        owner: IpAddr,
    ) -> Result<Journal, StoreError> {
        let (id, entry) = (game.header.id, game.index_entry());
        let effect = GameEffect::of_seats(&game.header);
        let (target, write) = self.prepare(game, tokens, owner);
        match (&self.backend, write, effect) {
            (_, write, Some(effect)) => {
                _ = Arc::clone(&self.club).write_game(write, effect).await?
            }
            (Backend::Disk(disk), Some(write), None) => disk.clone().write(write).await?,
            _ => {}
        }
        if entry.is_some() {
            self.kept.set(id, entry);
        }
        Ok(Journal::new(target, id, self))
    }

    /// Stores a tournament's latest round together with its games.
    pub(crate) async fn begin_round(
        &self,
        (code, owner): (Code, IpAddr),
        tournament: Arc<Tournament>,
        games: Vec<(SavedGame, [(Seat, Token); 2])>,
    ) -> Result<(), StoreError> {
        let (mut writes, mut effects, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (game, tokens) in games {
            effects.extend(GameEffect::of_seats(&game.header));
            entries.extend(game.index_entry().map(|entry| (game.header.id, entry)));
            writes.extend(self.prepare(game, &tokens, owner).1);
        }
        self.club.write_round((code, owner), tournament, writes, effects).await?;
        entries.into_iter().for_each(|(id, entry)| self.kept.set(id, Some(entry)));
        Ok(())
    }

    /// In memory this stores the game. On disk the write is still to be done.
    fn prepare(
        &self,
        game: SavedGame,
        tokens: &[(Seat, Token)],
        owner: IpAddr,
    ) -> (Target, Option<Write>) {
        let (serial, tokens) = (game.header.serial, TokenHash::of_all(tokens));
        match &self.backend {
            Backend::Disk(disk) => {
                (Target::Disk(disk.clone(), serial), Some(Write::Create(Box::new(game), tokens)))
            }
            Backend::Memory(memory) => (Target::Memory(memory.create(game, tokens, owner)), None),
        }
    }

    /// Loads a game to resume it.
    pub(crate) async fn reopen(
        &self,
        id: GameId,
    ) -> Result<Option<(SavedGame, Journal)>, StoreError> {
        let opened = match &self.backend {
            Backend::Disk(disk) => self.load(id).await?.map(|game| {
                let target = Target::Disk(disk.clone(), game.header.serial);
                (game, target)
            }),
            Backend::Memory(memory) => {
                memory.reopen(id).map(|(game, handle)| (game, Target::Memory(handle)))
            }
        };
        Ok(opened.map(|(game, target)| (game, Journal::new(target, id, self))))
    }

    pub(crate) async fn load(&self, id: GameId) -> Result<Option<SavedGame>, StoreError> {
        match &self.backend {
            Backend::Disk(disk) => disk.read(move |db| queries::load(db, id)).await,
            Backend::Memory(memory) => Ok(memory.load(id)),
        }
    }

    /// The game and seat that a token belongs to.
    pub(crate) async fn find(&self, token: Token) -> Result<Option<(GameId, Seat)>, StoreError> {
        let hash = TokenHash::of(token);
        match &self.backend {
            Backend::Disk(disk) => disk.read(move |db| queries::find(db, hash)).await,
            Backend::Memory(memory) => Ok(memory.find(hash)),
        }
    }

    /// The latest public games that have a move and a result, newest first.
    pub(crate) async fn history(&self) -> Result<Vec<FinishedGame>, StoreError> {
        let rows = match &self.backend {
            Backend::Disk(disk) => disk.read(queries::history).await?,
            Backend::Memory(memory) => return Ok(memory.history()),
        };
        let readable = |(serial, game): (Serial, rusqlite::Result<FinishedGame>)| {
            if let Err(error) = &game
                && lock(&self.damaged).insert(serial)
            {
                tracing::error!(%error, serial = serial.0, "history skips a damaged game");
            }
            game.ok()
        };
        Ok(rows.into_iter().filter_map(readable).take(HISTORY_LENGTH).collect())
    }

    /// Those of these games that have ended, and can be read.
    pub(crate) async fn finished(&self, ids: Vec<GameId>) -> Result<Vec<FinishedGame>, StoreError> {
        let ids = ids.into_iter();
        match &self.backend {
            Backend::Disk(disk) => {
                disk.read(|db| Ok(ids.filter_map(|id| queries::finished(db, id).ok()?).collect()))
                    .await
            }
            Backend::Memory(memory) => Ok(ids.filter_map(|id| memory.finished(id)).collect()),
        }
    }

    /// Up to `limit` unfinished games: the kept ones that are due, and the others that everyone
    /// left before `left`.
    pub(crate) async fn overdue(
        &self,
        left: Timestamp,
        limit: u32,
    ) -> Result<Vec<GameId>, StoreError> {
        match &self.backend {
            Backend::Disk(disk) => disk.read(move |db| queries::overdue(db, left, limit)).await,
            Backend::Memory(memory) => Ok(memory.overdue(left)),
        }
    }

    /// Deletes a few games that ended before this time, and returns how many.
    pub(crate) async fn prune(&self, time: Timestamp) -> Result<usize, StoreError> {
        let Backend::Disk(disk) = &self.backend else { return Ok(0) };
        let games = disk.read(move |db| queries::ended_before(db, time, PRUNE_BATCH)).await?;
        let deletions =
            games.into_iter().map(|game| disk.clone().write(Write::Change(game, Change::Delete)));
        Ok(try_join_all(deletions).await?.len())
    }

    /// Waits until nothing can be written any more: after [`Self::close`], or a panic.
    pub(crate) async fn stopped(&self) {
        match &self.backend {
            Backend::Disk(disk) => disk.stopped().await,
            Backend::Memory(_) => std::future::pending().await,
        }
    }

    /// Finishes the writes that are under way, and closes the database.
    pub(crate) async fn close(&self) {
        if let Backend::Disk(disk) = &self.backend {
            disk.close().await;
        }
    }
}

impl SavedGame {
    /// A game that starts now.
    pub(crate) fn new(header: Header, log: &[Entry], keeping: Option<Keeping>) -> Self {
        let (revision, started) = (header.terms.spec.variant().revision, Timestamp::now());
        Self { header, revision, started, left: None, log: log.to_vec(), keeping }
    }

    pub(crate) fn vacant(&self) -> Seats {
        self.keeping.as_ref().map_or(Seats::NONE, |keeping| keeping.vacant)
    }

    pub(crate) fn hold(&self) -> Option<Hold> {
        self.keeping.as_ref()?.hold
    }

    fn index_entry(&self) -> Option<KeptGame> {
        self.keeping.as_ref()?.index_entry(self.header.code)
    }
}

impl TokenHash {
    fn of(token: Token) -> Self {
        let digest = Sha256::digest(token.to_string());
        Self(std::array::from_fn(|index| digest[index]))
    }

    fn of_all(tokens: &[(Seat, Token)]) -> Vec<(Seat, Self)> {
        tokens.iter().map(|&(seat, token)| (seat, Self::of(token))).collect()
    }
}

impl StoreError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string().into())
    }

    fn closed() -> Self {
        Self::new("the database is closed")
    }
}

/// Every change under a lock is complete in one step, so a panic leaves the data consistent.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
