//! The line protocol over a byte stream: the door for netcat, telnet and our own client.

use std::io;
use std::net::SocketAddr;

use tracing::Instrument;

use super::socket::{LineSocket, Stream};
use crate::protocol::{Input, LineCodec, Request};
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
    loop {
        while let Some(event) = peer.next_event() {
            peer.style().write(&event, socket.out());
        }
        if peer.bye_reason().is_some() {
            return Ok(());
        }
        socket.flush(peer).await?;
        tokio::select! {
            // Input first: a line that came before a deadline counts, however late it is read.
            biased;
            input = socket.read(), if peer.accepts_request() => match Request::from_input(&input) {
                Some(request) => peer.submit(request),
                None if input == Input::TimingMark => {
                    socket.answer_timing_mark();
                    peer.keep_alive();
                }
                None => peer.end_input(),
            },
            () = peer.wait() => {}
        }
    }
}
