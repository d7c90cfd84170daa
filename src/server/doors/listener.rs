//! Listening sockets, and the loop that accepts from them.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

pub(crate) const DEFAULT_PORT: u16 = 4000;
pub(crate) const DEFAULT_WEB_PORT: u16 = 4080;
const BACKLOG: i32 = 4096;
/// What the kernel may hold for a reader that does not read.
const SEND_BUFFER: usize = 64 * 1024;
/// Notices a vanished client within about a minute and a half.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(45))
    .with_interval(Duration::from_secs(15))
    .with_retries(3);
const RETRY_ACCEPT: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub(crate) enum BindError {
    #[error("port {0} is already in use; stop what is using it, or choose another with {1}")]
    Taken(u16, &'static str),
    #[error("cannot listen on {0}: {1}")]
    Other(SocketAddr, io::Error),
}

/// IPv4 and IPv6 on one socket, or IPv4 alone on a machine without IPv6.
pub(crate) fn bind_everywhere(port: u16, flag: &'static str) -> Result<TcpListener, BindError> {
    match bind((Ipv6Addr::UNSPECIFIED, port).into(), flag) {
        Err(BindError::Other(..)) => bind((Ipv4Addr::UNSPECIFIED, port).into(), flag),
        bound => bound,
    }
}

/// `flag` is the one that chooses the address.
pub(crate) fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, BindError> {
    let listen = || {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // A restart must not wait for the old connections to time out. On Windows it need not,
        // and the option would let a second server share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        TcpListener::from_std(socket.into())
    };
    listen().map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => BindError::Taken(address.port(), flag),
        _ => BindError::Other(address, error),
    })
}

/// Accepts for ever. When descriptors run out, new clients wait in the backlog until some are free.
pub(crate) async fn accept(listener: TcpListener, mut serve: impl FnMut(TcpStream, SocketAddr)) {
    let mut is_failing = false;
    loop {
        match listener.accept().await {
            Ok((socket, address)) => {
                is_failing = false;
                // Tuning fails only for a client that has gone, which the first read will show.
                tune(&socket).ok();
                serve(socket, address);
                // A flood of connections must not keep the open ones waiting.
                tokio::task::yield_now().await;
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if !std::mem::replace(&mut is_failing, true) {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                tokio::time::sleep(RETRY_ACCEPT).await;
            }
        }
    }
}

fn tune(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let socket = SockRef::from(socket);
    // Telnet sends part of a command as urgent data, which would otherwise be left out.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    // Keepalive is silent while data is unacknowledged, so that case needs a limit of its own.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(90)))?;
    socket.set_tcp_keepalive(&KEEPALIVE)
}
