//! `mancala local`: people and bots at one computer, with no server.

mod backend;
mod lines;
mod players;
mod server;
mod setup;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, ensure};
use rand::SeedableRng;

use self::backend::LocalBackend;
use self::players::PlayerList;
use self::server::LocalServer;
use super::offline::{default_game, read_record};
use crate::engine::Level;
use crate::games::record::Record;
use crate::games::{GameRng, GameSpec};
use crate::table::TimeControl;
use crate::tui::{App, DisplayOptions};

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala local                            two people play Kalah
  mancala local --game oware --bot 3
  mancala local --players bot5,Ann         the computer moves first
  mancala local --game nimmt:players=4 --players Ann,Ben --bot 2
  mancala local --file kalah-1.txt         go on with a saved game
  printf 'R2P3;R2P1\\n' | mancala local --game simple";

#[derive(Debug, clap::Args)]
pub(super) struct Local {
    /// As in oware or kalah:pits=8 [default: kalah]
    #[arg(long)]
    game: Option<GameSpec>,
    /// Play the computer, from 1 (gentle) to 5 (its best)
    #[arg(long, value_name = "LEVEL")]
    bot: Option<Level>,
    /// Who sits where: names, or bot1 to bot5
    #[arg(long, value_name = "LIST", alias = "name")]
    players: Option<PlayerList>,
    /// Minutes for the game + seconds for each move, as in 5+3
    #[arg(long)]
    clock: Option<TimeControl>,
    /// Go on from a record
    #[arg(long)]
    file: Option<PathBuf>,
    /// Repeat the same deals and bot choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Local {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let server = self.server()?;
        if !self.display.is_full_screen() {
            return lines::run(server).await;
        }
        self.display.run(App::local(Instant::now()), LocalBackend::new(server)).await
    }

    fn server(&self) -> anyhow::Result<LocalServer> {
        let record = match &self.file {
            Some(path) => read_record(path, self.game, None)?,
            None => Record::new(self.game.map_or_else(default_game, Ok)?),
        };
        let mut players = self.players.clone().unwrap_or_default();
        let (game, seats) = (record.spec, record.spec.seats());
        ensure!(
            players.listed() <= seats,
            "--players lists {}, but {game} has {seats} seats.\nSee 'mancala rules {}'.",
            players.listed(),
            game.entry().name,
        );
        if let Some(level) = self.bot {
            players = players.fill_with_bots(level);
        }
        let seed = self.seed.map_or_else(getrandom::u64, Ok);
        let seed = seed.ok().context("the system gave no random numbers; try --seed")?;
        let clock = self.clock.or_else(|| record.clock.as_ref()?.parse().ok());
        Ok(LocalServer::new(&record, players, clock, GameRng::seed_from_u64(seed))?)
    }
}
