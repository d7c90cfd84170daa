//! `--backup`, and restoring what it wrote.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;
use std::thread;

use crate::support::database::{database, folder_with, select};
use crate::support::{Program, Server, assert_says, command, complaint, play_some, rng};

fn backup(folder: impl AsRef<Path>, file: &Path) -> Command {
    let mut command = command("--data");
    command.arg(folder.as_ref()).arg("--backup").arg(file);
    command
}

#[test]
fn a_backup_under_load_holds_every_move_made_before_it() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (server, file) = (Server::storing(&folder, ""), elsewhere.path().join("it's a copy.db"));
    let (mut tables, rng) = ([(); 10].map(|()| server.table::<2>("nimmt:deals=100")), &mut rng(1));
    // The second backup replaces the first.
    for _ in 0..2 {
        tables.iter_mut().for_each(|table| play_some(table, 3, rng));
        let before = tables.each_ref().map(|[south, _]| (south.token(), south.ply()));
        let output = thread::scope(|scope| {
            let copying = scope.spawn(|| backup(&folder, &file).output().unwrap());
            while !copying.is_finished() {
                tables.iter_mut().for_each(|table| play_some(table, 1, rng));
            }
            copying.join().unwrap()
        });
        assert!(output.status.success());
        assert_says(String::from_utf8(output.stdout).unwrap(), "Copied 10 games");
        assert_eq!(elsewhere.path().read_dir().unwrap().count(), 1);
        assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);

        let restored = folder_with(&file);
        let server = Server::storing(&restored, "");
        before.iter().for_each(|(token, ply)| assert!(server.resume(token).ply() >= *ply));
    }
}

#[test]
fn the_folder_of_a_killed_server_can_be_backed_up_or_copied_whole() {
    let (folder, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut server = Server::storing(&folder, "");
    let player: Program = server.after_a_move();
    server.kill();
    for file in folder.path().read_dir().unwrap().flatten() {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    let file = folder.path().join("copy.db");
    assert!(backup(&folder, &file).output().unwrap().status.success());
    for restored in [copy, folder_with(&file)] {
        assert_eq!(Server::storing(&restored, "").resume(&player.token()).ply(), 1);
    }
}

#[test]
fn a_backup_replaces_nothing_but_an_earlier_backup() {
    let folder = tempfile::tempdir().unwrap();
    let (path, notes) = (database(&folder), folder.path().join("notes.txt"));
    assert_says(complaint(&mut backup(&folder, &notes)), "no database at");
    assert_says(complaint(command("--ephemeral --backup").arg(&notes)), "keeps no database");
    let server = Server::storing(&folder, "");
    server.after_a_move();
    fs::write(&notes, "eggs").unwrap();
    for file in [&notes, &path, folder.path()] {
        assert_says(complaint(&mut backup(&folder, file)), "is not an earlier backup");
    }
    assert_says(complaint(&mut backup(&folder, &notes.join("copy.db"))), "cannot copy");
    assert_eq!(fs::read_to_string(notes).unwrap(), "eggs");
    assert_eq!(select::<u32>(&path, "SELECT count(*) FROM games"), 1);
}
