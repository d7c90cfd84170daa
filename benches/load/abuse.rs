//! What one address can do to others: each kind of abuse, beside a quiet game.
//!
//! The server has its default limits, and saves. The abuser is a process of the lowest priority,
//! because in life it has a machine of its own. The machine's noise drifts, so the undisturbed
//! figure is taken afresh before each kind.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};
use tokio::time::{Instant, sleep};

use crate::abuser::Kind;
use crate::child::{Child, data_folder};
use crate::link::Link;
use crate::party::{Guest, Party};
use crate::report::{Columns, Latencies};
use crate::usage::{CpuMeter, resident_kib};

/// The abuser has 127.0.0.1.
const QUIET_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
const THINK: Duration = Duration::from_millis(4);
/// How many times its undisturbed p99 the quiet game may take.
const TARGET: f64 = 5.0;

#[derive(Debug, clap::Args)]
pub(crate) struct Abuse {
    /// What to try [default: every kind]
    kinds: Vec<Kind>,

    /// How long each kind goes on, and the quiet before it
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u16).range(3..=3600))]
    seconds: u16,

    /// Measure another build of the server
    #[arg(long, value_name = "PROGRAM")]
    server: Option<PathBuf>,
}

/// What the quiet address saw.
#[derive(Default)]
struct Run {
    /// From sending a move until both players have it.
    moves: Latencies,
    /// From sending a move until a level-1 bot has answered.
    bot_answers: Latencies,
    cpu_percent: f64,
    /// After each third of the run.
    resident_mib: [f64; 3],
}

impl Abuse {
    pub(crate) async fn run(self) -> Result<()> {
        let headings = [
            ("alone", "p99 ms"),
            ("beside", "p50 ms"),
            ("", "p99 ms"),
            ("", "times"),
            ("", "max ms"),
            ("bot", "p99 ms"),
            ("CPU", "%"),
            ("MiB", "at 1/3"),
            ("", "at 2/3"),
            ("", "at end"),
        ];
        let table = Columns::begin("abuse", headings);
        let kinds = if self.kinds.is_empty() { Kind::value_variants() } else { &self.kinds };
        let mut missed = Vec::new();
        for &kind in kinds {
            let (alone, run) =
                self.compare(kind).await.with_context(|| format!("beside {kind}"))?;
            let Run { moves, bot_answers, cpu_percent, resident_mib: [early, middle, late] } = run;
            let (p50, p99, max) = (moves.ms(0.5), moves.ms(0.99), moves.ms(1.0));
            let (alone, bot) = (alone.moves.ms(0.99), bot_answers.ms(0.99));
            let times = p99 / alone;
            table.row(kind, [alone, p50, p99, times, max, bot, cpu_percent, early, middle, late]);
            missed.extend((times > TARGET).then(|| kind.to_string()));
        }
        ensure!(missed.is_empty(), "over {TARGET} times the p99: {}", missed.join(", "));
        Ok(())
    }

    /// Alone, and then beside the abuse.
    async fn compare(&self, kind: Kind) -> Result<(Run, Run)> {
        let folder = data_folder()?;
        let server =
            Child::limited_server(self.server.as_deref(), kind.door(), folder.path()).await?;
        let mut tables = QuietTables::open(server.port).await?;
        let alone = self.measure(&server, &mut tables).await?;
        let port = kind.port(&server).context("its port is not open")?;
        let mut abuser = Child::abuser(kind, port, None)?;
        let beside = self.measure(&server, &mut tables).await?;
        ensure!(abuser.is_running(), "the abuser has failed");
        Ok((alone, beside))
    }

    async fn measure(&self, server: &Child, tables: &mut QuietTables) -> Result<Run> {
        let (mut run, mut cpu) = (Run::default(), CpuMeter::start(server.id())?);
        let (began, length) = (Instant::now(), Duration::from_secs(self.seconds.into()));
        for third in 0..3 {
            while began.elapsed() < length * (third + 1) / 3 {
                tables.play(&mut run).await?;
            }
            run.resident_mib[third as usize] = resident_kib(server.id())? as f64 / 1024.0;
            run.cpu_percent += 100.0 * cpu.lap()?.div_duration_f64(length);
        }
        Ok(run)
    }
}

/// Two friends, and one person who plays the computer.
struct QuietTables {
    friends: Party,
    against_bot: Party,
}

impl QuietTables {
    async fn open(port: u16) -> Result<Self> {
        let connect = async || Guest::on(Link::open_from(QUIET_ADDRESS, port).await?).await;
        let friends = Party::hosted([connect().await?, connect().await?], "oware", 1).await?;
        let mut player = connect().await?;
        player.send("bot oware 1").await?;
        Ok(Self { friends, against_bot: Party::seated(vec![player], 2).await? })
    }

    async fn play(&mut self, run: &mut Run) -> Result<()> {
        let tables = [
            (&mut self.friends, 1, &mut run.moves),
            (&mut self.against_bot, 2, &mut run.bot_answers),
        ];
        for (party, moves, latencies) in tables {
            sleep(THINK).await;
            let began = Instant::now();
            party.play(moves, Duration::ZERO).await?;
            latencies.record(began.elapsed());
            party.rematch_if_over().await?;
        }
        Ok(())
    }
}
