//! The server's pings, and what a client's pings and pongs count for.

use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, sleep, timeout};

use super::{dial, web_door};
use crate::server::Server;
use crate::server::tests::{Client, NEVER, start};

const UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
const TEXT: u8 = 0x81;
const PING: u8 = 0x89;
const PONG: u8 = 0x8a;

struct Tab(DuplexStream);

impl Tab {
    /// Reads up to the `hello`.
    async fn open(server: &Server, capacity: usize) -> Self {
        let (mut pipe, mut head) = (dial(&web_door(server, None), capacity), Vec::new());
        pipe.write_all(UPGRADE).await.unwrap();
        while !head.ends_with(b"\r\n\r\n") {
            head.push(pipe.read_u8().await.unwrap());
        }
        let mut tab = Self(pipe);
        tab.frame().await.unwrap();
        tab
    }

    async fn send(&mut self, kind: u8, payload: &str) {
        let header = [kind, 0x80 | payload.len() as u8, 0, 0, 0, 0];
        self.0.write_all(&[&header, payload.as_bytes()].concat()).await.ok();
    }

    /// `None` once the server has closed.
    async fn frame(&mut self) -> Option<(u8, String)> {
        let kind = timeout(NEVER, self.0.read_u8()).await.expect("nothing comes").ok()?;
        let length = match self.0.read_u8().await.ok()? {
            126 => self.0.read_u16().await.ok()?,
            length => length.into(),
        };
        let mut payload = vec![0; length.into()];
        self.0.read_exact(&mut payload).await.ok()?;
        Some((kind, String::from_utf8_lossy(&payload).into()))
    }

    /// Does what a browser does for a hidden tab, until a message has this text.
    async fn answer_pings_until(&mut self, text: &str) {
        let began = Instant::now();
        while began.elapsed() < NEVER {
            match self.frame().await.expect("it was dropped") {
                (PING, _) => self.send(PONG, "").await,
                (_, message) if message.contains(text) => return,
                _ => {}
            }
        }
        panic!("no {text}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_silent_peer_is_pinged_twice_and_then_dropped() {
    let (server, began) = (start(true, None), Instant::now());
    let (mut tab, mut pinged_at) = (Tab::open(&server, 4096).await, Vec::new());
    while let Some((kind, _)) = tab.frame().await {
        assert_eq!(kind, PING);
        pinged_at.push(began.elapsed().as_secs());
    }
    assert_eq!((pinged_at, began.elapsed().as_secs()), (vec![25, 50], 75));
}

#[tokio::test(start_paused = true)]
async fn pongs_alone_keep_a_hidden_tab_connected_but_not_past_the_idle_limit() {
    let (server, began) = (start(true, Some(Duration::from_secs(600))), Instant::now());
    let mut tab = Tab::open(&server, 4096).await;
    tab.answer_pings_until("idle_warning").await;
    tab.send(PING, "").await;
    tab.answer_pings_until(r#""reason":"idle""#).await;
    assert_eq!(began.elapsed().as_secs(), 600);
}

#[tokio::test(start_paused = true)]
async fn a_slow_write_does_not_count_as_the_clients_silence() {
    let server = start(true, None);
    let (mut tab, mut rival) = (Tab::open(&server, 256).await, Client::connect(&server).await);
    rival.run("play").await;
    tab.send(TEXT, "play").await;
    tab.send(TEXT, "#sent games").await;
    tab.answer_pings_until(r#"{"event":"state""#).await;
    // A player may take no byte for 90 seconds, and no ping can pass meanwhile.
    sleep(Duration::from_secs(80)).await;
    tab.answer_pings_until(r#""tag":"sent""#).await;
    assert_eq!(tab.frame().await, Some((PING, String::new())));
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_pings_and_reads_no_pong_is_dropped() {
    let (server, began) = (start(true, None), Instant::now());
    let mut tab = Tab::open(&server, 256).await;
    for _ in 0..20 {
        tab.send(PING, &"x".repeat(100)).await;
    }
    assert_eq!(began.elapsed().as_secs(), 10);
    assert_eq!(server.shared.metrics.dropped_readers.get(), 1);
}
