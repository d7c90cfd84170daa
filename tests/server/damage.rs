//! Rows that have changed behind the server's back. Each harms its own game only.

use crate::support::database::{database, execute, select};
use crate::support::{Server, assert_says, items};

#[test]
fn one_unreadable_game_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let sound = server.after_a_move().hang_up();
    for (damage, serial) in [
        "UPDATE entries SET entry = 'nonsense' WHERE game = ?",
        "UPDATE entries SET entry = replace(entry, '[0,', '[9,') WHERE game = ?",
        "UPDATE entries SET entry = replace(entry, '3', '7') WHERE game = ?",
        "UPDATE entries SET number = 1 WHERE game = ?",
        "UPDATE games SET game = 'nosuch' WHERE serial = ?",
        "UPDATE games SET game = 'nimmt:players=10' WHERE serial = ?",
        "UPDATE games SET clock = 'soon' WHERE serial = ?",
        "UPDATE seats SET bot = 77 WHERE game = ?",
        "DELETE FROM seats WHERE seat = 1 AND game = ?",
    ]
    .into_iter()
    .zip(2..)
    {
        let resume = format!("resume {}", server.after_a_move().hang_up());
        execute(&database(&folder), &damage.replace('?', &serial.to_string()));
        let mut player = server.program();
        player.refused(&resume, "storage_failed");
        player.run(&format!("resume {sound}"));
    }
}

#[test]
fn history_skips_a_damaged_game_and_logs_it_once() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    for _ in 0..3 {
        server.after_a_move().run("leave");
    }
    execute(&database(&folder), "UPDATE games SET game = 'nosuch' WHERE serial = 2");
    for _ in 0..2 {
        assert_eq!(items(&server.program().query("history")["games"]).len(), 2);
    }
    assert_eq!(server.log().matches("skips a damaged game").count(), 1);
}

#[test]
fn a_game_of_another_revision_does_not_go_on_but_keeps_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let player = server.after_a_move();
    let (id, token) = (player.id(), player.hang_up());
    execute(&database(&folder), "UPDATE games SET revision = 999");
    let mut player = server.program();
    let refusal = player.refused(&format!("resume {token}"), "storage_failed");
    assert_says(&refusal, "revision 999");
    assert_says(&refusal, format!("record {id}"));
    assert_says(player.query(&format!("record {id}"))["text"].to_string(), "999");
    execute(&database(&folder), "UPDATE games SET revision = 1");
    assert_eq!(server.resume(&token).ply(), 1);
}

#[test]
fn a_game_is_stored_with_every_option() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let _player = server.after("bot kalah");
    let stored: String = select(&database(&folder), "SELECT game FROM games");
    assert!(stored.starts_with("kalah:pits=6,seeds=4,"), "{stored}");
}
