//! Whether start-up, `history` and `record` slow down as games pile up.
//!
//! The database has just been written, so the system's file cache is warm. The server checks a
//! small file in full when it starts, so start-up times compare only above about 40,000 games.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::Value;
use tokio::task::JoinSet;

use crate::child::{Child, data_folder};
use crate::copies::{self, MAX_GAMES};
use crate::party::{Guest, Party};
use crate::report::{Columns, Latencies};

/// The games that are really played. The rest are copies of them.
const ORIGINALS: u32 = 200;
pub(crate) const STARTS: u64 = 9;

#[derive(Debug, clap::Args)]
pub(crate) struct Archive {
    /// The sizes to compare; a million games take about 2 GiB under target/tmp
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000")]
    #[arg(value_parser = value_parser!(u32).range(i64::from(ORIGINALS)..=MAX_GAMES))]
    games: Vec<u32>,

    /// How often to ask for each of history and record
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u16).range(1..))]
    requests: u16,
}

impl Archive {
    pub(crate) async fn run(mut self) -> Result<()> {
        let folder = data_folder()?;
        let (folder, file) = (folder.path(), folder.path().join("games.db"));
        play_originals(folder).await?;
        println!("{STARTS} starts and {} requests of each kind, warm file cache\n", self.requests);
        let headings = [
            ("file", "MiB"),
            ("start-up", "p50 ms"),
            ("history", "p50 ms"),
            ("", "p99 ms"),
            ("record", "p50 ms"),
            ("", "p99 ms"),
        ];
        let table = Columns::begin("games", headings);
        self.games.sort_unstable();
        for games in self.games {
            copies::grow(&file, ORIGINALS, games).await?;
            let ids = copies::sample_ids(&file, self.requests)?;
            let starts = time_starts(folder).await.map(|(times, _)| times)?;
            let (history, record) = time_requests(folder, &ids).await?;
            let cells = [
                file.metadata()?.len() as f64 / f64::from(1 << 20),
                starts.ms(0.5),
                history.ms(0.5),
                history.ms(0.99),
                record.ms(0.5),
                record.ms(0.99),
            ];
            table.row(games, cells);
        }
        Ok(())
    }
}

/// The games are public, so that `history` has to choose among them all.
async fn play_originals(folder: &Path) -> Result<()> {
    let server = Child::server(folder).await?;
    let mut games = JoinSet::new();
    for seed in 0..ORIGINALS {
        let mut party = Party::public(server.port, "kalah", seed.into()).await?;
        games.spawn(async move {
            party.play(usize::MAX, Duration::ZERO).await?;
            party.all_expect("over").await
        });
    }
    games.join_all().await.into_iter().collect()
}

/// From starting the process until it has answered a player. Also returns the last server.
pub(crate) async fn time_starts(folder: &Path) -> Result<(Latencies, Child)> {
    let mut times = Latencies::default();
    loop {
        let began = Instant::now();
        let server = Child::server(folder).await?;
        Guest::arrive(server.port, "ping").await?.expect("pong").await?;
        times.record(began.elapsed());
        if times.count() == STARTS {
            return Ok((times, server));
        }
    }
}

async fn time_requests(folder: &Path, ids: &[String]) -> Result<(Latencies, Latencies)> {
    let server = Child::server(folder).await?;
    let mut guest = Guest::arrive(server.port, "ping").await?;
    guest.expect("pong").await?;
    let (mut history, mut record) = (Latencies::default(), Latencies::default());
    for id in ids {
        let list = ask(&mut guest, "history", "", &mut history).await?;
        ensure!(list["games"][0].is_object(), "the history is empty");
        let game = ask(&mut guest, "record", id, &mut record).await?;
        ensure!(game["id"] == id.as_str(), "asked for the record of {id}, and got {game}");
    }
    Ok((history, record))
}

/// Times a command that is answered by an event of the same name.
async fn ask(guest: &mut Guest, command: &str, of: &str, times: &mut Latencies) -> Result<Value> {
    let began = Instant::now();
    guest.send(&format!("{command} {of}")).await?;
    let answer = guest.expect(command).await?;
    times.record(began.elapsed());
    Ok(answer)
}
