//! The server's use of the machine, as a row a minute.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::VISITS_A_MINUTE;
use super::audit::Verified;
use crate::child::Child;
use crate::report::Columns;
use crate::usage::{CpuMeter, open_files, resident_kib};

pub(super) struct Gauges {
    pub(super) kills: u8,
    /// By the latest audit.
    pub(super) verified: Verified,
    table: Columns<8>,
    minutes: u8,
    /// Of this minute, one for each visit.
    samples: Vec<Sample>,
}

/// One life of the server.
pub(super) struct Process {
    id: u32,
    cpu: CpuMeter,
    sampled: Instant,
}

struct Sample {
    resident_mib: f64,
    cpu: Duration,
    elapsed: Duration,
}

impl Gauges {
    pub(super) fn begin() -> Self {
        let headings = [
            ("tables", "so far"),
            ("resident MiB", "least"),
            ("", "mean"),
            ("", "most"),
            ("open", "files"),
            ("CPU", "% of a core"),
            ("kills", "so far"),
            ("moves", "verified"),
        ];
        let table = Columns::begin("minute", headings);
        Self { kills: 0, verified: Verified::default(), table, minutes: 0, samples: Vec::new() }
    }

    pub(super) fn sample(&mut self, process: &mut Process, tables: usize) -> Result<()> {
        let elapsed = std::mem::replace(&mut process.sampled, Instant::now()).elapsed();
        let resident_mib = resident_kib(process.id)? as f64 / 1024.0;
        self.samples.push(Sample { resident_mib, cpu: process.cpu.lap()?, elapsed });
        if self.samples.len() < VISITS_A_MINUTE {
            return Ok(());
        }
        let samples = std::mem::take(&mut self.samples);
        let resident = || samples.iter().map(|sample| sample.resident_mib);
        let total = |time: fn(&Sample) -> Duration| samples.iter().map(time).sum::<Duration>();
        let cells = [
            tables as f64,
            resident().fold(f64::INFINITY, f64::min),
            resident().sum::<f64>() / samples.len() as f64,
            resident().fold(0.0, f64::max),
            open_files(process.id)? as f64,
            100.0 * total(|it| it.cpu).div_duration_f64(total(|it| it.elapsed)),
            self.kills.into(),
            self.verified.moves as f64,
        ];
        self.minutes += 1;
        self.table.row(self.minutes, cells);
        Ok(())
    }
}

impl Process {
    pub(super) fn of(server: &Child) -> Result<Self> {
        Ok(Self { id: server.id(), cpu: CpuMeter::start(server.id())?, sampled: Instant::now() })
    }
}
