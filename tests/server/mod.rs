//! The real server process, tested through its sockets, signals and files.

mod absence;
mod bad_input;
mod bots;
mod clocks;
mod commands;
mod database;
mod faults;
mod fixture;
mod four_rows;
mod kgp;
mod limits;
mod lobby;
mod nimmt;
mod offers;
mod pairing;
mod process;
mod races;
mod restarts;
mod secrets;
mod terminals;
mod text;
mod transcripts;
mod whole_games;
mod wire;
