//! The database's format, as the steps that build it. A released step never changes.

use rusqlite::{Connection, Result, TransactionBehavior};

use crate::games::GameSpec;

/// Each step brings the format from its index to the next version.
const STEPS: &[fn(&Connection) -> Result<()>] =
    &[to_version_1, to_version_2, to_version_3, to_version_4, to_version_5, to_version_6];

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
        if let Ok(spec) = GameSpec::from_carried(&short, None) {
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

/// The club. Its tables name a game by its id, so that they also work beside games in memory.
fn to_version_4(db: &Connection) -> Result<()> {
    db.execute_batch(
        "
        ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN tournament TEXT;
        ALTER TABLE games ADD COLUMN round INTEGER;
        ALTER TABLE games ADD COLUMN invited INTEGER;
        ALTER TABLE seats ADD COLUMN account INTEGER;
        ALTER TABLE seats ADD COLUMN rating TEXT;

        CREATE TABLE token_secret (secret BLOB NOT NULL) STRICT;
        INSERT INTO token_secret VALUES (randomblob(32));

        CREATE TABLE accounts (
            id            INTEGER PRIMARY KEY AUTOINCREMENT,
            name          TEXT NOT NULL,
            password_hash TEXT NOT NULL,
            made          INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE login_keys (
            hash    BLOB NOT NULL UNIQUE,
            account INTEGER NOT NULL,
            is_used INTEGER NOT NULL
        ) STRICT;
        CREATE INDEX login_keys_account ON login_keys (account);

        CREATE TABLE account_games (
            game       TEXT NOT NULL,
            account    INTEGER NOT NULL,
            seat       INTEGER,
            invitation TEXT,
            listed     INTEGER NOT NULL,
            ended      INTEGER,
            UNIQUE (game, account)
        ) STRICT;
        CREATE INDEX account_games_all ON account_games (account, ended);
        CREATE INDEX account_games_listed ON account_games (account, ended) WHERE listed;

        CREATE TABLE ratings (
            account    INTEGER NOT NULL,
            game       TEXT NOT NULL,
            rating     REAL NOT NULL,
            deviation  REAL NOT NULL,
            volatility REAL NOT NULL,
            as_of      INTEGER NOT NULL,
            wins       INTEGER NOT NULL,
            draws      INTEGER NOT NULL,
            losses     INTEGER NOT NULL,
            PRIMARY KEY (account, game)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX ratings_ladder ON ratings (game, rating DESC);

        CREATE TABLE rating_changes (
            game_id TEXT NOT NULL,
            account INTEGER NOT NULL,
            game    TEXT NOT NULL,
            time    INTEGER NOT NULL,
            rating  REAL NOT NULL,
            UNIQUE (game_id, account)
        ) STRICT;
        CREATE INDEX rating_changes_account ON rating_changes (account, game);

        CREATE TABLE tournaments (
            code     TEXT NOT NULL UNIQUE,
            owner    TEXT NOT NULL,
            state    TEXT NOT NULL,
            finished INTEGER
        ) STRICT;
        CREATE INDEX tournaments_finished ON tournaments (finished);

        CREATE TABLE tournament_tokens (
            tournament TEXT NOT NULL,
            person     INTEGER NOT NULL,
            hash       BLOB NOT NULL UNIQUE,
            PRIMARY KEY (tournament, person)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE boards (
            tournament TEXT NOT NULL,
            round      INTEGER NOT NULL,
            number     INTEGER NOT NULL,
            south      INTEGER NOT NULL,
            north      INTEGER,
            game       TEXT UNIQUE,
            result     TEXT,
            PRIMARY KEY (tournament, round, number)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE sanctions (
            kind   TEXT NOT NULL,
            target TEXT NOT NULL,
            guest  TEXT NOT NULL,
            made   INTEGER NOT NULL,
            PRIMARY KEY (kind, target, guest)
        ) STRICT, WITHOUT ROWID;
        ",
    )
}

/// Games of variant files. Each file is kept once, however many games were played by it.
fn to_version_5(db: &Connection) -> Result<()> {
    db.execute_batch(
        "
        CREATE TABLE variants (
            id   INTEGER PRIMARY KEY,
            hash BLOB NOT NULL UNIQUE,
            file TEXT NOT NULL
        ) STRICT;
        ALTER TABLE games ADD COLUMN variant INTEGER;
        ",
    )
}

/// The latest entries in order of arrival. An index would undo the gain: see `recent.rs`.
fn to_version_6(db: &Connection) -> Result<()> {
    db.execute_batch(
        "
        CREATE TABLE recent_entries (
            game   INTEGER NOT NULL,
            number INTEGER NOT NULL,
            entry  TEXT NOT NULL
        ) STRICT;
        ",
    )
}
