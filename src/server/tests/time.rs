//! Idle limits, pairing delays, and time that the server loses.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::task::block_in_place;
use tokio::time::{Instant, advance, sleep};

use super::{Client, all, start, start_with};
use crate::server::Config;
use crate::server::clock::MAX_GAP;
use crate::store::Store;

const IDLE: Duration = Duration::from_secs(600);

#[tokio::test(start_paused = true)]
async fn one_who_never_plays_is_warned_and_then_closed() {
    let (server, began) = (start(true, Some(IDLE)), Instant::now());
    let mut client = Client::connect(&server).await;
    assert_eq!(client.expect("idle_warning").await["closes_in_ms"], 60_000);
    client.send("").await;
    client.expect("idle_warning").await;
    assert_eq!(client.expect("bye").await["reason"], "idle");
    assert_eq!(began.elapsed().as_secs(), 540 + 600);
}

#[tokio::test(start_paused = true)]
async fn a_timing_mark_restarts_the_idle_time() {
    let mut client = Client::connect(&start(true, Some(IDLE))).await;
    client.expect("idle_warning").await;
    client.pipe.write_all(b"\xff\xfd\x06").await.unwrap();
    let marked = Instant::now();
    client.expect("bye").await;
    assert_eq!(marked.elapsed(), IDLE);
}

#[tokio::test(start_paused = true)]
async fn waiting_for_the_opponent_is_not_idleness() {
    let server = start(true, Some(IDLE));
    let [mut south, mut north] = Client::pair(&server).await;
    let token = south.expect("start").await["token"].clone();
    assert_eq!(south.expect("bye").await["token"], token);
    let over = north.expect("over").await;
    assert_eq!((&over["reason"], &over["winners"][0]), (&"abandoned".into(), &1.into()));
}

#[tokio::test(start_paused = true)]
async fn a_player_whose_clock_runs_is_not_idle_but_one_in_a_pause_is() {
    let server = start(true, Some(Duration::from_secs(60)));
    let [mut south, mut north] = Client::pair_for(&server, "5+0").await;
    sleep(Duration::from_secs(200)).await;
    assert!(all(&south.run("1").await, "idle_warning").is_empty());
    south.run("pause").await;
    north.run("pause").await;
    for client in [&mut south, &mut north] {
        let bye = client.expect("bye").await;
        assert!(bye["reason"] == "idle" && bye["token"].is_string(), "{bye}");
    }
}

#[tokio::test(start_paused = true)]
async fn pairing_waits_its_delay_and_an_early_move_its_second() {
    let (server, began) = (start(false, None), Instant::now());
    let mut alone = Client::connect(&server).await;
    alone.send("1").await;
    alone.expect("waiting").await;
    assert_eq!(began.elapsed().as_millis(), 200);
    assert_eq!(alone.expect("error").await["code"], "not_playing");
    assert_eq!(began.elapsed().as_millis(), 1000);
}

/// No task runs meanwhile, as in a process that is stopped.
async fn stall(seconds: u64) {
    advance(Duration::from_secs(seconds)).await;
}

#[tokio::test(start_paused = true)]
async fn a_stall_is_charged_to_no_clock() {
    let [mut south, mut north] = Client::pair_for(&start(true, None), "0.1+0").await;
    south.expect("state").await;
    south.send("1").await;
    stall(8).await;
    let clocks = &south.expect("state").await["clocks"];
    assert!(clocks[0].as_u64().unwrap() >= 6000 - MAX_GAP.as_millis() as u64, "{clocks}");

    // North sends nothing, and still has its six seconds.
    stall(3600).await;
    let resumed = Instant::now();
    assert_eq!(north.expect("over").await["reason"], "timeout");
    assert_eq!(resumed.elapsed().as_secs_f64().round(), 6.0);
}

#[tokio::test(start_paused = true)]
async fn a_stall_is_charged_to_no_grace_and_no_idle_time() {
    let (server, began) = (start(true, Some(IDLE)), Instant::now());
    let ([south, mut north], mut idler) =
        (Client::pair(&server).await, Client::connect(&server).await);
    north.expect("state").await;
    drop(south);
    north.expect("presence").await;
    stall(3600).await;
    north.expect("over").await;
    assert_eq!(began.elapsed().as_secs_f64().round(), 3600.0 + 30.0);
    idler.expect("bye").await;
    assert_eq!(began.elapsed().as_secs_f64().round(), 3600.0 + 600.0);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[expect(clippy::await_holding_lock, reason = "the lock is the slow disk")]
async fn a_table_does_not_wait_while_a_name_is_stored() {
    let (folder, disk) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(())));
    let for_commit = Arc::clone(&disk);
    let store = Store::open(folder.path(), move |_| block_in_place(|| drop(for_commit.lock())));
    let server = start_with(Config::for_tests(), store.unwrap());
    let mut south = Client::connect(&server).await;
    south.run("play 5+0").await;
    let mut north = Client::connect(&server).await;
    north.run("play 5+0").await;

    let syncing = disk.lock().unwrap();
    north.send("#name name Zed").await;
    let meanwhile = async {
        south.expect("renamed").await;
        assert_eq!(all(&south.run("board").await, "state").len(), 1);
    };
    tokio::time::timeout(Duration::from_secs(30), meanwhile).await.unwrap();
    drop(syncing);
    north.expect("ok").await;
}

#[tokio::test(start_paused = true)]
async fn a_game_that_was_left_for_a_week_ends_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let server = start_with(Config::for_tests(), Store::open(folder.path(), drop).unwrap());
    for _ in 0..2 {
        Client::connect(&server).await.run("bot\n3").await;
    }
    sleep(Duration::from_secs(1)).await;
    let db = rusqlite::Connection::open(folder.path().join("games.db")).unwrap();
    let age = "UPDATE games SET left_at = left_at - (4 + 2 * serial) * 86400000";
    assert_eq!(db.execute(age, []), Ok(2));
    sleep(Duration::from_secs(61)).await;
    let ended = "SELECT group_concat(serial || ' ' || (result ->> 'reason')) FROM games";
    assert_eq!(db.query_row(ended, [], |row| row.get(0)), Ok("2 abandoned".to_owned()));
}
