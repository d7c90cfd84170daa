//! The club's tables: accounts, ratings, tournaments and sanctions.
//!
//! A server without storage keeps the same tables in an SQLite database in memory. What the lobby
//! and the tables must know without waiting is also in [`Indexes`], which follow each commit. So a
//! caller must not drop a write's future.

mod accounts;
mod games;
mod index;
mod ratings;
mod sanctions;
mod tournaments;

use std::sync::{Arc, Mutex};

use derive_more::Deref;
use rusqlite::{Connection, Result};
use sha2::{Digest, Sha256};

pub(crate) use self::accounts::KeyHash;
pub(super) use self::games::{GameEffect, is_scored};
use self::index::Accounts;
pub(crate) use self::ratings::{RatedRecord, RatingChanges};
use self::sanctions::Sanctions;
pub(crate) use self::sanctions::{SanctionId, SanctionTarget};
pub(crate) use self::tournaments::StoredTournament;
use super::disk::Disk;
use super::memory::Memory;
use super::reader::Reader;
use super::writes::Write;
use super::{StoreError, lock, migrations};
use crate::club::{Person, PersonId};
use crate::table::{AccountId, Code, GameId, Token};

#[derive(Deref)]
pub(crate) struct Club {
    database: Database,
    #[deref]
    indexes: Indexes,
}

pub(crate) struct Indexes {
    pub(crate) accounts: Accounts,
    pub(crate) sanctions: Sanctions,
    /// Tokens are stored as hashes. Those that the server must give out again are made from this.
    token_secret: [u8; 32],
}

enum Database {
    Disk(Disk),
    /// With the games that its tables name.
    Memory(Reader, Arc<Memory>),
}

impl Indexes {
    pub(super) fn read(db: &Connection) -> Result<Self> {
        Ok(Self {
            accounts: Accounts::read(db)?,
            sanctions: Sanctions::read(db)?,
            token_secret: db.query_row("SELECT secret FROM token_secret", [], |row| row.get(0))?,
        })
    }
}

impl Club {
    pub(super) fn on_disk(disk: Disk, indexes: Indexes) -> Self {
        Self { database: Database::Disk(disk), indexes }
    }

    pub(super) fn in_memory(games: Arc<Memory>) -> Self {
        let open = || -> Result<_> {
            let mut db = Connection::open_in_memory()?;
            db.execute_batch("PRAGMA page_size = 1024; PRAGMA temp_store = MEMORY")?;
            migrations::run(&mut db)?;
            Ok((Indexes::read(&db)?, db))
        };
        let (indexes, db) = open().expect("only a lack of memory could fail");
        Self { database: Database::Memory(Reader::new(db), games), indexes }
    }

    pub(crate) fn account_token(&self, game: GameId, AccountId(account): AccountId) -> Token {
        self.token(&format!("game {game} account {account}"))
    }

    /// That of an entrant's seat.
    pub(crate) fn board_token(&self, game: GameId, person: &Person) -> Token {
        match person.account {
            Some(account) => self.account_token(game, account),
            None => self.token(&format!("game {game} person {}", person.id.0)),
        }
    }

    pub(crate) fn tournament_token(&self, code: Code, PersonId(person): PersonId) -> Token {
        self.token(&format!("tournament {code} person {person}"))
    }

    fn token(&self, label: &str) -> Token {
        let digest = Sha256::new_with_prefix(self.token_secret).chain_update(label).finalize();
        Token::from_digest(digest.into())
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        match &self.database {
            Database::Disk(disk) => disk.read(query).await,
            Database::Memory(db, _) => db.with(|db| query(db)).await?.map_err(StoreError::new),
        }
    }

    /// Runs `change` in one transaction, and returns its result once that is committed.
    async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.write_after(Vec::new(), change).await
    }

    /// The same, in one transaction with these writes to games on disk.
    async fn write_after<T: Send + 'static>(
        &self,
        games: Vec<Write>,
        change: impl Fn(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        match &self.database {
            Database::Disk(disk) => {
                let output = Arc::new(Mutex::new(None));
                let slot = Arc::clone(&output);
                let run = move |db: &Connection| change(db).map(|it| *lock(&slot) = Some(it));
                disk.clone().write(Write::Club(games, Box::new(run))).await?;
                lock(&output).take().ok_or_else(StoreError::closed)
            }
            Database::Memory(db, memory) => {
                let forgotten = memory.take_forgotten();
                let run = move |db: &mut Connection| {
                    let db = db.transaction()?;
                    forgotten.into_iter().try_for_each(|game| games::forget(&db, game))?;
                    let output = change(&db)?;
                    db.commit().map(|()| output)
                };
                db.with(run).await?.map_err(StoreError::new)
            }
        }
    }
}
