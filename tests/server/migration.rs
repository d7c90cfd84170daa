//! The step from one format of the database to the next.

use std::path::Path;
use std::process::Stdio;

use crate::support::database::{database, execute, fixture, folder_with, select};
use crate::support::{Server, command, eventually};

/// Every value of version 1 but a game's name, and the time at which it was left.
fn contents(path: &Path) -> [String; 3] {
    [
        "serial, id, revision, clock, code, draws, started, ended, result)) FROM games",
        "game, seat, name, bot, wins, hex(token_hash))) FROM seats",
        "game, number, entry)) FROM entries",
    ]
    .map(|rest| select(path, &format!("SELECT group_concat(json_array({rest}")))
}

fn version(path: &Path) -> u32 {
    select(path, "PRAGMA user_version")
}

#[test]
fn an_upgrade_drops_nothing_and_is_done_once() {
    let folder = folder_with(&fixture("v1.db"));
    let path = database(&folder);
    let before = contents(&path);
    for upgrades in [1, 0] {
        let mut server = Server::storing(&folder, "");
        server.stop();
        assert_eq!(server.log().matches("upgrading the database").count(), upgrades);
        assert_eq!((version(&path), &contents(&path)), (6, &before));
    }
    let name: String = select(&path, "SELECT game FROM games WHERE serial = 3");
    assert!(name.starts_with("kalah:pits=6,seeds=5,"), "{name}");
}

#[test]
fn an_upgrade_that_is_killed_halfway_starts_again() {
    let folder = folder_with(&fixture("v1.db"));
    let path = database(&folder);
    // At the third game, this spills the transaction to disk and then never ends.
    execute(
        &path,
        "CREATE TABLE ballast (bytes);
         CREATE TRIGGER halfway AFTER UPDATE ON games WHEN new.serial = 3 BEGIN
             INSERT INTO ballast VALUES (zeroblob(9000000));
             SELECT count(*) FROM entries a, entries b, entries c, entries d, entries e, entries f;
         END",
    );
    let before = contents(&path);
    let mut upgrade = command("--data");
    let mut upgrade = upgrade.arg(folder.path()).stderr(Stdio::null()).spawn().unwrap();
    let log = folder.path().join("games.db-wal");
    eventually(|| log.metadata().is_ok_and(|log| log.len() > 1 << 20));
    upgrade.kill().unwrap();
    upgrade.wait().unwrap();

    assert_eq!((version(&path), &contents(&path)), (1, &before));
    assert_eq!(select::<String>(&path, "SELECT game FROM games WHERE serial = 1"), "oware");
    execute(&path, "DROP TRIGGER halfway");
    Server::storing(&folder, "").stop();
    assert_eq!((version(&path), &contents(&path)), (6, &before));
}

#[test]
fn a_damaged_row_does_not_stop_an_upgrade() {
    let folder = folder_with(&fixture("v1.db"));
    let path = database(&folder);
    execute(&path, "UPDATE games SET game = 'nosuch' WHERE serial = 1");
    execute(&path, "UPDATE games SET game = CAST(x'ff' AS TEXT) WHERE serial = 3");
    let server = Server::storing(&folder, "");
    assert_eq!(server.program().query("history")["games"][0]["game"], "bao");
    assert_eq!(select::<String>(&path, "SELECT game FROM games WHERE serial = 1"), "nosuch");
}
