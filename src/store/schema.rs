//! The database's format, and the checks that come before its first write.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::OpenError;

/// Each step brings the format from its index to the next version. Released steps never change.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE games (
        serial   INTEGER PRIMARY KEY,
        id       TEXT NOT NULL UNIQUE,
        game     TEXT NOT NULL,
        revision INTEGER NOT NULL,
        clock    TEXT,
        code     TEXT,
        draws    INTEGER NOT NULL,
        started  INTEGER NOT NULL,
        left_at  INTEGER,
        ended    INTEGER,
        result   TEXT
    ) STRICT;
    CREATE INDEX games_running ON games (serial) WHERE ended IS NULL AND left_at IS NULL;
    CREATE INDEX games_listed ON games (ended) WHERE code IS NULL AND result IS NOT NULL;

    CREATE TABLE seats (
        game       INTEGER NOT NULL,
        seat       INTEGER NOT NULL,
        name       TEXT NOT NULL,
        bot        INTEGER,
        wins       INTEGER NOT NULL,
        token_hash BLOB UNIQUE,
        PRIMARY KEY (game, seat)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE entries (
        game   INTEGER NOT NULL,
        number INTEGER NOT NULL,
        entry  TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT, WITHOUT ROWID;
"];

const VERSION: i32 = MIGRATIONS.len() as i32;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"MNCL");

/// A larger file gets only the quick checks, so that start-up does not grow with the archive.
const FULL_CHECK_BYTES: u64 = 64 << 20;

/// Makes sure, without writing, that the file is absent, empty, or a valid database of ours.
pub(super) fn check(path: &Path) -> Result<(), OpenError> {
    let Ok(size @ 1..) = path.metadata().map(|metadata| metadata.len()) else { return Ok(()) };
    let refuse = |error| classify(path, &error);
    let damaged = |why: &str| Err(OpenError::Damaged(path.into(), why.into()));
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(refuse)?;
    let number = |sql: &str| db.query_row(sql, [], |row| row.get::<_, i32>(0)).map_err(refuse);
    let version = number("PRAGMA user_version")?;
    if version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(());
    }
    if version < 1 || number("PRAGMA application_id")? != APPLICATION_ID {
        return damaged("another program made it");
    }
    if version > VERSION {
        return Err(OpenError::Newer(path.into(), version));
    }
    for (table, key) in [("games", "serial"), ("seats", "game"), ("entries", "game")] {
        if number(&format!("SELECT count(*) FROM sqlite_schema WHERE name = '{table}'"))? == 0 {
            return damaged("a table is missing");
        }
        number(&format!("SELECT max({key}) IS NULL FROM {table}"))?;
    }
    if size <= FULL_CHECK_BYTES
        && number("SELECT quick_check = 'ok' FROM pragma_quick_check(1)")? == 0
    {
        return damaged("its pages fail SQLite's check");
    }
    Ok(())
}

/// Sets a checked database up for durable writes, and brings it to the current format.
pub(super) fn prepare(db: &mut Connection) -> rusqlite::Result<()> {
    // Each move in a commit rewrites a page of its own, so small pages make moves cheaper.
    db.execute_batch(
        "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
         PRAGMA temp_store = MEMORY;",
    )?;
    let version: i32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version < VERSION {
        let upgrade = db.transaction()?;
        MIGRATIONS[version as usize..].iter().try_for_each(|step| upgrade.execute_batch(step))?;
        upgrade.pragma_update(None, "application_id", APPLICATION_ID)?;
        upgrade.pragma_update(None, "user_version", VERSION)?;
        upgrade.commit()?;
    }
    Ok(())
}

/// Tells damage from a folder that cannot be used, because the remedies differ.
pub(super) fn classify(path: &Path, error: &rusqlite::Error) -> OpenError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            OpenError::Damaged(path.into(), error.to_string())
        }
        _ => OpenError::Unusable(path.into(), error.to_string()),
    }
}
