//! A whole copy of a database that a server may be writing to.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use tempfile::NamedTempFile;

use super::files::{self, DATABASE};
use super::schema;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BackupError {
    #[error("there is no database at {0}; give the same --data or --listen as the server")]
    NoDatabase(PathBuf),
    #[error("{0} exists and is not an earlier backup; name another file")]
    Occupied(PathBuf),
    #[error("cannot copy the database to {0}: {1}")]
    Failed(PathBuf, Box<dyn std::error::Error + Send + Sync>),
}

/// Copies the database in `folder` as of one moment, and returns how many games that is. An
/// earlier backup at `target` is replaced only once the new one is whole and on disk.
pub(crate) fn backup(folder: &Path, target: &Path) -> Result<u32, BackupError> {
    let source = folder.join(DATABASE);
    if !source.is_file() {
        return Err(BackupError::NoDatabase(source));
    }
    let is_free = target.metadata().map_or(true, |file| file.is_file() && file.len() == 0);
    if !is_free && !is_backup(target) {
        return Err(BackupError::Occupied(target.into()));
    }
    copy(&source, target).map_err(|cause| BackupError::Failed(target.into(), cause))
}

/// False for a database that a server uses, which has a lock beside it.
fn is_backup(file: &Path) -> bool {
    let is_served = file.ends_with(DATABASE) && file.with_file_name("lock").exists();
    !is_served && !files::companion(file, "-wal").exists() && schema::is_ours(file)
}

/// SQLite's own backup starts again after every write, so under load it never ends.
fn copy(source: &Path, target: &Path) -> Result<u32, Box<dyn std::error::Error + Send + Sync>> {
    let target = std::path::absolute(target)?;
    let parent = target.parent().ok_or("that is no file name")?;
    // Private to its owner, and removed if a step fails.
    let draft = NamedTempFile::with_prefix_in(".mancala-backup-", parent)?;
    let db = Connection::open_with_flags(source, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    db.execute("VACUUM INTO ?", [draft.path().to_str().ok_or("the path is not UTF-8")?])?;
    let count = "SELECT count(*) FROM games";
    let games = Connection::open(&draft)?.query_row(count, [], |row| row.get(0))?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    if cfg!(unix) {
        File::open(parent)?.sync_all()?;
    }
    Ok(games)
}
