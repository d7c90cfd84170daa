//! The database's format, as the steps that build it. A released step never changes.

use rusqlite::{Connection, Result, TransactionBehavior};

use crate::games::GameSpec;

/// Each step brings the format from its index to the next version.
const STEPS: &[fn(&Connection) -> Result<()>] = &[to_version_1, to_version_2, to_version_3];

pub(super) const VERSION: i32 = STEPS.len() as i32;
pub(super) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"MNCL");

/// Runs the missing steps in one transaction, so a kill leaves the old version or the new one.
pub(super) fn run(db: &mut Connection) -> Result<()> {
    let version: i32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version == VERSION {
        return Ok(());
    }
    let upgrade = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if version > 0 {
        tracing::info!("upgrading the database from format {version} to {VERSION}");
    }
    STEPS.iter().skip(version as usize).try_for_each(|step| step(&upgrade))?;
    upgrade.pragma_update(None, "application_id", APPLICATION_ID)?;
    upgrade.pragma_update(None, "user_version", VERSION)?;
    upgrade.commit()
}

fn to_version_1(db: &Connection) -> Result<()> {
    db.execute_batch(
        "
        CREATE TABLE games (
            serial   INTEGER PRIMARY KEY,
            id       TEXT NOT NULL UNIQUE,
            game     TEXT NOT NULL,
            revision INTEGER NOT NULL,
            clock    TEXT,
            code     TEXT,
            draws    INTEGER NOT NULL,
            started  INTEGER NOT NULL,
            left_at  INTEGER,
            ended    INTEGER,
            result   TEXT
        ) STRICT;
        CREATE INDEX games_running ON games (serial) WHERE ended IS NULL AND left_at IS NULL;
        CREATE INDEX games_listed ON games (ended) WHERE code IS NULL AND result IS NOT NULL;

        CREATE TABLE seats (
            game       INTEGER NOT NULL,
            seat       INTEGER NOT NULL,
            name       TEXT NOT NULL,
            bot        INTEGER,
            wins       INTEGER NOT NULL,
            token_hash BLOB UNIQUE,
            PRIMARY KEY (game, seat)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE entries (
            game   INTEGER NOT NULL,
            number INTEGER NOT NULL,
            entry  TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) STRICT, WITHOUT ROWID;
        ",
    )
}

/// Version 1 left default options out of a game's name. A test pins those defaults.
fn to_version_2(db: &Connection) -> Result<()> {
    db.execute_batch("CREATE TEMP TABLE names (short TEXT PRIMARY KEY, full TEXT NOT NULL)")?;
    for short in db.prepare("SELECT DISTINCT game FROM games")?.query_map([], |row| row.get(0))? {
        // A damaged name stays as it is.
        let Ok(short): Result<String> = short else { continue };
        if let Ok(spec) = short.parse::<GameSpec>() {
            db.execute("INSERT INTO names VALUES (?, ?)", [short, spec.with_every_option()])?;
        }
    }
    db.execute_batch(
        "
        UPDATE games SET game = coalesce((SELECT full FROM names WHERE short = game), game);
        DROP TABLE names;

        ALTER TABLE games ADD COLUMN unplayed INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX games_unplayed ON games (serial) WHERE unplayed;
        CREATE INDEX games_left ON games (left_at) WHERE ended IS NULL AND left_at IS NOT NULL;
        CREATE INDEX games_ended ON games (ended) WHERE ended IS NOT NULL;

        CREATE TABLE serials (
            last_of_version_1 INTEGER NOT NULL,
            highest_deleted   INTEGER NOT NULL
        ) STRICT;
        INSERT INTO serials SELECT coalesce(max(serial), 0), 0 FROM games;
        ",
    )
}

/// The table words, and games that outlast their connections.
fn to_version_3(db: &Connection) -> Result<()> {
    db.execute_batch(
        "
        ALTER TABLE games ADD COLUMN serious INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN public INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN keep INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN position TEXT;
        DROP INDEX games_listed;
        CREATE INDEX games_listed ON games (ended)
            WHERE (code IS NULL OR public) AND result IS NOT NULL;

        CREATE TABLE kept (
            game    INTEGER PRIMARY KEY,
            vacant  TEXT NOT NULL,
            pending TEXT NOT NULL,
            owner   TEXT,
            due     INTEGER
        ) STRICT;
        CREATE INDEX kept_due ON kept (due) WHERE due IS NOT NULL;
        ",
    )
}
