//! A byte stream with a line codec and an output buffer. Every write has a time limit.

use std::io;
use std::time::Duration;

use futures::{FutureExt, StreamExt};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use crate::protocol::{Input, LineCodec};
use crate::server::Server;
use crate::server::peer::Peer;

/// The codec keeps the line, so this only sets how much one read takes.
const READ_BUFFER: usize = 128;
/// Room for a board or a state, so that writing one does not have to grow the buffer.
const WRITE_BUFFER: usize = 512;
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
const LINGER_TIME: Duration = Duration::from_secs(1);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin + 'static> Stream for S {}

pub(super) struct LineSocket<S> {
    lines: FramedRead<S, LineCodec>,
    /// Freed after each write. That costs less than keeping it: the next connection to write
    /// gets the same memory, still in the cache.
    out: Vec<u8>,
}

impl<S: Stream> LineSocket<S> {
    pub(super) fn new(stream: S, codec: LineCodec) -> Self {
        Self { lines: FramedRead::with_capacity(stream, codec, READ_BUFFER), out: Vec::new() }
    }

    /// What the next [`Self::flush`] sends.
    pub(super) fn out(&mut self) -> &mut Vec<u8> {
        if self.out.is_empty() {
            self.out.reserve(WRITE_BUFFER);
        }
        &mut self.out
    }

    /// A failed read ends the input. Safe to cancel.
    pub(super) async fn read(&mut self) -> Input {
        self.lines.next().await.and_then(Result::ok).unwrap_or(Input::End)
    }

    /// Goes ahead of any text, which telnet discards until it has the answer.
    pub(super) fn answer_timing_mark(&mut self) {
        self.out.splice(..0, LineCodec::NO_TIMING_MARK);
    }

    /// Fails if the write stalls, or as soon as the peer's mailbox overflows.
    pub(super) async fn flush(&mut self, peer: &mut Peer) -> io::Result<()> {
        if peer.mailbox.has_overflowed() {
            return Err(not_reading(peer));
        }
        if self.out.is_empty() {
            return Ok(());
        }
        // Nearly every write completes at once, and then needs no timer.
        let stream = self.lines.get_mut();
        let written = stream.write(&self.out).now_or_never().unwrap_or(Ok(0))?;
        if written < self.out.len() || stream.flush().now_or_never().is_none() {
            Box::pin(self.finish_write(written, peer)).await?;
        }
        self.out = Vec::new();
        Ok(())
    }

    async fn finish_write(&mut self, written: usize, peer: &mut Peer) -> io::Result<()> {
        let stream = self.lines.get_mut();
        let rest = async {
            stream.write_all(&self.out[written..]).await?;
            stream.flush().await
        };
        tokio::select! {
            result = timeout(WRITE_TIMEOUT, rest) => result.map_err(|_| not_reading(peer))?,
            () = peer.mailbox.overflow() => Err(not_reading(peer)),
        }
    }

    /// Sends the remaining output, then discards input for a moment, unless too many connections
    /// are doing so. Closing with unread input resets the connection, and netcat then loses output.
    pub(super) async fn close(self, server: &Server) {
        let mut stream = self.lines.into_inner();
        let shutdown = async {
            stream.write_all(&self.out).await?;
            stream.shutdown().await?;
            let mut discarded = vec![0; 1024];
            while stream.read(&mut discarded).await? > 0 {}
            io::Result::Ok(())
        };
        let permit = server.lingering.try_acquire();
        timeout(if permit.is_ok() { LINGER_TIME } else { Duration::ZERO }, shutdown).await.ok();
    }
}

fn not_reading(peer: &Peer) -> io::Error {
    tracing::debug!("dropped for not reading");
    peer.server.shared.metrics.dropped_readers.inc();
    io::ErrorKind::TimedOut.into()
}
