//! Whether start-up, a move and the look-ups slow down as games pile up.
//!
//! Every game is rated, and the account that asks has played a tenth of them, so a scan of the
//! games or of its own would show. The database has just been written, so the system's file cache
//! is warm. The server checks a small file in full when it starts, so start-up times compare only
//! above about 40,000 games.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::Value;

use crate::child::{Child, data_folder};
use crate::club;
use crate::copies::{self, MAX_GAMES};
use crate::party::{Guest, Party, text};
use crate::report::{Columns, Latencies};

/// The finished games that are really played. The rest are copies of them.
const ORIGINALS: u32 = 200;
const ACCOUNTS: usize = 20;
/// The unfinished games of the account that asks, which is the first.
const SLOW_GAMES: usize = 10;
const RATED: &str = "kalah rated public";
const SLOW: &str = "kalah 3d rated public";
pub(crate) const STARTS: u64 = 9;
const MEASURES: [&str; 7] =
    ["start-up", "move", "history", "own history", "mine", "ratings", "record"];
/// How many times its median at the smallest size a measure may take.
const TARGET: f64 = 3.0;

#[derive(Debug, clap::Args)]
pub(crate) struct Archive {
    /// The sizes to compare; a million games take about 2.6 GiB under target/tmp
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000")]
    #[arg(value_parser = value_parser!(u32).range(1000..=MAX_GAMES))]
    games: Vec<u32>,

    /// How many moves to time, and how many of each look-up
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u16).range(1..))]
    requests: u16,
}

/// The accounts' login keys.
struct Members(Vec<String>);

impl Archive {
    pub(crate) async fn run(mut self) -> Result<()> {
        let folder = data_folder()?;
        let (folder, file) = (folder.path(), folder.path().join("games.db"));
        let members = Members::play_originals(folder).await?;
        println!("{STARTS} starts and {} requests of each kind, warm file cache\n", self.requests);
        let table = Columns::begin("games", MEASURES.map(|measure| (measure, "ms")));
        let (mut smallest, mut slowed) = (None, Vec::new());
        self.games.sort_unstable();
        for &games in &self.games {
            copies::grow(&file, ORIGINALS, games).await?;
            let ids = copies::sample_ids(&file, self.requests)?;
            let (starts, server) = time_starts(folder).await?;
            let moves = members.time_moves(server.port, self.requests).await?;
            let [history, own, mine, ratings, record] =
                time_look_ups(members.log_in(server.port, 0).await?, &ids).await?;
            let times = [starts, moves, history, own, mine, ratings, record];
            let [medians, p99s] = [0.5, 0.99].map(|share| times.each_ref().map(|it| it.ms(share)));
            table.row(format!("{games} p50"), medians);
            table.row(format!("{games} p99"), p99s);
            let before = *smallest.get_or_insert(medians);
            let is_slowed = |&n: &usize| medians[n] > TARGET * before[n];
            slowed.extend((0..MEASURES.len()).filter(is_slowed).map(|n| MEASURES[n]));
        }
        println!("\nThe largest file has {} MiB", file.metadata()?.len() >> 20);
        ensure!(slowed.is_empty(), "over {TARGET} times as slow: {}", slowed.join(", "));
        Ok(())
    }
}

impl Members {
    /// Registers the accounts, and plays the games to be copied and then the unfinished ones.
    async fn play_originals(folder: &Path) -> Result<Self> {
        let server = Child::server(folder).await?;
        let mut members = Self(Vec::new());
        for number in 0..ACCOUNTS {
            members.0.push(club::register(server.port, &format!("Member{number}")).await?);
        }
        let play = async |seed: u32| {
            // A slow game leaves a row in `kept`, which is read at start-up.
            let terms = if seed.is_multiple_of(3) { SLOW } else { RATED };
            let mut party = members.seat(server.port, seed as usize, terms, seed.into()).await?;
            party.play(usize::MAX, Duration::ZERO).await?;
            party.all_expect("rated").await
        };
        stream::iter(0..ORIGINALS).map(Ok).try_for_each_concurrent(ACCOUNTS, play).await?;
        for seed in 0..SLOW_GAMES as u64 {
            members.seat(server.port, 0, SLOW, seed).await?.play(10, Duration::ZERO).await?;
        }
        Ok(members)
    }

    /// From sending a move until both players have it, over whole games of the first account.
    async fn time_moves(&self, port: u16, at_least: u16) -> Result<Latencies> {
        let mut times = Latencies::default();
        while times.count() < at_least.into() {
            let mut party = self.seat(port, 0, RATED, times.count()).await?;
            while !party.is_over() {
                let began = Instant::now();
                party.play(1, Duration::ZERO).await?;
                times.record(began.elapsed());
            }
        }
        Ok(times)
    }

    /// The host plays the next account.
    async fn seat(&self, port: u16, host: usize, terms: &str, seed: u64) -> Result<Party> {
        let players = [self.log_in(port, host).await?, self.log_in(port, host + 1).await?];
        Party::hosted(players, terms, seed).await
    }

    async fn log_in(&self, port: u16, number: usize) -> Result<Guest> {
        let mut guest =
            Guest::arrive(port, &format!("login {}", self.0[number % ACCOUNTS])).await?;
        guest.expect("logged_in").await?;
        // A login is followed by a `mine` that nobody asked for.
        guest.ask("ping", "pong").await.map(|_| guest)
    }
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

/// In the order of [`MEASURES`].
async fn time_look_ups(mut asker: Guest, ids: &[String]) -> Result<[Latencies; 5]> {
    const HISTORY_LENGTH: usize = 20;
    let lists = [
        ("history", "", "games", HISTORY_LENGTH),
        ("history", "Member0", "games", HISTORY_LENGTH),
        ("mine", "", "games", SLOW_GAMES),
        ("ratings", "kalah", "players", ACCOUNTS),
    ];
    let mut times: [Latencies; 5] = Default::default();
    let [of_lists @ .., of_records] = &mut times;
    for id in ids {
        for ((command, of, key, rows), times) in lists.into_iter().zip(&mut *of_lists) {
            let list = ask(&mut asker, command, of, times).await?;
            let is_full = list[key].as_array().is_some_and(|listed| listed.len() == rows);
            ensure!(is_full, "expected {rows} rows, and got {list}");
        }
        // The server refuses a log with a gap, so one that has its end is whole.
        let record = ask(&mut asker, "record", id, of_records).await?;
        let is_whole = text(&record, "text")?.contains(r#"[Termination "rules"]"#);
        ensure!(record["id"] == id.as_str() && is_whole, "asked for {id}, and got {record}");
    }
    Ok(times)
}

/// Times a command that is answered by an event of the same name.
async fn ask(guest: &mut Guest, command: &str, of: &str, times: &mut Latencies) -> Result<Value> {
    let began = Instant::now();
    let answer = guest.ask(&format!("{command} {of}"), command).await?;
    times.record(began.elapsed());
    Ok(answer)
}
