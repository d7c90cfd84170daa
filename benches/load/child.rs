//! The programs being measured, each as a child process on a loopback port of its own.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::sync::oneshot;

use crate::abuser::Kind;
use crate::door::{self, Door};
use crate::link::patiently;

/// Each makes the server announce one more port.
const PORT_FLAGS: [&str; 3] = ["--kgp", "--web", "--tls-listen"];

/// A running program. Dropping it kills the process.
pub(crate) struct Child {
    process: process::Child,
    pub(crate) port: u16,
    /// By the word that the server announces each with.
    other_ports: HashMap<String, u16>,
}

impl Child {
    /// The server with its limits lifted, saving games in `data`.
    pub(crate) async fn server(data: &Path) -> Result<Self> {
        Self::server_with(Door::Tcp, true, data).await
    }

    /// The server with its limits lifted. The door's files and any games go in `folder`.
    pub(crate) async fn server_with(door: Door, saves: bool, folder: &Path) -> Result<Self> {
        let mut command = server_command(None);
        command.args(["--grace", "2", "--idle", "3600"]);
        command.args(["--max-connections", "0", "--max-per-address", "0", "--max-rate", "0"]);
        if saves {
            command.arg("--data").arg(folder);
        } else {
            command.arg("--ephemeral");
        }
        door::open(&[door], &mut command, folder)?;
        Self::start(command, announced_port).await
    }

    /// The server with its limits lifted, and one thread for its sockets.
    pub(crate) async fn one_thread_server(data: &Path) -> Result<Self> {
        let mut command = server_command(None);
        command.args(["--threads", "1", "--max-per-address", "0", "--max-rate", "0"]);
        command.arg("--data").arg(data);
        Self::start(command, announced_port).await
    }

    /// The server, or another build of it, with its default limits.
    pub(crate) async fn limited_server(
        program: Option<&Path>,
        door: Door,
        data: &Path,
    ) -> Result<Self> {
        let mut command = server_command(program);
        door::open(&[door], command.arg("--data").arg(data), data)?;
        Self::start(command, announced_port).await
    }

    /// The server with its default limits, writing its warnings and errors to `log`.
    pub(crate) async fn logging_server(doors: &[Door], data: &Path, log: File) -> Result<Self> {
        let mut command = server_command(None);
        // Shorter than the wait for an answer, so that a client can see it run out.
        command.args(["--grace", "20"]).env("RUST_LOG", "warn").stderr(log);
        door::open(doors, command.arg("--data").arg(data), data)?;
        Self::start(command, announced_port).await
    }

    /// `port` is the [`Kind::port`].
    pub(crate) fn abuser(kind: Kind, port: u16, source: Option<Ipv4Addr>) -> Result<Self> {
        let mut command = Command::new("nice");
        command.args(["-n", "19"]).arg(env::current_exe()?).args(["abuser", "--bench"]);
        command.args([kind.to_string(), port.to_string()]).args(source.map(|it| it.to_string()));
        Ok(Self { process: command.spawn()?, port: 0, other_ports: HashMap::new() })
    }

    pub(crate) async fn relay(tables: usize) -> Result<Self> {
        let mut command = logged_command(env::current_exe()?);
        command.args(["relay", "--bench", &tables.to_string()]);
        Self::start(command, announced_port).await
    }

    /// Redis cannot choose its own port, so it gets one that was free a moment ago.
    pub(crate) async fn redis(clients: usize, folder: &Path) -> Result<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        let mut command = logged_command("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""]);
        command.args(["--maxclients", &clients.to_string()]).current_dir(folder);
        Self::start(command, move |line| line.contains("Ready to accept").then_some(port)).await
    }

    pub(crate) fn id(&self) -> u32 {
        self.process.id()
    }

    /// `name` is `kgp`, `web` or `tls`.
    pub(crate) fn other_port(&self, name: &str) -> Option<u16> {
        self.other_ports.get(name).copied()
    }

    pub(crate) fn is_running(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    /// Waits for the line of output that says which port the program now holds.
    async fn start(
        mut command: Command,
        port_in: impl Fn(&str) -> Option<u16> + Send + 'static,
    ) -> Result<Self> {
        let name = command.get_program().display().to_string();
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        let process = command.spawn().with_context(|| format!("cannot run {name}"))?;
        let mut child = Self { process, port: 0, other_ports: HashMap::new() };

        let output = child.process.stdout.take().context("no pipe from the child")?;
        let is_port_flag = |flag: &&OsStr| PORT_FLAGS.iter().any(|known| flag == known);
        let other_ports = command.get_args().filter(is_port_flag).count();
        let (ready, ports) = oneshot::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(output).lines().map_while(Result::ok);
            if let Some(port) = lines.find_map(|line| port_in(&line)) {
                let named = lines.by_ref().take(other_ports).filter_map(|line| {
                    let (name, rest) = line.split_once(' ')?;
                    Some((name.into(), announced_port(rest)?))
                });
                ready.send((port, named.collect())).ok();
                // A full pipe would stop the program.
                lines.for_each(drop);
            }
        });
        (child.port, child.other_ports) = patiently(async { Ok(ports.await?) })
            .await
            .with_context(|| format!("{name} did not start; RUST_LOG=info shows its log"))?;
        Ok(child)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub(crate) fn is_redis_installed() -> bool {
    Command::new("redis-server").arg("--version").output().is_ok()
}

/// A temporary folder under `target`, because `/tmp` is often memory and syncs for free.
pub(crate) fn data_folder() -> Result<TempDir> {
    let parent = env!("CARGO_TARGET_TMPDIR");
    std::fs::create_dir_all(parent)?;
    tempfile::tempdir_in(parent).with_context(|| format!("cannot make a folder in {parent}"))
}

/// Its log is shown only if `RUST_LOG` is set.
fn logged_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    if env::var_os("RUST_LOG").is_none() {
        command.stderr(Stdio::null());
    }
    command
}

fn server_command(program: Option<&Path>) -> Command {
    let mut command =
        logged_command(program.unwrap_or(env!("CARGO_BIN_EXE_mancala-server").as_ref()));
    // An operator's settings could open other ports, or name a real database.
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"MANCALA_") && name != "MANCALA_THREADS" {
            command.env_remove(name);
        }
    }
    command.args(["--listen", "127.0.0.1:0", "--kgp", "127.0.0.1:0", "--lobby"]);
    command
}

fn announced_port(line: &str) -> Option<u16> {
    line.strip_prefix("listening on 127.0.0.1:")?.parse().ok()
}
