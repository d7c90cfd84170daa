//! The HTTP endpoint that serves the metrics.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::listener;
use crate::server::Metrics;

const MAX_SCRAPERS: usize = 8;
const MAX_REQUEST_BYTES: u64 = 16 * 1024;
const SCRAPE_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) async fn serve(scrapers: TcpListener, metrics: Arc<Metrics>) {
    let permits = Arc::new(Semaphore::new(MAX_SCRAPERS));
    listener::accept(scrapers, |socket, _| {
        if let Ok(permit) = Arc::clone(&permits).try_acquire_owned() {
            let metrics = Arc::clone(&metrics);
            tokio::spawn(async move {
                timeout(SCRAPE_TIMEOUT, answer(socket, &metrics)).await.ok();
                drop(permit);
            });
        }
    })
    .await;
}

/// One request for one page needs no HTTP stack.
async fn answer(mut socket: TcpStream, metrics: &Metrics) -> io::Result<()> {
    let mut lines = BufReader::new((&mut socket).take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let words: Vec<&str> = request.split([' ', '?']).take(2).collect();
    let (status, kind, body) = match words[..] {
        ["GET" | "HEAD", "/metrics"] => {
            ("200 OK", "application/openmetrics-text; version=1.0.0", metrics.page())
        }
        _ => ("404 Not Found", "text/plain", "Try GET /metrics\n".into()),
    };
    let length = body.len();
    let head = format!(
        "Content-Type: {kind}; charset=utf-8\r\nContent-Length: {length}\r\nConnection: close"
    );
    let body = if words[0] == "HEAD" { "" } else { &body };
    socket.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes()).await
}
