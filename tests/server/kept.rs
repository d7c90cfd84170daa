//! Tables that are kept, and slow games.

use serde_json::Value;

use crate::support::database::{DAY_MS, database, execute, select};
use crate::support::{Server, assert_has, assert_says, eventually, number, text};

/// The code and the host's token of a table whose host has gone.
fn host_and_go(server: &Server, terms: &str) -> (String, String) {
    let mut host = server.program();
    let hosted = host.run(&format!("host {terms}")).one("hosted").clone();
    host.terminal.hang_up();
    (text(&hosted["code"]), text(&hosted["token"]))
}

fn let_days_pass(folder: &tempfile::TempDir, days: i64) {
    execute(&database(folder), &format!("UPDATE kept SET due = due - {}", days * DAY_MS));
}

fn standing(server: &Server, token: &str) -> Value {
    let mine = server.program().query(&format!("mine {token}"));
    mine["games"].get(0).unwrap_or(&mine["finished"][0]).clone()
}

#[test]
fn a_slow_game_is_played_to_its_end_by_people_who_never_meet_through_a_kill_at_each_turn() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "--grace 0");
    let (code, host) = host_and_go(&server, "kalah:pits=3,seeds=2 3d");
    server.kill();
    server = Server::storing(&folder, "--grace 0");
    let guest = server.after(&format!("join {code}"));
    assert_has!(guest.start, {"players": ["Guest1", "Guest1 (2)"], "clock": "3d"});
    let (tokens, mut last_move) = ([host, guest.hang_up()], Value::Null);
    for token in tokens.iter().cycle() {
        server.kill();
        let_days_pass(&folder, 2);
        server = Server::storing(&folder, "--grace 0");
        let (row, mut player) = (standing(&server, token), server.resume(token));
        assert_eq!(
            player.start["missed"].as_array().and_then(|all| all.last()).unwrap_or(&Value::Null),
            &last_move
        );
        if player.over.is_object() {
            assert_has!(row, {"status": "over", "reason": "rules"});
            break;
        }
        assert!(row["your_move"] == true && number(&row["time_left_ms"]) <= DAY_MS as u64);
        while player.is_asked() {
            player.run(&player.legal()[0].clone());
        }
        last_move = player.state["last"].clone();
        player.run("quit");
    }
    assert_eq!(select::<u32>(&database(&folder), "SELECT count(owner) FROM kept"), 0);
}

#[test]
fn the_days_run_out_while_the_server_is_down_and_nobody_has_to_look() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let [mut south, north] = server.table("oware 3d");
    south.run("1");
    server.kill();
    let_days_pass(&folder, 3);
    let server = Server::storing(&folder, "");
    eventually(|| server.program().query("history")["games"][0]["reason"] == "timeout");
    assert_has!(server.resume(&north.token()).over, {"winners": [0], "reason": "timeout"});
}

#[test]
fn leaving_a_slow_game_keeps_the_seat_and_what_is_said_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let [mut south, mut north] = server.table("oware 1d");
    let token = north.token();
    assert_has!(north.run("bot").one("kept"), {"token": token});
    for line in ["1", "draw", "say tired?"] {
        south.run(line);
    }
    south.send("quit");
    assert_has!(south.bye("quit"), {"token": south.token()});
    server.kill();

    let server = Server::storing(&folder, "");
    let mut back = server.terminal();
    let told = back.run(&format!("resume {token}"));
    for news in ["Meanwhile: Guest1 sowed", "proposed a draw", "<Guest1> tired?", "Your move"] {
        assert_says(&told, news);
    }
    assert_says(back.run("yes"), "Game over: a draw");
    back.run("say good night");
    back.hang_up();
    let events = server.program().run(&format!("resume {}", south.token()));
    assert_has!(events.one("chat"), {"text": "good night"});
}

#[test]
fn a_bot_answers_in_a_slow_game_after_its_opponent_has_gone() {
    let server = Server::lobby("");
    let mut player = server.after("bot oware 4 3d");
    player.send("1");
    let token = player.hang_up();
    eventually(|| standing(&server, &token)["your_move"] == true);
}

#[test]
fn a_kept_table_holds_every_seat_for_a_week() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "");
    let (code, host) = host_and_go(&server, "nimmt:players=3 keep");
    let mut guest = server.program();
    let token = text(&guest.run(&format!("join {code}")).one("hosted")["token"]);
    guest.refused("abort", "not_allowed");
    assert_has!(guest.run("leave").one("kept"), {"token": token});
    let_days_pass(&folder, 6);
    let hosted = server.program().run(&format!("resume {host}")).one("hosted").clone();
    assert_has!(hosted, {"code": code, "players": ["Guest1", "Guest2"], "token": host});
    assert_has!(standing(&server, &token), {"status": "waiting", "seat": 1, "code": code});
    let_days_pass(&folder, 2);
    eventually(|| {
        let mut late = server.program();
        late.begin(&format!("resume {token}"));
        late.finish().1["code"] == "not_found"
    });
    server.program().refused(&format!("join {code}"), "not_found");
    assert_eq!(select::<u32>(&database(&folder), "SELECT count(*) FROM seats"), 0);
}

#[test]
fn a_kept_game_waits_for_its_host_whatever_the_clock() {
    for clock in ["", "0.001+0"] {
        let server = Server::lobby("--grace 0");
        let (code, host) = host_and_go(&server, &format!("kalah keep {clock}"));
        let mut guest = server.program();
        guest.send(&format!("join {code}"));
        assert_has!(guest.next("paused"), {"paused": true, "waiting_for": [0]});
        assert!(server.resume(&host).state["ask"].is_number());
        assert_has!(guest.next("paused"), {"paused": false});
    }
}

#[test]
fn only_a_table_that_is_not_kept_dies_with_its_host_and_the_text_says_so() {
    let server = Server::lobby("");
    assert_says(server.terminal().run("host"), "'keep'");
    let mut host = server.terminal();
    assert_says(host.run("host keep"), "waits a week");
    assert_says(host.hang_up(), format!("resume {}", host.token()));
}

#[test]
fn kept_games_count_against_their_address_across_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "--max-per-address 2");
    let tokens = ["keep", "3d"].map(|terms| host_and_go(&server, terms).1);
    server.kill();
    let server = Server::storing(&folder, "--max-per-address 2");
    let mut player = server.program();
    for command in ["host keep", "bot 1d", "play 1d"] {
        assert_says(player.refused(command, "server_full"), "2 kept games");
    }
    player.run("bot");
    player.refused("pause", "server_full");
    player.run("leave");
    player.run(&format!("resume {}", tokens[0]));
    assert_eq!(player.run("abort").kinds(), ["closed"]);
    player.run("host keep");
    assert_has!(player.query(&format!("mine {}", tokens[0])), {"games": [], "gone": [tokens[0]]});
}

#[test]
fn a_damaged_row_of_a_kept_game_fails_only_that_game() {
    for damage in ["vacant = '[7]'", "pending = '{}'", "owner = 'x'"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::storing(&folder, "");
        let tokens = ["3d", "3d"].map(|terms| host_and_go(&server, terms).1);
        server.kill();
        execute(&database(&folder), &format!("UPDATE kept SET {damage} WHERE game = 1"));
        let server = Server::storing(&folder, "");
        server.program().refused(&format!("resume {}", tokens[0]), "storage_failed");
        server.resume(&tokens[1]);
    }
}

#[test]
fn a_stand_in_moves_in_a_slow_game_that_nobody_is_at() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut table = server.table::<3>("nimmt:players=3 1d");
    for player in &mut table[..2] {
        player.run(&player.legal()[0].clone());
    }
    server.kill();
    let_days_pass(&folder, 1);
    let server = Server::storing(&folder, "");
    eventually(|| table[..2].iter().any(|it| standing(&server, &it.token())["your_move"] == true));
}

#[test]
fn a_refused_challenge_or_name_changes_nothing_at_a_kept_table() {
    let server = Server::lobby("");
    let (code, _) = host_and_go(&server, "3d");
    let mut guest = server.after("name Guest1");
    guest.run(&format!("join {code}"));
    guest.refused("name Guest1", "name_taken");

    let [mut south, north] = server.table("3d");
    south.refused(&format!("challenge {}", text(&north.start["players"][1])), "already_playing");
    south.run("1");
}

#[test]
fn without_a_database_a_kept_table_is_not_the_first_to_be_forgotten() {
    let server = Server::lobby("--ephemeral");
    for _ in 0..1001 {
        server.after_a_move().hang_up();
    }
    let (code, _) = host_and_go(&server, "keep");
    server.after(&format!("join {code}"));
}
