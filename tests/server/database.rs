//! The database's files: writes that fail, files that must not be written, and permissions.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rusqlite::Connection;

use crate::support::database::{database, execute, fixture, folder_with};
use crate::support::{
    Server, assert_has, assert_says, command, complaint, play_some, replayed, rng,
};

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
fn a_kill_while_the_database_is_first_made_is_recovered_from() {
    let (scratch, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let maker = Connection::open(database(&scratch)).unwrap();
    let spilled = "PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(100000)";
    maker.execute_batch(spilled).unwrap();
    for name in ["games.db", "games.db-journal"] {
        assert!(fs::copy(scratch.path().join(name), folder.path().join(name)).unwrap() > 0);
    }
    Server::storing(&folder, "").after_a_move();
}

#[test]
fn the_write_ahead_log_shrinks_again() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let mut table = server.table::<2>("toguz");
    let mebibytes = || folder.path().join("games.db-wal").metadata().unwrap().len() >> 20;
    let grow = "PRAGMA wal_autocheckpoint = 0; CREATE TABLE big AS SELECT zeroblob(9000000)";
    execute(&database(&folder), grow);
    assert!(mebibytes() >= 8);
    play_some(&mut table, 4, &mut rng(1));
    assert!(mebibytes() <= 4);
}

#[test]
fn the_files_are_private_even_in_an_open_folder() {
    for folder in [tempfile::tempdir().unwrap(), folder_with(&fixture("v1.db"))] {
        fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
        let server = Server::storing(&folder, "");
        server.after_a_move();
        let files = folder.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap());
        assert_eq!(files.map(|file| file.mode() & 0o777).collect::<Vec<_>>(), [0o600; 4]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_database_that_the_server_may_not_write_names_the_cause() {
    use std::os::unix::process::CommandExt;

    let folder = folder_with(&fixture("v1.db"));
    fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
    fs::set_permissions(database(&folder), Permissions::from_mode(0o444)).unwrap();
    // Root may write anything, and another user may not reach the program by its path.
    let mut command = std::process::Command::new("/proc/self/fd/0");
    command.stdin(fs::File::open(env!("CARGO_BIN_EXE_mancala-server")).unwrap());
    if rustix::process::geteuid().is_root() {
        command.uid(65534);
    }
    command.env_clear().args(["--listen", "127.0.0.1:0", "--data"]).arg(folder.path());
    assert_says(complaint(&mut command), "must own the data folder and its files");
}
