//! Reads games from their rows. An invalid value fails only the game that it belongs to.

use std::error::Error;
use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::kept::KeptGame;
use super::{FinishedGame, HISTORY_LENGTH, Hold, Keeping, KeptGames, SavedGame, TokenHash};
use crate::engine::Level;
use crate::games::{Ending, Seat, Seats};
use crate::table::{
    Code, Entry, GameId, Header, Identity, Name, Pending, Player, Serial, StartPosition, Terms,
};

const SPARE_RESULTS: u32 = 5;

pub(super) fn load(db: &Connection, id: GameId) -> Result<Option<SavedGame>> {
    let read = |row: &Row<'_>| {
        let header = header(db, row)?;
        Ok(SavedGame {
            revision: row.get("revision")?,
            started: timestamp(row.get("started")?)?,
            left: row.get::<_, Option<i64>>("left_at")?.map(timestamp).transpose()?,
            log: log(db, &header)?,
            keeping: keeping(db, &header)?,
            header,
        })
    };
    let mut select = db.prepare_cached("SELECT * FROM games WHERE id = ?")?;
    select.query_row([id.to_string()], read).optional()
}

pub(super) fn find(db: &Connection, token: TokenHash) -> Result<Option<(GameId, Seat)>> {
    let sql = "SELECT id, seat FROM seats JOIN games ON serial = seats.game WHERE token_hash = ?";
    let read = |row: &Row<'_>| {
        Ok((game_id(row)?, Seat::try_from(row.get::<_, u8>("seat")?).map_err(invalid)?))
    };
    db.prepare_cached(sql)?.query_row([token.0], read).optional()
}

/// The latest public results, each readable or not. There are spares for those that are not.
pub(super) fn history(db: &Connection) -> Result<Vec<(Serial, Result<FinishedGame>)>> {
    let sql = "SELECT * FROM games WHERE (code IS NULL OR public) AND result IS NOT NULL
               ORDER BY ended DESC, serial DESC LIMIT ?";
    let game = |row: &Row<'_>| {
        let (header, ending) = (header(db, row)?, json(row, "result")?);
        ensure(fits(&ending, &header), "the result is for other seats")?;
        Ok(FinishedGame { header, started: timestamp(row.get("started")?)?, ending })
    };
    let read = |row: &Row<'_>| Ok((Serial(row.get("serial")?), game(row)));
    db.prepare_cached(sql)?.query_map([HISTORY_LENGTH as u32 + SPARE_RESULTS], read)?.collect()
}

/// The kept games that are due, and the other unfinished ones that everyone left before `left`.
pub(super) fn overdue(db: &Connection, left: Timestamp, limit: u32) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM kept JOIN games ON serial = kept.game WHERE due < ?
               UNION ALL SELECT id FROM games WHERE ended IS NULL AND left_at < ? LIMIT ?";
    let mut select = db.prepare_cached(sql)?;
    let values = (Timestamp::now().as_millisecond(), left.as_millisecond(), limit);
    let ids = select.query_map(values, |row| Ok(game_id(row).ok()))?;
    ids.filter_map(Result::transpose).collect()
}

/// A damaged row is left out, and fails when its game is loaded.
pub(super) fn index_kept(db: &Connection, kept: &KeptGames) -> Result<()> {
    let sql = "SELECT id, code, vacant, owner FROM kept JOIN games ON serial = kept.game
               WHERE due IS NOT NULL";
    let entry = |row: &Row<'_>| -> Result<_> {
        let is_waiting = !json::<Seats>(row, "vacant")?.is_empty();
        let code = code(row)?.filter(|_| is_waiting);
        Ok((game_id(row)?, KeptGame { owner: parse(row.get("owner")?)?, code }))
    };
    for row in db.prepare(sql)?.query_map([], |row| Ok(entry(row).ok()))? {
        row?.inspect(|&(id, game)| kept.set(id, Some(game)));
    }
    Ok(())
}

pub(super) fn ended_before(db: &Connection, time: Timestamp, limit: u32) -> Result<Vec<Serial>> {
    let mut select = db.prepare_cached("SELECT serial FROM games WHERE ended < ? LIMIT ?")?;
    select.query_map((time.as_millisecond(), limit), |row| row.get(0).map(Serial))?.collect()
}

fn header(db: &Connection, row: &Row<'_>) -> Result<Header> {
    let serial = row.get("serial")?;
    let mut seats = db.prepare_cached("SELECT * FROM seats WHERE game = ? ORDER BY seat")?;
    let mut numbers = 0..;
    let level = |number| Level::new(number).ok_or_else(|| invalid("not a level"));
    let player = |row: &Row<'_>| {
        let seat = row.get::<_, u32>("seat")?;
        ensure(numbers.next() == Some(seat), "a seat is missing")?;
        let identity = Identity::of_seat(Serial(serial), seat as usize);
        let name = Name::stored(row.get_ref("name")?.as_str()?).map_err(invalid)?;
        let bot = row.get::<_, Option<u8>>("bot")?.map(level).transpose()?;
        Ok(Player { name, identity, bot, wins: row.get("wins")? })
    };
    let header = Header {
        id: game_id(row)?,
        serial: Serial(serial),
        terms: terms(row)?,
        code: code(row)?,
        players: seats.query_map([serial], player)?.collect::<Result<_>>()?,
        draws: row.get("draws")?,
    };
    ensure(header.players.len() == header.terms.spec.seats(), "seats are missing").map(|()| header)
}

fn terms(row: &Row<'_>) -> Result<Terms> {
    let spec = parse(row.get("game")?)?;
    let start = |text: String| StartPosition::new(spec, &parse(text)?).map_err(invalid);
    Ok(Terms {
        spec,
        clock: row.get::<_, Option<String>>("clock")?.map(parse).transpose()?,
        serious: row.get("serious")?,
        public: row.get("public")?,
        keep: row.get("keep")?,
        start: row.get::<_, Option<String>>("position")?.map(start).transpose()?,
    })
}

fn code(row: &Row<'_>) -> Result<Option<Code>> {
    let code = |text: String| Code::parse(&text).ok_or_else(|| invalid("not a code"));
    row.get::<_, Option<String>>("code")?.map(code).transpose()
}

fn keeping(db: &Connection, header: &Header) -> Result<Option<Keeping>> {
    let read = |row: &Row<'_>| {
        let (vacant, pending): (Seats, Pending) = (json(row, "vacant")?, json(row, "pending")?);
        let (seats, due) = (header.seats(), row.get::<_, Option<i64>>("due")?);
        // Seats are taken in order, except that a host may take the second of two.
        let taken = seats.without(vacant);
        let is_in_order = taken == Seats::all(taken.len()) || seats.len() == 2;
        let fits = is_in_order && taken.with(vacant) == seats && pending.fits(seats);
        ensure(fits, "what is kept is for other seats")?;
        let hold = |due| -> Result<_> {
            Ok(Hold { owner: parse(row.get("owner")?)?, due: timestamp(due)? })
        };
        Ok(Keeping { vacant, pending, hold: due.map(hold).transpose()? })
    };
    let mut select = db.prepare_cached("SELECT * FROM kept WHERE game = ?")?;
    select.query_row([header.serial.0], read).optional()
}

fn log(db: &Connection, header: &Header) -> Result<Vec<Entry>> {
    let sql = "SELECT number, entry FROM entries WHERE game = ? ORDER BY number";
    let mut numbers = 0..;
    let read = |row: &Row<'_>| {
        // Without one of its moves, a log may still replay, but as another game.
        ensure(numbers.next() == Some(row.get::<_, u32>(0)?), "an entry is missing")?;
        let entry = json(row, "entry")?;
        let is_at_table = match &entry {
            Entry::Move(seat, ..) | Entry::Forfeit(seat, _) | Entry::Reclaim(seat) => {
                header.seats().contains(*seat)
            }
            Entry::End(ending) => fits(ending, header),
            Entry::Deal(_) | Entry::Undo(_) | Entry::Clocks(_) | Entry::Pause | Entry::Unpause => {
                true
            }
        };
        ensure(is_at_table, "an entry is for other seats").map(|()| entry)
    };
    db.prepare_cached(sql)?.query_map([header.serial.0], read)?.collect()
}

fn fits(ending: &Ending, header: &Header) -> bool {
    ending.score.len() == header.players.len()
        && ending.winners.unwrap_or_default().without(header.seats()).is_empty()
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

fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}

fn invalid(cause: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.into())
}
