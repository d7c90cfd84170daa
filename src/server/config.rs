//! How a server behaves, apart from where it listens and stores.

use std::num::NonZero;
use std::time::Duration;

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::WebUrl;
use crate::games::GameSpec;

/// A limit that is `None` has been lifted.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub(crate) game: GameSpec,
    /// Whether to pair nobody until they ask.
    pub(crate) lobby: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) grace: Duration,
    pub(crate) idle: Option<Duration>,
    pub(crate) max_connections: Option<NonZero<usize>>,
    /// For connections, and separately for open tables and for kept games.
    pub(crate) max_per_address: Option<NonZero<usize>>,
    /// Lines a second.
    pub(crate) max_rate: Option<NonZero<u32>>,
    /// How long a finished game is kept.
    pub(crate) keep_finished: Option<Duration>,
    /// The cores that are left for searches.
    pub(crate) search_threads: usize,
    /// Names the version and its page.
    pub(crate) build: String,
    /// The page's address, if the operator gave it.
    pub(crate) public_url: Option<WebUrl>,
    /// That, or else where this machine's network reaches the page. `None` if there is no page.
    pub(crate) web_url: Option<WebUrl>,
    pub(crate) operator_key: Option<OperatorKey>,
}

/// Only its hash, so the time of a comparison tells nothing about the key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OperatorKey([u8; 32]);

impl OperatorKey {
    pub(crate) fn new(key: &str) -> Self {
        Self(Sha256::digest(key.trim().nfc().collect::<String>()).into())
    }
}

#[cfg(any(test, fuzzing))]
impl Config {
    /// A lobby for a small game, with the usual limits on addresses and rates.
    pub(crate) fn for_tests() -> Self {
        Self {
            game: "kalah:pits=3,seeds=2".parse().unwrap(),
            lobby: true,
            seed: Some(1),
            grace: Duration::from_secs(30),
            idle: None,
            max_connections: None,
            max_per_address: NonZero::new(500),
            max_rate: NonZero::new(100),
            keep_finished: None,
            search_threads: 1,
            build: "test".into(),
            public_url: None,
            web_url: None,
            operator_key: None,
        }
    }
}
