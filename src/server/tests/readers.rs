//! Readers that are slow, or that stop.

use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::{Client, all, start, start_with};
use crate::server::{Config, Server};
use crate::store::Store;

const LONG_MOVE: &str = include_str!("../../../tests/fixtures/long-move.txt");
const SMALL_PIPE: usize = 4096;

/// A talker, and an opponent with a small pipe.
async fn chat_table(server: &Server) -> [Client; 2] {
    let mut talker = Client::connect(server).await;
    let mut slow = Client::connect_from(server, 2, SMALL_PIPE).await;
    talker.run("play kalah").await;
    slow.run("play kalah").await;
    [talker, slow]
}

async fn say_a_megabyte(talker: &mut Client) {
    for _ in 0..1000 {
        talker.run(&format!("say {}", "x".repeat(1000))).await;
    }
}

#[tokio::test(start_paused = true)]
async fn chat_is_dropped_rather_than_a_player_or_a_move() {
    let [mut talker, mut slow] = chat_table(&start(true, None)).await;
    for word in ["3", "1"] {
        say_a_megabyte(&mut talker).await;
        talker.run(word).await;
    }
    say_a_megabyte(&mut talker).await;
    let events = slow.run("").await;
    let moves: Vec<_> = all(&events, "state").iter().map(|state| &state["last"]["move"]).collect();
    assert_eq!(moves, ["3", "1"]);
    assert!(all(&events, "chat").len() < 300 && all(&events, "skipped").len() == 1);
    slow.run("1").await;
}

#[tokio::test(start_paused = true)]
async fn a_players_chat_is_slower_than_a_slow_reader() {
    let server = start_with(Config::for_tests(), Store::in_memory());
    let [mut talker, mut slow] = chat_table(&server).await;
    let reader = tokio::spawn(async move {
        while slow.expect("chat").await["text"] != "end" {
            sleep(Duration::from_millis(50)).await;
        }
    });
    let (line, mut said) = (format!("say {}", "x".repeat(950)), 0);
    for _ in 0..60 * 95 {
        let answer = talker.attempt(&line).await.pop().unwrap();
        assert!(answer["event"] == "ok" || answer["code"] == "too_fast");
        said += usize::from(answer["event"] == "ok");
        sleep(Duration::from_secs(1) / 95).await;
    }
    assert!((32 + 120..32 + 130).contains(&said), "{said}");
    sleep(Duration::from_secs(1)).await;
    talker.run("say end").await;
    reader.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_reader_that_takes_nothing_is_dropped_and_a_player_gets_longer() {
    let server = start(true, None);
    let [mut talker, _deaf] = chat_table(&server).await;
    let id = talker.expect("start").await["id"].clone();
    let mut spectator = Client::connect_from(&server, 3, SMALL_PIPE).await;
    spectator.run(&format!("watch {}", id.as_str().unwrap())).await;
    let began = Instant::now();
    say_a_megabyte(&mut talker).await;
    sleep(Duration::from_secs(11)).await;
    assert_eq!(server.shared.metrics.dropped_readers.get(), 1);
    talker.expect("presence").await;
    assert_eq!(began.elapsed().as_secs(), 90);
}

/// Plays up to the long move. Returns the players with its mover first, the move, and the id.
async fn before_the_long_move(server: &Server) -> ([Client; 2], &'static str, String) {
    let mut words = LONG_MOVE.split_whitespace();
    let (game, last) = (words.next().unwrap(), words.next_back().unwrap());
    let mut players = Client::pair_for(server, game).await;
    let id = players[0].expect("start").await["id"].as_str().unwrap().into();
    for word in words {
        players[0].run(word).await;
        players.reverse();
    }
    (players, last, id)
}

async fn watch_in_detail(server: &Server, host: u8, id: &str) -> Client {
    let mut spectator = Client::connect_from(server, host, SMALL_PIPE).await;
    spectator.run("mode json detail").await;
    spectator.run(&format!("watch {id}")).await;
    spectator
}

fn steps(state: &Value) -> usize {
    state["steps"].as_array().unwrap().len()
}

#[tokio::test(start_paused = true)]
async fn a_slow_spectator_skips_to_the_latest_state() {
    let server = start(true, None);
    let ([mut mover, mut other], long_move, id) = before_the_long_move(&server).await;
    let mut spectator = watch_in_detail(&server, 2, &id).await;
    for _ in 0..110 {
        mover.run(long_move).await;
        mover.run("undo").await;
        other.run("undo").await;
    }
    let played = mover.run(long_move).await;
    mover.run("resign").await;

    let events = spectator.run("").await;
    let states = all(&events, "state");
    assert!(steps(states[0]) > 7600 && states.len() < 20, "{}", states.len());
    assert_eq!(states.last().unwrap()["position"], played.last().unwrap()["position"]);
    assert_eq!(events.last().unwrap()["event"], "over");
    let after_skip = events.iter().skip_while(|event| event["event"] != "skipped");
    let first = after_skip.into_iter().find(|event| event["event"] == "state").unwrap();
    assert_eq!((&first["cause"], steps(first)), (&"look".into(), 0));
}

#[tokio::test(start_paused = true)]
async fn an_address_that_holds_its_memory_gets_long_moves_without_their_steps() {
    let server = start_with(Config::for_tests(), Store::in_memory());
    let ([mut mover, _other], long_move, id) = before_the_long_move(&server).await;
    let mut spectators = Vec::new();
    for host in [2, 3] {
        spectators.push(watch_in_detail(&server, host, &id).await);
    }
    let permit = server.gate.admit(std::net::IpAddr::from([127, 0, 0, 2]).into()).unwrap();
    let held: Vec<_> = std::iter::from_fn(|| permit.quota.reserve(1 << 20)).collect();
    assert_eq!(held.len(), 32);

    mover.run(long_move).await;
    let (short, whole) = (spectators[0].expect("state").await, spectators[1].expect("state").await);
    assert_eq!((steps(&short), &short["layout"]), (0, &whole["layout"]));
    assert!(steps(&whole) > 7600);
    let refusal = spectators[0].attempt("record").await.pop().unwrap();
    assert_eq!(refusal["code"], "busy");
}

#[tokio::test]
async fn all_addresses_together_hold_a_bounded_memory() {
    let server = start_with(Config::for_tests(), Store::in_memory());
    let reserve = |host| {
        let permit = server.gate.admit(std::net::IpAddr::from([10, 0, 0, host]).into());
        permit.unwrap().quota.reserve(1 << 20)
    };
    let mut held: Vec<_> = (0..=255).filter_map(reserve).collect();
    assert_eq!(held.len(), 128);
    held.pop();
    assert!(reserve(0).is_some());
}
