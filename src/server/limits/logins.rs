//! What one address may try with accounts: guesses, new accounts, hashes and aborts.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use super::{Bucket, Rate};
use crate::protocol::{ErrorCode, Failure};
use crate::server::lock;
use crate::table::AccountId;

/// For each name. No name is ever locked for other addresses, or for its keys.
const GUESSES_PER_NAME: Rate = Rate { interval: Duration::from_secs(60), burst: 5 };
const GUESSES: Rate = Rate { interval: Duration::from_secs(1), burst: 200 };
/// The largest tournament can register from one room.
const REGISTRATIONS: Rate = Rate { interval: Duration::from_secs(60), burst: 300 };
/// Of rated games from the queue, for each account. Otherwise one could choose sides and opponents.
const ABORTS: Rate = Rate { interval: Duration::from_secs(600), burst: 3 };
const HASHES_AT_ONCE: usize = 32;

pub(crate) struct LoginLimits {
    /// False if the limits on speed are lifted. Those on guesses never are.
    is_limited: bool,
    hashes: Arc<Semaphore>,
    used: Mutex<Used>,
}

struct Used {
    guesses: Bucket,
    registrations: Bucket,
    /// Only the buckets that are not full, so the limits on guesses and new games bound it.
    by_subject: Vec<(u64, Bucket)>,
}

impl LoginLimits {
    pub(super) fn new(is_limited: bool) -> Self {
        let full = Bucket::full(Instant::now());
        let used = Used { guesses: full, registrations: full, by_subject: Vec::new() };
        Self {
            is_limited,
            hashes: Arc::new(Semaphore::new(HASHES_AT_ONCE)),
            used: Mutex::new(used),
        }
    }

    /// Call before the check, so that guesses made at once gain nothing.
    pub(crate) fn count_guess(&self, name: &str, now: Instant) -> Result<(), Failure> {
        let used = &mut *lock(&self.used);
        let limit = if used.guesses.is_empty(GUESSES, now) {
            "wrong passwords from this address. Wait a while"
        } else if !used.bucket(name, now).take(GUESSES_PER_NAME, now) {
            "5 wrong tries, and then one a minute, is reached. Wait a minute"
        } else {
            used.guesses.charge(1, GUESSES, now);
            return Ok(());
        };
        Err(ErrorCode::TooManyGuesses.failure(format!("The limit of {limit}.")))
    }

    /// For a guess that was right, or was never checked.
    pub(crate) fn refund_guess(&self, name: &str, now: Instant) {
        let used = &mut *lock(&self.used);
        used.guesses.refund(GUESSES);
        used.bucket(name, now).refund(GUESSES_PER_NAME);
    }

    pub(crate) fn count_registration(&self, now: Instant) -> Result<(), Failure> {
        if !self.is_limited || lock(&self.used).registrations.take(REGISTRATIONS, now) {
            return Ok(());
        }
        let why = "The limit for an address is 300 new accounts, and then one a minute. Try later.";
        Err(ErrorCode::TooFast.failure(why))
    }

    pub(crate) fn refund_registration(&self) {
        lock(&self.used).registrations.refund(REGISTRATIONS);
    }

    pub(crate) fn count_abort(&self, account: AccountId, now: Instant) -> Result<(), Failure> {
        if !self.is_limited || lock(&self.used).bucket(account, now).take(ABORTS, now) {
            return Ok(());
        }
        let why = "You may abort 3 rated games, and then one in 10 minutes. Play on, or 'resign'.";
        Err(ErrorCode::NotAllowed.failure(why))
    }

    /// Hanging up before a first move cannot be refused, so it may go past the limit on aborts.
    pub(crate) fn count_no_show(&self, account: AccountId, now: Instant) {
        if self.is_limited {
            lock(&self.used).bucket(account, now).charge(1, ABORTS, now);
        }
    }

    /// Refuses while an account is past that limit.
    pub(crate) fn check_rated_queue(
        &self,
        account: AccountId,
        now: Instant,
    ) -> Result<(), Failure> {
        let wait = lock(&self.used).bucket(account, now).time_to_token(ABORTS, now);
        if !self.is_limited || wait <= ABORTS.interval {
            return Ok(());
        }
        let why = "You have left several rated games before your first move. Wait 10 minutes.";
        Err(ErrorCode::TooFast.failure(why))
    }

    /// A place in the queue of password hashes.
    pub(crate) fn hash_permit(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.hashes).try_acquire_owned().ok()
    }
}

impl Used {
    fn bucket(&mut self, subject: impl Hash, now: Instant) -> &mut Bucket {
        let mut hasher = DefaultHasher::new();
        subject.hash(&mut hasher);
        let key = hasher.finish();
        self.by_subject.retain(|(_, bucket)| !bucket.is_full(now));
        let index = self.by_subject.iter().position(|&(known, _)| known == key);
        let index = index.unwrap_or_else(|| {
            self.by_subject.push((key, Bucket::full(now)));
            self.by_subject.len() - 1
        });
        &mut self.by_subject[index].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_five_guesses_and_then_one_a_minute() {
        let (limits, now) = (LoginLimits::new(false), Instant::now());
        let allowed = |name, now| (0..9).filter(|_| limits.count_guess(name, now).is_ok()).count();
        assert_eq!([allowed("ann", now), allowed("ben", now)], [5, 5]);
        assert_eq!(allowed("ann", now + Duration::from_secs(59)), 0);
        assert_eq!(allowed("ann", now + Duration::from_secs(60)), 1);
    }

    #[test]
    fn an_address_has_200_guesses_and_right_ones_do_not_count() {
        let (limits, now) = (LoginLimits::new(false), Instant::now());
        for _ in 0..300 {
            limits.count_guess("ann", now).unwrap();
            limits.refund_guess("ann", now);
        }
        let allowed = (0..300).filter(|n| limits.count_guess(&n.to_string(), now).is_ok());
        assert_eq!(allowed.count(), 200);
        assert_eq!(lock(&limits.used).by_subject.len(), 200);
    }

    #[test]
    fn hanging_up_counts_as_an_abort_and_past_the_limit_closes_the_rated_queue() {
        let (limits, ann, now) = (LoginLimits::new(true), AccountId(1), Instant::now());
        (0..3).for_each(|_| limits.count_no_show(ann, now));
        assert!(
            limits.count_abort(ann, now).is_err() && limits.check_rated_queue(ann, now).is_ok()
        );
        limits.count_no_show(ann, now);
        assert!(limits.check_rated_queue(ann, now).is_err());
        assert!(limits.check_rated_queue(AccountId(2), now).is_ok());
        assert!(limits.check_rated_queue(ann, now + Duration::from_secs(600)).is_ok());
    }

    #[test]
    fn registrations_and_hashes_are_bounded() {
        let (limits, now) = (LoginLimits::new(true), Instant::now());
        assert_eq!((0..400).filter(|_| limits.count_registration(now).is_ok()).count(), 300);
        let permits: Vec<_> = (0..40).filter_map(|_| limits.hash_permit()).collect();
        assert_eq!(permits.len(), 32);
    }
}
