//! A byte stream with a line codec and an output buffer. Every write has a time limit.

use std::io;
use std::time::Duration;

use futures::FutureExt;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{sleep, timeout};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::foreign::Detector;
use crate::protocol::{Input, LineCodec};
use crate::server::Server;
use crate::server::peer::Peer;

/// The codec keeps the line, so this only sets how much one read takes.
const READ_BUFFER: usize = 128;
/// Room for a board or a state, so that writing one does not have to grow the buffer.
const WRITE_BUFFER: usize = 512;
/// A door renders about this much, and then writes it.
const WRITE_CHUNK: usize = 8 << 10;
/// How long a reader may take no byte at all.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// The same for a player in a running game: as long as a client that has vanished gets.
const PLAYER_WRITE_TIMEOUT: Duration = Duration::from_secs(90);
const LINGER_TIME: Duration = Duration::from_secs(1);
const LINGER_PAUSE: Duration = Duration::from_millis(50);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin + 'static> Stream for S {}

pub(super) struct LineSocket<S> {
    stream: S,
    unread: BytesMut,
    codec: LineCodec,
    detector: Detector,
    /// Freed after each write. That costs less than keeping it: the next connection to write
    /// gets the same memory, still in the cache.
    out: Vec<u8>,
}

/// What one step of reading found.
pub(super) enum Read {
    Input(Input),
    /// Bytes that end no line. They are reported so that they take a turn, as a line does.
    Partial,
    /// The client speaks another protocol.
    Foreign,
}

impl<S: Stream> LineSocket<S> {
    pub(super) fn new(stream: S, codec: LineCodec) -> Self {
        let unread = BytesMut::with_capacity(READ_BUFFER);
        Self { stream, unread, codec, detector: Detector::default(), out: Vec::new() }
    }

    pub(super) fn has_room(&self) -> bool {
        self.out.len() < WRITE_CHUNK
    }

    /// What the next [`Self::flush`] sends.
    pub(super) fn out(&mut self) -> &mut Vec<u8> {
        if self.out.is_empty() {
            self.out.reserve(WRITE_BUFFER);
        }
        &mut self.out
    }

    /// Reads from the stream at most once. A failed read ends the input. Safe to cancel.
    pub(super) async fn read(&mut self) -> Read {
        let mut input = self.codec.decode(&mut self.unread);
        if let Ok(None) = input {
            self.unread.reserve(READ_BUFFER);
            input = match self.stream.read_buf(&mut self.unread).await {
                Ok(0) => {
                    self.codec.decode_eof(&mut self.unread).map(|last| last.or(Some(Input::End)))
                }
                Ok(_) if self.detector.is_foreign_opening(&self.unread) => return Read::Foreign,
                Ok(_) => self.codec.decode(&mut self.unread),
                Err(error) => Err(error),
            };
        }
        match input.unwrap_or(Some(Input::End)) {
            Some(input) if self.detector.is_foreign_line(&input) => Read::Foreign,
            Some(input) => Read::Input(input),
            None => Read::Partial,
        }
    }

    /// Goes ahead of any text, which telnet discards until it has the answer.
    pub(super) fn answer_timing_mark(&mut self) {
        self.out.splice(..0, LineCodec::NO_TIMING_MARK);
    }

    /// Fails if the reader stops taking bytes. A slow one is waited for.
    pub(super) async fn flush(&mut self, peer: &mut Peer) -> io::Result<()> {
        if self.out.is_empty() {
            return Ok(());
        }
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
    pub(super) async fn close(self, server: &Server) {
        let mut stream = self.stream;
        let shutdown = async {
            stream.write_all(&self.out).await?;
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

fn not_reading(peer: &Peer) -> io::Error {
    tracing::debug!("dropped for not reading");
    peer.server.shared.metrics.dropped_readers.inc();
    io::ErrorKind::TimedOut.into()
}
