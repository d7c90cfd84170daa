//! What a seated player costs the server while they think, at each door.
//!
//! Each does what the page does: detail mode, `games`, and then a game with a few moves.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ValueEnum, value_parser};
use futures::{StreamExt, TryStreamExt, stream};

use crate::child::{Child, data_folder};
use crate::door::{Dialler, Door};
use crate::party::{Guest, Party};
use crate::report::Columns;
use crate::usage::{CpuMeter, resident_kib};

const AT_ONCE: usize = 16;
const MOVES: usize = 6;

#[derive(Debug, clap::Args)]
pub(crate) struct Idle {
    /// What to measure [default: every door]
    doors: Vec<Door>,

    /// How many tables of two
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    tables: u64,
}

impl Idle {
    pub(crate) async fn run(self) -> Result<()> {
        println!("{} players, {MOVES} moves into Kalah\n", 2 * self.tables);
        let headings =
            [("empty", "MiB"), ("seated", "MiB"), ("KiB", "/player"), ("CPU us", "/player")];
        let table = Columns::begin("door", headings);
        for &door in if self.doors.is_empty() { Door::value_variants() } else { &self.doors } {
            table.row(door, self.measure(door).await?);
        }
        Ok(())
    }

    async fn measure(&self, door: Door) -> Result<[f64; 4]> {
        let folder = data_folder()?;
        let server = Child::server_with(door, false, folder.path()).await?;
        let dialler = Dialler::new(door, &server, folder.path())?;
        let arrive = async || {
            let mut guest = Guest::on(dialler.dial(None).await?).await?;
            guest.send("mode json detail\ngames").await?;
            guest.expect("games").await.map(|_| guest)
        };
        let seat = async |seed| {
            let guests = [arrive().await?, arrive().await?];
            let mut party = Party::hosted(guests, "kalah", seed).await?;
            party.play(MOVES, Duration::ZERO).await.map(|()| party)
        };
        let (empty, mut cpu) = (resident_kib(server.id())? as f64, CpuMeter::start(server.id())?);
        let parties = stream::iter(0..self.tables).map(seat).buffer_unordered(AT_ONCE);
        let _parties: Vec<Party> = parties.try_collect().await?;
        let (seated, cpu) = (resident_kib(server.id())? as f64, cpu.lap()?.as_micros() as f64);

        let who = Guest::arrive(server.port, "who").await?.expect("who").await?;
        ensure!(who["total"] == 2 * self.tables + 1, "some were dropped; try fewer --tables");
        let players = 2.0 * self.tables as f64;
        Ok([empty / 1024.0, seated / 1024.0, (seated - empty) / players, cpu / players])
    }
}
