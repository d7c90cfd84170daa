//! As much of a WebSocket client as the benchmarks need. Every mask is zero.

use anyhow::{Result, bail};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

pub(crate) const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
pub(crate) const EMPTY_START: [u8; 6] = [0x01, MASKED, 0, 0, 0, 0];
pub(crate) const EMPTY_CONTINUATION: [u8; 6] = [0x00, MASKED, 0, 0, 0, 0];
pub(crate) const PING: [u8; 6] = [0x89, MASKED, 0, 0, 0, 0];
const PONG: [u8; 6] = [0x8a, MASKED, 0, 0, 0, 0];
const TEXT: u8 = 0x81;
const CLOSE: u8 = 0x88;
const MASKED: u8 = 0x80;

/// A message for each line.
pub(crate) fn text_frames(lines: &str) -> Vec<u8> {
    let frame = |line: &str| {
        assert!(line.len() < 126, "a longer line needs a longer header");
        [&[TEXT, MASKED | line.len() as u8, 0, 0, 0, 0], line.as_bytes()].concat()
    };
    lines.lines().flat_map(frame).collect()
}

/// The next text message, read into `payload` to save an allocation. Pings are answered.
pub(crate) async fn read_text(
    socket: &mut (impl AsyncRead + AsyncWrite + Unpin),
    mut payload: Vec<u8>,
) -> Result<String> {
    loop {
        let kind = socket.read_u8().await?;
        let length = match socket.read_u8().await? {
            127 => socket.read_u64().await?.try_into()?,
            126 => socket.read_u16().await?.into(),
            length => length.into(),
        };
        payload.resize(length, 0);
        socket.read_exact(&mut payload).await?;
        match kind {
            TEXT => return Ok(String::from_utf8(payload)?),
            CLOSE => bail!("the connection was closed"),
            _ => {
                socket.write_all(&PONG).await?;
                socket.flush().await?;
            }
        }
    }
}
