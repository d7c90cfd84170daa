//! The memory that slow readers may hold, for one address and for the whole server.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(super) const BYTES_IN_ALL: usize = 128 << 20;
pub(super) const BYTES_PER_ADDRESS: usize = 32 << 20;

/// Counts against both limits until it is dropped.
pub(crate) struct Reservation {
    _permits: [OwnedSemaphorePermit; 2],
}

/// A permit is a byte: the address's, then the server's.
pub(super) struct Memory(pub(super) [Arc<Semaphore>; 2]);

impl Memory {
    pub(super) fn reserve(&self, bytes: usize) -> Option<Reservation> {
        let bytes = bytes.try_into().ok()?;
        let [own, all] = self.0.clone().map(|limit| limit.try_acquire_many_owned(bytes).ok());
        Some(Reservation { _permits: [own?, all?] })
    }
}
