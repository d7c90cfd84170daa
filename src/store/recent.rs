//! The latest entries of running games, stored in the order in which they came.
//!
//! In `entries` each game has pages of its own, so a commit for 300 games would write 300 pages.
//! In `recent_entries` it writes about ten. A game's entries are then merged into `entries`, many
//! at a time. Each is on disk throughout: a row here is deleted only once it has been merged.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};
use smol_str::SmolStr;

use super::sql::{execute, to_json};
use crate::table::Entry;

/// How many entries of one game wait before they are merged.
const MAX_PER_GAME: usize = 16;
/// About the most rows in the table, which is searched from end to end for a running game.
const MAX_ROWS: i64 = 16_384;
/// Old rows are merged and deleted after each so many new ones.
const TRIM_INTERVAL: i64 = 256;

/// The writer's copy of the rows that have yet to be merged, by game.
#[derive(Default)]
pub(super) struct Recent(HashMap<i64, Unmerged>);

struct Unmerged {
    oldest_row: i64,
    /// Each entry's number and JSON.
    entries: Vec<(i64, SmolStr)>,
}

impl Recent {
    /// Merges the whole table. That needs no copy, so it serves after a crash or a rollback.
    pub(super) fn merge_all(db: &Connection) -> Result<Self> {
        let sql = "INSERT OR IGNORE INTO entries SELECT * FROM recent_entries
                   WHERE EXISTS (SELECT 1 FROM games WHERE serial = recent_entries.game)";
        execute(db, sql, [])?;
        execute(db, "DELETE FROM recent_entries", []).map(|()| Self::default())
    }

    pub(super) fn append(
        &mut self,
        db: &Connection,
        game: i64,
        number: i64,
        entry: &Entry,
    ) -> Result<()> {
        let json = to_json(entry);
        execute(db, "INSERT INTO recent_entries VALUES (?, ?, ?)", params![game, number, json])?;
        let row = db.last_insert_rowid();
        let unmerged =
            self.0.entry(game).or_insert(Unmerged { oldest_row: row, entries: Vec::new() });
        unmerged.entries.push((number, json.into()));
        if unmerged.entries.len() >= MAX_PER_GAME {
            self.merge(db, game)?;
        }
        if row % TRIM_INTERVAL == 0 { self.trim(db, row) } else { Ok(()) }
    }

    /// Afterwards `entries` has the whole of this game's log.
    pub(super) fn merge(&mut self, db: &Connection, game: i64) -> Result<()> {
        self.0.remove(&game).map_or(Ok(()), |unmerged| insert(db, game, unmerged.entries))
    }

    fn trim(&mut self, db: &Connection, newest_row: i64) -> Result<()> {
        for (game, old) in self.0.extract_if(|_, it| it.oldest_row <= newest_row - MAX_ROWS) {
            insert(db, game, old.entries)?;
        }
        // The newest row stays, or SQLite would number the next from 1 again.
        let oldest_needed = self.0.values().map(|it| it.oldest_row).fold(newest_row, i64::min);
        execute(db, "DELETE FROM recent_entries WHERE rowid < ?", [oldest_needed])
    }
}

/// Writes numbered entries to their lasting place.
pub(super) fn insert(
    db: &Connection,
    game: i64,
    entries: impl IntoIterator<Item = (i64, impl AsRef<str>)>,
) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)")?;
    entries.into_iter().try_for_each(|(number, json)| {
        insert.execute(params![game, number, json.as_ref()]).map(drop)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Seat;
    use crate::store::schema;

    fn database(games: i64) -> Connection {
        let mut db = Connection::open_in_memory().unwrap();
        schema::prepare(&mut db).unwrap();
        let sql = "INSERT INTO games (serial, id, game, revision, draws, started)
                   VALUES (?1, ?1, 'kalah', 1, 0, 0)";
        (0..games).for_each(|game| execute(&db, sql, [game]).unwrap());
        db
    }

    /// Each of the games makes its moves in turn.
    fn play(db: &Connection, games: i64, moves: i64) -> Recent {
        let (mut recent, entry) = (Recent::default(), Entry::Move(Seat::FIRST, "3".into(), None));
        for n in 0..games * moves {
            recent.append(db, n % games, n / games, &entry).unwrap();
        }
        recent
    }

    fn rows(db: &Connection, table: &str) -> i64 {
        db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn the_table_is_bounded_and_holds_all_that_is_not_merged() {
        let (games, moves) = (MAX_ROWS / 4, 6);
        let db = database(games);
        drop(play(&db, games, moves));
        assert!(rows(&db, "recent_entries") <= MAX_ROWS + TRIM_INTERVAL);
        assert!(rows(&db, "entries") < games * moves);
        Recent::merge_all(&db).unwrap();
        assert_eq!((rows(&db, "entries"), rows(&db, "recent_entries")), (games * moves, 0));
    }

    #[test]
    fn a_game_is_merged_in_batches_and_on_request() {
        let (db, batch) = (database(1), MAX_PER_GAME as i64);
        let mut recent = play(&db, 1, batch + 3);
        assert_eq!(rows(&db, "entries"), batch);
        recent.merge(&db, 0).unwrap();
        assert_eq!(rows(&db, "entries"), batch + 3);
    }

    #[test]
    fn a_deleted_game_does_not_come_back() {
        let db = database(2);
        drop(play(&db, 2, 3));
        execute(&db, "DELETE FROM games WHERE serial = 0", []).unwrap();
        Recent::merge_all(&db).unwrap();
        assert_eq!(rows(&db, "entries"), 3);
    }
}
