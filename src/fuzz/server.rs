//! A whole server, in memory. It reaches what only a peer or a connection parses.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use tokio::time::{self, timeout};

use super::checks::assert_clean;
use crate::protocol::{LineCodec, wire};
use crate::server::doors::tcp;
use crate::server::doors::web::{Door, Files};
use crate::server::{Config, Metrics, OperatorKey, Server};
use crate::store::Store;

/// Searches and password hashes take real time, so a long script is cut short.
const TIME_LIMIT: Duration = Duration::from_secs(2);
const PIPE_BYTES: usize = 1 << 20;

/// All that a client sends to the line port, with pasted records, lessons' moves and sanctions.
pub fn peer(bytes: &[u8]) {
    let mut answers = converse(bytes, tcp::spawn);
    // Telnet's answer is no text.
    let mark = LineCodec::NO_TIMING_MARK;
    while let Some(at) = answers.windows(mark.len()).position(|bytes| bytes == mark) {
        answers.drain(at..at + mark.len());
    }
    let answers = String::from_utf8_lossy(&answers);
    // The time limit may cut the last line short.
    let answers = answers.rsplit_once("\r\n").unwrap_or_default().0;
    // Colour is the server's own.
    let mut pieces = answers.split('\x1b');
    let first = pieces.next();
    let uncoloured = pieces.map(|piece| {
        let rest = piece.trim_start_matches(|c| matches!(c, '[' | ';' | '0'..='9'));
        rest.strip_prefix('m').expect("an escape sets a colour")
    });
    assert_clean(&first.into_iter().chain(uncoloured).collect::<String>());
}

/// A byte that is odd for a trusted proxy, and then all that a client sends to the web port.
pub fn web(bytes: &[u8]) {
    let [kind, script @ ..] = bytes else { return };
    let answers = converse(script, |server, pipe, address| {
        let proxies = Vec::from_iter((kind % 2 == 1).then_some(address.ip()));
        let files = Files::new(&[("index.html", "page")]);
        Door::new(server.clone(), files, None, &proxies).spawn(pipe, address);
    });
    assert!(answers.is_empty() || answers.starts_with(b"HTTP/1."));
}

/// The answers of a new server, where Ann is idle and the operator's key is `key`.
fn converse(script: &[u8], door: impl FnOnce(&Server, DuplexStream, SocketAddr)) -> Vec<u8> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    runtime.block_on(async {
        let operator_key = Some(OperatorKey::new("key"));
        let config = Config { max_rate: None, operator_key, ..Config::for_tests() };
        let metrics = Arc::new(Metrics::new(false));
        let server = Server::start(config, Store::in_memory(), Arc::clone(&metrics)).unwrap();
        let ann = connect_ann(&server).await;

        let ((mut client, pipe), mut answers) = (duplex(PIPE_BYTES), Vec::new());
        door(&server, pipe, ([127, 0, 0, 2], 1).into());
        // In a connection's first second, a move would wait for a game.
        time::pause();
        time::sleep(Duration::from_secs(1)).await;
        time::resume();
        let conversation = async {
            client.write_all(script).await?;
            client.shutdown().await?;
            client.read_to_end(&mut answers).await
        };
        timeout(TIME_LIMIT, conversation).await.ok();

        check_overheard(ann).await;
        assert_eq!(metrics.panics.get(), 0, "the server caught a panic");
        answers
    })
}

async fn connect_ann(server: &Server) -> BufReader<DuplexStream> {
    let (near, far) = duplex(PIPE_BYTES);
    tcp::spawn(server, far, ([127, 0, 0, 1], 1).into());
    let (mut ann, mut greeting) = (BufReader::new(near), String::new());
    ann.write_all(b"mode json\nname Ann\n").await.unwrap();
    while !greeting.contains(r#""event":"named""#) {
        assert_ne!(ann.read_line(&mut greeting).await.unwrap(), 0);
    }
    ann
}

async fn check_overheard(mut ann: BufReader<DuplexStream>) {
    let mut overheard = String::new();
    ann.shutdown().await.unwrap();
    ann.read_to_string(&mut overheard).await.unwrap();
    assert!(overheard.contains(r#""event":"bye""#), "Ann was dropped without a word");
    assert_clean(&overheard);
    for line in overheard.lines() {
        assert!(wire::Line::parse(line).is_some(), "Ann does not understand {line}");
    }
}
