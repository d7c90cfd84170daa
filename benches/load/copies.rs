//! Grows a database quickly, by copying its first games under fresh serials, ids and tokens.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;

use crate::report::progress;

/// Above this, the product in [`FRESH_ID`] would overflow.
pub(crate) const MAX_GAMES: i64 = 8_000_000;

/// An odd multiplier scatters the serials without a collision. Ids have no 0 or 1.
const FRESH_ID: &str = "replace(replace(
    printf('%012x', (original + ?1) * 0x9e3779b97f & 0xffffffffffff), '0', 'g'), '1', 'h')";

/// Copies the first `originals` games until there are `games`. No server may have the file open.
///
/// The originals must have ended, since only then is none of a log left to merge into `entries`.
pub(crate) async fn grow(file: &Path, originals: u32, games: u32) -> Result<()> {
    let db = Connection::open(file)?;
    db.execute_batch(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
         PRAGMA cache_size = -262144; PRAGMA temp_store = MEMORY; BEGIN",
    )?;
    let copier = |table, serial, changed: &[_]| copier(&db, table, serial, originals, changed);
    let serial_of = |column| format!("(SELECT serial FROM games WHERE id = copied.{column})");
    let (game, ended) = (("game", "game + ?1"), ("ended", "ended + ?1"));
    let games_columns =
        [("serial", "serial + ?1"), ("id", FRESH_ID), ("started", "started + ?1"), ended];
    let (linked, rated) = (serial_of("game"), serial_of("game_id"));
    let copies = [
        copier("games", "serial", &games_columns)?,
        copier("seats", "game", &[game, ("token_hash", "randomblob(length(token_hash))")])?,
        copier("entries", "game", &[game])?,
        copier("kept", "game", &[game])?,
        copier("account_games", &linked, &[("game", FRESH_ID), ended])?,
        copier("rating_changes", &rated, &[("game_id", FRESH_ID), ("time", "time + ?1")])?,
    ];
    let bar = progress(format!("copying up to {games} games"), games.into());
    for stored in (count(&db)?..games).step_by(originals as usize) {
        for copy in &copies {
            db.prepare_cached(copy)?.execute([stored, games - stored])?;
        }
        bar.set_position(stored.into());
        // Lets a signal end the run.
        tokio::task::yield_now().await;
    }
    db.execute_batch("COMMIT; PRAGMA journal_mode = WAL")?;
    let stored = count(&db)?;
    ensure!(stored == games, "the database holds {stored} games instead of {games}");
    drop(db);
    // Otherwise the system would write the copies out during the measuring.
    Ok(File::open(file)?.sync_all()?)
}

/// The ids of finished games drawn from the whole database.
pub(crate) fn sample_ids(file: &Path, how_many: u16) -> Result<Vec<String>> {
    let db = Connection::open(file)?;
    let (games, mut rng) = (count(&db)?, SmallRng::seed_from_u64(1));
    let mut select = db.prepare(
        "SELECT id FROM games WHERE serial <= ? AND result IS NOT NULL ORDER BY serial DESC",
    )?;
    let draw = |_| Ok(select.query_row([rng.random_range(1..=games)], |row| row.get(0))?);
    (0..how_many).map(draw).collect()
}

/// Sets a table's original rows aside, and returns the SQL that copies the first `?2` games of
/// them to serials that are `?1` higher. `serial` is the SQL for the serial of a row's game.
/// Columns that are not `changed` stay as they are.
fn copier(
    db: &Connection,
    table: &str,
    serial: &str,
    originals: u32,
    changed: &[(&str, &str)],
) -> Result<String> {
    db.execute_batch(&format!(
        "CREATE TEMP TABLE original_{table} AS
         SELECT *, {serial} AS original FROM {table} AS copied WHERE original <= {originals}"
    ))?;
    let value = |column: &str| {
        changed.iter().find(|(name, _)| *name == column).map_or(column, |(_, value)| value).into()
    };
    let select = db.prepare(&format!("SELECT * FROM {table}"))?;
    let values = select.column_names().map(value).collect::<Vec<String>>().join(", ");
    Ok(format!("INSERT INTO {table} SELECT {values} FROM original_{table} WHERE original <= ?2"))
}

fn count(db: &Connection) -> Result<u32> {
    Ok(db.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?)
}
