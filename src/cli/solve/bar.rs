//! The progress bar, on standard error when that is a terminal.

use std::cell::Cell;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::answer::{signed, word};
use crate::engine::solver::{BookProgress, Progress};
use crate::games::Game;

const STEPS: u64 = 1000;

/// The time between two drawings, and before the first, so that a quick answer has no bar.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Clears itself when dropped.
pub(super) struct Bar {
    bar: ProgressBar,
    drawn: Cell<Duration>,
}

impl Bar {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("[{bar:12}] {elapsed:>3} {wide_msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, drawn: Cell::default() }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.bar.elapsed()
    }

    pub(super) fn solving(&self, game: &Game, progress: &Progress) {
        self.draw(progress.done, || {
            let subject = progress.current_move.map(|each| format!("move {}", word(game, each)));
            let subject = subject.unwrap_or_else(|| "value".into());
            let [least, most] = progress.range.map(signed);
            let (nodes, max_seeds) = (HumanCount(progress.stats.nodes), progress.stats.max_seeds);
            format!("{subject}: {least} to {most}, {nodes} searched, {max_seeds}-seed table")
        });
    }

    pub(super) fn writing(&self, BookProgress { lines, seeds, done }: BookProgress) {
        self.draw(done, || format!("{lines} lines, now at {seeds} seeds in play"));
    }

    fn draw(&self, fraction: f64, message: impl FnOnce() -> String) {
        if self.elapsed() >= self.drawn.get() + REDRAW_INTERVAL {
            self.drawn.set(self.elapsed());
            self.bar.set_message(message());
            self.bar.set_position((fraction * STEPS as f64) as u64);
        }
    }
}
