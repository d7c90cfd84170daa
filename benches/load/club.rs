//! The club at its limits: the largest tournament, and the most accounts.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;

use crate::archive::{STARTS, time_starts};
use crate::child::{Child, data_folder};
use crate::door::Door;
use crate::party::Guest;
use crate::report::{Columns, Latencies};
use crate::usage::resident_kib;

pub(crate) const ENTRANTS: usize = 256;
const TARGET: Duration = Duration::from_secs(1);
const REQUESTS: usize = 25;

#[derive(Debug, clap::Args)]
pub(crate) struct Club {
    /// Rounds of the Swiss
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=50))]
    rounds: u8,
}

impl Club {
    pub(crate) async fn run(self) -> Result<()> {
        self.time_rounds().await?;
        println!("\nEach account has ratings in three games; the median of {STARTS} starts\n");
        let headings = [
            ("start-up", "ms"),
            ("memory", "MiB"),
            ("ratings", "ms"),
            ("profile", "ms"),
            ("login", "ms"),
        ];
        let table = Columns::begin("accounts", headings);
        for accounts in [1, 10_000, 100_000] {
            table.row(accounts, time_accounts(accounts).await?);
        }
        Ok(())
    }

    /// On a server that saves and has its default limits, with everyone at one address.
    async fn time_rounds(&self) -> Result<()> {
        println!("{ENTRANTS} entrants, from the maker's word until all are told and seated\n");
        let folder = data_folder()?;
        let server = Child::limited_server(None, Door::Tcp, folder.path()).await?;
        let settings = format!("swiss kalah/oware rounds={} break=0", self.rounds);
        let (code, mut maker) = make(server.port, &settings).await?;
        let mut entrants = enter(server.port, &code, ENTRANTS).await?;
        let (table, mut rng) = (
            Columns::begin("round", [("paired", "ms"), ("seated", "ms")]),
            SmallRng::seed_from_u64(1),
        );
        for round in 1..=self.rounds {
            // The address earns its share of the server back, as it would during real games.
            tokio::time::sleep(Duration::from_secs(2)).await;
            let began = Instant::now();
            maker.send(if round == 1 { "tournament start" } else { "tournament release" }).await?;
            try_join_all(entrants.iter_mut().map(|entrant| entrant.expect("pairing"))).await?;
            let paired = began.elapsed();
            let starts = try_join_all(entrants.iter_mut().map(|it| it.expect("start"))).await?;
            table.row(round, [paired, began.elapsed()].map(|time| time.as_secs_f64() * 1e3));
            ensure!(paired < TARGET, "the pairing took over {TARGET:?}");

            maker.send("#held tournament hold").await?;
            maker.expect("ok").await?;
            let losing_seats: Vec<u64> = (0..64).map(|_| rng.random_range(0..2)).collect();
            for (entrant, start) in entrants.iter_mut().zip(starts) {
                let id = start["id"].as_str().context("no id")?;
                if start["seat"] == losing_seats[id.bytes().map(usize::from).sum::<usize>() % 64] {
                    entrant.send("resign").await?;
                }
            }
            try_join_all(entrants.iter_mut().map(|entrant| entrant.expect("standings"))).await?;
        }
        println!();
        let table = Columns::begin("answer", [("median", "ms")]);
        let mut reader = Guest::arrive(server.port, "ping").await?;
        for (command, event) in
            [("standings", "standings"), ("crosstable", "crosstable"), ("tournament csv", "csv")]
        {
            table.row(event, [time(&mut reader, &format!("{command} {code}"), event).await?]);
        }
        Ok(())
    }
}

/// Returns its code and its maker.
pub(crate) async fn make(port: u16, settings: &str) -> Result<(String, Guest)> {
    let mut maker = Guest::arrive(port, &format!("tournament new {settings}")).await?;
    let code = maker.expect("tournament").await?["code"].as_str().context("no code")?.into();
    Ok((code, maker))
}

pub(crate) async fn enter(port: u16, code: &str, entrants: usize) -> Result<Vec<Guest>> {
    let enter = async |_| {
        let mut entrant = Guest::arrive(port, &format!("tournament join {code}")).await?;
        entrant.expect("tournament").await.map(|_| entrant)
    };
    try_join_all((0..entrants).map(enter)).await
}

/// Returns once the games stop coming, as they do at the address's limit on new games.
pub(crate) async fn resign_every_game(mut entrant: Guest) {
    while let Ok(start) = entrant.expect("start").await {
        if start["seat"] == 0 {
            entrant.send("resign").await.ok();
        }
    }
}

/// Returns its key. The password is `password`.
pub(crate) async fn register(port: u16, name: &str) -> Result<String> {
    let mut holder = Guest::arrive(port, &format!("register {name} password")).await?;
    Ok(holder.expect("logged_in").await?["key"].as_str().context("no key")?.into())
}

async fn time_accounts(accounts: u32) -> Result<[f64; 5]> {
    let folder = data_folder()?;
    register(Child::server(folder.path()).await?.port, "Ann").await?;
    copy_account(folder.path(), accounts)?;
    let (start_up, server) = time_starts(folder.path()).await?;
    let memory = resident_kib(server.id())? as f64 / 1024.0;
    let mut guest = Guest::arrive(server.port, "ping").await?;
    let login = time(&mut guest, "login Ann password", "logged_in").await?;
    let ladder = time(&mut guest, "ratings", "ratings").await?;
    Ok([start_up.ms(0.5), memory, ladder, time(&mut guest, "profile", "profile").await?, login])
}

/// The median, in milliseconds.
async fn time(guest: &mut Guest, command: &str, event: &str) -> Result<f64> {
    let mut times = Latencies::default();
    for _ in 0..REQUESTS {
        let began = Instant::now();
        guest.send(command).await?;
        guest.expect(event).await?;
        times.record(began.elapsed());
    }
    Ok(times.ms(0.5))
}

/// Hashing a password for each would take an hour.
fn copy_account(folder: &Path, accounts: u32) -> Result<()> {
    Ok(Connection::open(folder.join("games.db"))?.execute_batch(&format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < {accounts})
         INSERT INTO accounts SELECT n, 'Player' || n, password_hash, made FROM numbers, accounts WHERE n > 1;
         INSERT INTO ratings SELECT accounts.id, value, 1000 + abs(random() % 1000), 80, 0.06, made, 9, 1, 9
         FROM accounts, json_each('[\"kalah\", \"oware\", \"bao\"]');
         PRAGMA wal_checkpoint(TRUNCATE);"
    ))?)
}
