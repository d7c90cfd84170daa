//! Challenging an account holder who is not connected.

use serde_json::json;

use crate::support::club::{PASSWORD, column};
use crate::support::{Server, assert_has, assert_says, text};

#[test]
fn a_slow_challenge_waits_through_a_kill_until_its_account_accepts() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    server.register("Ben").terminal.hang_up();
    let mut ann = server.register("Ann");
    assert_says(ann.refused("challenge Ben oware 5+3", "not_found"), "challenge Ben 3d");
    let made = ann.run("challenge ben oware 3d rated north");
    assert_has!(made.one("challenge"), {"to": "Ben", "open": true, "kept": true, "incoming": false});
    let join = format!("join {}", text(&made.one("hosted")["code"]));
    server.register("Eve").refused(&join, "not_allowed");
    server.kill();

    let server = Server::storing(&folder, "");
    server.program().refused(&join, "not_allowed");
    let mut ben = server.program();
    let told = ben.run(&format!("login Ben {PASSWORD}"));
    assert_has!(told.one("challenge"), {"from": "Ann", "incoming": true, "rated": true, "clock": "3d"});
    assert_has!(ben.run("accept").one("challenge"), {"status": "accepted"});
    assert_has!(ben.start, {"players": ["Ben", "Ann"], "rated": true});
    ben.run("1");
    assert_eq!(ben.query("mine").get("challenges"), None);
    assert_eq!(column(&server.log_in("Ann").query("mine")["games"], "your_move"), json!([true]));
}

#[test]
fn it_is_declined_or_withdrawn_whether_or_not_its_challenger_is_there() {
    let server = Server::lobby("");
    server.register("Ben").terminal.hang_up();
    let [mut here, mut gone, mut fickle] = ["Here", "Gone", "Fickle"].map(|name| {
        let mut challenger = server.after(&format!("name {name}"));
        challenger.run("challenge Ben 2d");
        challenger
    });
    let token = text(&gone.query("token")["token"]);
    gone.terminal.hang_up();
    assert_has!(fickle.run("abort").one("challenge"), {"status": "withdrawn"});

    let mut ben = server.log_in("Ben");
    assert_eq!(column(&ben.query("mine")["challenges"], "from"), json!(["Here", "Gone"]));
    assert_has!(ben.run("decline here").one("challenge"), {"from": "Here", "status": "declined"});
    assert_eq!(here.drain().kinds(), ["challenge", "closed"]);
    ben.run("bot");
    ben.refused("no", "not_found");
    ben.run("leave");
    assert_has!(ben.run("no").one("challenge"), {"from": "Gone"});
    assert_eq!(here.query(&format!("mine {token}"))["gone"], json!([token]));
    ben.refused("yes", "not_found");
}

#[test]
fn at_most_eight_wait_for_one_account() {
    let server = Server::lobby("");
    server.register("Ben").terminal.hang_up();
    let mut pest = server.program();
    (0..8).for_each(|_| drop(pest.run("challenge Ben 1d")));
    pest.refused("challenge Ben 1d", "busy");
}
