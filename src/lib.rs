//! A game server for the mancala family and 6 nimmt!, and its terminal client.
//!
//! The stable interface is the line protocol and the two programs, so the library exports only
//! their entry points. Each module imports only from those listed below it:
//!
//! - `client`: terminal screens, line mode and the offline commands
//! - `server`: listener, connections, lobby and session actors
//! - `store`: games on disk
//! - `protocol`: the line codec, commands, and events as text and JSON
//! - `table`: one game being played, as a state machine without I/O
//! - `engine`: search, solver and card play
//! - `games`: the rules, notation and records

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod catalogue_tests;
mod client;
mod engine;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod protocol;
mod server;
mod store;
mod table;

pub use client::client_main;
pub use server::server_main;
