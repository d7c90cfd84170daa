//! Changes to the database, each run inside the writer's transaction.

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};
use sha2::{Digest, Sha256};

use super::recent::{self, Recent};
use super::sql::{execute, to_json};
use super::{Change, Keeping, SavedGame, TokenHash};
use crate::engine::Level;
use crate::games::{Ending, Seat};
use crate::table::{Entry, Header, Serial, Terms, ending_of};

pub(super) enum Write {
    Create(Box<SavedGame>, Vec<(Seat, TokenHash)>),
    Change(Serial, Change),
    /// After these writes to games. It runs again if another write of its commit is taken out.
    Club(Vec<Write>, Box<ClubWrite>),
}

type ClubWrite = dyn Fn(&Connection) -> Result<()> + Send;

impl Write {
    pub(super) fn serial(&self) -> Option<Serial> {
        match self {
            Self::Create(saved, _) => Some(saved.header.serial),
            Self::Change(serial, _) => Some(*serial),
            Self::Club(..) => None,
        }
    }

    pub(super) fn apply(&self, db: &Connection, recent: &mut Recent) -> Result<()> {
        let (game, change) = match self {
            Self::Create(saved, tokens) => return create(db, saved, tokens),
            Self::Club(games, write) => {
                games.iter().try_for_each(|game| game.apply(db, recent))?;
                return write(db);
            }
            &Self::Change(Serial(game), ref change) => (game, change),
        };
        if let Change::Append(first, entries, None) = change
            && ending_of(entries).is_none()
        {
            let mut numbered = (*first as i64..).zip(entries);
            return numbered.try_for_each(|(number, entry)| recent.append(db, game, number, entry));
        }
        recent.merge(db, game)?;
        match change {
            Change::Delete => delete(db, game),
            Change::Append(first, entries, keeping) => {
                append(db, game, (*first, entries), keeping.as_deref())
            }
            Change::Reseat(saved, tokens) => reseat(db, saved, tokens),
            Change::Rename(seat, name) => {
                let sql = "UPDATE seats SET name = ? WHERE game = ? AND seat = ?";
                execute(db, sql, params![name.as_str(), game, seat.index() as u8])
            }
            Change::Left(left) => {
                let sql = "UPDATE games SET left_at = ? WHERE serial = ?";
                execute(db, sql, params![left.map(|left| left.as_millisecond()), game])
            }
            Change::DiscardIfUnplayed => {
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
    Recent::merge_all(&db)?;
    let sql = "UPDATE games SET left_at = ? WHERE ended IS NULL AND left_at IS NULL
               AND NOT EXISTS (SELECT 1 FROM kept WHERE kept.game = serial AND due IS NOT NULL)";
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
    let Header { id, serial: Serial(game), terms, code, draws, tournament, invited, .. } =
        &saved.header;
    let Terms { spec, clock, serious, rated, public, keep, start } = terms;
    let (clock, code) = (clock.map(|clock| clock.to_string()), code.map(|code| code.to_string()));
    let variant = spec.carried().map(|file| keep_variant(db, file)).transpose()?;
    let (id, spec, started) =
        (id.to_string(), spec.with_every_option(), saved.started.as_millisecond());
    let (revision, position) = (saved.revision, start.as_ref().map(|start| to_json(start.json())));
    let (tournament, round) = tournament.map(|it| (it.code.to_string(), it.round)).unzip();
    let invited = invited.map(|account| account.0);
    let sql = "INSERT INTO games (serial, id, game, revision, clock, code, draws, started,
                                  serious, public, keep, position, rated, tournament, round, invited,
                                  variant)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let values = params![
        game, id, spec, revision, clock, code, draws, started, serious, public, keep, position,
        rated, tournament, round, invited, variant
    ];
    execute(db, sql, values)?;
    let sql = "INSERT INTO seats (game, seat, name, bot, wins, token_hash, account, rating)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
    write_seats(db, sql, &saved.header, tokens)?;
    append(db, *game, (0, &saved.log), saved.keeping.as_ref())
}

/// Returns the row that holds this file.
fn keep_variant(db: &Connection, file: &str) -> Result<i64> {
    let hash: [u8; 32] = Sha256::digest(file).into();
    execute(db, "INSERT OR IGNORE INTO variants (hash, file) VALUES (?, ?)", params![hash, file])?;
    db.prepare_cached("SELECT id FROM variants WHERE hash = ?")?.query_row([hash], |row| row.get(0))
}

fn reseat(db: &Connection, saved: &SavedGame, tokens: &[(Seat, TokenHash)]) -> Result<()> {
    let Serial(game) = saved.header.serial;
    let sql = "UPDATE games SET started = ?, revision = ? WHERE serial = ?";
    execute(db, sql, params![saved.started.as_millisecond(), saved.revision, game])?;
    let sql =
        "UPDATE seats SET name = ?3, bot = ?4, wins = ?5, token_hash = coalesce(?6, token_hash),
                                account = ?7, rating = ?8
               WHERE game = ?1 AND seat = ?2";
    write_seats(db, sql, &saved.header, tokens)?;
    append(db, game, (0, &saved.log), saved.keeping.as_ref())
}

fn write_seats(
    db: &Connection,
    sql: &str,
    header: &Header,
    tokens: &[(Seat, TokenHash)],
) -> Result<()> {
    header.seats().iter().zip(&header.players).try_for_each(|(seat, player)| {
        let token = tokens.iter().find(|(owner, _)| *owner == seat).map(|(_, hash)| hash.0);
        let (name, bot) = (player.name.as_str(), player.bot.map(Level::get));
        let (account, rating) =
            (player.account.map(|it| it.0), player.rating.as_ref().map(to_json));
        let (game, seat) = (header.serial.0, seat.index() as u8);
        execute(db, sql, params![game, seat, name, bot, player.wins, token, account, rating])
    })
}

fn append(
    db: &Connection,
    game: i64,
    (first, entries): (usize, &[Entry]),
    keeping: Option<&Keeping>,
) -> Result<()> {
    recent::insert(db, game, (first as i64..).zip(entries.iter().map(to_json)))?;
    if let Some(Keeping { vacant, pending, hold }) = keeping {
        let (owner, due) = hold.map(|it| (it.owner.to_string(), it.due.as_millisecond())).unzip();
        let sql = "INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?, ?)";
        execute(db, sql, params![game, to_json(vacant), to_json(pending), owner, due])?;
    }
    ending_of(entries).map_or(Ok(()), |ending| end(db, game, ending, keeping.is_some()))
}

/// A game that ends without a move is marked for deletion. One that was kept stays, for its absent
/// players to see, and so does one from version 1, whose games were promised to stay.
fn end(db: &Connection, game: i64, ending: &Ending, was_kept: bool) -> Result<()> {
    let sql = r#"SELECT 1 FROM serials WHERE ?1 > last_of_version_1 AND NOT EXISTS
                 (SELECT 1 FROM entries WHERE game = ?1 AND entry LIKE '{"move"%')"#;
    let has_no_move = db.prepare_cached(sql)?.exists([game])?;
    let result = (ending.winners.is_some() && !has_no_move).then(|| to_json(ending));
    let unplayed = has_no_move && !was_kept;
    let sql = "UPDATE games SET ended = ?, result = ?, unplayed = ? WHERE serial = ?";
    execute(db, sql, params![Timestamp::now().as_millisecond(), result, unplayed, game])
}

/// Takes back the mark for deletion.
pub(super) fn keep_unplayed(db: &Connection, Serial(game): Serial) -> Result<()> {
    execute(db, "UPDATE games SET unplayed = 0 WHERE serial = ?", [game])
}

/// Its serial is remembered, because asks are made from serials and must never repeat.
fn delete(db: &Connection, game: i64) -> Result<()> {
    let statements = [
        "DELETE FROM account_games WHERE game = (SELECT id FROM games WHERE serial = ?)",
        "DELETE FROM entries WHERE game = ?",
        "DELETE FROM kept WHERE game = ?",
        "DELETE FROM seats WHERE game = ?",
        "DELETE FROM games WHERE serial = ?",
        "UPDATE serials SET highest_deleted = max(highest_deleted, ?)",
    ];
    statements.into_iter().try_for_each(|sql| execute(db, sql, [game]))
}
