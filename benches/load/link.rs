//! One loopback connection, read by lines.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

/// The longest wait for anything that should take a moment.
const TIMEOUT: Duration = Duration::from_secs(30);
/// Takes a move's whole answer in one read.
const READ_BUFFER: usize = 1024;
const MAX_LINE: u64 = 1 << 20;

pub(crate) struct Link {
    socket: BufReader<TcpStream>,
    line: String,
}

impl Link {
    pub(crate) async fn open(port: u16) -> Result<Self> {
        Self::new(connect(port).await?)
    }

    /// From another of the loopback addresses.
    pub(crate) async fn open_from(source: Ipv4Addr, port: u16) -> Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((source, 0).into())?;
        Self::new(socket.connect((Ipv4Addr::LOCALHOST, port).into()).await?)
    }

    fn new(socket: TcpStream) -> Result<Self> {
        socket.set_nodelay(true)?;
        Ok(Self { socket: BufReader::with_capacity(READ_BUFFER, socket), line: String::new() })
    }

    /// One write. The caller ends its lines.
    pub(crate) async fn send(&mut self, lines: &str) -> Result<()> {
        Ok(self.socket.write_all(lines.as_bytes()).await?)
    }

    /// The next line. No benchmark sends anything wrong, so a refusal is an error.
    pub(crate) async fn line(&mut self) -> Result<&str> {
        self.line.clear();
        (&mut self.socket).take(MAX_LINE).read_line(&mut self.line).await?;
        ensure!(self.line.ends_with('\n'), "the connection was closed");
        let line = self.line.trim_end();
        if [r#"{"event":"error""#, "Error ", "-ERR"].iter().any(|start| line.starts_with(start)) {
            bail!("refused: {line}");
        }
        Ok(line)
    }

    /// Skips lines until `find` gets something out of one.
    pub(crate) async fn until<T>(&mut self, mut find: impl FnMut(&str) -> Option<T>) -> Result<T> {
        loop {
            if let Some(found) = find(self.line().await?) {
                return Ok(found);
            }
        }
    }
}

pub(crate) async fn connect(port: u16) -> Result<TcpStream> {
    Ok(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?)
}

/// Turns a hang into an error.
pub(crate) async fn patiently<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let result = tokio::time::timeout(TIMEOUT, work).await;
    result.with_context(|| format!("no answer within {TIMEOUT:?}"))?
}
