//! The same traffic through the server, a bare relay and Redis.

use std::time::Duration;

use anyhow::Result;
use clap::{ValueEnum, value_parser};

use crate::child::is_redis_installed;
use crate::figures::{FigureTable, Figures};
use crate::report::Columns;
use crate::subject::Subject;
use crate::traffic::Traffic;
use crate::usage::sync_times;

#[derive(Debug, clap::Args)]
pub(crate) struct Compare {
    /// What to measure [default: all]
    subjects: Vec<Subject>,

    /// Tables of two players
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u16).range(1..))]
    tables: u16,

    /// How long to measure each run
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,

    /// The pause before each move
    #[arg(long, default_value_t = 0)]
    think_ms: u16,

    /// Runs of each subject, taken in turn; the one with the median CPU time is shown
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=99))]
    rounds: u8,
}

impl Compare {
    /// Done in about twenty seconds.
    pub(crate) fn short() -> Self {
        Self { subjects: Vec::new(), tables: 100, seconds: 1, think_ms: 0, rounds: 1 }
    }

    pub(crate) async fn run(self) -> Result<()> {
        let Self { mut subjects, tables, seconds, think_ms, rounds } = self;
        if subjects.is_empty() {
            subjects = Subject::value_variants().into();
        }
        if subjects.contains(&Subject::Redis) && !is_redis_installed() {
            println!("Redis is left out, because redis-server is not installed.");
            subjects.retain(|&subject| subject != Subject::Redis);
        }
        println!("{tables} tables, {think_ms} ms before each move, {rounds} x {seconds} s each");
        if subjects.iter().any(|subject| subject.saves()) {
            let syncs = sync_times()?;
            println!("One disk sync: p50 {:.2} ms, p99 {:.2} ms", syncs.ms(0.5), syncs.ms(0.99));
        }

        let think = Duration::from_millis(think_ms.into());
        let traffic = Traffic { tables: tables.into(), spectators: 0, think, seconds };
        let mut runs: Vec<_> = subjects.iter().map(|_| Vec::new()).collect();
        for _ in 0..rounds {
            for (subject, runs) in subjects.iter().zip(&mut runs) {
                runs.push(traffic.measure(*subject).await?);
            }
        }
        print(&subjects.into_iter().zip(runs.into_iter().map(median)).collect::<Vec<_>>());
        Ok(())
    }
}

fn median(mut runs: Vec<Figures>) -> Figures {
    runs.sort_by(|one, other| one.cpu_per_move.total_cmp(&other.cpu_per_move));
    runs.swap_remove(runs.len() / 2)
}

fn print(results: &[(Subject, Figures)]) {
    for (subject, figures) in results {
        println!("\nLatency of a move, {subject}");
        figures.latencies.print_histogram();
    }
    println!();
    let table = FigureTable::begin("subject");
    for (subject, figures) in results {
        table.row(subject, figures);
    }
    let Some((_, redis)) = results.iter().find(|(subject, _)| *subject == Subject::Redis) else {
        return;
    };
    println!();
    let ratios = Columns::begin("against Redis", [("CPU", "times"), ("p99", "times")]);
    for (subject, figures) in results.iter().filter(|(subject, _)| *subject != Subject::Redis) {
        let p99 = figures.latencies.ms(0.99) / redis.latencies.ms(0.99);
        ratios.row(subject, [figures.cpu_per_move / redis.cpu_per_move, p99]);
    }
}
