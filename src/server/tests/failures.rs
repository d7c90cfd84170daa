//! Tasks that panic.

use std::future::pending;

use super::{Client, start, start_with};
use crate::server::messages::{Action, PeerId};
use crate::server::{Config, TaskFailed};
use crate::store::Store;

#[tokio::test(start_paused = true)]
async fn a_panic_costs_one_table_a_resume_and_the_others_nothing() {
    let server = start(true, None);
    let [mut south, _north] = Client::pair(&server).await;
    let token = south.expect("start").await["token"].clone();
    south.send("#move 1").await;
    south.expect("ok").await;
    let session = server.lobby.session_of(PeerId(1)).await;
    let [mut bystander, _opponent] = Client::pair(&server).await;
    bystander.expect("state").await;

    assert_eq!(session.request(PeerId(1), Action::Panic).await, None);
    assert!(south.expect("error").await["message"].as_str().unwrap().contains("resume"));
    bystander.send("1").await;
    assert_eq!(bystander.expect("state").await["ply"], 1);
    south.send(&format!("resume {}", token.as_str().unwrap())).await;
    assert_eq!(south.expect("state").await["ply"], 1);
    assert_eq!(server.shared.metrics.panics.get(), 1);
}

#[tokio::test(start_paused = true)]
async fn the_server_stops_when_its_lobby_dies() {
    let server = start(true, None);
    let _players = Client::pair(&server).await;
    server.lobby.panic().await;
    assert_eq!(server.run_until(pending(), &[]).await, Err(TaskFailed("lobby")));
}

#[tokio::test(start_paused = true)]
async fn the_server_stops_when_its_writer_dies() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path(), |_| panic!("asked for by a test")).unwrap();
    let server = start_with(Config::for_tests(), store);
    let mut client = Client::connect(&server).await;
    client.send("bot").await;
    assert_eq!(server.run_until(pending(), &[]).await, Err(TaskFailed("database writer")));
    assert_eq!(client.expect("bye").await["reason"], "shutdown");
}
