//! The line protocol over a WebSocket: one text message is one line.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;

use tracing::Instrument;
use tungstenite::protocol::frame::coding::CloseCode;

use super::frames::{self, FrameDecoder, Received};
use super::heartbeat::{Due, Heartbeat};
use crate::protocol::{ByeReason, Event, Failure, Message, Mode, Request};
use crate::server::Server;
use crate::server::doors::socket::{Socket, Stream};
use crate::server::limits::Permit;
use crate::server::messages::PeerId;
use crate::server::peer::{Peer, PeerOptions};
use crate::text::Style;

const MODE: Mode = Mode::DetailedJson;

struct WebSocket<S> {
    socket: Socket<S>,
    decoder: FrameDecoder,
    /// Set if the client's input has ended.
    close_code: Option<CloseCode>,
}

pub(super) fn spawn(
    server: &Server,
    socket: Socket<impl Stream>,
    address: IpAddr,
    permit: Result<Permit, Failure>,
) {
    server.spawn(|id| {
        let span = tracing::debug_span!("websocket", id = id.0, peer = %address);
        let socket = WebSocket { socket, decoder: FrameDecoder::new(), close_code: None };
        serve(server.clone(), id, Box::new(socket), permit).instrument(span)
    });
}

/// All but `relay` is boxed, to keep a quiet connection's task small.
async fn serve<S: Stream>(
    server: Server,
    id: PeerId,
    mut socket: Box<WebSocket<S>>,
    permit: Result<Permit, Failure>,
) {
    let options =
        PeerOptions { auto_pair: false, idle_limit: server.shared.config.idle, mode: MODE };
    match Box::pin(Peer::admit(&server, id, permit, options)).await {
        Ok(mut peer) => {
            let (relayed, style) = (socket.relay(&mut peer, &server).await, peer.style());
            let (Some(bye), Ok(())) = (Box::pin(peer.close()).await, relayed) else { return };
            let code = match bye {
                Message::Bye { reason: ByeReason::Shutdown, .. } => CloseCode::Away,
                _ => CloseCode::Normal,
            };
            socket.write_last(style, &bye.into(), code);
        }
        Err(failure) => {
            let style = Style { mode: MODE, ..Style::default() };
            socket.write_last(style, &failure.into(), CloseCode::Again);
        }
    }
    Box::pin(socket.socket.close(&server)).await;
}

impl<S: Stream> WebSocket<S> {
    /// Passes lines in and events out, until the peer closes.
    async fn relay(&mut self, peer: &mut Peer, server: &Server) -> io::Result<()> {
        let (quota, mut heartbeat) =
            (Arc::clone(peer.quota()), Heartbeat::new(&server.shared.clock));
        while quota.measure(peer.lane(), pin!(self.step(peer, &mut heartbeat, server))).await? {}
        Ok(())
    }

    /// Writes a chunk of output, and waits for something to happen. False once the peer has closed.
    async fn step(
        &mut self,
        peer: &mut Peer,
        heartbeat: &mut Heartbeat,
        server: &Server,
    ) -> io::Result<bool> {
        let mut lines = Vec::new();
        let is_open = peer.render_ready(&mut lines).await;
        frames::write_lines(&lines, self.socket.out());
        drop(lines);
        if !is_open {
            return Ok(false);
        }
        self.socket.flush(peer).await?;
        let clock = &server.shared.clock;
        let received = tokio::select! {
            // Input first: a line that came before a deadline counts, however late it is read.
            biased;
            received = self.read(), if peer.accepts_request() => received,
            // While nothing is read, silence proves nothing.
            due = heartbeat.due(clock), if peer.accepts_request() => match due {
                Due::Ping => {
                    frames::write_ping(self.socket.out());
                    return Ok(true);
                }
                Due::Drop => return Err(io::ErrorKind::TimedOut.into()),
            },
            () = peer.wait() => return Ok(true),
        };
        heartbeat.heard(clock);
        let is_move = matches!(&received, Some(Received::Text(it)) if Request::resembles_move(it));
        peer.wait_turn_to_read(is_move).await;
        match received {
            Some(Received::Text(text)) => {
                Request::from_message(&text).into_iter().for_each(|request| peer.submit(request));
            }
            Some(Received::Control) => peer.count_control_message(),
            Some(Received::End(code)) => {
                self.close_code = Some(code);
                peer.end_input();
            }
            None => {}
        }
        Ok(true)
    }

    /// Reads from the stream at most once. `None` for bytes that end no message. Safe to cancel.
    async fn read(&mut self) -> Option<Received> {
        let Self { socket, decoder, .. } = self;
        if let Some(received) = decoder.decode(socket.buffers()) {
            return Some(received);
        }
        match socket.fill().await {
            Ok(1..) => decoder.decode(socket.buffers()),
            _ => Some(Received::End(CloseCode::Normal)),
        }
    }

    fn write_last(&mut self, style: Style, event: &Event, code: CloseCode) {
        let mut lines = Vec::new();
        style.write(event, &mut lines);
        frames::write_lines(&lines, self.socket.out());
        frames::write_close(self.close_code.unwrap_or(code), self.socket.out());
    }
}
