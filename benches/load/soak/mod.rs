//! Whether memory levels off, and nothing shown is lost, under mixed use, abuse and kills.
//!
//! The schedule counts visits rather than time, so it stands still while a restart is audited.

mod agent;
mod audit;
mod gauges;
mod ledger;
mod site;
mod typist;
mod visit;

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use tokio::time::{MissedTickBehavior, interval, timeout};

use self::gauges::{Gauges, Process};
use self::ledger::Ledger;
use self::site::Site;
use crate::abuser::Kind;
use crate::child::{Child, data_folder};
use crate::door::Door;

const VISITS_A_MINUTE: usize = 240;
/// A server with a certificate takes no plain WebSocket, so its lives take turns.
const PLAIN: &[Door] = &[Door::Tcp, Door::WebSocket];
const SECURE: &[Door] = &[Door::Tcp, Door::Tls, Door::WebSocketTls];
/// Each life's tenths of the run, and its doors. Each ends in a kill.
const LIVES: [(Range<usize>, &[Door]); 5] =
    [(0..1, PLAIN), (1..2, SECURE), (2..3, PLAIN), (3..9, SECURE), (9..10, PLAIN)];
/// For clients to read what a killed server had sent.
const LAST_READS: Duration = Duration::from_millis(200);

#[derive(Debug, clap::Args)]
pub(crate) struct Soak {
    /// How long to go on. The server's longest life takes six tenths of it
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u8).range(1..))]
    minutes: u8,
}

impl Soak {
    pub(crate) async fn run(self) -> Result<()> {
        let folder = data_folder()?;
        let log = folder.path().join("log");
        let outcome = self.live_all(folder.path(), &log).await;
        // A fault in the log explains a client's failure, so it comes first.
        let log = fs::read_to_string(log)?;
        let is_warning = |line: &&str| line.split_whitespace().nth(1) == Some("WARN");
        let (warnings, faults): (Vec<_>, Vec<_>) = log.lines().partition(is_warning);
        warnings.iter().for_each(|warning| eprintln!("{warning}"));
        ensure!(faults.is_empty(), "the server logged:\n{}", faults.join("\n"));
        outcome
    }

    async fn live_all(&self, folder: &Path, log: &Path) -> Result<()> {
        let (ledger, log) = (Ledger::default(), File::create(log)?);
        let start = async |doors| {
            let server = Child::logging_server(doors, folder, log.try_clone()?).await?;
            Site::new(&server, doors, folder, ledger.clone()).map(|site| (server, site))
        };
        let tenth = usize::from(self.minutes) * VISITS_A_MINUTE / 10;
        let mut gauges = Gauges::begin();
        for (tenths, doors) in LIVES {
            let (server, site) = start(doors).await?;
            gauges.verified = audit::run(&site).await?;
            self.live(server, &site, tenths.start * tenth..tenths.end * tenth, &mut gauges).await?;
            gauges.kills += 1;
        }
        let (_server, site) = start(PLAIN).await?;
        let audit::Verified { games, moves, results } = audit::run(&site).await?;
        ensure!(moves > 0 && results > 0, "the clients have noted nothing");
        let kills = gauges.kills;
        println!(
            "\nAfter {kills} kills, {games} games have all {moves} moves and {results} results"
        );
        Ok(())
    }

    /// Starts these visits at a steady pace, and then kills the server in the midst of them.
    async fn live(
        &self,
        server: Child,
        site: &Site,
        numbers: Range<usize>,
        gauges: &mut Gauges,
    ) -> Result<()> {
        let mut pace = interval(Duration::from_mins(1) / VISITS_A_MINUTE as u32);
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut visits, mut abuser) = (FuturesUnordered::new(), None::<(Kind, Child)>);
        let (mut process, turn) = (Process::of(&server)?, self.visits_per_abuser());
        for number in numbers.clone() {
            if number == numbers.start || number.is_multiple_of(turn) {
                abuser = start_abuser(&server, number / turn)?;
            }
            let beside = abuser.as_ref().map_or("no abuser".into(), |(kind, _)| kind.to_string());
            let visit = visit::make(site, number);
            visits
                .push(visit.map(move |end| end.with_context(|| format!("begun beside {beside}"))));
            loop {
                tokio::select! {
                    _ = pace.tick() => break,
                    Some(end) = visits.next() => end?,
                }
            }
            if let Some((kind, abuser)) = &mut abuser {
                ensure!(abuser.is_running(), "the {kind} abuser has failed");
            }
            gauges.sample(&mut process, site.ledger.games().len())?;
        }
        site.close();
        drop((abuser, server));
        timeout(LAST_READS, visits.count()).await.ok();
        Ok(())
    }

    /// Every kind has two turns in the longest life. No turn is over 15 seconds, after which some
    /// kinds may have used up their address's limits.
    fn visits_per_abuser(&self) -> usize {
        let longest_life = usize::from(self.minutes) * VISITS_A_MINUTE * 6 / 10;
        (longest_life / (2 * Kind::value_variants().len())).clamp(1, VISITS_A_MINUTE / 4)
    }
}

/// Each turn has a fresh address, since the last abuser has used up the limits of its own.
/// `None` if the port for this turn's kind is not open.
fn start_abuser(server: &Child, turn: usize) -> Result<Option<(Kind, Child)>> {
    let kinds = Kind::value_variants();
    let (kind, [high, low]) = (kinds[turn % kinds.len()], u16::try_from(turn)?.to_be_bytes());
    let start =
        |port| Ok((kind, Child::abuser(kind, port, Some(Ipv4Addr::new(127, 1, high, low)))?));
    kind.port(server).map(start).transpose()
}
