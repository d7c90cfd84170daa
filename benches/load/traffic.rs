//! One measured run: tables of two who play random Kalah and rematch, with any spectators.
//!
//! A move's latency runs from just before it is sent until its mover has read the answer. A table
//! waits for that answer, so a slow subject is offered fewer moves.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::child::data_folder;
use crate::dialect::{self, Cue, Dialect};
use crate::door::Dialler;
use crate::figures::Figures;
use crate::link::{Link, patiently};
use crate::report::{Latencies, progress};
use crate::subject::Subject;
use crate::usage::{CpuMeter, resident_kib};

/// Play before the measuring starts.
const WARM_UP: Duration = Duration::from_millis(500);
const READINGS_A_SECOND: u32 = 4;
/// A reader that has heard nothing for this long, thinking time aside, spoils the run.
const STALL: Duration = Duration::from_secs(5);
/// Descriptors that a process needs apart from its connections.
const SPARE_FILES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Traffic {
    pub(crate) tables: usize,
    /// All at the first table.
    pub(crate) spectators: usize,
    /// The pause before each move.
    pub(crate) think: Duration,
    pub(crate) seconds: u32,
}

impl Traffic {
    pub(crate) fn readers(self) -> usize {
        2 * self.tables + self.spectators
    }

    /// Starts the subject afresh, and ends it afterwards.
    pub(crate) async fn measure(self, subject: Subject) -> Result<Figures> {
        let (needed, allowed) = (self.readers() + SPARE_FILES, rlimit::Resource::NOFILE.get()?.0);
        ensure!(needed as u64 <= allowed, "this needs {needed} open files; ulimit -n is {allowed}");
        let folder = data_folder()?;
        let child = subject.start(self, folder.path()).await?;
        let empty_kib = resident_kib(child.id())?;

        let dialler = Dialler::new(subject.door(), &child, folder.path())?;
        let seated = self.seat(subject, &dialler).await;
        let readers = seated.with_context(|| format!("cannot seat the players of {subject}"))?;
        let mut run = self.start(readers);
        let figures = self.observe(subject, child.id(), empty_kib, &mut run).await;
        drop(child);
        // The next run needs the descriptors.
        run.readers.shutdown().await;
        figures.with_context(|| format!("the run of {subject} failed"))
    }

    /// Players come first, table by table. All have seen the opening position.
    async fn seat(self, subject: Subject, dialler: &Dialler) -> Result<Vec<Reader>> {
        let bar = progress(format!("{subject}: seating"), self.readers() as u64);
        let dialect = subject.dialect();
        let (mut readers, mut first_code) = (Vec::new(), None);
        for number in 0..self.tables {
            let links =
                [patiently(dialler.dial(None)).await?, patiently(dialler.dial(None)).await?];
            let table = patiently(dialect.open_table(links, number)).await?;
            first_code.get_or_insert(table.code);
            for (seat, link) in table.players.into_iter().enumerate() {
                readers.push(Reader::new(link, dialect, number, seat));
            }
            bar.inc(2);
        }
        // Only now, so that games which wait for the disk share their syncs.
        for reader in &mut readers {
            patiently(reader.see_opening()).await?;
        }
        let code = first_code.unwrap_or_default();
        for seat in (2..).take(self.spectators) {
            let link = patiently(dialect.watch(dialler, &code)).await?;
            let mut reader = Reader::new(link, dialect, 0, seat);
            patiently(reader.see_opening()).await?;
            readers.push(reader);
            bar.inc(1);
        }
        Ok(readers)
    }

    /// Spreads the first moves over one thinking time, so that the tables are out of step.
    fn start(self, readers: Vec<Reader>) -> Run {
        let now = Instant::now();
        let tally = Tally { latencies: Latencies::default(), heard: vec![now; readers.len()] };
        let mut run = Run { readers: JoinSet::new(), tally: Arc::new(Mutex::new(tally)) };
        for (index, reader) in readers.into_iter().enumerate() {
            let first_move = now + self.think.mul_f64(reader.table as f64 / self.tables as f64);
            run.readers.spawn(reader.follow(index, first_move, self.think, Arc::clone(&run.tally)));
        }
        run
    }

    async fn observe(
        self,
        subject: Subject,
        process: u32,
        empty_kib: u64,
        run: &mut Run,
    ) -> Result<Figures> {
        let readings = self.seconds * READINGS_A_SECOND;
        let bar = progress(format!("{subject}: playing"), readings.into());
        sleep(WARM_UP).await;
        let (mut meter, mut own) =
            (CpuMeter::start(process)?, CpuMeter::start(std::process::id())?);
        lock(&run.tally).latencies = Latencies::default();
        let (began, mut cpu) = (Instant::now(), Duration::ZERO);
        for reading in 1..=readings {
            sleep_until(began + Duration::from_secs(reading.into()) / READINGS_A_SECOND).await;
            if let Some(stopped) = run.readers.try_join_next() {
                stopped??;
            }
            cpu += meter.lap()?;
            bar.inc(1);
        }

        let tally = &mut *lock(&run.tally);
        let stalled = tally.heard.iter().filter(|at| at.elapsed() > self.think + STALL).count();
        ensure!(stalled == 0, "{stalled} readers have heard nothing for {STALL:?}");
        let moves = tally.latencies.count() as f64;
        ensure!(moves > 0.0, "no move was answered; run for longer, or think less");
        let grown_kib = resident_kib(process)?.saturating_sub(empty_kib);
        Ok(Figures {
            moves_per_second: moves / began.elapsed().as_secs_f64(),
            cpu_per_move: cpu.as_secs_f64() * 1e6 / moves,
            driver_cpu_per_move: own.lap()?.as_secs_f64() * 1e6 / moves,
            kib_per_reader: grown_kib as f64 / self.readers() as f64,
            latencies: std::mem::take(&mut tally.latencies),
        })
    }
}

struct Run {
    /// A task ends only by failing.
    readers: JoinSet<Result<()>>,
    tally: Arc<Mutex<Tally>>,
}

struct Tally {
    latencies: Latencies,
    /// When each reader last saw a position.
    heard: Vec<Instant>,
}

/// A player in seat 0 or 1, or else a spectator.
struct Reader {
    link: Link,
    dialect: Dialect,
    table: usize,
    seat: usize,
    rng: SmallRng,
    /// The line to send when it is this reader's turn.
    next_move: String,
    is_to_move: bool,
}

impl Reader {
    fn new(link: Link, dialect: Dialect, table: usize, seat: usize) -> Self {
        let rng = SmallRng::seed_from_u64((2 * table + seat) as u64);
        let next_move = dialect.fixed_move(table, seat).unwrap_or_default();
        Self { link, dialect, table, seat, rng, next_move, is_to_move: false }
    }

    async fn see_opening(&mut self) -> Result<()> {
        match self.dialect {
            Dialect::Relay | Dialect::Redis => self.is_to_move = self.seat == 0,
            // A host in text mode is also told that it is waiting for a guest.
            Dialect::Json | Dialect::Detail | Dialect::Text => loop {
                self.see_position().await?;
                if self.is_to_move == (self.seat == 0) {
                    break;
                }
            },
        }
        Ok(())
    }

    async fn follow(
        mut self,
        index: usize,
        first_move: Instant,
        think: Duration,
        tally: Arc<Mutex<Tally>>,
    ) -> Result<()> {
        let mut due = first_move;
        loop {
            let mut sent = None;
            if self.is_to_move {
                // A timer would round no pause up to a millisecond.
                if !think.is_zero() {
                    sleep_until(due).await;
                }
                sent = Some(Instant::now());
                self.link.send(&self.next_move).await?;
            }
            self.see_position().await?;
            let now = Instant::now();
            due = now + think;
            let mut tally = lock(&tally);
            tally.heard[index] = now;
            if let Some(sent) = sent {
                tally.latencies.record(now - sent);
            }
        }
    }

    /// Reads on to the next position or result, and gets the answer to it ready.
    async fn see_position(&mut self) -> Result<()> {
        self.is_to_move = false;
        loop {
            match self.dialect.cue(self.link.line().await?, self.seat) {
                None => continue,
                Some(Cue::MyTurn(legal)) => {
                    self.is_to_move = true;
                    if let Some(word) = dialect::pick(legal, &mut self.rng) {
                        self.next_move.clear();
                        self.next_move.extend([word, "\n"]);
                    }
                }
                Some(Cue::GameOver) if self.seat < 2 => self.link.send("rematch\n").await?,
                Some(Cue::GameOver | Cue::OtherTurn) => {}
            }
            return Ok(());
        }
    }
}

fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}
