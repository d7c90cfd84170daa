//! A client that deals in bytes and lines, as netcat does.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};

use super::TIMEOUT;

/// Bytes over a socket, perhaps inside TLS or a WebSocket.
pub(crate) trait Transport: Read + Write + Send {
    fn socket(&self) -> &TcpStream;
}

impl Transport for TcpStream {
    fn socket(&self) -> &TcpStream {
        self
    }
}

/// A socket that never waits for ever.
pub(crate) fn dial(address: impl ToSocketAddrs) -> TcpStream {
    tuned(TcpStream::connect(address).unwrap())
}

pub(crate) fn tuned(socket: TcpStream) -> TcpStream {
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.set_write_timeout(Some(TIMEOUT)).unwrap();
    socket.set_nodelay(true).unwrap();
    socket
}

pub(crate) struct Terminal {
    socket: BufReader<Box<dyn Transport>>,
    /// Every line read so far.
    pub(crate) seen: Vec<String>,
}

impl Terminal {
    pub(crate) fn connect(address: impl ToSocketAddrs) -> Self {
        Self::new(dial(address))
    }

    pub(crate) fn new(transport: impl Transport + 'static) -> Self {
        Self { socket: BufReader::new(Box::new(transport)), seen: Vec::new() }
    }

    /// Whether the bytes could be written.
    pub(crate) fn try_write(&mut self, bytes: &[u8]) -> bool {
        self.socket.get_mut().write_all(bytes).is_ok()
    }

    #[track_caller]
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        assert!(self.try_write(bytes), "the connection is closed");
    }

    #[track_caller]
    pub(crate) fn send(&mut self, line: &str) {
        self.write(format!("{line}\n").as_bytes());
    }

    /// Sends the last byte as TCP's urgent data.
    pub(crate) fn write_urgently(&mut self, bytes: &[u8]) {
        socket2::SockRef::from(self.socket.get_ref().socket()).send_out_of_band(bytes).unwrap();
    }

    pub(crate) fn read<const LENGTH: usize>(&mut self) -> [u8; LENGTH] {
        let mut bytes = [0; LENGTH];
        self.socket.read_exact(&mut bytes).unwrap();
        bytes
    }

    /// The next whole line, or `None` once the server has closed.
    #[track_caller]
    pub(crate) fn try_line(&mut self) -> Option<String> {
        let mut line = String::new();
        match self.socket.read_line(&mut line) {
            Ok(_) if line.ends_with('\n') => {}
            Err(error) if error.kind() != ErrorKind::ConnectionReset => {
                panic!("{error}, after:\n{}", self.latest())
            }
            _ => return None,
        }
        let line = line.strip_suffix("\r\n").expect("every line ends in CR LF");
        self.seen.push(line.into());
        Some(line.into())
    }

    #[track_caller]
    pub(crate) fn line(&mut self) -> String {
        let Some(line) = self.try_line() else { panic!("closed, after:\n{}", self.latest()) };
        line
    }

    /// All lines up to and including the first that starts like this.
    #[track_caller]
    pub(crate) fn until(&mut self, start: &str) -> String {
        let first = self.seen.len();
        while !self.line().starts_with(start) {}
        self.seen[first..].join("\n")
    }

    /// All that has been said to it and not read yet.
    #[track_caller]
    pub(crate) fn drain(&mut self) -> String {
        self.send("ping");
        self.until("pong").trim_end_matches("pong").into()
    }

    /// Sends a line, and returns all that is unread once it has been answered.
    #[track_caller]
    pub(crate) fn run(&mut self, line: &str) -> String {
        self.send(line);
        self.drain()
    }

    /// All that comes before the server closes.
    #[track_caller]
    pub(crate) fn rest(&mut self) -> String {
        std::iter::from_fn(|| self.try_line()).collect::<Vec<_>>().join("\n")
    }

    /// Ends the input. The server has dealt with that by the time it closes.
    #[track_caller]
    pub(crate) fn hang_up(&mut self) -> String {
        self.socket.get_ref().socket().shutdown(Shutdown::Write).unwrap();
        self.rest()
    }

    /// How many of the lines seen start like this.
    pub(crate) fn count(&self, start: &str) -> usize {
        self.seen.iter().filter(|line| line.starts_with(start)).count()
    }

    /// The token that it was last told to resume with.
    #[track_caller]
    pub(crate) fn token(&self) -> String {
        let mut words = self.seen.iter().flat_map(|line| line.split(' '));
        words.rfind(|word| word.split('-').map(str::len).eq([5, 5, 5])).expect("no token").into()
    }

    fn latest(&self) -> String {
        self.seen[self.seen.len().saturating_sub(20)..].join("\n")
    }
}
