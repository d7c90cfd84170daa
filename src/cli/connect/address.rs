//! Parses a server's address, and connects to it.

use std::net::Ipv6Addr;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use tokio::net::{TcpStream, lookup_host};

use super::keepalive::Keepalive;
use super::race::first_to_connect;

const DEFAULT_PORT: u16 = 4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    host: String,
    port: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Give HOST or HOST:PORT, as in example.org, localhost:4000 or [::1]:4000.")]
pub(crate) struct BadAddress;

impl Address {
    pub(super) async fn connect(
        self,
        timeout: Duration,
        keepalive: Keepalive,
    ) -> io::Result<TcpStream> {
        let connecting = async {
            let addresses = lookup_host((self.host.as_str(), self.port)).await?.collect();
            first_to_connect(addresses, TcpStream::connect).await
        };
        let stream = tokio::time::timeout(timeout, connecting).await??;
        stream.set_nodelay(true)?;
        keepalive.apply(&stream);
        Ok(stream)
    }

    /// As a certificate would name it.
    pub(super) fn host_without_zone(&self) -> &str {
        self.host.split_once('%').map_or(&self.host, |(ip, _zone)| ip)
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let is_ipv6 = |host: &str| {
            host.split_once('%').map_or(host, |(ip, _zone)| ip).parse::<Ipv6Addr>().is_ok()
        };
        let (host, port) = match text.strip_prefix('[').map(|rest| rest.split_once(']')) {
            Some(Some((host, ""))) if is_ipv6(host) => (host, None),
            Some(Some((host, rest))) if is_ipv6(host) => {
                (host, Some(rest.strip_prefix(':').ok_or(BadAddress)?))
            }
            Some(_) => return Err(BadAddress),
            None if is_ipv6(text) => (text, None),
            None => text.split_once(':').map_or((text, None), |(host, port)| (host, Some(port))),
        };
        let port = port.map_or(Ok(DEFAULT_PORT), str::parse).map_err(|_| BadAddress)?;
        if port == 0 || host.contains(|c: char| !c.is_ascii_graphic() || c == ']') {
            return Err(BadAddress);
        }
        let host = if host.is_empty() { "localhost" } else { host };
        Ok(Self { host: host.into(), port })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_is_read() {
        for (typed, meant) in [
            ("example.org", "example.org:4000"),
            ("10.0.0.7:23", "10.0.0.7:23"),
            (":5000", "localhost:5000"),
            ("::1", "[::1]:4000"),
            ("[::1]", "[::1]:4000"),
            ("[fe80::1%eth0]:5000", "[fe80::1%eth0]:5000"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn other_text_is_refused() {
        for typed in
            ["a:b", "a:0", "a:65536", "a:", "[::1", "[::1]5", "[a]:1", "a b", "a:1:2", "::1%a]:5"]
        {
            assert_eq!(typed.parse::<Address>(), Err(BadAddress), "{typed}");
        }
    }
}
