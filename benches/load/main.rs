//! Load benchmarks: real games against the real `mancala-server`, all over loopback.
//!
//! CPU time and memory come from `/proc`, so these run on Linux only. The driver keeps to one
//! thread, which leaves the other cores to the program being measured.

mod abuse;
mod abuser;
mod archive;
mod child;
mod club;
mod compare;
mod copies;
mod dialect;
mod door;
mod figures;
mod growth;
mod idle;
mod kept;
mod lines;
mod link;
mod party;
mod relay;
mod report;
mod soak;
mod subject;
mod traffic;
mod usage;
mod websocket;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use tokio::signal::unix::{SignalKind, signal};

/// Measures mancala-server over loopback. Without a command, runs a short comparison.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo bench --bench load --")]
struct Flags {
    #[command(subcommand)]
    command: Option<Command>,

    #[arg(long = "bench", global = true, hide = true)]
    _from_cargo: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// The cost of a move, beside a bare relay and Redis
    Compare(compare::Compare),
    /// Few players against many, each table moving once a second
    Crowd(growth::Crowd),
    /// Few spectators against many, at one table
    Audience(growth::Audience),
    /// Start-up, a move and look-ups, with few stored games against many
    Archive(archive::Archive),
    /// Memory and start-up, with many slow games that nobody is at
    Kept(kept::Kept),
    /// The memory for a seated player who is thinking, at each door
    Idle(idle::Idle),
    /// A quiet game beside each kind of abuse from another address
    Abuse(abuse::Abuse),
    /// The time to begin each round of a Swiss of 256, and the cost of many accounts
    Club(club::Club),
    /// Mixed use, abuse and kills: whether memory levels off, and nothing shown is lost
    Soak(soak::Soak),
    /// What the dearest line of each command costs the server
    Lines,
    #[command(hide = true)]
    Abuser(abuser::Abuser),
    #[command(hide = true)]
    Relay { tables: usize },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    // `cargo test --all-targets` starts this program too, but without the flag.
    if !std::env::args_os().any(|argument| argument == "--bench") {
        eprintln!("Run this with: cargo bench --bench load");
        return Ok(());
    }
    let command = Flags::parse().command.unwrap_or(Command::Compare(compare::Compare::short()));
    ensure!(cfg!(target_os = "linux"), "these benchmarks read /proc, which needs Linux");
    rlimit::increase_nofile_limit(1 << 20)?;

    // Dropping a run ends its child processes and removes its files.
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    tokio::select! {
        result = run(command) => result,
        _ = interrupt.recv() => bail!("interrupted"),
        _ = terminate.recv() => bail!("terminated"),
        _ = hang_up.recv() => bail!("the terminal has closed"),
    }
}

async fn run(command: Command) -> Result<()> {
    match command {
        Command::Compare(compare) => compare.run().await,
        Command::Crowd(crowd) => crowd.run().await,
        Command::Audience(audience) => audience.run().await,
        Command::Archive(archive) => archive.run().await,
        Command::Kept(kept) => kept.run().await,
        Command::Idle(idle) => idle.run().await,
        Command::Abuse(abuse) => abuse.run().await,
        Command::Club(club) => club.run().await,
        Command::Soak(soak) => soak.run().await,
        Command::Lines => lines::run().await,
        Command::Abuser(abuser) => abuser.run().await,
        Command::Relay { tables } => relay::serve(tables).await,
    }
}
