//! The server: a task for each connection, a session actor for each game, and one lobby actor.
//!
//! A move goes from its connection to its session and back to each reader. The lobby only seats
//! people. Connections wait for the lobby and for sessions, and sessions for the lobby and the
//! store, but never the other way round, so nothing can deadlock and no game waits for a reader.

mod bucket;
mod channel;
mod config;
mod connection;
mod flags;
mod gate;
mod hub;
mod invitation;
pub(crate) mod kgp;
mod listener;
mod lobby;
mod messages;
mod metrics;
mod pool;
mod process;
mod services;
mod session;
#[cfg(test)]
mod tests;

pub use process::server_main;
