//! Rated games, the ladder and profiles.

use std::collections::HashSet;

use serde_json::json;

use crate::support::club::column;
use crate::support::database::{DAY_MS, database, execute, select};
use crate::support::{Program, Server, assert_has, items, play_some, rng, text};

/// The host has south.
fn hosted(host: &mut Program, guest: &mut Program, terms: &str) {
    let code = text(&host.run(&format!("host {terms}")).one("hosted")["code"]);
    guest.run(&format!("join {code}"));
    host.drain();
}

#[test]
fn a_result_moves_both_ratings_which_show_everywhere_and_outlast_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let (mut ann, mut ben) = (server.register("Ann"), server.register("Ben"));
    hosted(&mut ann, &mut ben, "oware rated");
    let new = json!({"rating": 1500, "provisional": true});
    assert_has!(ann.start, {"rated": true, "serious": true, "ratings": [new, new]});
    ann.refused("hint", "not_allowed");
    let ended = ben.run("resign");
    assert_eq!(ended.kinds(), ["over", "rated"]);
    assert_eq!(column(&ended.one("rated")["players"], "change"), json!([162, -162]));
    server.kill();

    let server = Server::storing(&folder, "");
    let (mut ann, mut guest) = (server.log_in("Ann"), server.program());
    let ladder = ann.query("ratings oware");
    assert_has!(ladder["players"][0], {"name": "Ann", "rating": 1662, "deviation": 290, "games": 1, "provisional": true});
    assert_has!(ladder["players"][1], {"name": "Ben", "rank": 2, "rating": 1338, "losses": 1});
    assert_eq!((&ladder["own"], &ladder["total"]), (&ladder["players"][0], &json!(2)));
    assert_has!(guest.query("ratings"), {"game": "kalah", "players": []});
    let profile = guest.query("profile ann");
    assert_has!(profile["ratings"][0], {"game": "oware", "rating": 1662, "deviation": 290, "games": 1});
    assert_eq!(column(&profile["ratings"][0]["history"], "rating"), json!([1662]));
    assert_has!(profile["games"][0], {"id": ben.id(), "winners": [0]});
    assert_eq!(guest.query("history Ben")["games"], profile["games"]);

    let shown = json!({"rating": 1662, "provisional": true});
    assert_has!(guest.query("who")["people"][1], {"name": "Ann", "account": true, "rating": shown, "game": "oware"});
    assert_eq!(guest.run("challenge Ann oware").one("challenge")["ratings"], json!([null, shown]));
    ann.run("play oware");
    assert_eq!(guest.query("tables")["waiting"][0]["ratings"], json!([shown]));
}

#[test]
fn what_cannot_be_rated_is_refused_before_it_begins() {
    let server = Server::lobby("");
    let (mut ann, mut guest) = (server.register("Ann"), server.after("name Gus"));
    for asked in ["play rated", "host rated", "bot rated", "challenge Ann rated"] {
        guest.refused(asked, "not_logged_in");
    }
    ann.refused("challenge Gus rated", "not_logged_in");
    ann.refused("bot rated", "not_allowed");
    let position = r#"{"south":[1,0,0,0,0,1],"north":[1,0,0,0,0,1],"turn":"south"}"#;
    for terms in ["kalah:pits=3 rated", "nimmt:players=3 rated", &format!("rated from {position}")]
    {
        ann.refused(&format!("host {terms}"), "bad_argument");
    }
    let join = format!("join {}", text(&ann.run("host rated").one("hosted")["code"]));
    ann.refused("bot", "not_allowed");
    guest.refused(&join, "not_logged_in");
    let mut phone = server.log_in("Ann");
    phone.refused(&join, "not_allowed");
    phone.refused("challenge Ann", "not_allowed");
    ann.run("play rated");
    assert_eq!(phone.run("play rated").kinds(), ["waiting"]);
    assert_eq!(phone.run("logout").kinds(), ["left", "logged_out", "named"]);
}

#[test]
fn casual_games_aborts_and_no_shows_move_no_rating_but_leaving_does() {
    let server = Server::lobby("--grace 0.05");
    let mut players = [server.register("Ann"), server.register("Ben")];
    let [ann, ben] = &mut players;
    for (terms, end) in [("", "resign"), ("rated", "abort")] {
        hosted(ann, ben, terms);
        assert_eq!(ben.run(end).kinds(), ["over"]);
    }
    let mut no_show = server.register("Cy");
    hosted(ann, &mut no_show, "rated");
    no_show.hang_up();
    ann.await_end();
    assert_has!(ann.query("ratings"), {"players": []});

    hosted(ann, ben, "rated");
    ann.run("leave");
    hosted(ann, ben, "rated keep");
    play_some(&mut players, 8, &mut rng(1));
    let [ann, mut ben] = players;
    ann.hang_up();
    ben.await_end();
    assert_has!(ben.query("profile")["ratings"][0], {"games": 2, "wins": 2});
}

#[test]
fn games_that_overlap_all_count() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["--ephemeral".into(), format!("--data {}", folder.path().display())] {
        let server = Server::lobby(&flags);
        let keys = ["Ann", "Ben"].map(|name| server.register(name).key());
        let mut tables =
            [(); 6].map(|()| keys.each_ref().map(|key| server.after(&format!("login {key}"))));
        tables.iter_mut().for_each(|[ann, ben]| hosted(ann, ben, "rated"));
        server.while_stalled(|| tables.iter_mut().for_each(|[_, ben]| ben.begin("resign")));
        let after = |[ann, _]: &mut [Program; 2]| {
            ann.next("rated")["players"][0]["rating"].as_u64().unwrap()
        };
        let mut ratings = tables.each_mut().map(after);
        ratings.sort_unstable();
        let profile = server.program().query("profile Ann");
        assert_has!(profile["ratings"][0], {"games": 6, "rating": ratings[5]});
        assert_eq!(column(&profile["ratings"][0]["history"], "rating"), json!(ratings));
        assert_eq!(HashSet::from(ratings).len(), 6);
    }
}

#[test]
fn a_result_and_its_ratings_are_stored_together_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (server, path) = (Server::storing(&folder, ""), database(&folder));
    let (mut ann, mut ben) = (server.register("Ann"), server.register("Ben"));
    hosted(&mut ann, &mut ben, "rated");
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON rating_changes WHEN new.account = 2
                 BEGIN SELECT raise(ABORT, 'a fault'); END";
    execute(&path, fault);
    ben.refused("resign", "storage_failed");
    let stored = "SELECT (SELECT count(*) FROM ratings) + (SELECT count(ended) FROM games)";
    assert_eq!(select::<u32>(&path, stored), 0);
    assert_has!(ann.query("profile"), {"ratings": [], "games": []});
    execute(&path, "DROP TRIGGER fault");
    ben.run("resign");
    assert_has!(ann.query("profile")["ratings"][0], {"games": 1, "rating": 1662});
}

#[test]
fn a_slow_game_that_runs_out_with_nobody_there_is_rated_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut players = [server.register("Ann"), server.register("Ben")];
    let [ann, ben] = &mut players;
    hosted(ann, ben, "oware 1d rated");
    play_some(&mut players, 2, &mut rng(1));
    server.kill();
    execute(&database(&folder), &format!("UPDATE kept SET due = due - 2 * {DAY_MS}"));

    let server = Server::storing(&folder, "");
    let mut back = players.each_ref().map(|player| server.resume(&player.token()));
    assert_has!(back[1].over, {"winners": [1], "reason": "timeout"});
    assert_has!(back[1].query("ratings oware")["players"][0], {"name": "Ben", "games": 1, "rating": 1662});
}

#[test]
fn the_rated_queue_draws_sides_by_lot_and_limits_aborts() {
    let server = Server::pairing("--lobby --max-rate 1000");
    let (mut ann, mut ben) = (server.register("Ann"), server.register("Ben"));
    let mut sides = HashSet::new();
    for _ in 0..40 {
        ann.run("play rated");
        ben.run("play rated");
        sides.insert(ben.start["seat"].to_string());
        ben.run("resign");
    }
    assert_eq!(sides.len(), 2);
    ann.run("play rated");
    for _ in 0..3 {
        ben.run("play rated");
        ben.run("abort");
    }
    ben.run("play rated");
    ben.refused("abort", "not_allowed");
}

#[test]
fn a_rematch_is_rated_from_the_new_ratings_and_private_games_stay_private() {
    let server = Server::lobby("");
    let (mut ann, mut ben) = (server.register("Ann"), server.register("Ben"));
    hosted(&mut ann, &mut ben, "rated");
    ben.run("resign");
    ann.run("rematch");
    ben.run("rematch");
    assert_eq!(column(&ben.start["ratings"], "rating"), json!([1338, 1662]));
    assert_eq!(column(&server.log_in("Ben").query("mine")["games"], "token"), json!([ben.token()]));
    ben.run("resign");

    hosted(&mut ann, &mut ben, "");
    ann.run("1");
    ann.run("resign");
    let lengths = [&mut ann, &mut ben].map(|it| items(&it.query("history Ann")["games"]).len());
    assert_eq!(lengths, [3, 2]);
}
