//! No game is lost when the server stops, however it stops.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::support::{GameRng, Program, Server, number, replayed, rng};

/// Plays as fast as it can until the server goes, and returns every state that either player saw.
fn play_until_cut_off(
    mut table: [Program; 2],
    rng: &mut GameRng,
    moved: mpsc::Sender<()>,
) -> Vec<Value> {
    while let Some(mover) = table.iter_mut().find(|player| player.is_asked()) {
        let (ply, word) = (mover.ply(), mover.legal().choose(rng).unwrap().clone());
        mover.terminal.try_write(format!("{word}\n").as_bytes());
        let hears_it = |player: &mut Program| {
            std::iter::from_fn(|| player.try_event()).any(|event| event["ply"] == ply + 1)
        };
        if !table.iter_mut().all(hears_it) {
            break;
        }
        moved.send(()).unwrap();
    }
    drop(moved);
    table.iter_mut().for_each(|player| drop(player.terminal.rest()));
    let lines = table.iter().flat_map(|player| &player.terminal.seen);
    let events = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.filter(|event| event["event"] == "state").collect()
}

/// Stops a server again and again with moves in flight at 20 tables.
fn assert_no_move_is_lost(stops: u64, stop: fn(&mut Server)) {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut tables: Vec<[Program; 2]> = (0..20).map(|_| server.table("toguz 60+1")).collect();
    let tokens: Vec<_> = tables.iter().map(|table| table.each_ref().map(Program::token)).collect();
    let mut seen = vec![Vec::new(); tables.len()];
    for round in 0..stops {
        let (moved, moves) = mpsc::channel();
        thread::scope(|scope| {
            for (seed, (table, seen)) in (100 * round..).zip(tables.drain(..).zip(&mut seen)) {
                let moved = moved.clone();
                scope.spawn(move || seen.extend(play_until_cut_off(table, &mut rng(seed), moved)));
            }
            drop(moved);
            let moment = rng(round).random_range(20..250);
            assert_eq!(moves.iter().take(moment).count(), moment, "the games ended too soon");
            stop(&mut server);
        });
        server = Server::storing(&folder, "");
        tables.extend(tokens.iter().map(|two| two.each_ref().map(|token| server.resume(token))));
        for (table, seen) in tables.iter().zip(&seen) {
            let latest = seen.iter().map(|state| number(&state["ply"])).max().unwrap();
            assert!((latest..=latest + 1).contains(&table[0].ply()), "{}", table[0].state);
        }
    }
    for (mut table, seen) in tables.into_iter().zip(seen) {
        let kept = replayed(&table[0].record());
        for state in seen {
            assert_eq!(kept[number(&state["ply"]) as usize]["position"], state["position"]);
        }
    }
}

#[test]
fn every_move_that_anyone_saw_survives_kill_9() {
    assert_no_move_is_lost(6, Server::kill);
}

#[test]
fn sigterm_under_load_leaves_every_game_resumable() {
    assert_no_move_is_lost(2, Server::stop);
}

#[test]
fn clocks_survive_and_wait_for_their_owners() {
    for stop in [Server::kill, Server::stop] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::storing(&folder, "");
        let [mut south, north] = server.table("kalah 5+7");
        let began = Instant::now();
        south.run("1");
        let (south_clock, tokens) = (south.clock(0), [south.token(), north.token()]);
        stop(&mut server);
        let most_spent = began.elapsed().as_millis() as u64 + 1;

        let server = Server::storing(&folder, "");
        let mut south = server.resume(&tokens[0]);
        let clocks = south.state["clocks"].clone();
        assert_eq!(south.clock(0), south_clock);
        assert!((300_000 - most_spent..=300_000).contains(&south.clock(1)), "{clocks}");
        server.let_pass(Duration::from_millis(60));
        assert_eq!(south.run("board").one("state")["clocks"], clocks);
        let _north = server.resume(&tokens[1]);
        server.let_pass(Duration::from_millis(60));
        south.run("board");
        assert!(south.clock(1) < number(&clocks[1]));
    }
}

#[test]
fn an_ask_from_before_a_restart_still_names_its_decision() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let (code, mut host) = server.host("");
    let _guest = server.after(&format!("join {code}"));
    let answered = host.next("state")["ask"].clone();
    host.run("3");
    server.kill();

    let server = Server::storing(&folder, "");
    let mut back = server.resume(&host.token());
    back.refused(&format!("move 1 @{answered}"), "stale_move");
    back.run(&format!("move 1 @{}", host.state["ask"]));
    assert_eq!(server.after(&format!("watch {code}")).id(), host.id());
    assert_eq!(back.query("tables")["total"], 0, "the private game stays unlisted");
    assert_ne!(server.after("bot").state["ask"], answered);
}
