//! The one thread that hashes passwords. Each hash takes 19 MiB, so a flood cannot use more.

use std::io;
use std::sync::mpsc::{SyncSender, sync_channel};

use rand::RngExt;
use tokio::sync::oneshot;

use super::limits::Quota;
use super::pool::lower_priority;
use super::secret_rng;
use crate::club::Password;
use crate::protocol::{ErrorCode, Failure};

const QUEUE_LENGTH: usize = 64;
const NICENESS: i32 = 10;

/// Its thread ends when it is dropped.
pub(crate) struct Hasher(SyncSender<Box<dyn FnOnce() + Send>>);

impl Hasher {
    pub(super) fn start() -> io::Result<Self> {
        let (jobs, queue) = sync_channel::<Box<dyn FnOnce() + Send>>(QUEUE_LENGTH);
        std::thread::Builder::new().name("passwords".into()).spawn(move || {
            lower_priority(NICENESS);
            queue.into_iter().for_each(|job| job());
        })?;
        Ok(Self(jobs))
    }

    pub(super) async fn hash(&self, quota: &Quota, password: Password) -> Result<String, Failure> {
        self.run(quota, move || password.hash(secret_rng().random())).await
    }

    pub(super) async fn verify(
        &self,
        quota: &Quota,
        password: Password,
        hash: String,
    ) -> Result<bool, Failure> {
        self.run(quota, move || password.matches(&hash)).await
    }

    async fn run<T: Send + 'static>(
        &self,
        quota: &Quota,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let busy = || ErrorCode::Busy.failure("Many people are logging in. Try again in a moment.");
        let (permit, (done, result)) =
            (quota.logins.hash_permit().ok_or_else(busy)?, oneshot::channel());
        let job = move || {
            let output = work();
            drop(permit);
            done.send(output).ok();
        };
        self.0.try_send(Box::new(job)).map_err(|_| busy())?;
        result.await.map_err(|_| busy())
    }
}
