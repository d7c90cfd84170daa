//! A token bucket. The caller passes the time in.

use std::time::Duration;

use tokio::time::Instant;

/// One use for each `interval`, with up to `burst` of them saved up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) interval: Duration,
    pub(crate) burst: u32,
}

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bucket {
    full_at: Instant,
}

impl Bucket {
    pub(crate) fn full(now: Instant) -> Self {
        Self { full_at: now }
    }

    pub(crate) fn is_full(self, now: Instant) -> bool {
        self.full_at <= now
    }

    pub(crate) fn is_empty(self, rate: Rate, now: Instant) -> bool {
        !self.time_to_token(rate, now).is_zero()
    }

    /// Zero if it has one.
    pub(crate) fn time_to_token(self, rate: Rate, now: Instant) -> Duration {
        (self.full_at - now).saturating_sub(rate.interval * (rate.burst - 1))
    }

    /// Takes a token, if there is one.
    pub(crate) fn take(&mut self, rate: Rate, now: Instant) -> bool {
        let has_token = !self.is_empty(rate, now);
        if has_token {
            self.charge(1, rate, now);
        }
        has_token
    }

    /// Gives a token back.
    pub(crate) fn refund(&mut self, rate: Rate) {
        self.full_at = self.full_at.checked_sub(rate.interval).unwrap_or(self.full_at);
    }

    /// Takes tokens for something that has already happened, even if the bucket is empty.
    pub(crate) fn charge(&mut self, tokens: u32, rate: Rate, now: Instant) {
        self.full_at = self.full_at.max(now) + rate.interval * tokens;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate() {
        let (rate, start) = (Rate { interval: Duration::from_secs(1), burst: 3 }, Instant::now());
        let mut bucket = Bucket::full(start);
        let mut taken_at = |second| {
            (0..10).filter(|_| bucket.take(rate, start + Duration::from_secs(second))).count()
        };
        assert_eq!([0, 0, 1, 3, 100].map(&mut taken_at), [3, 0, 1, 2, 3]);
    }
}
