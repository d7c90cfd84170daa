//! Copies the write-ahead log into the database, mostly while the writer goes on.
//!
//! SQLite would do all of it inside a commit, and every move would wait for that. Here the reader
//! does the bulk. The writer then copies the little that came meanwhile, which lets the log restart.

use rusqlite::Connection;
use tokio::task::JoinHandle;

use super::reader::Reader;

/// About 3 MiB of log.
const WRITES_BETWEEN: usize = 2000;

pub(super) struct Checkpoints {
    reader: Reader,
    writes: usize,
    running: Option<JoinHandle<()>>,
}

impl Checkpoints {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, writes: 0, running: None }
    }

    /// Call before each commit. True if the writer should [`run`] the rest of a checkpoint first.
    pub(super) fn before_commit(&mut self, writes: usize) -> bool {
        self.writes += writes;
        if self.writes >= WRITES_BETWEEN && self.running.is_none() {
            let reader = self.reader.clone();
            self.running = Some(tokio::spawn(async move { _ = reader.with(|db| run(db)).await }));
            self.writes = 0;
            return false;
        }
        self.running.take_if(|task| task.is_finished()).is_some()
    }
}

/// A failure loses nothing, because the log stays as it is.
pub(super) fn run(db: &Connection) {
    if let Err(error) = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
        tracing::warn!(%error, "cannot copy the write-ahead log into the database");
    }
}
