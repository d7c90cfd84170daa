//! `mancala train`: a game's network, from self-play.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::progress_bar;
use crate::engine::training::{ROUNDS, Trainer};
use crate::games::{Game, GameSpec};

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala train oware oware.bin
  mancala train kalah:pits=7 kalah-7.bin --positions 1000000 --seed 2";

#[derive(Debug, clap::Args)]
pub(crate) struct Train {
    /// oware, toguz, or kalah with up to 8 pits
    game: GameSpec,
    /// Where to write the weights
    file: PathBuf,
    /// How many positions of self-play to learn from
    #[arg(long, value_name = "N", default_value_t = 3_000_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=200_000_000))]
    positions: u32,
    /// The same seed and size always give the same weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Train {
    pub(super) fn run(&self) -> anyhow::Result<Vec<String>> {
        let trainer = Trainer::of(&Game::new(&self.game))
            .context("only oware, toguz, and kalah with up to 8 pits can have a network.")?;
        let cannot_write = || format!("cannot write {}", self.file.display());
        // Before the training, which may take an hour. An old file is kept until that is done.
        let open = File::options().write(true).create(true).truncate(false).open(&self.file);
        let mut file = open.with_context(cannot_write)?;
        let (bar, mut last_error) = (progress_bar(ROUNDS as usize, "rounds"), 0.0);
        let weights = trainer.train(self.positions, self.seed, &mut |error| {
            last_error = error;
            bar.set_message(format!("(RMS error {error:.2} seeds)"));
            bar.inc(1);
        });
        bar.finish_and_clear();
        file.set_len(0).and_then(|()| file.write_all(&weights)).with_context(cannot_write)?;
        let file = self.file.display();
        Ok(vec![format!("Wrote {file}. The last round's RMS error was {last_error:.2} seeds.")])
    }
}
