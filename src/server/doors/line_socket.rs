//! A socket that is read by lines.

use derive_more::{Deref, DerefMut};
use tokio_util::codec::Decoder;

use super::foreign::Detector;
use super::socket::{Socket, Stream};
use crate::protocol::{Input, LineCodec};

#[derive(Deref, DerefMut)]
pub(super) struct LineSocket<S> {
    #[deref]
    #[deref_mut]
    socket: Socket<S>,
    codec: LineCodec,
    detector: Detector,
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
        Self { socket: Socket::new(stream), codec, detector: Detector::default() }
    }

    /// Reads from the stream at most once. A failed read ends the input. Safe to cancel.
    pub(super) async fn read(&mut self) -> Read {
        let Self { socket, codec, detector } = self;
        let mut input = codec.decode(&mut socket.unread);
        if let Ok(None) = input {
            input = match socket.fill().await {
                Ok(0) => codec.decode_eof(&mut socket.unread).map(|last| last.or(Some(Input::End))),
                Ok(_) if detector.is_foreign_opening(&socket.unread) => return Read::Foreign,
                Ok(_) => codec.decode(&mut socket.unread),
                Err(error) => Err(error),
            };
        }
        match input.unwrap_or(Some(Input::End)) {
            Some(input) if detector.is_foreign_line(&input) => Read::Foreign,
            Some(input) => Read::Input(input),
            None => Read::Partial,
        }
    }

    /// Goes ahead of any text, which telnet discards until it has the answer.
    pub(super) fn answer_timing_mark(&mut self) {
        self.socket.out().splice(..0, LineCodec::NO_TIMING_MARK);
    }
}
