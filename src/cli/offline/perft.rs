//! `mancala perft`: the size of a game's move tree.

use std::io::Write;

use super::PositionArgs;

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala perft 8
  mancala perft 6 --game oware
  mancala perft 5 3 6               from the position after the moves 3 and 6";

#[derive(Debug, clap::Args)]
pub(crate) struct Perft {
    /// How many moves to look ahead, up to 100
    #[arg(value_parser = clap::value_parser!(u8).range(..=100), allow_negative_numbers = true)]
    depth: u8,
    #[command(flatten)]
    start: PositionArgs,
}

impl Perft {
    pub(super) fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let depth = usize::from(self.depth);
        let mut counts = vec![1];
        counts.extend(self.start.game()?.count_sequences(depth));
        if self.start.json {
            let line = serde_json::json!({ "depth": depth, "count": counts[depth] });
            return Ok(writeln!(out, "{line}")?);
        }
        for (depth, count) in counts.iter().enumerate().skip(depth.min(1)) {
            writeln!(out, "depth {depth}: {count}")?;
        }
        Ok(())
    }
}
