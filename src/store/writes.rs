//! Changes to the database, each run inside the writer's transaction.

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};

use super::{Change, SavedGame, TokenHash};
use crate::engine::Level;
use crate::games::Seat;
use crate::table::{Entry, Header, Serial, ending_of};

pub(super) enum Write {
    Create(Box<SavedGame>, Vec<(Seat, TokenHash)>),
    Change(Serial, Change),
    Delete(Serial),
}

impl Write {
    pub(super) fn serial(&self) -> Serial {
        match self {
            Self::Create(saved, _) => saved.header.serial,
            Self::Change(serial, _) | Self::Delete(serial) => *serial,
        }
    }

    pub(super) fn apply(&self, db: &Connection) -> Result<()> {
        let Serial(game) = self.serial();
        match self {
            Self::Create(saved, tokens) => create(db, saved, tokens),
            Self::Delete(_) => delete(db, game),
            Self::Change(_, Change::Append(first, entries)) => append(db, game, *first, entries),
            Self::Change(_, Change::Rename(seat, name)) => {
                let sql = "UPDATE seats SET name = ? WHERE game = ? AND seat = ?";
                execute(db, sql, params![name.as_str(), game, seat.index() as u8])
            }
            Self::Change(_, Change::Left(left)) => {
                let sql = "UPDATE games SET left_at = ? WHERE serial = ?";
                execute(db, sql, params![left.map(|left| left.as_millisecond()), game])
            }
            Self::Change(_, Change::DiscardIfUnplayed) => {
                let sql = "SELECT 1 FROM games WHERE serial = ? AND unplayed";
                if db.prepare_cached(sql)?.exists([game])? { delete(db, game) } else { Ok(()) }
            }
        }
    }
}

/// Does for the tables that were open at the last stop what they would have done on closing.
/// Returns the highest serial ever used.
pub(super) fn recover(db: &mut Connection) -> Result<Serial> {
    let db = db.transaction()?;
    let sql = "UPDATE games SET left_at = ? WHERE ended IS NULL AND left_at IS NULL";
    db.execute(sql, [Timestamp::now().as_millisecond()])?;
    let unplayed: Vec<i64> = db
        .prepare("SELECT serial FROM games WHERE unplayed")?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_>>()?;
    unplayed.into_iter().try_for_each(|game| delete(&db, game))?;
    let sql = "SELECT max(highest_deleted, coalesce((SELECT max(serial) FROM games), 0))
               FROM serials";
    let highest = db.query_row(sql, [], |row| row.get(0))?;
    db.commit().map(|()| Serial(highest))
}

fn create(db: &Connection, saved: &SavedGame, tokens: &[(Seat, TokenHash)]) -> Result<()> {
    let Header { id, serial: Serial(game), spec, clock, code, players, draws } = &saved.header;
    let (clock, code) = (clock.map(|clock| clock.to_string()), code.map(|code| code.to_string()));
    let (id, spec, started) =
        (id.to_string(), spec.with_every_option(), saved.started.as_millisecond());
    let sql = "INSERT INTO games (serial, id, game, revision, clock, code, draws, started)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    execute(db, sql, params![game, id, spec, saved.revision, clock, code, draws, started])?;
    let sql =
        "INSERT INTO seats (game, seat, name, bot, wins, token_hash) VALUES (?, ?, ?, ?, ?, ?)";
    for (seat, player) in saved.header.seats().iter().zip(players) {
        let token = tokens.iter().find(|(owner, _)| *owner == seat).map(|(_, hash)| hash.0);
        let (name, bot) = (player.name.as_str(), player.bot.map(Level::get));
        execute(db, sql, params![game, seat.index() as u8, name, bot, player.wins, token])?;
    }
    append(db, *game, 0, &saved.log)
}

/// A game that ends without a move is marked for deletion, unless it was stored by version 1,
/// whose games were promised to stay.
fn append(db: &Connection, game: i64, first: usize, entries: &[Entry]) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)")?;
    for (number, entry) in (first as i64..).zip(entries) {
        insert.execute(params![game, number, json(entry)])?;
    }
    let Some(ending) = ending_of(entries) else { return Ok(()) };
    let sql = r#"SELECT 1 FROM serials WHERE ?1 > last_of_version_1 AND NOT EXISTS
                 (SELECT 1 FROM entries WHERE game = ?1 AND entry LIKE '{"move"%')"#;
    let unplayed = db.prepare_cached(sql)?.exists([game])?;
    let result = (ending.winners.is_some() && !unplayed).then(|| json(ending));
    let sql = "UPDATE games SET ended = ?, result = ?, unplayed = ? WHERE serial = ?";
    execute(db, sql, params![Timestamp::now().as_millisecond(), result, unplayed, game])
}

/// Its serial is remembered, because asks are made from serials and must never repeat.
fn delete(db: &Connection, game: i64) -> Result<()> {
    let statements = [
        "DELETE FROM entries WHERE game = ?",
        "DELETE FROM seats WHERE game = ?",
        "DELETE FROM games WHERE serial = ?",
        "UPDATE serials SET highest_deleted = max(highest_deleted, ?)",
    ];
    statements.into_iter().try_for_each(|sql| execute(db, sql, [game]))
}

fn execute(db: &Connection, sql: &str, params: impl rusqlite::Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(params).map(drop)
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("keys are strings")
}
