//! The full-screen client's connection to a server.

use std::io;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::io::{ReadHalf, WriteHalf};

use super::dialler::{Dialler, Stream, send_now, wrong_port};
use super::line_reader::LineReader;
use super::store::Store;
use super::tls;
use crate::protocol::wire;
use crate::tui::{Backend, BackendRequest, Input};

/// For one attempt to connect again, and for one write.
const TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct RemoteBackend {
    dialler: Dialler,
    store: Store,
    socket: Socket,
    /// Why a file could not be saved, until the user has been told.
    save_error: Option<String>,
}

enum Socket {
    Connecting(BoxFuture<'static, io::Result<Stream>>),
    Open(LineReader<ReadHalf<Stream>>, WriteHalf<Stream>),
    /// A write timed out, and `Disconnected` has not been reported yet.
    Broken,
    Closed,
}

impl RemoteBackend {
    pub(super) fn new(dialler: Dialler, stream: Stream, store: Store) -> Self {
        let socket = Socket::Connecting(std::future::ready(Ok(stream)).boxed());
        Self { dialler, store, socket, save_error: None }
    }
}

impl Backend for RemoteBackend {
    async fn next(&mut self) -> Input {
        if let Some(save_error) = self.save_error.take() {
            return Input::Saved(Err(save_error));
        }
        let refusal = match &mut self.socket {
            Socket::Connecting(stream) => match stream.await.map(tokio::io::split) {
                Ok((reader, writer)) => {
                    self.socket = Socket::Open(LineReader::new(reader), writer);
                    return Input::Connected;
                }
                Err(error) => tls::explain(&error).map(|why| format!("Cannot connect: {why}")),
            },
            Socket::Open(lines, _) => match lines.next().await {
                Ok(Some(line)) => match wrong_port(&line) {
                    Some(why) => Some(why.into()),
                    None => return wire::Line::parse(&line).map_or(Input::Tick, Input::Line),
                },
                Ok(None) | Err(_) => None,
            },
            Socket::Broken => None,
            Socket::Closed => std::future::pending().await,
        };
        self.socket = Socket::Closed;
        refusal.map_or(Input::Disconnected, Input::Refused)
    }

    async fn execute(&mut self, request: BackendRequest) {
        match (request, &mut self.socket) {
            (BackendRequest::Send(line), Socket::Open(_, writer)) => {
                let line = line + "\n";
                let written = tokio::time::timeout(TIMEOUT, send_now(writer, line.as_bytes()));
                // Only a timeout breaks it: after a write error there may be a refusal to read.
                if written.await.is_err() {
                    self.socket = Socket::Broken;
                }
            }
            (BackendRequest::Send(_), _) => {}
            (BackendRequest::Reconnect, _) => {
                let connecting = self.dialler.clone().connect(TIMEOUT);
                self.socket = Socket::Connecting(connecting.boxed());
            }
            (request, _) => {
                self.save_error = self.store.execute(request).err().or(self.save_error.take());
            }
        }
    }
}
