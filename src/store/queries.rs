//! Reads games from their rows. An invalid value fails only the game that it belongs to.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::kept::KeptGame;
use super::sql::{code, ensure, game_id, invalid, json, optional, parse, timestamp};
use super::{FinishedGame, HISTORY_LENGTH, Hold, Keeping, KeptGames, SavedGame, TokenHash};
use crate::engine::Level;
use crate::games::{Ending, GameSpec, Seat, Seats};
use crate::table::{
    AccountId, Entry, GameId, Header, Identity, Name, Pending, Player, Serial, StartPosition,
    Terms, TournamentRound,
};

const SPARE_RESULTS: u32 = 5;

pub(super) fn load(db: &Connection, id: GameId) -> Result<Option<SavedGame>> {
    let read = |row: &Row<'_>| {
        let header = header(db, row)?;
        let keeping = keeping(db, &header)?;
        let may_have_recent = keeping.is_none() && row.get::<_, Option<i64>>("ended")?.is_none();
        Ok(SavedGame {
            revision: row.get("revision")?,
            started: timestamp(row.get("started")?)?,
            left: row.get::<_, Option<i64>>("left_at")?.map(timestamp).transpose()?,
            log: log(db, &header, may_have_recent)?,
            keeping,
            header,
        })
    };
    let mut select = db.prepare_cached("SELECT * FROM games WHERE id = ?")?;
    select.query_row([id.to_string()], read).optional()
}

pub(super) fn find(db: &Connection, token: TokenHash) -> Result<Option<(GameId, Seat)>> {
    let sql = "SELECT id, seat FROM seats JOIN games ON serial = seats.game WHERE token_hash = ?";
    let read = |row: &Row<'_>| {
        Ok((game_id(row.get("id")?)?, Seat::try_from(row.get::<_, u8>("seat")?).map_err(invalid)?))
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

/// Reads no move. `None` unless the game has ended.
pub(super) fn finished(db: &Connection, id: GameId) -> Result<Option<FinishedGame>> {
    let sql =
        "SELECT *, (SELECT entry FROM entries WHERE game = serial ORDER BY number DESC) AS last
               FROM games WHERE id = ? AND ended IS NOT NULL";
    let read = |row: &Row<'_>| {
        let (header, started) = (header(db, row)?, timestamp(row.get("started")?)?);
        match json(row, "last")? {
            Entry::End(ending) if fits(&ending, &header) => {
                Ok(FinishedGame { header, started, ending: *ending })
            }
            _ => Err(invalid("the log has no result")),
        }
    };
    db.prepare_cached(sql)?.query_row([id.to_string()], read).optional()
}

/// The kept games that are due, and the other unfinished ones that everyone left before `left`.
pub(super) fn overdue(db: &Connection, left: Timestamp, limit: u32) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM kept JOIN games ON serial = kept.game WHERE due < ?
               UNION ALL SELECT id FROM games WHERE ended IS NULL AND left_at < ? LIMIT ?";
    let mut select = db.prepare_cached(sql)?;
    let values = (Timestamp::now().as_millisecond(), left.as_millisecond(), limit);
    let ids = select.query_map(values, |row| Ok(row.get("id").and_then(game_id).ok()))?;
    ids.filter_map(Result::transpose).collect()
}

/// A damaged row is left out, and fails when its game is loaded.
pub(super) fn index_kept(db: &Connection, kept: &KeptGames) -> Result<()> {
    let sql = "SELECT id, code, vacant, owner FROM kept JOIN games ON serial = kept.game
               WHERE due IS NOT NULL";
    let entry = |row: &Row<'_>| -> Result<_> {
        let is_waiting = !json::<Seats>(row, "vacant")?.is_empty();
        let code = optional(row, "code", code)?.filter(|_| is_waiting);
        Ok((game_id(row.get("id")?)?, KeptGame { owner: parse(row.get("owner")?)?, code }))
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
        let account = row.get::<_, Option<i64>>("account")?.map(AccountId);
        let identity = Identity::of_seat(Serial(serial), seat as usize, account);
        let rating = optional(row, "rating", |_| json(row, "rating"))?;
        let name = Name::stored(row.get_ref("name")?.as_str()?).map_err(invalid)?;
        let bot = row.get::<_, Option<u8>>("bot")?.map(level).transpose()?;
        Ok(Player { name, identity, bot, account, rating, wins: row.get("wins")? })
    };
    let round = |text| Ok(TournamentRound { code: code(text)?, round: row.get("round")? });
    let header = Header {
        id: game_id(row.get("id")?)?,
        serial: Serial(serial),
        terms: terms(db, row)?,
        code: optional(row, "code", code)?,
        players: seats.query_map([serial], player)?.collect::<Result<_>>()?,
        draws: row.get("draws")?,
        tournament: optional(row, "tournament", round)?,
        invited: row.get::<_, Option<i64>>("invited")?.map(AccountId),
    };
    ensure(header.players.len() == header.terms.spec.seats(), "seats are missing").map(|()| header)
}

fn terms(db: &Connection, row: &Row<'_>) -> Result<Terms> {
    let file = |id: i64| -> Result<String> {
        let mut select = db.prepare_cached("SELECT file FROM variants WHERE id = ?")?;
        select.query_row([id], |row| row.get(0)).optional()?.ok_or_else(|| invalid("no variant"))
    };
    let file = row.get::<_, Option<i64>>("variant")?.map(file).transpose()?;
    let spec = GameSpec::from_carried(row.get_ref("game")?.as_str()?, file.as_deref());
    let spec = spec.map_err(invalid)?;
    let start = |text: String| StartPosition::new(&spec, &parse(text)?).map_err(invalid);
    Ok(Terms {
        spec: spec.clone(),
        clock: optional(row, "clock", parse)?,
        serious: row.get("serious")?,
        rated: row.get("rated")?,
        public: row.get("public")?,
        keep: row.get("keep")?,
        start: optional(row, "position", start)?,
    })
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

fn log(db: &Connection, header: &Header, may_have_recent: bool) -> Result<Vec<Entry>> {
    let sql = "SELECT number, entry FROM entries WHERE game = ?1
               UNION ALL SELECT number, entry FROM recent_entries WHERE ?2 AND game = ?1
                   AND number > (SELECT coalesce(max(number), -1) FROM entries WHERE game = ?1)
               ORDER BY number";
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
    db.prepare_cached(sql)?.query_map((header.serial.0, may_have_recent), read)?.collect()
}

fn fits(ending: &Ending, header: &Header) -> bool {
    ending.score.len() == header.players.len()
        && ending.winners.unwrap_or_default().without(header.seats()).is_empty()
}
