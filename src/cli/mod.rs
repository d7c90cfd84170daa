//! The `mancala` program.

pub(crate) mod connect;
mod input;
mod learn;
mod local;
mod offline;
mod saved_files;
mod server;
mod solve;
mod study;
mod terms;
pub(crate) mod variants;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use self::server::server_main;

const EXAMPLES: &str = "\
Examples:
  mancala local --bot 2          play the computer, here and now
  mancala local --game oware     two people at this computer
  mancala connect example.org    play on a server
  mancala learn kalah            learn a game, move by move
  mancala rules bao              read a game's rules
  mancala help connect           more on one command";

const COMPLETION_EXAMPLES: &str = "\
Examples:
  source <(mancala completions bash)
  mancala completions fish > ~/.config/fish/completions/mancala.fish";

/// Play mancala and 6 nimmt! in a terminal.
#[derive(Debug, Parser)]
#[command(name = "mancala", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    _variants: variants::VariantsFlag,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Play on a server
    #[command(after_help = connect::EXAMPLES)]
    Connect(connect::Connect),
    /// Play at this computer, against each other or a bot
    #[command(after_help = local::EXAMPLES)]
    Local(local::Local),
    /// Learn a game from set positions, in which you make the moves
    #[command(after_help = learn::EXAMPLES)]
    Learn(learn::Learn),
    #[command(flatten)]
    Offline(offline::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Solve(solve::Command),
    /// Print a completion script for a shell
    #[command(after_help = COMPLETION_EXAMPLES)]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the `mancala` program with the process's arguments.
pub fn client_main() -> ExitCode {
    let result = variants::install().and_then(|()| match Arguments::parse().command {
        Command::Connect(command) => block_on(command.run()),
        Command::Local(command) => block_on(command.run()),
        Command::Learn(command) => block_on(command.run()),
        Command::Offline(command) => command.run(),
        Command::Study(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Completions { shell } => print_completions(shell),
    });
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "mancala: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

fn block_on(play: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(play);
    // A read of standard input cannot be cancelled, so it must not be waited for.
    runtime.shutdown_background();
    result
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mancala", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// True if a reader such as `head` closed the pipe, which is no error.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
