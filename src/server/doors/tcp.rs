//! The line protocol over a byte stream: the door for netcat, telnet and our own client.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use tracing::Instrument;

use super::admission::Admission;
use super::line_socket::{LineSocket, Read};
use super::socket::{Socket, Stream};
use super::tls::{Handshake, Tls};
use crate::protocol::{ByeReason, Failure, Input, LineCodec, Mode, Request};
use crate::server::Server;
use crate::server::limits::Permit;
use crate::server::messages::PeerId;
use crate::server::peer::{Peer, PeerOptions};
use crate::text::{self, Style};

pub(crate) const NEEDS_TLS: &str =
    "This port needs TLS: use 'mancala connect --tls' or 'ncat --ssl'.";

pub(crate) fn spawn(server: &Server, stream: impl Stream, address: SocketAddr) {
    spawn_admitted(server, stream, address, server.gate.admit(address.ip().into()));
}

pub(crate) fn spawn_tls(server: &Server, tls: &Tls, stream: impl Stream, address: SocketAddr) {
    let Some(admission) = Admission::new(server, address.ip()) else { return };
    let (server, handshake) = (server.clone(), tls.accept(stream));
    tokio::spawn(async move {
        match admission.in_turns(handshake).await {
            Ok(Handshake::Done(stream)) => {
                spawn_admitted(&server, stream, address, admission.permit);
            }
            Ok(Handshake::Plain(stream)) => {
                let mut socket = Socket::new(stream);
                socket.out().extend([NEEDS_TLS, "\r\n"].concat().bytes());
                socket.close(&server).await;
            }
            Err(error) => tracing::debug!(%error, peer = %address, "no TLS handshake"),
        }
    });
}

fn spawn_admitted(
    server: &Server,
    stream: impl Stream,
    address: SocketAddr,
    permit: Result<Permit, Failure>,
) {
    server.spawn(|id| {
        let span = tracing::debug_span!("connection", id = id.0, peer = %address);
        let socket = LineSocket::new(stream, LineCodec::default());
        serve(server.clone(), id, Box::new(socket), permit).instrument(span)
    });
}

/// All but `relay` is boxed, to keep a quiet connection's task small.
async fn serve<S: Stream>(
    server: Server,
    id: PeerId,
    mut socket: Box<LineSocket<S>>,
    permit: Result<Permit, Failure>,
) {
    let config = &server.shared.config;
    let options =
        PeerOptions { auto_pair: !config.lobby, idle_limit: config.idle, mode: Mode::Text };
    match Box::pin(Peer::admit(&server, id, permit, options)).await {
        Ok(mut peer) => {
            text::write_greeting(peer.name(), !config.lobby, socket.out());
            let (relayed, style) = (relay(&mut peer, &mut socket).await, peer.style());
            let (Some(bye), Ok(())) = (Box::pin(peer.close()).await, relayed) else { return };
            style.write(&bye.into(), socket.out());
        }
        Err(failure) => Style::default().write(&failure.into(), socket.out()),
    }
    Box::pin(socket.close(&server)).await;
}

/// Passes lines in and events out, until the peer closes.
async fn relay<S: Stream>(peer: &mut Peer, socket: &mut LineSocket<S>) -> io::Result<()> {
    let quota = Arc::clone(peer.quota());
    while quota.measure(peer.lane(), pin!(step(peer, socket))).await? {}
    Ok(())
}

/// Writes a chunk of output, and waits for something to happen. False once the peer has closed.
async fn step<S: Stream>(peer: &mut Peer, socket: &mut LineSocket<S>) -> io::Result<bool> {
    if !peer.render_ready(socket.out()).await {
        return Ok(false);
    }
    socket.flush(peer).await?;
    let read = tokio::select! {
        // Input first: a line that came before a deadline counts, however late it is read.
        biased;
        read = socket.read(), if peer.accepts_request() => read,
        () = peer.wait() => return Ok(true),
    };
    let is_move = matches!(&read, Read::Input(Input::Line(line)) if Request::resembles_move(line));
    peer.wait_turn_to_read(is_move).await;
    match read {
        Read::Input(Input::TimingMark) => {
            socket.answer_timing_mark();
            peer.keep_alive();
        }
        Read::Input(input) => match Request::from_input(&input) {
            Some(request) => peer.submit(request),
            None => peer.end_input(),
        },
        Read::Partial => {}
        Read::Foreign => peer.dismiss(ByeReason::WrongProtocol),
    }
    Ok(true)
}
