//! How a server behaves, apart from where it listens and stores.

use std::num::NonZero;
use std::time::Duration;

use crate::games::GameSpec;

/// A limit that is `None` has been lifted.
#[derive(Clone, Debug)]
pub(super) struct Config {
    pub(super) game: GameSpec,
    /// Whether to pair nobody until they ask.
    pub(super) lobby: bool,
    pub(super) seed: Option<u64>,
    pub(super) grace: Duration,
    pub(super) idle: Option<Duration>,
    pub(super) max_connections: Option<NonZero<usize>>,
    /// For connections, and separately for open tables.
    pub(super) max_per_address: Option<NonZero<usize>>,
    /// Lines a second.
    pub(super) max_rate: Option<NonZero<u32>>,
}
