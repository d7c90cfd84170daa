//! Writes that fail, and databases that must not be written.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::support::{Server, assert_has, assert_says, command, complaint, replayed};

fn database(folder: &TempDir) -> PathBuf {
    folder.path().join("games.db")
}

/// `block` makes writes fail, and returns what mends them.
fn assert_play_pauses<Mend: FnOnce(&Server)>(block: impl FnOnce(&Server, &Path) -> Mend) {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let [mut south, mut north] = server.table("kalah 5+0");
    south.run("3");
    north.drain();

    let mend = block(&server, &database(&folder));
    south.refused("1", "storage_failed");
    assert_has!(north.event(), {"event": "storage", "working": false});
    let paused = north.run("board").one("state").clone();
    assert_eq!((north.ply(), server.watch(&south).ply()), (1, 1));
    assert_eq!(replayed(&north.record()).len(), 2);
    north.refused("resign", "storage_failed");
    server.program().refused("bot", "storage_failed");
    assert_eq!(north.run("board").0, [paused], "the clocks stand still");

    mend(&server);
    assert_has!(north.event(), {"event": "storage", "working": true});
    south.run("2");
    assert_has!(south.state, {"ply": 2, "last": {"seat": 0, "move": "2"}});
    server.kill();
    let back = Server::storing(&folder, "").resume(&north.token());
    assert_eq!(back.state["position"], south.state["position"]);
}

#[test]
fn play_pauses_while_another_program_holds_the_write_lock() {
    assert_play_pauses(|_, path| {
        let holder = Connection::open(path).unwrap();
        holder.execute_batch("BEGIN IMMEDIATE").unwrap();
        move |_| drop(holder)
    });
}

#[test]
#[cfg(target_os = "linux")]
fn play_pauses_while_the_disk_takes_no_more() {
    assert_play_pauses(|server, _| {
        server.limit(rlimit::Resource::FSIZE, 0);
        |server| server.limit(rlimit::Resource::FSIZE, rlimit::INFINITY)
    });
}

#[test]
fn a_rematch_that_cannot_be_stored_is_not_left_hanging() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let [mut south, mut north] = server.table("");
    south.run("resign");
    south.run("rematch");
    let holder = Connection::open(database(&folder)).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    north.refused("rematch", "storage_failed");
    let told = south.drain().0.pop().unwrap();
    assert_ne!(told["status"], "accepted");
    drop(holder);
    south.run("rematch");
    north.run("rematch").one("start");
}

/// Spoils a sound database, and checks that a server refuses it and leaves it as it is.
#[track_caller]
fn assert_refused(reason: &str, spoil: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    server.after("bot").hang_up();
    server.stop();
    let path = database(&folder);
    spoil(&path);
    let before = fs::read(&path).unwrap();
    let message = complaint(command("--data").arg(folder.path()));
    assert_says(&message, reason);
    assert_says(&message, path.display().to_string());
    assert!(fs::read(&path).unwrap() == before, "the database was changed");
}

fn execute(path: &Path, sql: &str) {
    Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

fn edit_bytes(path: &Path, edit: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    edit(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_newer_database_is_refused() {
    assert_refused("newer", |path| execute(path, "PRAGMA user_version = 999"));
}

#[test]
fn a_damaged_database_is_refused() {
    assert_refused("damaged", |path| edit_bytes(path, |bytes| bytes.truncate(bytes.len() / 2)));
    assert_refused("damaged", |path| edit_bytes(path, |bytes| bytes[4096..8192].fill(0x55)));
    assert_refused("damaged", |path| execute(path, "DROP TABLE seats"));
}

#[test]
fn a_foreign_file_is_refused() {
    assert_refused("not a game database", |path| fs::write(path, "eggs\nflour\n").unwrap());
    assert_refused("not a game database", |path| {
        fs::remove_file(path).unwrap();
        execute(path, "CREATE TABLE recipes (name TEXT); PRAGMA user_version = 1");
    });
}

#[test]
fn a_database_that_another_server_holds_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let first = Server::storing(&folder, "");
    let mut player = first.after("bot");
    let files = || ["games.db", "games.db-wal"].map(|name| fs::read(folder.path().join(name)).ok());
    let before = files();
    assert_says(complaint(command("--data").arg(folder.path())), "another server");
    assert!(files() == before, "the database was changed");
    player.run("3");
}

#[test]
fn one_unreadable_game_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let [spoilt, sound] = [(); 2].map(|()| {
        let mut player = server.after("bot");
        player.run("3");
        player.hang_up()
    });
    execute(&database(&folder), "UPDATE entries SET entry = 'nonsense' WHERE game = 1");
    let mut player = server.program();
    player.refused(&format!("resume {spoilt}"), "storage_failed");
    player.run(&format!("resume {sound}"));
}
