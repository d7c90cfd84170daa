//! Tournaments through `kill -9`, a failing disk and damage.

use std::collections::{BTreeMap, HashSet};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};

use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::support::club::column;
use crate::support::database::{DAY_MS, database, execute, select};
use crate::support::{
    Program, Server, TIMEOUT, Terminal, assert_has, eventually, items, number, rng, text, tuned,
};

const ENTRANTS: usize = 64;
const ROUNDS: u64 = 6;

/// Plays at random until the final standings, and comes back after each kill in one of three ways.
/// Returns the last `over` that it saw of each game, and reports each new one.
fn play(
    (index, first): (usize, Program),
    code: &str,
    restarts: &Receiver<SocketAddr>,
    results: &Sender<()>,
) -> BTreeMap<String, Value> {
    let (key, place, mut seat) = (first.key(), first.tournament_token(), None);
    let (mut terminal, mut seen, mut rng) = (first.terminal, BTreeMap::new(), rng(index as u64));
    loop {
        while let Some(line) = terminal.try_line() {
            let Ok(event) = serde_json::from_str::<Value>(&line) else { continue };
            match &*text(&event["event"]) {
                "start" => seat = Some(text(&event["token"])),
                "state" => {
                    let word = items(&event["legal"]).choose(&mut rng).map(text);
                    word.map(|word| {
                        terminal.try_write(format!("move {word} @{}\n", event["ask"]).as_bytes())
                    });
                }
                "over" => match seen.insert(text(&event["id"]), event.clone()) {
                    Some(before) => assert_eq!(before, event),
                    None => _ = results.send(()),
                },
                "standings" if event["finished"] == true => return seen,
                "error" => assert_eq!(event["code"], "stale_move", "{event}"),
                _ => {}
            }
        }
        let command = match index % 3 {
            // A login does not return to a tournament that is over.
            0 => format!("login {key}\nstandings {code}"),
            1 => format!("resume {place}"),
            _ => format!("resume {}", seat.as_ref().unwrap_or(&place)),
        };
        // If the server has been killed again already, the next address follows.
        let connect = || TcpStream::connect(restarts.recv_timeout(TIMEOUT).unwrap());
        terminal =
            Terminal::new(tuned(std::iter::repeat_with(connect).find_map(Result::ok).unwrap()));
        terminal.try_write(format!("mode json\n{command}\n").as_bytes());
    }
}

#[test]
fn a_rated_swiss_medley_of_64_ends_correctly_through_seven_kills() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, path) = (Server::storing(&folder, ""), database(&folder));
    let (code, mut maker) = server.tournament("swiss kalah/micro-wari rounds=6 break=0 rated");
    let enter = |number| {
        let mut entrant = server.register(&format!("P{number}"));
        entrant.run(&format!("tournament join {code}"));
        entrant
    };
    let entrants: Vec<_> = (0..ENTRANTS).map(enter).collect();
    let ((results, ended), mut kills_in_play) = (channel(), 0);
    let seen: Vec<_> = std::thread::scope(|scope| {
        let spawn = |entrant| {
            let ((address, restarts), results, code) = (channel(), results.clone(), &code);
            (address, scope.spawn(move || play(entrant, code, &restarts, &results)))
        };
        let (addresses, players): (Vec<_>, Vec<_>) =
            entrants.into_iter().enumerate().map(spawn).unzip();
        maker.run("tournament start");
        // Each game is reported by two. So these fall at a start, inside rounds and at their ends.
        for reports in [0, 20, 44, 40, 24, 63, 70] {
            (0..reports).for_each(|_| ended.recv_timeout(TIMEOUT).unwrap());
            server.kill();
            kills_in_play += select::<u32>(&path, "SELECT finished IS NULL FROM tournaments");
            server = Server::storing(&folder, "");
            addresses.iter().for_each(|player| _ = player.send(server.address));
        }
        players.into_iter().map(|player| player.join().unwrap()).collect()
    });

    assert!(kills_in_play >= 5, "the players were too fast for the kills");
    let mut reader = server.program();
    assert_has!(reader.query(&format!("tournament show {code}")), {"ending": "complete", "round": ROUNDS});
    let table = reader.query(&format!("crosstable {code}"));
    let (mut games, mut points) = (HashSet::new(), 0.0);
    for player in items(&table["players"]) {
        let (name, results) = (text(&player["name"]), items(&player["results"]));
        let own = &seen[name[1..].parse::<usize>().unwrap()];
        assert_eq!(
            results.iter().map(|it| number(&it["opponent"])).collect::<HashSet<_>>().len(),
            6
        );
        for result in results {
            assert_eq!(result.get("forfeit"), None);
            games.insert(text(&result["id"]));
            // A game may end in the moment of a kill, unseen.
            let Some(over) = own.get(&text(&result["id"])) else { continue };
            let won = over["winners"] == json!([usize::from(result["side"] == "north")]);
            assert_eq!(
                result["points"],
                if over["winners"] == json!([]) { 0.5 } else { f64::from(won) }
            );
        }
        assert!(own.keys().all(|id| results.iter().any(|result| result["id"] == **id)));
        let ratings = reader.query(&format!("profile {name}"))["ratings"].clone();
        assert_eq!(column(&ratings, "games"), json!([3, 3]));
        let halves: u64 =
            items(&ratings).iter().map(|it| 2 * number(&it["wins"]) + number(&it["draws"])).sum();
        assert_eq!(player["points"], halves as f64 / 2.0);
        points += player["points"].as_f64().unwrap();
    }
    let boards = ENTRANTS as u32 / 2 * ROUNDS as u32;
    assert_eq!((games.len() as u32, points), (boards, boards.into()));
    let count = |table| select::<u32>(&path, &format!("SELECT count(*) FROM {table}"));
    assert_eq!(["games", "boards", "rating_changes"].map(count), [boards, boards, 2 * boards]);
}

#[test]
fn after_a_restart_a_round_that_nobody_returns_to_ends_with_a_fresh_grace() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let (code, mut maker) = server.tournament("swiss rounds=2");
    let mut entrants = server.entrants::<2>(&code);
    maker.run("tournament start");
    entrants.iter_mut().for_each(|entrant| drop(entrant.next("state")));
    server.stop();
    assert_eq!(maker.bye("shutdown")["token"], maker.tournament_token());

    let server = Server::storing(&folder, "--grace 0.5");
    let mut maker = server.resume(&maker.tournament_token());
    eventually(|| maker.last("tournament")["status"] == "finished");
    let board = json!({"south": entrants[0].start["players"][0], "north": entrants[0].start["players"][1], "id": entrants[0].id(), "result": "--"});
    assert_eq!(maker.last("standings")["boards"], json!([board]));
}

#[test]
fn a_slow_tournament_goes_on_while_nobody_is_connected() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let (code, mut maker) = server.tournament("robin oware 2d break=0");
    for name in ["Ann", "Ben", "Cy"] {
        let mut entrant = server.register(name);
        entrant.run(&format!("tournament join {code}"));
        entrant.terminal.hang_up();
    }
    maker.run("tournament start");
    for name in ["Ben", "Cy"] {
        let mut entrant = server.log_in(name);
        assert!(entrant.start.is_null());
        let game = entrant.query("mine")["games"][0].clone();
        assert_has!(game, {"your_move": true, "tournament": code});
        entrant.run(&format!("resume {}", text(&game["token"])));
        entrant.run("1");
    }
    server.kill();
    execute(&database(&folder), &format!("UPDATE kept SET due = due - 3 * {DAY_MS}"));

    let server = Server::storing(&folder, "");
    let mut maker = server.resume(&maker.tournament_token());
    eventually(|| maker.last("tournament")["round"] == 2);
    assert_has!(maker.last("standings")["players"][0], {"name": "Cy", "points": 1.0});
    assert_has!(server.log_in("Ann").query("mine")["games"][0], {"players": ["Ann", "Ben"], "your_move": true});
}

#[test]
#[cfg(target_os = "linux")]
fn a_round_that_cannot_be_stored_is_not_shown_and_begins_once_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let (server, path) = (Server::storing(&folder, ""), database(&folder));
    let (code, mut maker) = server.tournament("robin");
    let [mut entrant, _other] = server.entrants(&code);
    server.limit(rlimit::Resource::FSIZE, 0);
    server.program().refused(&format!("tournament join {code}"), "storage_failed");
    maker.refused("tournament start", "storage_failed");
    server.limit(rlimit::Resource::FSIZE, u64::MAX);
    assert_has!(maker.last("tournament"), {"status": "open", "entrants": 2});

    execute(
        &path,
        "CREATE TRIGGER fault BEFORE INSERT ON seats BEGIN SELECT raise(ABORT, 'a fault'); END",
    );
    maker.run("tournament start");
    assert!(entrant.drain().all("pairing").is_empty());
    assert_eq!(select::<u32>(&path, "SELECT count(*) FROM boards"), 0);
    execute(&path, "DROP TRIGGER fault");
    assert_eq!(entrant.next("start")["round"], 1);
}

#[test]
fn damage_to_one_tournament_or_one_game_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let ((broken, _), (code, mut maker)) = (server.tournament("swiss"), server.tournament("swiss"));
    let _entrants = server.entrants::<2>(&code);
    maker.run("tournament start");
    server.kill();
    let damage = format!(
        "UPDATE tournaments SET state = '{{' WHERE code = '{broken}'; UPDATE games SET game = 'x'"
    );
    execute(&database(&folder), &damage);

    let server = Server::storing(&folder, "");
    assert!(server.log().contains("cannot reopen a stored tournament"));
    let mut maker = server.resume(&maker.tournament_token());
    maker.refused(&format!("standings {broken}"), "storage_failed");
    maker.run("tournament end");
    eventually(|| maker.last("tournament")["status"] == "finished");
    assert_eq!(column(&maker.last("standings")["boards"], "result"), json!(["--"]));
}
