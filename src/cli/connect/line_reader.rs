//! Reads a server's lines, with a limit on their length.

use std::io::{self, ErrorKind::UnexpectedEof};

use futures::StreamExt;
use tokio::io::AsyncRead;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use crate::games::record::Record;

/// Room for the largest record, however JSON escapes it.
const MAX_LINE: usize = 4 * Record::MAX_BYTES;

pub(super) struct LineReader<R>(FramedRead<R, AnyDelimiterCodec>);

impl<R: AsyncRead + Unpin> LineReader<R> {
    pub(super) fn new(source: R) -> Self {
        let codec = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_LINE);
        Self(FramedRead::new(source, codec))
    }

    /// The next line, not yet sanitised, or `None` once the server has closed. Cancel safe.
    pub(super) async fn next(&mut self) -> io::Result<Option<String>> {
        match self.0.next().await.transpose() {
            Ok(line) => Ok(line.map(|line| String::from_utf8_lossy(&line).into_owned())),
            // A server that is killed sends no close_notify. A line cut short is not passed on.
            Err(AnyDelimiterCodecError::Io(error)) if error.kind() == UnexpectedEof => Ok(None),
            Err(AnyDelimiterCodecError::Io(error)) => Err(error),
            Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => {
                Err(io::Error::other("it sent a line too long for any Mancala server"))
            }
        }
    }
}
