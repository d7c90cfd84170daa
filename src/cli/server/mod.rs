//! The server as a process: logging, the runtime, signals, and what it prints at start.

mod doors;
mod flags;
mod invitation;
mod operator_key;

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::CommandFactory;
use tokio::runtime;
use tokio::sync::Notify;
use tracing::subscriber::set_global_default;
use tracing_subscriber::EnvFilter;

use self::doors::Doors;
use self::flags::{Flags, LogFormat};
use crate::games::count;
use crate::server::doors::listener;
use crate::server::{MAX_LINGERING, MAX_REFUSING, Metrics, Server};
use crate::store::{self, Store};

/// Runs the `mancala-server` program with the process's arguments, until it is told to stop.
pub fn server_main() -> ExitCode {
    match super::variants::install().and_then(|()| obey(&Flags::read())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "mancala-server: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

fn obey(flags: &Flags) -> anyhow::Result<()> {
    if let Some(shell) = flags.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Flags::command(), "mancala-server", &mut script);
        announce(&String::from_utf8_lossy(&script));
        return Ok(());
    }
    start_logging(flags.log_format);
    match &flags.backup {
        Some(file) => back_up(flags, file),
        None => run(flags),
    }
}

fn back_up(flags: &Flags, file: &Path) -> anyhow::Result<()> {
    let port = flags.listen.map_or(listener::DEFAULT_PORT, |address| address.port());
    let folder = flags.data_folder(port)?;
    let folder = folder.context("such a server keeps no database; give its --data folder")?;
    let games = count(store::backup(&folder, file)? as usize, "game");
    announce(&format!("Copied {games} from {} to {}", folder.display(), file.display()));
    Ok(())
}

fn run(flags: &Flags) -> anyhow::Result<()> {
    // The other half of the cores is for searches and the store.
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let socket_threads = flags.threads.map_or(cores / 2, usize::from).max(1);
    let mut builder = match socket_threads {
        1 => runtime::Builder::new_current_thread(),
        _ => runtime::Builder::new_multi_thread(),
    };
    let runtime = builder.worker_threads(socket_threads).enable_all().build()?;
    runtime.block_on(serve(flags, cores.saturating_sub(socket_threads).max(1)))
}

async fn serve(flags: &Flags, search_threads: usize) -> anyhow::Result<()> {
    let reload = Arc::new(Notify::new());
    let stop = stop_signal(Arc::clone(&reload))?;
    let mut config = flags.config(max_connections(), search_threads);
    config.operator_key = flags.operator_key_file.as_deref().map(operator_key::read).transpose()?;
    let doors = Doors::bind(flags, &mut config)?;

    let metrics = Arc::new(Metrics::new(flags.metrics.is_some()));
    let folder = flags.data_folder(doors.address.port())?;
    let store = match &folder {
        Some(folder) => {
            let metrics = Arc::clone(&metrics);
            Store::open(folder, move |took| metrics.committed(took))?
        }
        None => Store::in_memory(),
    };
    let server = Server::start(config, store, Arc::clone(&metrics))?;
    server.reopen_tournaments().await.context("cannot read the stored tournaments")?;

    let listeners = doors.open(&server, metrics, reload)?;
    match folder {
        Some(folder) => announce(&format!("Games are kept in {}", folder.display())),
        None => {
            announce("Games are not kept on disk. Nor are accounts, ratings, tournaments or bans.")
        }
    }

    Ok(server.run_until(stop, &listeners).await?)
}

/// A closed standard output is no reason to stop serving.
fn announce(text: &str) {
    writeln!(io::stdout(), "{text}").ok();
}

fn start_logging(format: LogFormat) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    let is_coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr);
    // On a full disk the log fails too, and reporting that would panic.
    let logs = logs.log_internal_errors(false);
    // `init` would also take the records of the `log` crate, where tungstenite shows tokens.
    let installed = match format {
        LogFormat::Text => set_global_default(logs.with_ansi(is_coloured).finish()),
        LogFormat::Json => set_global_default(logs.json().finish()),
    };
    installed.expect("logging starts once");
}

/// Raises the open-file limit, and reserves some of it for the store and for closing sockets.
fn max_connections() -> usize {
    const RESERVED: usize = MAX_LINGERING + MAX_REFUSING + 64;
    let files = rlimit::increase_nofile_limit(1 << 20).map_or(1024, |files| files as usize);
    files - RESERVED.min(files / 2)
}

/// Installs the handlers at once, so that a signal during start-up is not lost. SIGHUP only
/// notifies `reload`.
#[cfg(unix)]
fn stop_signal(reload: Arc<Notify>) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // With a handler, passing the file-size limit fails the write instead of killing the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        loop {
            tokio::select! {
                _ = interrupt.recv() => break,
                _ = terminate.recv() => break,
                // Stopping would also stop a server that was started with `nohup`.
                _ = hang_up.recv() => {
                    tracing::info!("still serving after SIGHUP; SIGTERM stops");
                    reload.notify_one();
                }
            }
        }
    })
}

#[cfg(not(unix))]
fn stop_signal(_: Arc<Notify>) -> io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
