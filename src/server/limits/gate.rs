//! The limits that span connections: how many there are, and how often an address guesses wrong.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use super::{Bucket, Rate};
use crate::protocol::{ErrorCode, Failure};
use crate::server::config::Config;

/// For codes alone, since ids and tokens are too long to guess. A whole classroom may mistype a
/// code; trying every code would still take decades.
const GUESSES_PER_ADDRESS: Rate = Rate { interval: Duration::from_secs(1), burst: 200 };
/// Keeps one connection from using up its address's guesses.
const GUESSES_PER_CONNECTION: Rate = Rate { interval: Duration::from_secs(6), burst: 10 };
/// The most addresses whose wrong guesses are remembered.
const MAX_GUESSING_ADDRESSES: usize = 10_000;

/// Whom a limit applies to: an IPv4 address, or an IPv6 /64, which one subscriber holds whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// What is being guessed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Secret {
    Code,
    IdOrToken,
}

/// A count for each address. An address at zero takes no memory.
#[derive(Debug, Default)]
pub(crate) struct AddressCounts(HashMap<Address, usize>);

impl AddressCounts {
    pub(crate) fn of(&self, address: Address) -> usize {
        self.0.get(&address).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, address: Address) {
        *self.0.entry(address).or_default() += 1;
    }

    pub(crate) fn remove(&mut self, address: Address) {
        if let Entry::Occupied(mut count) = self.0.entry(address) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

pub(crate) struct Gate {
    max_connections: usize,
    max_per_address: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    connections: usize,
    by_address: AddressCounts,
    guesses: HashMap<Address, Bucket>,
}

/// Counts as one connection until it is dropped.
pub(crate) struct Permit {
    gate: Arc<Gate>,
    pub(crate) address: Address,
    guesses: Bucket,
}

impl Gate {
    pub(crate) fn new(config: &Config) -> Arc<Self> {
        Arc::new(Self {
            max_connections: config.max_connections.map_or(usize::MAX, NonZero::get),
            max_per_address: config.max_per_address.map_or(usize::MAX, NonZero::get),
            counts: Mutex::default(),
        })
    }

    pub(crate) fn admit(self: &Arc<Self>, address: Address) -> Result<Permit, Failure> {
        let mut counts = self.counts();
        let reached = if counts.connections >= self.max_connections {
            format!("The server is at its limit of {} connections.", self.max_connections)
        } else if counts.by_address.of(address) >= self.max_per_address {
            format!("The limit of {} connections for one address is reached.", self.max_per_address)
        } else {
            counts.connections += 1;
            counts.by_address.add(address);
            return Ok(Permit {
                gate: Arc::clone(self),
                address,
                guesses: Bucket::full(Instant::now()),
            });
        };
        Err(ErrorCode::ServerFull.failure(format!("{reached} Try later.")))
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Permit {
    /// Call before a look-up, so that a right guess is refused just like a wrong one.
    pub(crate) fn check_guesses(&self, secret: Secret, now: Instant) -> Result<(), Failure> {
        let of_address = self
            .gate
            .counts()
            .guesses
            .get(&self.address)
            .copied()
            .filter(|_| secret == Secret::Code);
        let whose = if self.guesses.is_empty(GUESSES_PER_CONNECTION, now) {
            "connection"
        } else if of_address.is_some_and(|bucket| bucket.is_empty(GUESSES_PER_ADDRESS, now)) {
            "address"
        } else {
            return Ok(());
        };
        let message = format!("This {whose} is at its limit of wrong guesses. Wait a while.");
        Err(ErrorCode::TooManyGuesses.failure(message))
    }

    /// Charges even past the limit, so that parallel connections gain no extra guesses.
    pub(crate) fn guessed_wrong(&mut self, secret: Secret, now: Instant) {
        self.guesses.charge(GUESSES_PER_CONNECTION, now);
        if secret == Secret::IdOrToken {
            return;
        }
        let guesses = &mut self.gate.counts().guesses;
        if guesses.len() >= MAX_GUESSING_ADDRESSES {
            guesses.retain(|_, bucket| !bucket.is_full(now));
        }
        if guesses.len() < MAX_GUESSING_ADDRESSES || guesses.contains_key(&self.address) {
            guesses
                .entry(self.address)
                .or_insert(Bucket::full(now))
                .charge(GUESSES_PER_ADDRESS, now);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.gate.counts();
        counts.connections -= 1;
        counts.by_address.remove(self.address);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_subscriber_is_one_address() {
        let address = |text: &str| Address::from(text.parse::<IpAddr>().unwrap());
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
        assert_eq!(address("2001:db8::1"), address("2001:db8::ffff:1"));
        assert_ne!(address("2001:db8::1"), address("2001:db8:0:1::1"));
    }
}
