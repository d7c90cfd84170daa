//! How a server behaves, apart from where it listens and stores.

use std::num::NonZero;
use std::time::Duration;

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
    /// For connections, and separately for open tables.
    pub(crate) max_per_address: Option<NonZero<usize>>,
    /// Lines a second.
    pub(crate) max_rate: Option<NonZero<u32>>,
}
