//! A byte stream with an input and an output buffer. Every write has a time limit.

use std::future::poll_fn;
use std::io;
use std::task::Poll;
use std::time::Duration;

use futures::FutureExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{sleep, timeout};
use tokio_util::bytes::BytesMut;

use crate::server::Server;
use crate::server::peer::Peer;

/// A codec keeps the line, so this only sets how much one read takes.
const READ_BUFFER: usize = 128;
/// How long a reader may take no byte at all.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// The same for a player in a running game: as long as a client that has vanished gets.
const PLAYER_WRITE_TIMEOUT: Duration = Duration::from_secs(90);
const LINGER_TIME: Duration = Duration::from_secs(1);
const LINGER_PAUSE: Duration = Duration::from_millis(50);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin + 'static> Stream for S {}

pub(super) struct Socket<S> {
    stream: S,
    pub(super) unread: BytesMut,
    /// Freed after each write. That costs less than keeping it: the next connection to write
    /// gets the same memory, still in the cache.
    out: Vec<u8>,
}

impl<S: Stream> Socket<S> {
    pub(super) fn new(stream: S) -> Self {
        Self { stream, unread: BytesMut::with_capacity(READ_BUFFER), out: Vec::new() }
    }

    /// What the next [`Self::flush`] sends.
    pub(super) fn out(&mut self) -> &mut Vec<u8> {
        &mut self.out
    }

    /// The unread input and the unsent output.
    pub(super) fn buffers(&mut self) -> (&mut BytesMut, &mut Vec<u8>) {
        (&mut self.unread, &mut self.out)
    }

    /// Reads once into `unread`, and returns 0 at the end of the input. Safe to cancel.
    pub(super) fn fill(&mut self) -> impl Future<Output = io::Result<usize>> {
        self.unread.reserve(READ_BUFFER);
        self.stream.read_buf(&mut self.unread)
    }

    /// Fails if the reader stops taking bytes. A slow one is waited for.
    pub(super) async fn flush(&mut self, peer: &mut Peer) -> io::Result<()> {
        if self.out.is_empty() {
            return Ok(());
        }
        // A write evicts the renderers' code from the CPU's cache, so other readers render first.
        requeue().await;
        // Nearly every write completes at once, and then needs no timer.
        let written = self.stream.write(&self.out).now_or_never().unwrap_or(Ok(0))?;
        if written < self.out.len() || self.stream.flush().now_or_never().is_none() {
            Box::pin(self.finish_write(written, peer)).await?;
        }
        self.out = Vec::new();
        peer.output_sent();
        Ok(())
    }

    async fn finish_write(&mut self, mut written: usize, peer: &mut Peer) -> io::Result<()> {
        let limit = if peer.is_playing() { PLAYER_WRITE_TIMEOUT } else { WRITE_TIMEOUT };
        while written < self.out.len() {
            let write = timeout(limit, self.stream.write(&self.out[written..])).await;
            match write.map_err(|_| not_reading(peer))?? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                more => written += more,
            }
        }
        timeout(limit, self.stream.flush()).await.map_err(|_| not_reading(peer))?
    }

    /// Sends the remaining output, then discards input for a moment, unless too many connections
    /// are doing so. Closing with unread input resets the connection, and netcat then loses output.
    pub(super) async fn close(&mut self, server: &Server) {
        let Self { stream, out, .. } = self;
        let shutdown = async {
            stream.write_all(out).await?;
            stream.shutdown().await?;
            let mut discarded = vec![0; 4096];
            while stream.read(&mut discarded).await? > 0 {
                // No quota covers this, so a client that keeps sending must not keep us busy.
                sleep(LINGER_PAUSE).await;
            }
            io::Result::Ok(())
        };
        let permit = server.lingering.try_acquire();
        timeout(if permit.is_ok() { LINGER_TIME } else { Duration::ZERO }, shutdown).await.ok();
    }
}

/// Lets the tasks that are ready go first. `yield_now` would add a system call to look for more.
fn requeue() -> impl Future<Output = ()> {
    let mut is_queued = false;
    poll_fn(move |context| {
        if std::mem::replace(&mut is_queued, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
}

fn not_reading(peer: &Peer) -> io::Error {
    tracing::debug!("dropped for not reading");
    peer.server.shared.metrics.dropped_readers.inc();
    io::ErrorKind::TimedOut.into()
}
