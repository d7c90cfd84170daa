//! What one run of traffic found.

use crate::report::{Columns, Latencies};

pub(crate) struct Figures {
    pub(crate) moves_per_second: f64,
    /// The subject's CPU time for a move, in microseconds.
    pub(crate) cpu_per_move: f64,
    /// The same for this program.
    pub(crate) driver_cpu_per_move: f64,
    /// What the subject's resident memory grew by, over the number of connections.
    pub(crate) kib_per_reader: f64,
    pub(crate) latencies: Latencies,
}

/// Runs side by side.
pub(crate) struct FigureTable(Columns<7>);

impl FigureTable {
    /// `label` says what differs from row to row.
    pub(crate) fn begin(label: &str) -> Self {
        let headings = [
            ("moves", "/s"),
            ("CPU us", "/move"),
            ("KiB", "/reader"),
            ("p50", "ms"),
            ("p99", "ms"),
            ("max", "ms"),
            ("driver us", "/move"),
        ];
        Self(Columns::begin(label, headings))
    }

    pub(crate) fn row(&self, label: impl ToString, figures: &Figures) {
        let cells = [
            figures.moves_per_second,
            figures.cpu_per_move,
            figures.kib_per_reader,
            figures.latencies.ms(0.5),
            figures.latencies.ms(0.99),
            figures.latencies.ms(1.0),
            figures.driver_cpu_per_move,
        ];
        self.0.row(label, cells);
    }
}
