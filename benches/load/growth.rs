//! Whether a move costs more when there are more players, or more spectators.

use std::time::Duration;

use anyhow::Result;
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

    /// What to measure
    #[arg(long, default_value_t = Subject::EphemeralJson)]
    subject: Subject,

    /// How long to measure each size
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Audience {
    /// The sizes to compare
    #[arg(long, value_delimiter = ',', default_value = "100,1000")]
    spectators: Vec<u16>,

    /// The pause before each move
    #[arg(long, default_value_t = 20)]
    think_ms: u16,

    /// What to measure
    #[arg(long = "subject", value_name = "SUBJECT", value_delimiter = ',')]
    #[arg(default_value = "saving-text,saving-json,saving-detail")]
    subjects: Vec<Subject>,

    /// How long to measure each size
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
}

impl Crowd {
    pub(crate) async fn run(self) -> Result<()> {
        let Self { players, subject, seconds } = self;
        println!("{subject}, each table moving once a second, for {seconds} s\n");
        let table = FigureTable::begin("players");
        for players in players {
            let (tables, think) = (usize::from(players / 2), Duration::from_secs(1));
            let traffic = Traffic { tables, spectators: 0, think, seconds };
            table.row(traffic.readers(), &traffic.measure(subject).await?);
        }
        Ok(())
    }
}

impl Audience {
    pub(crate) async fn run(self) -> Result<()> {
        println!("One table, {} ms before each move, for {} s", self.think_ms, self.seconds);
        for &subject in &self.subjects {
            println!("\n{subject}");
            self.measure(subject).await?;
        }
        Ok(())
    }

    async fn measure(&self, subject: Subject) -> Result<()> {
        let headings = [
            ("moves", "/s"),
            ("CPU us", "/move"),
            ("CPU us", "/reader/move"),
            ("KiB", "/reader"),
            ("mover's", "p99 ms"),
        ];
        let table = Columns::begin("spectators", headings);
        for spectators in self.spectators.iter().copied().map(usize::from) {
            let think = Duration::from_millis(self.think_ms.into());
            let traffic = Traffic { tables: 1, spectators, think, seconds: self.seconds };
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
