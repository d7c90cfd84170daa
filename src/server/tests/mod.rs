//! The whole server in one process, over in-memory pipes and on a paused clock.

mod doors;
mod failures;
mod quotas;
mod random;
mod readers;
mod time;

use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::time::timeout;

use super::doors::tcp;
use super::{Config, Metrics, Server};
use crate::store::Store;

/// Longer than any limit, so that reaching it means that nothing will ever come.
const NEVER: Duration = Duration::from_secs(10_000);

fn start(lobby: bool, idle: Option<Duration>) -> Server {
    let config =
        Config { lobby, idle, max_per_address: None, max_rate: None, ..Config::for_tests() };
    start_with(config, Store::in_memory())
}

fn start_with(config: Config, store: Store) -> Server {
    Server::start(config, store, Metrics::new(false).into()).unwrap()
}

struct Client {
    pipe: BufReader<DuplexStream>,
    line: Vec<u8>,
}

impl Client {
    async fn connect(server: &Server) -> Self {
        Self::connect_from(server, 1, 1 << 20).await
    }

    /// From 127.0.0.`host`, through a pipe that holds so many bytes.
    async fn connect_from(server: &Server, host: u8, capacity: usize) -> Self {
        let (near, far) = tokio::io::duplex(capacity);
        tcp::spawn(server, far, ([127, 0, 0, host], 1).into());
        let mut client = Self { pipe: BufReader::new(near), line: Vec::new() };
        client.send("mode json").await;
        client.expect("hello").await;
        client
    }

    async fn pair(server: &Server) -> [Self; 2] {
        Self::pair_for(server, "").await
    }

    async fn pair_for(server: &Server, game: &str) -> [Self; 2] {
        let mut pair = [Self::connect(server).await, Self::connect(server).await];
        for client in &mut pair {
            client.send(&format!("play {game}")).await;
        }
        pair
    }

    /// All that is unread, up to the command's `ok` or `error`.
    async fn attempt(&mut self, command: &str) -> Vec<Value> {
        self.send(&format!("#t {command}")).await;
        let mut events = Vec::<Value>::new();
        while events.last().is_none_or(|last| last["tag"] != "t") {
            events.push(timeout(NEVER, self.event()).await.unwrap().expect("closed"));
        }
        events
    }

    /// The same for a command that must work, without its `ok`.
    async fn run(&mut self, command: &str) -> Vec<Value> {
        let mut events = self.attempt(command).await;
        assert_eq!(events.pop().unwrap()["event"], "ok", "{command}");
        events
    }

    async fn send(&mut self, line: &str) {
        self.pipe.write_all(format!("{line}\n").as_bytes()).await.ok();
    }

    /// `None` when the server has closed. Safe to cancel.
    async fn event(&mut self) -> Option<Value> {
        loop {
            self.pipe.read_until(b'\n', &mut self.line).await.ok().filter(|&read| read > 0)?;
            if let Ok(event) = serde_json::from_slice(&std::mem::take(&mut self.line)) {
                return Some(event);
            }
        }
    }

    async fn expect(&mut self, name: &str) -> Value {
        loop {
            let event = timeout(NEVER, self.event()).await.ok().flatten();
            let event = event.unwrap_or_else(|| panic!("no {name} event"));
            if event["event"] == name {
                return event;
            }
        }
    }
}

fn all<'a>(events: &'a [Value], name: &str) -> Vec<&'a Value> {
    events.iter().filter(|event| event["event"] == name).collect()
}
