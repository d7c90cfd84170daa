//! How figures and progress are shown.

use std::time::Duration;

use hdrhistogram::Histogram;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Durations, kept in microseconds to three figures.
pub(crate) struct Latencies(Histogram<u64>);

impl Default for Latencies {
    fn default() -> Self {
        const HOUR: u64 = 3_600_000_000;
        Self(Histogram::new_with_max(HOUR, 3).expect("the bounds are in range"))
    }
}

impl Latencies {
    pub(crate) fn record(&mut self, latency: Duration) {
        self.0.saturating_record(latency.as_micros() as u64);
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.len()
    }

    /// The time, in milliseconds, within which this share of them came.
    pub(crate) fn ms(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64 / 1e3
    }

    /// One bar for each doubling of the time.
    pub(crate) fn print_histogram(&self) {
        const WIDTH: f64 = 50.0;
        let buckets = self.0.iter_log(16, 2.0);
        for bucket in buckets.skip_while(|bucket| bucket.count_since_last_iteration() == 0) {
            let share = bucket.count_since_last_iteration() as f64 / self.count() as f64;
            let limit = (bucket.value_iterated_to() + 1) as f64 / 1e3;
            let bar = "#".repeat((share * WIDTH).ceil() as usize);
            println!("  < {limit:>8.2} ms {:>6.2}% {bar}", share * 100.0);
        }
    }
}

/// A table printed row by row, so that a long run shows each result as it comes.
pub(crate) struct Columns<const N: usize> {
    widths: [usize; N],
}

impl<const N: usize> Columns<N> {
    /// Prints the headings: what each column holds, and below that its unit.
    pub(crate) fn begin(label: &str, headings: [(&str, &str); N]) -> Self {
        let widths = headings.map(|(name, unit)| name.len().max(unit.len()).max(6) + 2);
        let columns = Self { widths };
        columns.print("", headings.map(|(name, _)| name.into()));
        columns.print(label, headings.map(|(_, unit)| unit.into()));
        columns
    }

    pub(crate) fn row(&self, label: impl ToString, figures: [f64; N]) {
        self.print(&label.to_string(), figures.map(rounded));
    }

    fn print(&self, label: &str, cells: [String; N]) {
        let cells = cells.iter().zip(self.widths).map(|(cell, width)| format!("{cell:>width$}"));
        println!("{label:<14}{}", cells.collect::<String>());
    }
}

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub(crate) fn progress(doing: String, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:32} [{bar:30}] {percent:>3}%");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is well formed").progress_chars("=> "))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

fn rounded(figure: f64) -> String {
    let decimals = match figure {
        _ if figure.fract() == 0.0 => 0,
        ..1.0 => 3,
        ..10.0 => 2,
        ..1000.0 => 1,
        _ => 0,
    };
    format!("{figure:.decimals$}")
}
