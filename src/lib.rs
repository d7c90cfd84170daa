//! A game server for the mancala family and 6 nimmt!, and its terminal client.
//!
//! The stable interface is the line protocol and the two programs, so the library exports only
//! their entry points. Each module imports only from those listed below it:
//!
//! - `cli`: the flags and subcommands of both programs
//! - `tui`: the full-screen client
//! - `web`: the web page, embedded in the server
//! - `server`: doors, peers, the lobby, and the actors of sessions and tournaments
//! - `store`: games, accounts and tournaments on disk
//! - `text`: events as boards and sentences, or as JSON
//! - `protocol`: the line codec, commands, events and wire types
//! - `club`: credentials, ratings, pairing, standings and the tournament, without I/O
//! - `table`: one game being played, as a state machine without I/O
//! - `engine`: search, solver and card play
//! - `games`: the rules, notation and records

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod catalogue_tests;
mod cli;
mod club;
mod engine;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod protocol;
mod server;
mod store;
mod table;
mod text;
mod tui;
mod web;

pub use cli::{client_main, server_main};
