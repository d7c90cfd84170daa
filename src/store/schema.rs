//! The checks and settings that come before a database's first write.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::migrations::{self, APPLICATION_ID, VERSION};
use super::{OpenError, files};

/// A larger file gets only the quick checks, so that start-up does not grow with the archive.
const FULL_CHECK_BYTES: u64 = 64 << 20;

/// For reading pages once, at the start. A full cache would stay resident after it was freed.
const SCAN_CACHE_PAGES: i32 = 64;

/// Makes sure, without writing, that the file is absent, empty, or a valid database of ours.
pub(super) fn check(path: &Path) -> Result<(), OpenError> {
    let Ok(size @ 1..) = path.metadata().map(|metadata| metadata.len()) else { return Ok(()) };
    let refuse = |error| classify(path, &error);
    let damaged = |why: &str| Err(OpenError::Damaged(path.into(), why.into()));
    // A kill during the first start leaves a journal, which only a writer can roll back.
    let access = if files::companion(path, "-journal").exists() {
        OpenFlags::SQLITE_OPEN_READ_WRITE
    } else {
        OpenFlags::SQLITE_OPEN_READ_ONLY
    };
    let db = Connection::open_with_flags(path, access).map_err(refuse)?;
    db.pragma_update(None, "cache_size", SCAN_CACHE_PAGES).map_err(refuse)?;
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

/// Whether the file is a game database of any version.
pub(super) fn is_ours(path: &Path) -> bool {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    db.and_then(|db| db.pragma_query_value(None, "application_id", |row| row.get(0)))
        == Ok(APPLICATION_ID)
}

/// Sets a checked database up for durable writes, and brings it to the current format.
pub(super) fn prepare(db: &mut Connection) -> rusqlite::Result<()> {
    make_durable(db)?;
    // A commit changes a few bytes in each page that it writes, so small pages make it cheaper.
    // The write-ahead log grows while another program reads, and the size limit shrinks it again.
    // SQLite's own checkpoints are only for large writes, which fill the log before ours are due.
    db.execute_batch(
        "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 4194304;
         PRAGMA wal_autocheckpoint = 8192; PRAGMA temp_store = MEMORY;",
    )?;
    migrations::run(db)
}

pub(super) fn with_small_cache<T>(
    db: &mut Connection,
    scan: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let usual: i32 = db.pragma_query_value(None, "cache_size", |row| row.get(0))?;
    db.pragma_update(None, "cache_size", SCAN_CACHE_PAGES)?;
    let result = scan(db)?;
    db.pragma_update(None, "cache_size", usual).map(|()| result)
}

/// On macOS only a full sync reaches the disk.
pub(super) fn make_durable(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
}

/// Tells damage from a folder that cannot be used, because the remedies differ.
pub(super) fn classify(path: &Path, error: &rusqlite::Error) -> OpenError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            OpenError::Damaged(path.into(), error.to_string())
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) if path.is_file() => {
            OpenError::Forbidden(path.into())
        }
        _ => OpenError::Unusable(path.into(), error.to_string()),
    }
}
