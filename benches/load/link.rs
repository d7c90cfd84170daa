//! One loopback connection, read by lines.

use std::net::Ipv4Addr;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_util::either::Either;

use crate::websocket;

/// The longest wait for anything that should take a moment.
const TIMEOUT: Duration = Duration::from_secs(30);
/// Takes a move's whole answer in one read.
const READ_BUFFER: usize = 2048;
const MAX_LINE: u64 = 1 << 20;

/// If set, the address that this process connects from.
pub(crate) static OWN_ADDRESS: OnceLock<Ipv4Addr> = OnceLock::new();

type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub(crate) struct Link {
    socket: BufReader<Stream>,
    is_websocket: bool,
    line: String,
}

impl Link {
    pub(crate) async fn open(port: u16) -> Result<Self> {
        Self::new(connect(port).await?)
    }

    /// From another of the loopback addresses.
    pub(crate) async fn open_from(source: Ipv4Addr, port: u16) -> Result<Self> {
        Self::new(connect_from(source, port).await?)
    }

    /// Starts TLS on a new connection.
    pub(crate) async fn encrypt(self, tls: &TlsConnector) -> Result<Self> {
        let Either::Left(socket) = self.socket.into_inner() else { bail!("it has TLS already") };
        let socket = tls.connect("localhost".try_into()?, socket).await?;
        Ok(Self::over(Either::Right(Box::new(socket))))
    }

    /// Makes a new connection to the web port a WebSocket.
    pub(crate) async fn upgrade(mut self) -> Result<Self> {
        self.send(websocket::UPGRADE).await?;
        ensure!(self.line().await?.starts_with("HTTP/1.1 101"), "the upgrade was refused");
        self.until(|line| line.is_empty().then_some(())).await?;
        Ok(Self { is_websocket: true, ..self })
    }

    fn new(socket: TcpStream) -> Result<Self> {
        socket.set_nodelay(true)?;
        Ok(Self::over(Either::Left(socket)))
    }

    fn over(stream: Stream) -> Self {
        let socket = BufReader::with_capacity(READ_BUFFER, stream);
        Self { socket, is_websocket: false, line: String::new() }
    }

    /// One write. The caller ends its lines.
    pub(crate) async fn send(&mut self, lines: &str) -> Result<()> {
        let frames = self.is_websocket.then(|| websocket::text_frames(lines));
        self.socket.write_all(frames.as_deref().unwrap_or(lines.as_bytes())).await?;
        Ok(self.socket.flush().await?)
    }

    /// The next line. No benchmark sends anything wrong, so a refusal is an error.
    pub(crate) async fn line(&mut self) -> Result<&str> {
        if self.is_websocket {
            let buffer = std::mem::take(&mut self.line).into_bytes();
            self.line = websocket::read_text(&mut self.socket, buffer).await?;
        } else {
            self.line.clear();
            (&mut self.socket).take(MAX_LINE).read_line(&mut self.line).await?;
            ensure!(self.line.ends_with('\n'), "the connection was closed");
        }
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
    match OWN_ADDRESS.get() {
        Some(&source) => connect_from(source, port).await,
        None => Ok(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?),
    }
}

async fn connect_from(source: Ipv4Addr, port: u16) -> Result<TcpStream> {
    let socket = TcpSocket::new_v4()?;
    socket.bind((source, 0).into())?;
    Ok(socket.connect((Ipv4Addr::LOCALHOST, port).into()).await?)
}

/// Turns a hang into an error.
pub(crate) async fn patiently<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let result = tokio::time::timeout(TIMEOUT, work).await;
    result.with_context(|| format!("no answer within {TIMEOUT:?}"))?
}
