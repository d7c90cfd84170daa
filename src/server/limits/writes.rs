//! How many writes one address may have in the store's queue.
//!
//! A commit takes all that is queued, and then wakes every table in it. Without a limit, another
//! address's move would wait for hundreds of writes and for their tables.

use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;

const AT_ONCE: usize = 16;
/// A write counts for no longer, so that on a slow disk a whole class still shares one sync.
const MAX_HOLD: Duration = Duration::from_millis(10);

pub(super) struct WriteLimit(Semaphore);

impl WriteLimit {
    pub(super) fn new(scale: u32) -> Self {
        Self(Semaphore::new(AT_ONCE * scale as usize))
    }

    pub(super) async fn run<F: Future + Unpin>(&self, mut write: F) -> F::Output {
        let permit = self.0.acquire().await;
        if let Ok(result) = timeout(MAX_HOLD, &mut write).await {
            return result;
        }
        drop(permit);
        write.await
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::time::{Instant, sleep};

    use super::*;

    /// When each of 48 writes began, in milliseconds, on a disk that takes this long.
    async fn starts(sync: Duration) -> Vec<u128> {
        let (limit, began) = (WriteLimit::new(1), Instant::now());
        let write = async || {
            let start = began.elapsed().as_millis();
            sleep(sync).await;
            start
        };
        join_all((0..48).map(|_| limit.run(Box::pin(write())))).await
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_has_sixteen_writes_in_a_commit() {
        assert_eq!(starts(Duration::from_millis(2)).await, [[0; 16], [2; 16], [4; 16]].concat());
    }

    #[tokio::test(start_paused = true)]
    async fn writes_do_not_queue_for_a_slow_disk_twice() {
        assert_eq!(starts(Duration::from_secs(2)).await, [[0; 16], [10; 16], [20; 16]].concat());
    }
}
