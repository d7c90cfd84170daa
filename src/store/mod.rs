//! Where games are kept: in SQLite, or for a server without storage in a bounded memory.

mod disk;
mod memory;
mod queries;
mod schema;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use self::disk::Disk;
use self::memory::{GameHandle, Memory};
use self::queries::Write;
use crate::games::{Ending, Seat};
use crate::table::{Entry, GameId, Header, Name, Serial, Token};

/// How many finished games `history` lists.
const HISTORY_LENGTH: usize = 20;

#[derive(Clone)]
pub(crate) struct Store {
    backend: Backend,
    next_serial: Arc<AtomicI64>,
}

#[derive(Clone)]
enum Backend {
    Disk(Disk),
    Memory(Arc<Memory>),
}

/// Writes one running game's changes to the store. When a call returns `Ok`, the change is durable.
pub(crate) struct Journal(Target);

enum Target {
    Disk(Disk, Serial),
    Memory(GameHandle),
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
    #[error("cannot use {0} ({1}); choose another --data folder, or run with --ephemeral")]
    Unusable(PathBuf, String),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(Arc<str>);

/// A change to a game that is already stored.
enum Change {
    Append(usize, SmallVec<[Entry; 1]>),
    Rename(Seat, Name),
    Left(Option<Timestamp>),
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
        let (disk, last) = Disk::open(folder, on_commit)?;
        Ok(Self { backend: Backend::Disk(disk), next_serial: Arc::new(AtomicI64::new(last.0 + 1)) })
    }

    pub(crate) fn in_memory() -> Self {
        Self { backend: Backend::Memory(Arc::default()), next_serial: Arc::new(AtomicI64::new(1)) }
    }

    pub(crate) fn is_durable(&self) -> bool {
        matches!(self.backend, Backend::Disk(_))
    }

    pub(crate) fn next_serial(&self) -> Serial {
        Serial(self.next_serial.fetch_add(1, Ordering::Relaxed))
    }

    /// Stores a new game with the first entries of its log.
    pub(crate) async fn create(
        &self,
        header: &Header,
        tokens: &[(Seat, Token)],
        log: &[Entry],
    ) -> Result<Journal, StoreError> {
        let game = SavedGame {
            header: header.clone(),
            revision: header.spec.entry().revision,
            started: Timestamp::now(),
            left: None,
            log: log.to_vec(),
        };
        let tokens = tokens.iter().map(|&(seat, token)| (seat, TokenHash::of(token))).collect();
        Ok(Journal(match &self.backend {
            Backend::Disk(disk) => {
                disk.write(Write::Create(Box::new(game), tokens)).await?;
                Target::Disk(disk.clone(), header.serial)
            }
            Backend::Memory(memory) => Target::Memory(memory.create(game, tokens)),
        }))
    }

    /// Loads a game to resume it.
    pub(crate) async fn reopen(
        &self,
        id: GameId,
    ) -> Result<Option<(SavedGame, Journal)>, StoreError> {
        Ok(match &self.backend {
            Backend::Disk(disk) => self.load(id).await?.map(|game| {
                let journal = Journal(Target::Disk(disk.clone(), game.header.serial));
                (game, journal)
            }),
            Backend::Memory(memory) => {
                memory.reopen(id).map(|(game, handle)| (game, Journal(Target::Memory(handle))))
            }
        })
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

    /// The latest public games that have a result, newest first.
    pub(crate) async fn history(&self) -> Result<Vec<FinishedGame>, StoreError> {
        match &self.backend {
            Backend::Disk(disk) => disk.read(queries::history).await,
            Backend::Memory(memory) => Ok(memory.history()),
        }
    }

    /// Finishes the writes that are under way, and closes the database.
    pub(crate) async fn close(&self) {
        if let Backend::Disk(disk) = &self.backend {
            disk.close().await;
        }
    }
}

impl Journal {
    /// Adds entries to the log, the first of them at index `first`.
    pub(crate) async fn append(&self, first: usize, entries: &[Entry]) -> Result<(), StoreError> {
        self.write(Change::Append(first, entries.into())).await
    }

    pub(crate) async fn rename(&self, seat: Seat, name: Name) -> Result<(), StoreError> {
        self.write(Change::Rename(seat, name)).await
    }

    /// Notes when everyone left the game, or with `None` that someone is back.
    pub(crate) async fn set_left(&self, left: Option<Timestamp>) -> Result<(), StoreError> {
        self.write(Change::Left(left)).await
    }

    async fn write(&self, change: Change) -> Result<(), StoreError> {
        match &self.0 {
            // Boxed to keep the future of every table's task small.
            Target::Disk(disk, game) => Box::pin(disk.write(Write::Change(*game, change))).await?,
            Target::Memory(handle) => handle.apply(change),
        }
        Ok(())
    }
}

impl TokenHash {
    fn of(token: Token) -> Self {
        let digest = Sha256::digest(token.to_string());
        Self(std::array::from_fn(|index| digest[index]))
    }
}

impl StoreError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string().into())
    }
}
