//! `mancala local`: people and bots at one computer, with no server.

mod autosave;
mod backend;
mod lines;
mod players;
mod server;
mod setup;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, ensure};
use rand::SeedableRng;

use self::autosave::Autosave;
use self::backend::LocalBackend;
use self::players::PlayerList;
use self::server::LocalServer;
use self::setup::Setup;
use super::offline::{RecordFile, default_game, wrapped_error};
use super::saved_files::SavedFiles;
use super::terms::TermsArgs;
use crate::engine::Level;
use crate::games::GameRng;
use crate::games::record::Record;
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
    #[command(flatten)]
    terms: TermsArgs,
    /// Play the computer, from 1 (gentle) to 5 (its best)
    #[arg(long, value_name = "LEVEL")]
    bot: Option<Level>,
    /// Who sits where: names, or bot1 to bot5
    #[arg(long, value_name = "LIST", alias = "name")]
    players: Option<PlayerList>,
    /// Go on from a record
    #[arg(long)]
    file: Option<PathBuf>,
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", requires = "file")]
    number: Option<usize>,
    /// Repeat the same deals and bot choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Local {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let autosave = || Autosave::new(SavedFiles::of_local_games, self.file.is_none());
        let server = self.server(io::stdin().is_terminal().then(autosave))?;
        if !self.display.is_full_screen() {
            return lines::run(server).await;
        }
        let app = App::local(server.interrupted_game(), Instant::now());
        self.display.run(app, LocalBackend::new(server)).await
    }

    fn server(&self, autosave: Option<Autosave>) -> anyhow::Result<LocalServer> {
        let mut request = self.terms.request()?;
        let record = match &self.file {
            Some(path) => {
                let (game, position) = (request.game.as_ref(), request.position.as_deref());
                RecordFile { path, number: self.number, game, position }.read_one()?.record
            }
            None => Record::new(request.game.as_ref().unwrap_or(default_game())),
        };
        let mut players = self.players.clone().unwrap_or_default();
        let (game, seats) = (&record.spec, record.spec.seats());
        ensure!(
            players.listed() <= seats,
            "--players lists {}, but {game} has {seats} seats.\nSee 'mancala rules {}'.",
            players.listed(),
            game.variant().name,
        );
        if let Some(level) = self.bot {
            players = players.fill_with_bots(level);
        }
        let seed = self.seed.map_or_else(getrandom::u64, Ok);
        let seed = seed.ok().context("the system gave no random numbers; try --seed")?;
        // A slow game from a server goes on here without a clock.
        let recorded = record.clock.as_ref().and_then(|clock| clock.parse::<TimeControl>().ok());
        request.clock = request.clock.or(recorded.filter(|clock| clock.days().is_none()));
        let setup = Setup { record, request, players, clocks: None };
        LocalServer::new(setup, autosave, GameRng::seed_from_u64(seed))
            .map_err(|failure| wrapped_error(failure.message))
    }
}
