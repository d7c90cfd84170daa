//! A game server for the mancala family and 6 nimmt!, and its terminal client.
//!
//! # For bot writers
//!
//! [`Rules`] names a game, and a [`Game`] is one being played. Names, moves and positions are the
//! strings of the line protocol, so a bot can pass a server's `position` to
//! [`Rules::start_from`] and send back the move. 6 nimmt! can be played here, but not joined midway.
//!
//! ```
//! use std::time::Duration;
//!
//! let mut game = "kalah:pits=3,seeds=2".parse::<mancala::Rules>()?.start(0);
//! while let [seat, ..] = game.to_move()[..] {
//!     let best = game.best_move(seat, Duration::from_millis(10)).expect("that seat is to move");
//!     game.play(seat, &best)?;
//! }
//! let outcome = game.outcome().expect("nobody is to move");
//! assert_eq!(outcome.score.iter().sum::<u32>(), 12);
//! # Ok::<(), mancala::Error>(())
//! ```
//!
//! # Inside
//!
//! All else is private, apart from the entry points of the two programs. Each module imports only
//! from those listed below it:
//!
//! - `cli`: the flags and subcommands of both programs
//! - `tui`: the full-screen client
//! - `web`: the web page, embedded in the server
//! - `server`: doors, peers, the lobby, and the actors of sessions and tournaments
//! - `store`: games, accounts and tournaments on disk
//! - `text`: events as boards and sentences, or as JSON
//! - `lessons`: set positions, and a learner's way through them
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
mod lessons;
mod library;
mod protocol;
mod server;
mod store;
mod table;
mod text;
mod tui;
mod web;

pub use cli::{client_main, server_main};
pub use library::{Error, Game, Outcome, Rules};
