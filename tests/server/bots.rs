//! Playing the computer, and asking it for hints.

use serde_json::json;

use crate::support::{Server, assert_has, assert_says, replayed, rng, text};

#[test]
fn a_bot_finishes_a_game_of_each_family() {
    let server = Server::lobby("--seed 1");
    for game in ["kalah", "oware", "sungka", "bao", "omweso", "tchouba:pits=6", "nimmt:deals=1"] {
        let mut player = server.after(&format!("bot {game} 1"));
        assert_has!(player.start, {"game": game, "seat": 0, "bots": [1]});
        let over = player.play_to_the_end(&mut rng(15));
        assert_eq!(over["reason"], "rules");
        assert_has!(replayed(&player.record()).pop().unwrap(), {"score": over["score"]});
    }
}

#[test]
fn every_level_answers_a_move() {
    let server = Server::lobby("");
    for level in 1..=5 {
        let mut player = server.after(&format!("bot kalah:pits=3 {level}"));
        assert_says(text(&player.start["players"][1]), level.to_string());
        player.run("1");
        player.await_turn();
        assert_eq!(player.state["last"]["seat"], 1);
    }
}

#[test]
fn one_who_is_kept_waiting_is_offered_a_bot_for_the_same_game() {
    let server = Server::lobby("");
    let mut person = server.terminal();
    assert_says(person.run("play oware 5+3"), "'bot'");
    assert_says(person.run("bot"), "Oware (5+3) against");
    assert_eq!(server.program().query("tables")["waiting"], json!([]));
}

#[test]
fn a_game_with_a_number_in_its_name_is_no_level() {
    let server = Server::lobby("");
    assert_eq!(server.after("bot 6 nimmt! 1").start["game"], "nimmt");
}

#[test]
fn bots_fill_the_empty_seats_of_a_hosted_table() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("nimmt:players=5,deals=1");
    let mut guest = server.after(&format!("join {code}"));
    host.run("bot 1");
    assert_has!(guest.next("start"), {"seat": 1, "bots": [2, 3, 4]});
    guest.run("leave");
    assert_eq!(host.play_to_the_end(&mut rng(16))["reason"], "rules");
}

#[test]
fn a_bot_agrees_to_undos_and_rematches_but_not_draws() {
    let server = Server::lobby("");
    let mut player = server.after("bot 1");
    let start = player.state["position"].clone();
    assert_eq!(player.run("draw").one("offer")["status"], "declined");
    player.run("1");
    player.await_turn();
    player.run("undo");
    assert_has!(player.state, {"ply": 0, "position": start});
    player.run("resign");
    assert_has!(player.run("rematch").one("start"), {"seat": 1, "bots": [0]});
    assert!(player.await_turn());
}

#[test]
fn a_seed_repeats_a_bots_choices_and_without_one_they_vary() {
    let game = |server: &Server| {
        let mut player = server.after("bot oware 1");
        player.play_to_the_end(&mut rng(17));
        replayed(&player.record())
    };
    assert_eq!(game(&Server::lobby("--seed 1")), game(&Server::lobby("--seed 1")));
    let server = Server::lobby("");
    assert_ne!(game(&server), game(&server));
}

#[test]
fn a_hint_is_a_legal_move_with_a_reason_and_the_table_is_told() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("oware");
    let hint = south.query("hint");
    assert!(text(&hint["reason"]).contains(' '));
    assert_eq!(north.drain().0, [json!({"event": "hinted", "seat": 0})]);
    south.run(&text(&hint["move"]));
}

#[test]
fn a_bot_that_was_thinking_when_the_server_died_moves_after_the_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut player = server.after("bot oware 5");
    player.run("1");
    server.kill();
    let server = Server::storing(&folder, "");
    let mut back = server.resume(&player.token());
    assert_eq!(back.start, player.start);
    assert!(back.await_turn());
    assert_has!(back.state["last"], {"seat": 1});
}
