//! `mancala export`: a game as its own players write it.

use std::io::Write;

use super::errors::wrapped_error;
use super::start::SourceArgs;

pub(super) const EXAMPLES: &str = "\
Oware is written as OGN, Toguz and Bestemshe as a score sheet, and Bao as
Donkers's program does. Other games get this program's own format.

Examples:
  mancala export --file oware-1.txt > game.ogn
  mancala export --file tournament.txt --number 3
  mancala export --game toguz 7 9 6 8";

#[derive(Debug, clap::Args)]
pub(crate) struct Export {
    #[command(flatten)]
    source: SourceArgs,
}

impl Export {
    pub(super) fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        self.source.show_each(out, |out, shown| {
            let gap = if shown.number > Some(1) { "\n" } else { "" };
            Ok(write!(out, "{gap}{}", shown.reading.export().map_err(wrapped_error)?)?)
        })
    }
}
