//! The `mancala` program.

mod offline;
mod solve;
mod study;

use std::process::ExitCode;

use clap::Parser;

/// Play mancala and 6 nimmt! in a terminal.
#[derive(Debug, Parser)]
#[command(name = "mancala", version)]
enum Command {
    #[command(flatten)]
    Offline(offline::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Solve(solve::Command),
}

/// Runs the `mancala` program with the process's arguments.
pub fn client_main() -> ExitCode {
    let result = match Command::parse() {
        Command::Offline(command) => command.run(),
        Command::Study(command) => command.run(),
        Command::Solve(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("mancala: {error:#}");
            ExitCode::FAILURE
        }
    }
}
