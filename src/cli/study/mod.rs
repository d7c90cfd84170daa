//! Commands that ask the engine.

mod analyse;
mod hint;
mod level_match;
mod statistics;
mod train;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{self, Budget};

/// The longest that one move may be given, in milliseconds.
const MAX_MILLIS: u64 = 3_600_000;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Suggest a move, and say why
    #[command(after_help = hint::EXAMPLES)]
    Hint(hint::Hint),
    /// Find a game's mistakes and the better moves, and plot its course
    #[command(alias = "analyze", after_help = analyse::EXAMPLES)]
    Analyse(analyse::Analyse),
    /// Have two levels of the computer play each other
    #[command(after_help = level_match::EXAMPLES)]
    Match(level_match::Match),
    /// Train a network for the computer's best level, by self-play
    #[command(after_help = train::EXAMPLES)]
    Train(train::Train),
    /// Print freshly fitted weights for the evaluation of the lower levels
    #[command(after_help = "Examples:\n  mancala tune > weights.rs")]
    Tune {
        /// Self-play positions for each round of each game
        #[arg(long, value_name = "N", default_value_t = 120_000)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
        positions: u32,
    },
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let lines = match self {
            Self::Hint(hint) => hint.run(),
            Self::Analyse(analyse) => analyse.run(),
            Self::Match(level_match) => level_match.run(),
            Self::Train(train) => train.run(),
            Self::Tune { positions } => tune(positions),
        }?;
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}

/// The flags that limit a search. `DEFAULT` is the command's default time in milliseconds.
#[derive(Clone, Copy, Debug, clap::Args)]
struct BudgetArgs<const DEFAULT: u64> {
    #[arg(
        long,
        value_name = "MS",
        value_parser = clap::value_parser!(u64).range(1..=MAX_MILLIS),
        help = format!("Milliseconds to think about each move [default: {DEFAULT}]"),
    )]
    time: Option<u64>,
    /// Search this many positions for each move instead, which repeats exactly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl<const DEFAULT: u64> BudgetArgs<DEFAULT> {
    fn budget(self) -> Budget {
        let default = if self.nodes.is_some() { MAX_MILLIS } else { DEFAULT };
        let budget = Budget::new(Duration::from_millis(self.time.unwrap_or(default)));
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }
}

fn tune(positions: u32) -> anyhow::Result<Vec<String>> {
    let source = engine::tune(positions, &|game, round, error| {
        writeln!(io::stderr(), "{game}, round {round}: RMS error {error:.2} seeds").ok();
    });
    Ok(source.context("a game cannot be tuned")?.lines().map(String::from).collect())
}

/// A bar on standard error, shown only if that is a terminal.
fn progress_bar(length: usize, noun: &str) -> ProgressBar {
    let template = format!("[{{bar:30}}] {{pos}}/{{len}} {noun}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(length as u64).with_style(style.progress_chars("=> "))
}

/// Rounds a figure for JSON, where further digits would only be noise.
fn rounded(figure: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns a negative zero into a plain one.
    (figure * scale).round() / scale + 0.0
}
