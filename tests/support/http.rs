//! An HTTP client that sends exactly the headers that a test gives it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;

use super::WebSocket;
use super::terminal::{Transport, dial};

/// In the form that Firefox sends.
pub(crate) const UPGRADE: &str = "Connection: keep-alive, Upgrade\nUpgrade: websocket\n\
    Sec-WebSocket-Version: 13\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

pub(crate) struct Browser(BufReader<Box<dyn Transport>>);

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    /// By their names in lower case.
    pub(crate) headers: HashMap<String, String>,
    pub(crate) body: Vec<u8>,
}

impl Browser {
    pub(crate) fn connect(address: SocketAddr) -> Self {
        Self::new(dial(address))
    }

    pub(crate) fn new(transport: impl Transport + 'static) -> Self {
        Self(BufReader::new(Box::new(transport)))
    }

    /// `start` is as in `GET /`. The `Host` is `example.org` unless `headers` has one.
    #[track_caller]
    pub(crate) fn request(&mut self, start: &str, headers: &str) -> Response {
        self.write(head(start, headers).as_bytes());
        self.response(start.starts_with("HEAD"))
    }

    #[track_caller]
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    #[track_caller]
    pub(crate) fn upgrade(self, headers: &str) -> WebSocket {
        self.upgrade_and_send(headers, &[])
    }

    /// Sends `early` in one write with the request.
    #[track_caller]
    pub(crate) fn upgrade_and_send(mut self, headers: &str, early: &[u8]) -> WebSocket {
        self.write(&[head("GET /ws", &format!("{UPGRADE}\n{headers}")).as_bytes(), early].concat());
        assert_eq!(self.response(false).status, 101);
        let unread = self.0.buffer().to_vec();
        WebSocket::new(self.0.into_inner(), unread)
    }

    /// All that comes before the server closes.
    #[track_caller]
    pub(crate) fn rest(&mut self) -> String {
        let mut rest = String::new();
        self.0.read_to_string(&mut rest).unwrap();
        rest
    }

    #[track_caller]
    fn response(&mut self, is_for_head: bool) -> Response {
        let mut lines = (&mut self.0).lines().map(Result::unwrap);
        let status_line = lines.next().expect("the server closed the connection");
        let status = status_line.strip_prefix("HTTP/1.1 ").unwrap()[..3].parse().unwrap();
        let header = |line: String| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        };
        let headers: HashMap<_, _> = lines.map_while(header).collect();
        let length = headers.get("content-length").filter(|_| !is_for_head);
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        self.0.read_exact(&mut body).unwrap();
        Response { status, headers, body }
    }
}

impl Response {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }
}

fn head(start: &str, headers: &str) -> String {
    let has_host = headers.lines().any(|line| line.starts_with("Host:"));
    let lines = headers.lines().chain((!has_host).then_some("Host: example.org"));
    let lines = lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\r\n"]);
    format!("{start} HTTP/1.1\r\n{}\r\n", lines.collect::<String>())
}
