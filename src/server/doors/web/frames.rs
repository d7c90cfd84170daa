//! WebSocket frames over a socket's own buffers, without I/O.
//!
//! Tungstenite's write buffer never shrinks, so only its pongs go through it.

use std::io::{self, Read, Write};

use tokio_util::bytes::{Buf, BytesMut};
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tungstenite::protocol::frame::{CloseFrame, Frame, FrameHeader};
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message, Utf8Bytes};

/// Enough past the longest line that a person's long paste gets an error and keeps its socket.
const MAX_MESSAGE: usize = 4096;
const READ_BUFFER: usize = 256;

pub(crate) struct FrameDecoder(WebSocketContext);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Received {
    Text(Utf8Bytes),
    /// A ping or a pong.
    Control,
    /// The input is over, and the connection should close with this code.
    End(CloseCode),
}

/// Reads what has arrived, and appends to what will be sent.
struct Buffers<'a> {
    unread: &'a mut BytesMut,
    out: &'a mut Vec<u8>,
}

impl FrameDecoder {
    pub(crate) fn new() -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        Self(WebSocketContext::new(Role::Server, Some(config)))
    }

    /// Answers pings in `out`. `None` once `unread` is used up. Do not call it after an `End`.
    pub(crate) fn decode(
        &mut self,
        (unread, out): (&mut BytesMut, &mut Vec<u8>),
    ) -> Option<Received> {
        let mut buffers = Buffers { unread, out };
        Some(match self.0.read(&mut buffers) {
            Ok(Message::Text(text)) => Received::Text(text),
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {
                self.0.flush(&mut buffers).ok();
                Received::Control
            }
            Ok(Message::Close(_)) => Received::End(CloseCode::Normal),
            Ok(Message::Binary(_)) => Received::End(CloseCode::Unsupported),
            Err(Error::Io(_)) => return None,
            Err(Error::Capacity(_)) => Received::End(CloseCode::Size),
            Err(Error::Utf8(_)) => Received::End(CloseCode::Invalid),
            Err(_) => Received::End(CloseCode::Protocol),
        })
    }
}

/// One text message for each of these lines, without its CR LF.
pub(super) fn write_lines(lines: &[u8], out: &mut Vec<u8>) {
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        write_frame(OpCode::Data(Data::Text), line.strip_suffix(b"\r\n").unwrap_or(line), out);
    }
}

pub(super) fn write_ping(out: &mut Vec<u8>) {
    write_frame(OpCode::Control(Control::Ping), &[], out);
}

pub(super) fn write_close(code: CloseCode, out: &mut Vec<u8>) {
    let reason = match code {
        CloseCode::Unsupported => "Send text messages, one line in each.",
        CloseCode::Size => "A line holds at most 1024 bytes.",
        _ => "",
    };
    let frame = Frame::close(Some(CloseFrame { code, reason: reason.into() }));
    write_frame(OpCode::Control(Control::Close), frame.payload(), out);
}

fn write_frame(opcode: OpCode, payload: &[u8], out: &mut Vec<u8>) {
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    out.reserve(header.len(payload.len() as u64) + payload.len());
    header.format(payload.len() as u64, out).expect("a Vec accepts every write");
    out.extend_from_slice(payload);
}

impl Read for Buffers<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.unread.reader().read(into)
    }
}

impl Write for Buffers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
