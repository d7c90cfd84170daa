//! Whether the server's memory stays flat while players come and go.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};

use crate::child::{Child, data_folder};
use crate::party::Party;
use crate::report::{Columns, progress};
use crate::usage::{CpuMeter, open_files, resident_kib};

const THINK: Duration = Duration::from_millis(40);
/// Well within the grace that the server is started with.
const ABSENCE: Duration = Duration::from_millis(200);
/// No game here can end this soon.
const OPENING_MOVES: usize = 4;
/// A longer game is resigned.
const MAX_MOVES: usize = 100;
const GAMES: [&str; 5] = ["kalah", "oware", "kalah 5+3", "toguz", "nimmt"];

#[derive(Debug, clap::Args)]
pub(crate) struct Soak {
    /// How long to go on
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u16).range(1..=1440))]
    minutes: u16,

    /// New tables a second
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100))]
    rate: u32,

    /// Let the server keep nothing on disk
    #[arg(long)]
    ephemeral: bool,
}

/// What the people at one table do.
#[derive(Clone, Copy, Debug)]
enum Visit {
    Watched,
    Rematched,
    AgainstBot,
    Resigned,
    OneResumes,
    BothResume,
    OneAbandons,
    BothAbandon,
}

impl Soak {
    pub(crate) async fn run(self) -> Result<()> {
        let Self { minutes, rate, ephemeral } = self;
        let folder = data_folder()?;
        let server = Child::server((!ephemeral).then_some(folder.path())).await?;
        let kind = if ephemeral { "ephemeral" } else { "saving" };
        println!(
            "{kind}, {rate} new tables a second, {} KiB at rest\n",
            resident_kib(server.id())?
        );
        let headings = [
            ("tables", "so far"),
            ("resident KiB", "mean"),
            ("", "most"),
            ("open", "files"),
            ("CPU", "% of a core"),
        ];
        let table = Columns::begin("minute", headings);

        let mut arrivals = interval(Duration::from_secs(1) / rate);
        arrivals.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut meter = CpuMeter::start(server.id())?;
        let (mut visits, mut tables) = (JoinSet::new(), 0);
        for minute in 1..=minutes {
            let bar = progress(format!("minute {minute} of {minutes}"), 60);
            let (began, mut cpu, mut samples) = (Instant::now(), Duration::ZERO, Vec::new());
            while began.elapsed() < Duration::from_secs(60) {
                arrivals.tick().await;
                let visit = Visit::ALL[tables % Visit::ALL.len()];
                let game = GAMES[tables % GAMES.len()];
                let what = move || format!("table {tables} failed: {visit:?}, {game}");
                let party =
                    visit.seat(server.port, game, tables as u64).await.with_context(what)?;
                visits.spawn(async move { visit.act(party).await.with_context(what) });
                tables += 1;
                while let Some(ended) = visits.try_join_next() {
                    ended??;
                }
                if began.elapsed().as_secs() > bar.position() {
                    samples.push(resident_kib(server.id())? as f64);
                    cpu += meter.lap()?;
                    bar.inc(1);
                }
            }
            drop(bar);
            let cells = [
                tables as f64,
                samples.iter().sum::<f64>() / samples.len() as f64,
                samples.iter().copied().fold(0.0, f64::max),
                open_files(server.id())? as f64,
                100.0 * cpu.div_duration_f64(began.elapsed()),
            ];
            table.row(minute, cells);
        }
        visits.join_all().await.into_iter().collect::<Result<()>>()?;
        // The last tables close when their grace runs out.
        sleep(Duration::from_secs(3)).await;
        let (kib, files) = (resident_kib(server.id())?, open_files(server.id())?);
        println!("\nWith everyone gone: {kib} KiB, {files} open files");
        Ok(())
    }
}

impl Visit {
    const ALL: [Self; 8] = [
        Self::Watched,
        Self::Rematched,
        Self::AgainstBot,
        Self::Resigned,
        Self::OneResumes,
        Self::BothResume,
        Self::OneAbandons,
        Self::BothAbandon,
    ];

    async fn seat(self, port: u16, game: &str, seed: u64) -> Result<Party> {
        match self {
            Self::AgainstBot => Party::against_bot(port, game, seed).await,
            Self::Rematched | Self::BothResume => Party::private(port, game, seed).await,
            _ => Party::public(port, game, seed).await,
        }
    }

    async fn act(self, mut party: Party) -> Result<()> {
        party.play(OPENING_MOVES, THINK).await?;
        match self {
            Self::Watched => {
                party.add_spectator().await?;
                party.guests[0].send("say Have a good game!").await?;
                party.all_expect("chat").await?;
            }
            Self::Rematched => {
                finish(&mut party, MAX_MOVES).await?;
                for guest in &mut party.guests {
                    guest.send("rematch").await?;
                }
                party.all_sit().await?;
            }
            Self::AgainstBot => {}
            Self::Resigned => return finish(&mut party, 0).await,
            Self::OneResumes => party.reconnect(1, ABSENCE).await?,
            Self::BothResume => party.reconnect(2, ABSENCE).await?,
            Self::OneAbandons => {
                party.guests.pop();
                return party.all_expect("over").await;
            }
            Self::BothAbandon => return Ok(()),
        }
        finish(&mut party, MAX_MOVES).await?;
        let guest = &mut party.guests[0];
        for (command, answer) in [("record", "record"), ("history", "history"), ("quit", "bye")] {
            guest.send(command).await?;
            guest.expect(answer).await?;
        }
        Ok(())
    }
}

/// Plays on, and resigns if the game has not ended within `most` moves.
async fn finish(party: &mut Party, most: usize) -> Result<()> {
    party.play(most, THINK).await?;
    party.resign().await?;
    party.all_expect("over").await
}
