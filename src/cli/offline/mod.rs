//! Commands that need only the rules.

mod check;
mod errors;
mod export;
mod perft;
mod record_file;
mod replay;
mod start;

use std::io::{self, BufWriter, Write};

pub(super) use self::errors::wrapped_error;
pub(super) use self::record_file::RecordFile;
pub(super) use self::start::{PositionArgs, default_game};
use crate::games::GameSpec;
use crate::text::drawing;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// List the games
    #[command(after_help = "Examples:\n  mancala games\n  mancala games --long")]
    Games {
        /// Say in a line what each game is
        #[arg(long)]
        long: bool,
    },
    /// Explain a game and its options
    #[command(after_help = "Examples:\n  mancala rules oware\n  mancala rules kalah:pits=8")]
    Rules {
        /// A name from 'mancala games', with any options
        game: Option<String>,
    },
    /// Print a game as a variant file, to change into a game of your own
    #[command(after_help = check::EXAMPLES)]
    Variant {
        /// A name from 'mancala games', with any options
        game: String,
    },
    /// Check a variant file, and play random games of it
    #[command(after_help = check::EXAMPLES)]
    Check(check::Check),
    /// Show the board after some moves, or after a recorded game
    #[command(after_help = replay::EXAMPLES)]
    Replay(replay::Replay),
    /// Write a game in the notation of its own players
    #[command(after_help = export::EXAMPLES)]
    Export(export::Export),
    /// Count the move sequences of each length
    #[command(after_help = perft::EXAMPLES)]
    Perft(perft::Perft),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        match self {
            Self::Games { long: false } => write_lines(&mut out, &drawing::games_page())?,
            Self::Games { long: true } => write_lines(&mut out, &drawing::long_games_page())?,
            Self::Rules { game } => {
                let spec: Option<GameSpec> = game.map(|name| name.parse()).transpose()?;
                write_lines(
                    &mut out,
                    &drawing::rules_page(spec.as_ref().unwrap_or(default_game())),
                )?;
            }
            Self::Variant { game } => {
                out.write_all(game.parse::<GameSpec>()?.to_file().as_bytes())?
            }
            Self::Check(check) => check.run(&mut out)?,
            Self::Replay(replay) => replay.run(&mut out)?,
            Self::Export(export) => export.run(&mut out)?,
            Self::Perft(perft) => perft.run(&mut out)?,
        }
        Ok(out.flush()?)
    }
}

fn write_lines(out: &mut impl Write, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}
