//! A real server on loopback.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub(crate) const CLIENT: &str = env!("CARGO_BIN_EXE_mancala");

/// Killed when dropped, with no chance to say goodbye.
pub(crate) struct Server {
    process: Child,
    pub(crate) address: String,
}

impl Server {
    pub(crate) fn start(data: &Path) -> Self {
        Self::start_at("127.0.0.1:0", data)
    }

    pub(crate) fn start_at(address: &str, data: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mancala-server"));
        command.args(["--listen", address, "--seed", "1", "--grace", "600", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on ").expect("a listening server");
        Self { address: address.into(), process }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
