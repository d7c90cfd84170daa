//! Admits connections: how many there are in all, and how many each address has.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::memory::BYTES_IN_ALL;
use super::{Bucket, Quota, Rate};
use crate::protocol::{ErrorCode, Failure};
use crate::server::config::Config;
use crate::server::lock;

/// Keeps one connection from using up its address's guesses.
const GUESSES_PER_CONNECTION: Rate = Rate { interval: Duration::from_secs(6), burst: 10 };
/// How many addresses without a connection keep their quota, so that coming back gains nothing.
const MAX_ABSENT_ADDRESSES: usize = 10_000;

/// Whom a limit applies to: an IPv4 address, or an IPv6 /64, which one subscriber holds whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(pub(crate) IpAddr);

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
    config: Config,
    memory: Arc<Semaphore>,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    connections: usize,
    addresses: HashMap<Address, KnownAddress>,
    /// In the order of leaving, each once. Some have come back since.
    absent: VecDeque<Address>,
}

struct KnownAddress {
    quota: Arc<Quota>,
    connections: usize,
    is_listed_absent: bool,
}

/// Counts as one connection until it is dropped.
pub(crate) struct Permit {
    gate: Arc<Gate>,
    pub(crate) quota: Arc<Quota>,
    guesses: Bucket,
}

impl Gate {
    pub(crate) fn new(config: &Config) -> Arc<Self> {
        let memory = Arc::new(Semaphore::new(BYTES_IN_ALL));
        Arc::new(Self { config: config.clone(), memory, counts: Mutex::default() })
    }

    /// For work that no client is there to pay for. It is limited like one address's.
    pub(crate) fn quota_of_server(&self) -> Arc<Quota> {
        self.new_quota(Address(Ipv6Addr::UNSPECIFIED.into()))
    }

    /// A fresh one, apart from any that the address's connections have.
    pub(crate) fn new_quota(&self, address: Address) -> Arc<Quota> {
        Arc::new(Quota::new(address, &self.config, Arc::clone(&self.memory)))
    }

    pub(crate) fn admit(self: &Arc<Self>, address: Address) -> Result<Permit, Failure> {
        self.admit_within(address, self.config.max_per_address)
    }

    /// A proxy speaks for many addresses, so only the server's own limit applies to it.
    pub(crate) fn admit_proxy(self: &Arc<Self>, address: Address) -> Result<Permit, Failure> {
        self.admit_within(address, None)
    }

    fn admit_within(
        self: &Arc<Self>,
        address: Address,
        max_per_address: Option<NonZero<usize>>,
    ) -> Result<Permit, Failure> {
        let counts = &mut *lock(&self.counts);
        let reached = |limit: Option<NonZero<usize>>, count| limit.filter(|max| count >= max.get());
        let full = |what: String| Err(ErrorCode::ServerFull.failure(what + " Try later."));
        if let Some(limit) = reached(self.config.max_connections, counts.connections) {
            return full(format!("The server is at its limit of {limit} connections."));
        }
        let known = counts.addresses.entry(address).or_insert_with(|| KnownAddress {
            quota: self.new_quota(address),
            connections: 0,
            is_listed_absent: false,
        });
        if let Some(limit) = reached(max_per_address, known.connections) {
            return full(format!("The limit of {limit} connections for one address is reached."));
        }
        known.connections += 1;
        counts.connections += 1;
        let (gate, quota) = (Arc::clone(self), Arc::clone(&known.quota));
        Ok(Permit { gate, quota, guesses: Bucket::full(Instant::now()) })
    }
}

impl Counts {
    fn remove_connection(&mut self, address: Address) {
        self.connections -= 1;
        let Some(known) = self.addresses.get_mut(&address) else { return };
        known.connections -= 1;
        if known.connections == 0 && !std::mem::replace(&mut known.is_listed_absent, true) {
            self.absent.push_back(address);
        }
        if self.absent.len() > MAX_ABSENT_ADDRESSES
            && let Some(oldest) = self.absent.pop_front()
            && let Entry::Occupied(mut known) = self.addresses.entry(oldest)
        {
            known.get_mut().is_listed_absent = false;
            if known.get().connections == 0 {
                known.remove();
            }
        }
    }
}

impl Permit {
    /// Call before a look-up, so that a right guess is refused just like a wrong one.
    pub(crate) fn check_guesses(&self, secret: Secret, now: Instant) -> Result<(), Failure> {
        let whose = if self.guesses.is_empty(GUESSES_PER_CONNECTION, now) {
            "connection"
        } else if secret == Secret::Code && !self.quota.may_guess(now) {
            "address"
        } else {
            return Ok(());
        };
        let message = format!("This {whose} is at its limit of wrong guesses. Wait a while.");
        Err(ErrorCode::TooManyGuesses.failure(message))
    }

    /// Charges even past the limit, so that parallel connections gain no extra guesses.
    pub(crate) fn guessed_wrong(&mut self, secret: Secret, now: Instant) {
        self.guesses.charge(1, GUESSES_PER_CONNECTION, now);
        if secret == Secret::Code {
            self.quota.count_wrong_guess(now);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        lock(&self.gate.counts).remove_connection(self.quota.address);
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
