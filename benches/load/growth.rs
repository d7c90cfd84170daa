//! Whether a move costs more when there are more players, or more spectators.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::figures::FigureTable;
use crate::report::Columns;
use crate::subject::Subject;
use crate::traffic::Traffic;

#[derive(Debug, clap::Args)]
pub(crate) struct Crowd {
    /// The sizes to compare
    #[arg(long, value_delimiter = ',', default_value = "1800,18000")]
    #[arg(value_parser = value_parser!(u16).range(2..))]
    players: Vec<u16>,

    #[command(flatten)]
    setting: Setting,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Audience {
    /// The sizes to compare
    #[arg(long, value_delimiter = ',', default_value = "100,1000")]
    spectators: Vec<u16>,

    /// The pause before each move
    #[arg(long, default_value_t = 20)]
    think_ms: u16,

    #[command(flatten)]
    setting: Setting,
}

#[derive(Debug, clap::Args)]
struct Setting {
    /// What to measure
    #[arg(long, default_value_t = Subject::EphemeralJson)]
    subject: Subject,

    /// How long to measure each size
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
}

impl Crowd {
    pub(crate) async fn run(self) -> Result<()> {
        let Setting { subject, seconds } = self.setting;
        println!("{subject}, each table moving once a second, for {seconds} s\n");
        let table = FigureTable::begin("players");
        for players in self.players {
            let (tables, think) = (usize::from(players / 2), Duration::from_secs(1));
            let traffic = Traffic { tables, spectators: 0, think, seconds };
            table.row(traffic.readers(), &traffic.measure(subject).await?);
        }
        Ok(())
    }
}

impl Audience {
    pub(crate) async fn run(self) -> Result<()> {
        let Self { spectators, think_ms, setting: Setting { subject, seconds } } = self;
        ensure!(subject.is_server(), "only the server has spectators; try ephemeral-json");
        println!("{subject}, one table, {think_ms} ms before each move, for {seconds} s\n");
        let headings = [
            ("moves", "/s"),
            ("CPU us", "/move"),
            ("CPU us", "/reader/move"),
            ("KiB", "/reader"),
            ("mover's", "p99 ms"),
        ];
        let table = Columns::begin("spectators", headings);
        for spectators in spectators.into_iter().map(usize::from) {
            let think = Duration::from_millis(think_ms.into());
            let traffic = Traffic { tables: 1, spectators, think, seconds };
            let figures = traffic.measure(subject).await?;
            let cells = [
                figures.moves_per_second,
                figures.cpu_per_move,
                figures.cpu_per_move / traffic.readers() as f64,
                figures.kib_per_reader,
                figures.latencies.ms(0.99),
            ];
            table.row(spectators, cells);
        }
        Ok(())
    }
}
