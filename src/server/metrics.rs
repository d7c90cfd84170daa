//! What an operator can graph, and the small HTTP endpoint that serves it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout};

use super::doors::listener;
use crate::protocol::ErrorCode;

const MAX_SCRAPERS: usize = 8;
const MAX_REQUEST_BYTES: u64 = 16 * 1024;
const SCRAPE_TIME: Duration = Duration::from_secs(5);

pub(crate) struct Metrics {
    pub(crate) connections: Gauge,
    pub(crate) tables: Gauge,
    pub(crate) search_queue: Gauge,
    pub(crate) dropped_readers: Counter,
    pub(crate) panics: Counter,
    moves: Counter,
    move_latency: Histogram,
    commit_latency: Histogram,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    /// Counting moves touches memory that all games share, so it is skipped when nobody reads it.
    is_served: bool,
}

impl Metrics {
    pub(crate) fn new(is_served: bool) -> Self {
        let seconds = || Histogram::new(exponential_buckets(25e-6, 4.0, 10));
        Self {
            connections: Gauge::default(),
            tables: Gauge::default(),
            search_queue: Gauge::default(),
            dropped_readers: Counter::default(),
            panics: Counter::default(),
            moves: Counter::default(),
            move_latency: seconds(),
            commit_latency: seconds(),
            refusals: Family::default(),
            is_served,
        }
    }

    /// A move that reached its table at `received` has been stored and handed to its readers.
    pub(crate) fn moved(&self, received: Instant) {
        if self.is_served {
            self.moves.inc();
            self.move_latency.observe(received.elapsed().as_secs_f64());
        }
    }

    pub(crate) fn committed(&self, took: Duration) {
        self.commit_latency.observe(took.as_secs_f64());
    }

    pub(crate) fn refused(&self, code: ErrorCode) {
        self.refusals.get_or_create(&[("code", code.name())]).inc();
    }

    fn page(&self) -> String {
        let mut all = Registry::with_prefix("mancala");
        all.register("connections", "Open connections", self.connections.clone());
        all.register("tables", "Tables in memory", self.tables.clone());
        all.register("search_queue", "Searches waiting for a thread", self.search_queue.clone());
        all.register("moves", "Accepted moves", self.moves.clone());
        all.register("refusals", "Errors sent, by code", self.refusals.clone());
        all.register(
            "dropped_readers",
            "Connections dropped for not reading",
            self.dropped_readers.clone(),
        );
        all.register("panics", "Tasks that ended in a panic", self.panics.clone());
        let (moves, commits) = (self.move_latency.clone(), self.commit_latency.clone());
        all.register_with_unit("move_latency", "Checking and storing a move", Unit::Seconds, moves);
        all.register_with_unit("commit_latency", "One database commit", Unit::Seconds, commits);
        let mut page = String::new();
        prometheus_client::encoding::text::encode(&mut page, &all)
            .expect("a String takes any write");
        page
    }
}

pub(crate) async fn serve(scrapers: TcpListener, metrics: Arc<Metrics>) {
    let places = Arc::new(Semaphore::new(MAX_SCRAPERS));
    listener::accept(scrapers, |socket, _| {
        if let Ok(place) = Arc::clone(&places).try_acquire_owned() {
            let metrics = Arc::clone(&metrics);
            tokio::spawn(async move {
                timeout(SCRAPE_TIME, answer(socket, &metrics)).await.ok();
                drop(place);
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
    let (status, kind, body) = match request.split([' ', '?']).take(2).collect::<Vec<_>>()[..] {
        ["GET", "/metrics"] => {
            ("200 OK", "application/openmetrics-text; version=1.0.0", metrics.page())
        }
        _ => ("404 Not Found", "text/plain", "Try GET /metrics\n".into()),
    };
    let length = body.len();
    let head = format!(
        "Content-Type: {kind}; charset=utf-8\r\nContent-Length: {length}\r\nConnection: close"
    );
    socket.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes()).await
}
