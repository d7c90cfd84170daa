//! Account holders in tournaments: several devices, logging out, bans, and fair play.

use serde_json::json;

use crate::support::club::{PASSWORD, column};
use crate::support::{Program, Server, assert_has, text};

/// Ann has made a rated round robin, and both have entered it.
fn ann_and_ben(server: &Server, clock: &str) -> (String, [Program; 2]) {
    let mut players = [server.register("Ann"), server.register("Ben")];
    let code = text(&players[0].last(&format!("tournament new robin {clock} rated"))["code"]);
    players.iter_mut().for_each(|player| drop(player.run(&format!("tournament join {code}"))));
    (code, players)
}

#[test]
fn a_maker_cannot_win_a_game_by_removing_the_opponent() {
    let server = Server::lobby("");
    let (code, [mut ann, mut ben]) = ann_and_ben(&server, "5+0");
    ann.run("tournament start");
    ben.next("start");
    assert!(ann.run(&format!("tournament remove ben {code}")).all("over").is_empty());
    assert_eq!(server.resume(&ben.tournament_token()).id(), ann.id());
    assert_eq!(column(&ann.run("resign").one("rated")["players"], "change"), json!([-162, 162]));
}

#[test]
fn a_second_device_takes_over_once_the_first_has_gone_and_no_sooner() {
    let server = Server::lobby("");
    let (_, [mut ann, mut ben]) = ann_and_ben(&server, "5+0");
    let (mut anns_laptop, mut bens_phone) = (server.log_in("Ann"), server.log_in("Ben"));
    ben.terminal.hang_up();
    anns_laptop.run("tournament start");
    assert_eq!(ann.next("start")["id"], bens_phone.next("start")["id"]);
    assert!(anns_laptop.drain().all("start").is_empty() && anns_laptop.start.is_null());
}

#[test]
fn a_connection_that_is_logged_out_neither_plays_nor_runs_the_tournament() {
    let server = Server::lobby("");
    let (_, [mut intruder, mut ben]) = ann_and_ben(&server, "5+0");
    let mut ann = server.log_in("Ann");
    ann.run(&format!("password {PASSWORD} NewPassword"));
    intruder.next("logged_out");
    intruder.refused("tournament start", "not_allowed");
    ann.run("tournament start");
    assert_eq!(ben.next("start")["id"], ann.id());
    intruder.drain();
    assert!(intruder.start.is_null());
}

#[test]
fn a_banned_account_is_not_seated_even_if_it_came_back_by_token() {
    let key = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&key, "the operator's key").unwrap();
    let server = Server::lobby(&format!("--operator-key-file {}", key.path().display()));
    let (code, [mut ann, mut ben]) = ann_and_ben(&server, "5+0");
    ann.terminal.hang_up();
    let (mut by_token, mut operator) =
        (server.resume(&ann.tournament_token()), server.after("operator the operator's key"));
    operator.run("ban Ann");
    by_token.refused("tournament start", "banned");
    operator.run(&format!("tournament start {code}"));
    ben.next("start");
    by_token.drain();
    assert!(by_token.start.is_null());
    assert_has!(operator.last(&format!("tournament remove Ann {code}")), {"players": ["Ben"]});
    assert!(server.log().contains(&format!("remove Ann {code}")));
}

#[test]
fn a_slow_round_does_not_disturb_a_game_that_is_being_played() {
    let server = Server::lobby("");
    let (_, [mut ann, mut ben]) = ann_and_ben(&server, "3d");
    ben.run("bot");
    ann.run("tournament start");
    let kinds = ben.drain().kinds();
    assert_eq!(kinds.last().unwrap(), "pairing", "{kinds:?}");
}
