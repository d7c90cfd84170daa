//! A WebSocket client, by frames or as a [`Program`].

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use tungstenite::Message;
use tungstenite::protocol::Role;

use super::terminal::Transport;
use super::{Browser, Program, Terminal};

pub(crate) struct WebSocket {
    frames: tungstenite::WebSocket<Box<dyn Transport>>,
    /// The rest of a message that is being read as a line.
    unread: VecDeque<u8>,
}

impl WebSocket {
    #[track_caller]
    pub(crate) fn connect(address: SocketAddr) -> Self {
        Browser::connect(address).upgrade("")
    }

    pub(super) fn new(stream: Box<dyn Transport>, unread: Vec<u8>) -> Self {
        let frames =
            tungstenite::WebSocket::from_partially_read(stream, unread, Role::Client, None);
        Self { frames, unread: VecDeque::new() }
    }

    /// It stays in the mode that a WebSocket starts in.
    #[track_caller]
    pub(crate) fn program(self) -> Program {
        Program::in_json(Terminal::new(self))
    }

    #[track_caller]
    pub(crate) fn send(&mut self, message: impl Into<Message>) {
        self.frames.send(message.into()).unwrap();
    }

    /// Sends bytes as they are.
    #[track_caller]
    pub(crate) fn send_raw(&mut self, bytes: &[u8]) {
        self.frames.get_mut().write_all(bytes).unwrap();
    }

    /// The next message that is not one of the server's pings.
    #[track_caller]
    pub(crate) fn message(&mut self) -> Message {
        loop {
            match self.frames.read().unwrap() {
                Message::Ping(_) => {}
                message => return message,
            }
        }
    }

    #[track_caller]
    pub(crate) fn event(&mut self) -> Value {
        self.message().to_text().unwrap().parse().unwrap()
    }

    /// Reads to the close frame, and returns the last event and the close code.
    #[track_caller]
    pub(crate) fn end(&mut self) -> (Value, u16) {
        let mut last = Value::Null;
        loop {
            match self.message() {
                Message::Text(text) => last = text.parse().unwrap(),
                Message::Close(frame) => return (last, frame.unwrap().code.into()),
                _ => {}
            }
        }
    }
}

impl Transport for WebSocket {
    fn socket(&self) -> &TcpStream {
        self.frames.get_ref().socket()
    }
}

impl Read for WebSocket {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty()
            && let Message::Text(line) = self.message()
        {
            assert!(!line.contains(['\r', '\n']), "{line:?}");
            self.unread.extend(line.bytes().chain(*b"\r\n"));
        }
        self.unread.read(into)
    }
}

impl Write for WebSocket {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        str::from_utf8(lines).unwrap().lines().for_each(|line| self.send(line));
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
