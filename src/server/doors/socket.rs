//! A socket with its two small buffers, and every wait on it bounded.

use std::time::Duration;

use futures::{FutureExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use crate::protocol::{Input, LineCodec};
use crate::server::messages::Mailbox;
use crate::server::peer::Socket;

/// The codec keeps the line, so this only sets how much one read takes.
const READ_BUFFER: usize = 128;
/// Room for a board or a state, so that writing one does not have to grow the buffer.
const WRITE_BUFFER: usize = 512;
const WRITE_TIME: Duration = Duration::from_secs(10);
const LINGER_TIME: Duration = Duration::from_secs(1);

pub(crate) struct LineSocket<S> {
    lines: FramedRead<S, LineCodec>,
    /// Freed after each write. That costs less than keeping it: the next connection to write
    /// gets the same memory, still in the cache.
    out: Vec<u8>,
}

/// Why nothing more can be said to a client.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SocketError {
    Gone,
    NotReading,
}

impl<S: Socket> LineSocket<S> {
    pub(crate) fn new(socket: S, codec: LineCodec) -> Self {
        Self { lines: FramedRead::with_capacity(socket, codec, READ_BUFFER), out: Vec::new() }
    }

    /// What the next [`Self::flush`] sends.
    pub(crate) fn out(&mut self) -> &mut Vec<u8> {
        if self.out.is_empty() {
            self.out.reserve(WRITE_BUFFER);
        }
        &mut self.out
    }

    /// Safe to cancel.
    pub(crate) async fn read(&mut self) -> Result<Input, SocketError> {
        self.lines.next().await.unwrap_or(Ok(Input::End)).map_err(|_| SocketError::Gone)
    }

    /// Goes ahead of any text, which telnet would throw away until it has the answer.
    pub(crate) fn answer_timing_mark(&mut self) {
        self.out.splice(..0, LineCodec::NO_TIMING_MARK);
    }

    /// Gives up on a reader that stalls, or as soon as its mailbox has lost events.
    pub(crate) async fn flush(&mut self, mailbox: &mut Mailbox) -> Result<(), SocketError> {
        if mailbox.has_overflowed() {
            return Err(SocketError::NotReading);
        }
        if self.out.is_empty() {
            return Ok(());
        }
        // Nearly every write completes at once, and then needs no timer.
        let socket = self.lines.get_mut();
        let written = socket
            .write(&self.out)
            .now_or_never()
            .unwrap_or(Ok(0))
            .map_err(|_| SocketError::Gone)?;
        if written < self.out.len() || socket.flush().now_or_never().is_none() {
            Box::pin(self.finish_write(written, mailbox)).await?;
        }
        self.out = Vec::new();
        Ok(())
    }

    async fn finish_write(
        &mut self,
        written: usize,
        mailbox: &mut Mailbox,
    ) -> Result<(), SocketError> {
        let socket = self.lines.get_mut();
        let rest = async {
            socket.write_all(&self.out[written..]).await?;
            socket.flush().await
        };
        tokio::select! {
            result = timeout(WRITE_TIME, rest) => result.map_err(|_| SocketError::NotReading)?.map_err(|_| SocketError::Gone),
            () = mailbox.overflow() => Err(SocketError::NotReading),
        }
    }

    /// Sends the last words, then reads on for a moment if `places` has room: closing with
    /// unread input resets the connection, and netcat then loses those words.
    pub(crate) async fn close(self, places: &Semaphore) {
        let mut socket = self.lines.into_inner();
        let goodbye = async {
            socket.write_all(&self.out).await?;
            socket.shutdown().await?;
            let mut discarded = vec![0; 1024];
            while socket.read(&mut discarded).await? > 0 {}
            std::io::Result::Ok(())
        };
        match places.try_acquire() {
            Ok(_place) => drop(timeout(LINGER_TIME, goodbye).await),
            Err(_) => drop(timeout(Duration::ZERO, goodbye).await),
        }
    }
}
