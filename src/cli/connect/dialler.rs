//! Makes connections to one server, with or without TLS. It never falls back from one to the other.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncWriteExt, WriteHalf};
use tokio::net::TcpStream;
use tokio_rustls::client::TlsStream;
use tokio_util::either::Either;

use super::address::Address;
use super::keepalive::Keepalive;
use super::tls::{self, Tls};
use crate::server::doors::tcp::NEEDS_TLS;

pub(super) type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

#[derive(Clone)]
pub(super) struct Dialler {
    pub(super) address: Address,
    pub(super) tls: Option<Tls>,
    pub(super) keepalive: Keepalive,
}

impl Dialler {
    /// The limit applies to connecting, and again to the handshake.
    pub(super) async fn connect(self, limit: Duration) -> io::Result<Stream> {
        let stream = self.address.connect(limit, self.keepalive).await?;
        let Some(tls) = self.tls else { return Ok(Either::Left(stream)) };
        let stream = tokio::time::timeout(limit, tls.shake_hands(stream)).await??;
        Ok(Either::Right(Box::new(stream)))
    }

    /// Why a connection failed, and what to try.
    pub(super) fn explain_failure(&self, error: &io::Error) -> String {
        let or_local = |why: &str, advice: &str| {
            format!("{why}.\n{advice}, or play without one: mancala local")
        };
        let why = tls::explain(error).unwrap_or_else(|| match error.kind() {
            io::ErrorKind::ConnectionRefused => {
                or_local("nothing is listening there", "Start a server with 'mancala-server'")
            }
            io::ErrorKind::TimedOut => or_local("it does not answer", "Check the address"),
            io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset => {
                "it hung up at once.\nIt may be full, or that port may have no TLS.".into()
            }
            _ => or_local(&error.to_string(), "Check the address"),
        });
        format!("cannot connect to {}: {why}", self.address)
    }
}

/// TLS may hold bytes back until they are flushed.
pub(super) async fn send_now(server: &mut WriteHalf<Stream>, bytes: &[u8]) -> io::Result<()> {
    server.write_all(bytes).await?;
    server.flush().await
}

/// What to tell the user, if this line shows that the port is for another kind of client.
pub(super) fn wrong_port(line: &str) -> Option<&'static str> {
    match line.trim_end() {
        NEEDS_TLS => Some(NEEDS_TLS),
        line if line.starts_with("HTTP/1.") => {
            Some("That is a web port. Open it in a browser, or give the port for 'nc'.")
        }
        _ => None,
    }
}
