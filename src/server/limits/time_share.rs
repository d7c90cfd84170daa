//! An address's share of the threads that serve sockets.
//!
//! Its connections take turns, and each turn lets every other task that is ready go first. So
//! however many connections it has, it delays others by one turn. Past its share, the turns come
//! more slowly. Nothing is refused.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Bucket, Rate};
use crate::server::lock;

/// The microseconds of work that may be saved up.
const BURST: u32 = 250_000;
/// No step takes this long, so the rest is a stall that the address did not cause.
const MAX_CHARGE: Duration = Duration::from_millis(50);

pub(super) struct TimeShare {
    turns: tokio::sync::Mutex<()>,
    /// A token is a microsecond. `None` if only the turns apply.
    rate: Option<Rate>,
    used: Mutex<Bucket>,
}

impl TimeShare {
    /// A `divisor` of 4 allows a quarter of one thread.
    pub(super) fn new(divisor: Option<u64>) -> Self {
        let rate = |divisor| Rate { interval: Duration::from_micros(divisor), burst: BURST };
        let used = Mutex::new(Bucket::full(Instant::now()));
        Self { turns: tokio::sync::Mutex::default(), rate: divisor.map(rate), used }
    }

    /// The caller must keep polling or drop this, because the rest of the address waits for it.
    pub(super) async fn wait_turn(&self) {
        let _turn = self.turns.lock().await;
        let wait = self.rate.map(|rate| lock(&self.used).time_to_token(rate, Instant::now()));
        match wait.filter(|wait| !wait.is_zero()) {
            Some(wait) => Box::pin(sleep(wait)).await,
            None => tokio::task::yield_now().await,
        }
    }

    pub(super) fn charge(&self, work: Duration, now: Instant) {
        if let Some(rate) = self.rate {
            lock(&self.used).charge(work.min(MAX_CHARGE).as_micros() as u32, rate, now);
        }
    }
}

/// Charges the time that a future runs, but not the time that it waits. The caller pins it,
/// because an `async fn` would store it twice.
pub(super) fn measure<F: Future>(
    share: Option<&TimeShare>,
    mut work: Pin<&mut F>,
) -> impl Future<Output = F::Output> {
    poll_fn(move |context| {
        let Some(share) = share else { return work.as_mut().poll(context) };
        let began = Instant::now();
        let (result, now) = (work.as_mut().poll(context), Instant::now());
        share.charge(now - began, now);
        result
    })
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::sync::Arc;

    use futures::future::join_all;

    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    #[tokio::test(start_paused = true)]
    async fn past_its_burst_an_address_gets_its_share() {
        let (share, began) = (TimeShare::new(Some(4)), Instant::now());
        for step in 1..=1250 {
            share.wait_turn().await;
            share.charge(MILLISECOND, Instant::now());
            assert_eq!(began.elapsed().is_zero(), step <= 250);
        }
        assert_eq!(began.elapsed().as_secs_f64().round(), 4.0);
    }

    #[tokio::test(start_paused = true)]
    async fn a_stall_inside_a_step_makes_nobody_wait() {
        let (share, began) = (TimeShare::new(Some(4)), Instant::now());
        share.charge(Duration::from_secs(60), began);
        share.wait_turn().await;
        assert!(began.elapsed().is_zero());
    }

    #[tokio::test]
    async fn a_crowd_at_one_address_delays_another_by_one_turn() {
        let (crowd, order) = (Arc::new(TimeShare::new(None)), Arc::new(Mutex::new(Vec::new())));
        let shares = std::iter::repeat_n(crowd, 100).chain([Arc::new(TimeShare::new(None))]);
        let tasks = shares.enumerate().map(|(number, share)| {
            let order = Arc::clone(&order);
            tokio::spawn(async move {
                share.wait_turn().await;
                lock(&order).push(number);
            })
        });
        join_all(tasks).await;
        assert!(lock(&order)[..3].contains(&100));
    }

    #[tokio::test]
    async fn work_is_charged_and_waiting_is_not() {
        let share = TimeShare::new(Some(1_000_000_000));
        let charged = || {
            let every_token = Rate { burst: 1, ..share.rate.unwrap() };
            lock(&share.used).time_to_token(every_token, Instant::now()).as_secs() / 1000
        };
        measure(Some(&share), pin!(async { std::thread::sleep(2 * MILLISECOND) })).await;
        let for_work = charged();
        assert!(for_work >= 1999);
        let mut waiting = pin!(std::future::pending::<()>());
        tokio::time::pause();
        tokio::time::timeout(MILLISECOND * 40, measure(Some(&share), waiting.as_mut())).await.ok();
        assert!(charged() <= for_work);
    }
}
