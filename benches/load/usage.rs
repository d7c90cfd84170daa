//! What a process uses, from Linux's `/proc`, and how fast the disk syncs.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::child::data_folder;
use crate::report::Latencies;

/// A process's CPU time, user and system, from the scheduler's count of nanoseconds.
///
/// A thread takes its count with it when it ends, so the last one seen is remembered. Pools end
/// a thread only after seconds of idleness: a reading every second misses nothing.
pub(crate) struct CpuMeter {
    process: u32,
    by_thread: HashMap<OsString, Duration>,
    last: Duration,
}

impl CpuMeter {
    pub(crate) fn start(process: u32) -> Result<Self> {
        let mut meter = Self { process, by_thread: HashMap::new(), last: Duration::ZERO };
        meter.lap()?;
        ensure!(!meter.by_thread.is_empty(), "this kernel has no /proc/PID/task/TID/schedstat");
        Ok(meter)
    }

    /// The time used since the last reading.
    pub(crate) fn lap(&mut self) -> Result<Duration> {
        for thread in fs::read_dir(format!("/proc/{}/task", self.process))?.flatten() {
            let counts = fs::read_to_string(thread.path().join("schedstat")).unwrap_or_default();
            if let Some(nanoseconds) = first_number(&counts) {
                self.by_thread.insert(thread.file_name(), Duration::from_nanos(nanoseconds));
            }
        }
        let total = self.by_thread.values().sum();
        let before = std::mem::replace(&mut self.last, total);
        Ok(total.saturating_sub(before))
    }
}

/// The CPU time of a process's first thread. With `--threads 1` that one serves the sockets.
pub(crate) fn main_thread_time(process: u32) -> Result<Duration> {
    let counts = fs::read_to_string(format!("/proc/{process}/task/{process}/schedstat"))?;
    first_number(&counts).map(Duration::from_nanos).context("the process has ended")
}

/// Sockets' buffers belong to the kernel, and are not in this.
pub(crate) fn resident_kib(process: u32) -> Result<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let resident = status.split_once("VmRSS:").and_then(|(_, rest)| first_number(rest));
    resident.context("the process has ended")
}

pub(crate) fn open_files(process: u32) -> Result<usize> {
    Ok(fs::read_dir(format!("/proc/{process}/fd"))?.count())
}

/// Times writing one page and syncing it, on the disk that holds the data folders.
pub(crate) fn sync_times() -> Result<Latencies> {
    const SYNCS: usize = 100;
    let folder = data_folder()?;
    let file = fs::File::create(folder.path().join("page"))?;
    let mut times = Latencies::default();
    for _ in 0..SYNCS {
        let began = Instant::now();
        file.write_all_at(&[1; 4096], 0)?;
        file.sync_all()?;
        times.record(began.elapsed());
    }
    Ok(times)
}

fn first_number(text: &str) -> Option<u64> {
    text.split_whitespace().next()?.parse().ok()
}
