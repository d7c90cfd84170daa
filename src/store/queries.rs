//! Games as rows, and back.

use std::error::Error;
use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::{Change, FinishedGame, HISTORY_LENGTH, SavedGame, TokenHash};
use crate::engine::Level;
use crate::games::Seat;
use crate::table::{Code, Entry, GameId, Header, Player, Serial, ending_of};

pub(super) enum Write {
    Create(Box<SavedGame>, Vec<(Seat, TokenHash)>),
    Change(Serial, Change),
}

pub(super) fn apply(db: &Connection, write: &Write) -> Result<()> {
    let (game, change) = match write {
        Write::Create(saved, tokens) => return create(db, saved, tokens),
        Write::Change(Serial(game), change) => (*game, change),
    };
    match change {
        Change::Append(first, entries) => append(db, game, *first, entries),
        Change::Rename(seat, name) => {
            let sql = "UPDATE seats SET name = ? WHERE game = ? AND seat = ?";
            execute(db, sql, params![name.as_str(), game, seat.index() as u8])
        }
        Change::Left(left) => {
            let sql = "UPDATE games SET left_at = ? WHERE serial = ?";
            execute(db, sql, params![left.map(|left| left.as_millisecond()), game])
        }
    }
}

/// Marks the games that were running at the last stop as left now, which starts their expiry.
/// Returns the highest serial in use.
pub(super) fn recover(db: &Connection) -> Result<Serial> {
    let sql = "UPDATE games SET left_at = ? WHERE ended IS NULL AND left_at IS NULL";
    db.execute(sql, [Timestamp::now().as_millisecond()])?;
    db.query_row("SELECT coalesce(max(serial), 0) FROM games", [], |row| row.get(0).map(Serial))
}

pub(super) fn load(db: &Connection, id: GameId) -> Result<Option<SavedGame>> {
    let mut select = db.prepare_cached("SELECT * FROM games WHERE id = ?")?;
    let read = |row: &Row<'_>| {
        let header = header(db, row)?;
        let mut entries =
            db.prepare_cached("SELECT entry FROM entries WHERE game = ? ORDER BY number")?;
        let log = entries
            .query_map([header.serial.0], |row| json(row, "entry"))?
            .collect::<Result<_>>()?;
        Ok(SavedGame {
            header,
            revision: row.get("revision")?,
            started: timestamp(row.get("started")?)?,
            left: row.get::<_, Option<i64>>("left_at")?.map(timestamp).transpose()?,
            log,
        })
    };
    select.query_row([id.to_string()], read).optional()
}

pub(super) fn find(db: &Connection, token: TokenHash) -> Result<Option<(GameId, Seat)>> {
    let sql = "SELECT id, seat FROM seats JOIN games ON serial = seats.game WHERE token_hash = ?";
    let read = |row: &Row<'_>| {
        Ok((game_id(row)?, Seat::try_from(row.get::<_, u8>("seat")?).map_err(invalid)?))
    };
    db.prepare_cached(sql)?.query_row([token.0], read).optional()
}

pub(super) fn history(db: &Connection) -> Result<Vec<FinishedGame>> {
    let sql = "SELECT * FROM games WHERE code IS NULL AND result IS NOT NULL
               ORDER BY ended DESC, serial DESC LIMIT ?";
    let read = |row: &Row<'_>| {
        let started = timestamp(row.get("started")?)?;
        Ok(FinishedGame { header: header(db, row)?, started, ending: json(row, "result")? })
    };
    db.prepare_cached(sql)?.query_map([HISTORY_LENGTH as u32], read)?.collect()
}

fn create(db: &Connection, saved: &SavedGame, tokens: &[(Seat, TokenHash)]) -> Result<()> {
    let Header { id, serial: Serial(game), spec, clock, code, players, draws } = &saved.header;
    let (clock, code) = (clock.map(|clock| clock.to_string()), code.map(|code| code.to_string()));
    let (id, spec, started) = (id.to_string(), spec.to_string(), saved.started.as_millisecond());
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

fn append(db: &Connection, game: i64, first: usize, entries: &[Entry]) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO entries VALUES (?, ?, ?)")?;
    for (number, entry) in (first as i64..).zip(entries) {
        insert.execute(params![game, number, serde_json::to_string(entry).map_err(invalid)?])?;
    }
    let Some(ending) = ending_of(entries) else { return Ok(()) };
    let result =
        ending.winners.map(|_| serde_json::to_string(ending)).transpose().map_err(invalid)?;
    let sql = "UPDATE games SET ended = ?, result = ? WHERE serial = ?";
    execute(db, sql, params![Timestamp::now().as_millisecond(), result, game])
}

fn execute(db: &Connection, sql: &str, params: impl rusqlite::Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(params).map(drop)
}

fn header(db: &Connection, row: &Row<'_>) -> Result<Header> {
    let serial = row.get("serial")?;
    let mut seats =
        db.prepare_cached("SELECT name, bot, wins FROM seats WHERE game = ? ORDER BY seat")?;
    let player = |row: &Row<'_>| {
        let bot = row.get::<_, Option<u8>>("bot")?.and_then(Level::new);
        Ok(Player { name: parse(row.get("name")?)?, bot, wins: row.get("wins")? })
    };
    let header = Header {
        id: game_id(row)?,
        serial: Serial(serial),
        spec: parse(row.get("game")?)?,
        clock: row.get::<_, Option<String>>("clock")?.map(parse).transpose()?,
        code: row.get::<_, Option<String>>("code")?.as_deref().and_then(Code::parse),
        players: seats.query_map([serial], player)?.collect::<Result<_>>()?,
        draws: row.get("draws")?,
    };
    let is_complete = header.players.len() == header.spec.seats();
    if is_complete { Ok(header) } else { Err(invalid("seats are missing")) }
}

fn game_id(row: &Row<'_>) -> Result<GameId> {
    GameId::parse(&row.get::<_, String>("id")?).ok_or_else(|| invalid("not a game id"))
}

fn parse<T: FromStr<Err: Error + Send + Sync + 'static>>(text: String) -> Result<T> {
    text.parse().map_err(invalid)
}

fn json<T: serde::de::DeserializeOwned>(row: &Row<'_>, column: &str) -> Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(invalid)
}

fn timestamp(milliseconds: i64) -> Result<Timestamp> {
    Timestamp::from_millisecond(milliseconds).map_err(invalid)
}

/// An invalid stored value fails only the query that reads it.
fn invalid(cause: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.into())
}
