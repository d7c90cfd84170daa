//! The database's second connection, for all that the writer should not wait for.

use std::sync::Arc;

use rusqlite::Connection;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use super::StoreError;

#[derive(Clone)]
pub(super) struct Reader(Arc<Mutex<Option<Connection>>>);

impl Reader {
    pub(super) fn new(db: Connection) -> Self {
        Self(Arc::new(Mutex::new(Some(db))))
    }

    /// Runs `work` on a blocking thread. Callers take turns.
    pub(super) async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut db = Arc::clone(&self.0).lock_owned().await;
        let done = spawn_blocking(move || db.as_mut().map(work)).await;
        done.map_err(StoreError::new)?.ok_or_else(StoreError::closed)
    }

    pub(super) async fn close(&self) {
        self.0.lock().await.take();
    }
}
