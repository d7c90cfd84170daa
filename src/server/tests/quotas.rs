//! What an address may do in all, over time.

use std::num::NonZero;
use std::time::Duration;

use tokio::time::sleep;

use super::{Client, all, start_with};
use crate::server::{Config, Server};
use crate::store::Store;

/// With the limit on lines out of the way.
fn start(max_per_address: usize) -> Server {
    let (max_rate, max_per_address) = (NonZero::new(1_000_000), NonZero::new(max_per_address));
    start_with(Config { max_rate, max_per_address, ..Config::for_tests() }, Store::in_memory())
}

async fn from(server: &Server, host: u8) -> Client {
    Client::connect_from(server, host, 1 << 16).await
}

/// How many games it can start and leave in a row, up to 6,000.
async fn games_allowed(client: &mut Client) -> usize {
    for games in 0..6000 {
        let answer = client.attempt("bot").await.pop().unwrap();
        if answer["event"] == "error" {
            assert_eq!(answer["code"], "too_fast");
            return games;
        }
        client.run("leave").await;
    }
    6000
}

#[tokio::test(start_paused = true)]
async fn an_address_starts_a_bounded_number_of_games() {
    let server = start(500);
    let mut running = from(&server, 1).await;
    running.run("bot kalah").await;
    assert!((4900..5000).contains(&games_allowed(&mut from(&server, 1).await).await));
    running.run("3").await;
    running.run("resign").await;
    for command in ["rematch", "play", "host"] {
        assert_eq!(running.attempt(command).await.pop().unwrap()["code"], "too_fast");
    }
    from(&server, 2).await.run("bot").await;

    // Connecting again gains nothing, but waiting does.
    drop(running);
    sleep(Duration::from_secs(10)).await;
    assert!((9..=11).contains(&games_allowed(&mut from(&server, 1).await).await));
}

#[tokio::test(start_paused = true)]
async fn the_limit_on_games_follows_the_limit_on_addresses() {
    for limit in [0, 1000] {
        assert_eq!(games_allowed(&mut from(&start(limit), 1).await).await, 6000);
    }
}

/// Whether a newcomer is paired with one who waits at address 2. Both then leave.
async fn is_paired_with_address_2(server: &Server, host: u8) -> bool {
    let mut pair = [from(server, 2).await, from(server, host).await];
    pair[0].run("play").await;
    let is_paired = !all(&pair[1].run("play").await, "start").is_empty();
    for client in &mut pair {
        client.run("leave").await;
    }
    is_paired
}

#[tokio::test(start_paused = true)]
async fn an_address_that_hangs_up_in_a_loop_meets_only_itself_for_a_while() {
    let server = start(500);
    assert!(is_paired_with_address_2(&server, 3).await);
    for _ in 0..1000 {
        let mut pair = [from(&server, 2).await, from(&server, 2).await];
        for client in &mut pair {
            client.run("play").await;
        }
        drop(pair);
        sleep(Duration::from_millis(1)).await;
    }
    assert!(!is_paired_with_address_2(&server, 3).await);
    assert!(is_paired_with_address_2(&server, 2).await);
    sleep(Duration::from_secs(610)).await;
    assert!(is_paired_with_address_2(&server, 3).await);
}
