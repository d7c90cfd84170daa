//! What slow games cost a server while nobody is at them.
//!
//! Every game is really made through sockets. The file has just been written, so the system's
//! cache is warm.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};

use crate::archive::{STARTS, time_starts};
use crate::child::{Child, data_folder};
use crate::party::{Guest, Party};
use crate::report::Columns;
use crate::usage::{open_files, resident_kib};

const AT_ONCE: usize = 16;
const MOVES: usize = 20;
/// For 10,000 games.
const TARGET_MIB: f64 = 10.0;
const TARGET_MS: f64 = 1000.0;

#[derive(Debug, clap::Args)]
pub(crate) struct Kept {
    /// How many games of each kind
    #[arg(long, default_value_t = 10_000)]
    games: u64,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    None,
    /// Hosted, with no guest yet.
    Hosted,
    /// Some moves in.
    Started,
}

impl Kept {
    pub(crate) async fn run(self) -> Result<()> {
        println!("{} games of 3d, the median of {STARTS} starts\n", self.games);
        let headings = [
            ("once made", "MiB"),
            ("", "open files"),
            ("restarted", "MiB"),
            ("start-up", "ms"),
            ("file", "MiB"),
        ];
        let (table, mut empty) = (Columns::begin("games", headings), None);
        for kind in [Kind::None, Kind::Hosted, Kind::Started] {
            let folder = data_folder()?;
            let (made, files) = self.make_games(kind, folder.path()).await?;
            let (start_up, server) = time_starts(folder.path()).await?;
            let (start_up, restarted) = (start_up.ms(0.5), resident_mib(&server)?);
            let file = folder.path().join("games.db").metadata()?.len() as f64 / f64::from(1 << 20);
            table.row(kind, [made, files as f64, restarted, start_up, file]);
            let (memory, time) = *empty.get_or_insert((made.min(restarted), start_up));
            let scale = (self.games as f64 / 10_000.0).max(1.0);
            ensure!(made.max(restarted) - memory < TARGET_MIB * scale, "they take too much memory");
            ensure!(start_up - time < TARGET_MS * scale, "they slow the start too much");
        }
        Ok(())
    }

    /// Returns the server's memory and open files once everyone has gone.
    async fn make_games(&self, kind: Kind, folder: &Path) -> Result<(f64, usize)> {
        let server = Child::server(folder).await?;
        let make = async |seed| match kind {
            Kind::None => Ok(()),
            Kind::Hosted => {
                Guest::arrive(server.port, "host 3d").await?.expect("hosted").await.map(drop)
            }
            Kind::Started => {
                Party::private(server.port, "oware 3d", seed)
                    .await?
                    .play(MOVES, Duration::ZERO)
                    .await
            }
        };
        stream::iter(0..self.games).map(Ok).try_for_each_concurrent(AT_ONCE, make).await?;
        let mut last = Guest::arrive(server.port, "who").await?;
        while last.expect("who").await?["total"] != 1 {
            last.send("who").await?;
        }
        Ok((resident_mib(&server)?, open_files(server.id())?))
    }
}

fn resident_mib(server: &Child) -> Result<f64> {
    Ok(resident_kib(server.id())? as f64 / 1024.0)
}
