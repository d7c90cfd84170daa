//! A data folder's database, as an operator's `sqlite3` sees it.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::types::FromSql;
use tempfile::TempDir;

pub(crate) const DAY_MS: i64 = 86_400_000;

pub(crate) fn database(folder: impl AsRef<Path>) -> PathBuf {
    folder.as_ref().join("games.db")
}

#[track_caller]
pub(crate) fn execute(path: &Path, sql: &str) {
    Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

#[track_caller]
pub(crate) fn select<T: FromSql>(path: &Path, sql: &str) -> T {
    Connection::open(path).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/store").join(name)
}

/// A new data folder with a copy of this database.
pub(crate) fn folder_with(copy_of: &Path) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(copy_of, database(&folder)).unwrap();
    folder
}
