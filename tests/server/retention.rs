//! Which games are kept, and for how long.

use crate::support::database::{DAY_MS, database, execute, select};
use crate::support::{Program, Server, assert_has, eventually, items};

const COUNT_ROWS: &str = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM seats)
                                 + (SELECT count(*) FROM entries)";

#[test]
fn a_game_that_ends_without_a_move_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let [mut player, mut other] = server.table("nimmt");
    player.run("resign");
    for command in ["rematch", "leave"] {
        player.run(command);
        other.run(command);
    }
    player.run("bot");
    player.run("leave");
    eventually(|| select::<u32>(&database(&folder), COUNT_ROWS) == 0);

    player.run("bot");
    player.run("resign");
    assert!(items(&player.query("history")["games"]).is_empty());
    player.record();
    server.kill();
    let server = Server::storing(&folder, "");
    assert_eq!(select::<u32>(&database(&folder), COUNT_ROWS), 0);
    server.program().refused(&format!("resume {}", player.token()), "not_found");
    assert_ne!(server.after("bot").state["ask"], player.state["ask"]);
}

#[test]
fn a_game_that_everyone_left_keeps_for_a_week() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let [mut fresh, expired] = [6, 8].map(|days| {
        let player = server.after_a_move();
        let (id, token, age) = (player.id(), player.hang_up(), days * DAY_MS);
        let sql = format!("UPDATE games SET left_at = left_at - {age} WHERE id = '{id}'");
        execute(&database(&folder), &sql);
        server.resume(&token)
    });
    fresh.run("1");
    assert_has!(expired.over, {"winners": [], "reason": "abandoned"});
}

#[test]
fn finished_games_are_pruned_only_if_the_operator_asks() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, path) = (Server::storing(&folder, ""), database(&folder));
    for _ in 0..20 {
        server.after_a_move().run("leave");
    }
    let unfinished = server.after_a_move().hang_up();
    server.stop();
    execute(&path, &format!("UPDATE games SET ended = ended - (serial + 0.5) * {DAY_MS}"));
    execute(&path, "UPDATE games SET started = 0");
    let games = || select::<u32>(&path, "SELECT count(*) FROM games");

    Server::storing(&folder, "").let_pass(std::time::Duration::from_millis(100));
    assert_eq!(select::<u32>(&path, "SELECT count(*) FROM games WHERE started = 0"), 21);
    let server = Server::storing(&folder, "--prune-after 3");
    eventually(|| server.log().contains("pruned finished games"));
    assert_eq!(games(), 2 + 1);
    assert_eq!(select::<u32>(&path, "SELECT count(DISTINCT game) FROM entries"), 3);
    server.resume(&unfinished).run("1");
}

#[test]
fn hanging_up_in_a_loop_does_not_push_a_game_out_of_memory() {
    let server = Server::lobby("--ephemeral");
    let mut table = server.table("");
    table[0].run("1");
    let [token, _] = table.map(Program::hang_up);
    for _ in 0..1100 {
        let mut terminal = server.dial();
        terminal.send("bot");
        terminal.hang_up();
    }
    assert_eq!(server.resume(&token).ply(), 1);
}
