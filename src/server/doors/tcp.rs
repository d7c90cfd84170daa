//! The line protocol over a byte stream: the door for netcat, telnet and our own client.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use tracing::Instrument;

use super::socket::{LineSocket, Read, Stream};
use crate::protocol::{ByeReason, Input, LineCodec, Request};
use crate::server::Server;
use crate::server::messages::PeerId;
use crate::server::peer::{Peer, PeerOptions};
use crate::text::{self, Style};

pub(crate) fn spawn(server: &Server, stream: impl Stream, address: SocketAddr) {
    server.spawn(|id| {
        let span = tracing::debug_span!("connection", id = id.0, peer = %address);
        let socket = LineSocket::new(stream, LineCodec::default());
        serve(server.clone(), id, socket, address).instrument(span)
    });
}

/// All but `relay` is boxed, to keep a quiet connection's task small.
async fn serve<S: Stream>(
    server: Server,
    id: PeerId,
    mut socket: LineSocket<S>,
    address: SocketAddr,
) {
    let config = &server.shared.config;
    let options = PeerOptions { auto_pair: !config.lobby, idle_limit: config.idle };
    match Box::pin(Peer::admit(&server, id, address.ip(), options)).await {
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
    peer.wait_turn_to_write().await;
    while socket.has_room() {
        match peer.next_event() {
            Some(event) => peer.render(event, socket.out()).await,
            None if peer.bye_reason().is_some() => return Ok(false),
            None => break,
        }
    }
    socket.flush(peer).await?;
    let read = tokio::select! {
        // Input first: a line that came before a deadline counts, however late it is read.
        biased;
        read = socket.read(), if peer.accepts_request() => read,
        () = peer.wait() => return Ok(true),
    };
    peer.wait_turn_to_read(matches!(&read, Read::Input(input) if input.resembles_move())).await;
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
