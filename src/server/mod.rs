//! The server: a task for each connection, a session actor for each game, and one lobby actor.
//!
//! A move goes from its connection to its session and back to each reader. The lobby only seats
//! people. Connections wait for the lobby and for sessions, and sessions for the lobby and the
//! store, but never the other way round, so nothing can deadlock and no game waits for a reader.

mod channel;
pub(crate) mod config;
pub(crate) mod doors;
pub(crate) mod hub;
mod limits;
mod lobby;
mod messages;
pub(crate) mod metrics;
pub(crate) mod peer;
mod pool;
mod session;
mod shared;
#[cfg(test)]
mod tests;
