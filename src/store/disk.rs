//! The database's one writer and one reader, both away from the threads that serve sockets.
//!
//! While the writer waits for the disk, the next changes gather in its queue and then share one
//! commit. So the number of syncs follows the disk's speed, not the number of moves.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::checkpoint::{self, Checkpoints};
use super::club::Indexes;
use super::reader::Reader;
use super::recent::Recent;
use super::writes::{self, Write};
use super::{KeptGames, OpenError, StoreError, files, queries, schema};
use crate::table::Serial;

/// The most changes in the queue, and so in one commit. Further games wait for room.
const QUEUE_LENGTH: usize = 4096;
/// How long to wait for a lock that an operator's `sqlite3` holds, before the write fails.
const LOCK_TIMEOUT: Duration = Duration::from_millis(500);
/// The least time between commits while games share them. A fast disk would otherwise get
/// thousands a second, each with its own cost. The timer rounds the wait up to its next tick.
const BUSY_INTERVAL: Duration = Duration::from_micros(500);

struct QueuedWrite {
    write: Write,
    done: oneshot::Sender<Result<(), StoreError>>,
}

#[derive(Clone)]
pub(super) struct Disk(Arc<DiskInner>);

struct DiskInner {
    writes: mpsc::Sender<QueuedWrite>,
    reader: Reader,
    closing: CancellationToken,
    closed: CancellationToken,
}

impl Disk {
    /// Fills `kept`, and also returns the highest serial in use and the club's indexes.
    pub(super) fn open(
        folder: &Path,
        kept: &KeptGames,
        on_commit: impl Fn(Duration) + Send + 'static,
    ) -> Result<(Self, Serial, Indexes), OpenError> {
        let lock = files::lock(folder)?;
        let path = folder.join(files::DATABASE);
        schema::check(&path)?;
        files::make_private(&path)?;
        let connect = || -> rusqlite::Result<_> {
            let mut writer = Connection::open(&path)?;
            writer.busy_timeout(LOCK_TIMEOUT)?;
            schema::prepare(&mut writer)?;
            let mut reader = Connection::open(&path)?;
            schema::make_durable(&reader)?;
            // This also opens the reader's files, before clients can exhaust the descriptors.
            schema::with_small_cache(&mut reader, |db| queries::index_kept(db, kept))?;
            let club = schema::with_small_cache(&mut reader, |db| Indexes::read(db))?;
            Ok((schema::with_small_cache(&mut writer, writes::recover)?, club, writer, reader))
        };
        let (last, club, writer, reader) =
            connect().map_err(|error| schema::classify(&path, &error))?;

        let (writes, queue) = mpsc::channel(QUEUE_LENGTH);
        let (closing, closed) = (CancellationToken::new(), CancellationToken::new());
        let (stop, stopped) = (closing.clone(), closed.clone().drop_guard());
        let reader = Reader::new(reader);
        let write = write_batches(writer, queue, Checkpoints::new(reader.clone()), on_commit);
        tokio::spawn(async move {
            stop.run_until_cancelled(write).await;
            drop((lock, stopped));
        });
        Ok((Self(Arc::new(DiskInner { writes, reader, closing, closed })), last, club))
    }

    pub(super) async fn write(self, write: Write) -> Result<(), StoreError> {
        let (done, result) = oneshot::channel();
        self.0.writes.send(QueuedWrite { write, done }).await.map_err(|_| StoreError::closed())?;
        result.await.map_err(|_| StoreError::closed())?
    }

    /// Runs a query on one snapshot of what is committed. Queries run one at a time.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.0.reader.with(|db| query(&*db.transaction()?)).await?.map_err(StoreError::new)
    }

    /// Waits until the writer has stopped, whether it was closed or it panicked.
    pub(super) async fn stopped(&self) {
        self.0.closed.cancelled().await;
    }

    /// Closes the writer last, because the last connection checkpoints the write-ahead log.
    pub(super) async fn close(&self) {
        self.0.reader.close().await;
        self.0.closing.cancel();
        self.stopped().await;
    }
}

async fn write_batches(
    mut db: Connection,
    mut queue: mpsc::Receiver<QueuedWrite>,
    mut checkpoints: Checkpoints,
    on_commit: impl Fn(Duration),
) {
    let (mut batch, mut recent) = (Vec::new(), Some(Recent::default()));
    let mut was_working = true;
    while queue.recv_many(&mut batch, QUEUE_LENGTH).await > 0 {
        let (began, ends_checkpoint) = (Instant::now(), checkpoints.before_commit(batch.len()));
        let work = spawn_blocking(move || {
            if ends_checkpoint {
                checkpoint::run(&db);
            }
            (commit(&mut db, &mut recent, &mut batch), (db, recent, batch))
        });
        let Ok((result, returned)) = work.await else { return };
        (db, recent, batch) = returned;
        on_commit(began.elapsed());
        match (&result, std::mem::replace(&mut was_working, result.is_ok())) {
            (Err(error), true) => {
                tracing::error!(%error, "cannot save games; they pause until writes work")
            }
            (Ok(()), false) => tracing::info!("games can be saved again"),
            _ => {}
        }
        let is_busy = batch.len() > 1;
        // Answering here rather than on the blocking thread wakes the runtime once for the batch.
        for queued in batch.drain(..) {
            queued.done.send(result.clone()).ok();
        }
        if is_busy {
            sleep_until(began + BUSY_INTERVAL).await;
        }
    }
}

/// A write that meets a damaged row is refused and taken out, so that it fails no other game.
/// A rollback leaves `committed` as `None`, and the next transaction then merges the whole table.
fn commit(
    db: &mut Connection,
    committed: &mut Option<Recent>,
    batch: &mut Vec<QueuedWrite>,
) -> Result<(), StoreError> {
    loop {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate);
        let transaction = transaction.map_err(StoreError::new)?;
        let recent = committed.take().map_or_else(|| Recent::merge_all(&transaction), Ok);
        let mut recent = recent.map_err(StoreError::new)?;
        let failed = batch.iter().enumerate().find_map(|(index, queued)| {
            queued.write.apply(&transaction, &mut recent).err().map(|error| (index, error))
        });
        let Some((index, error)) = failed else {
            transaction.commit().map_err(StoreError::new)?;
            *committed = Some(recent);
            return Ok(());
        };
        let is_damage = matches!(
            error.sqlite_error_code(),
            None | Some(ErrorCode::ConstraintViolation | ErrorCode::DatabaseCorrupt)
        );
        if !is_damage {
            return Err(StoreError::new(error));
        }
        match batch[index].write.serial() {
            Some(Serial(serial)) => tracing::error!(%error, serial, "cannot save one game"),
            None => tracing::error!(%error, "cannot save one change to the club"),
        }
        batch.remove(index).done.send(Err(StoreError::new(error))).ok();
    }
}
