//! What an operator can graph.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::time::Instant;

use crate::protocol::ErrorCode;

pub(crate) struct Metrics {
    pub(crate) connections: Gauge,
    pub(crate) tables: Gauge,
    pub(crate) search_queue: Gauge,
    pub(crate) dropped_readers: Counter,
    pub(crate) panics: Counter,
    moves: Counter,
    move_latency: Histogram,
    commit_latency: Histogram,
    refusals: Family<[(&'static str, String); 1], Counter>,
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
        self.refusals.get_or_create(&[("code", code.to_string())]).inc();
    }

    pub(crate) fn page(&self) -> String {
        let mut all = Registry::with_prefix("mancala");
        all.register("connections", "Open connections", self.connections.clone());
        all.register("tables", "Tables in memory", self.tables.clone());
        all.register("search_queue", "Searches waiting for a thread", self.search_queue.clone());
        all.register("moves", "Accepted moves", self.moves.clone());
        all.register("refusals", "Errors sent, by code", self.refusals.clone());
        let dropped = self.dropped_readers.clone();
        all.register("dropped_readers", "Connections dropped for not reading", dropped);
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
