//! HTTP clients that are silent, slow or deaf.

use std::num::NonZero;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep};

use super::{dial, until_closed, web_door};
use crate::server::tests::{Client, NEVER, start, start_with};
use crate::server::{Config, MAX_REFUSING};
use crate::store::Store;

const REQUEST: &[u8] = b"GET / HTTP/1.1\r\nHost: example.org\r\n\r\n";
const SECOND: Duration = Duration::from_secs(1);

#[tokio::test(start_paused = true)]
async fn a_silent_peer_is_closed() {
    let door = web_door(&start(true, None), None);
    assert_eq!(until_closed(dial(&door, 4096)).await, (10, String::new()));
}

#[tokio::test(start_paused = true)]
async fn a_slow_peer_gains_no_time_by_its_bytes() {
    let (mut pipe, began) = (dial(&web_door(&start(true, None), None), 4096), Instant::now());
    pipe.write_all(b"GET /").await.unwrap();
    while pipe.write_all(b"x").await.is_ok() && began.elapsed() < NEVER {
        sleep(SECOND * 3).await;
    }
    assert_eq!(began.elapsed().as_secs(), 12);
}

#[tokio::test(start_paused = true)]
async fn a_connection_lasts_while_it_is_used_and_ten_seconds_more() {
    let mut pipe = dial(&web_door(&start(true, None), None), 1 << 16);
    for _ in 0..10 {
        sleep(SECOND * 9).await;
        pipe.write_all(REQUEST).await.unwrap();
    }
    let (seconds, answers) = until_closed(pipe).await;
    assert_eq!((seconds, answers.matches("200 OK").count()), (10, 10));
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_takes_no_answer_is_closed() {
    let (mut pipe, began) = (dial(&web_door(&start(true, None), None), 64), Instant::now());
    pipe.write_all(REQUEST).await.unwrap();
    while pipe.write(b"").await.is_ok() && began.elapsed() < NEVER {
        sleep(SECOND * 7).await;
    }
    assert_eq!(began.elapsed().as_secs(), 35);
}

#[tokio::test(start_paused = true)]
async fn only_a_few_refused_connections_wait_to_be_told() {
    let config = Config { max_connections: NonZero::new(1), ..Config::for_tests() };
    let server = start_with(config, Store::in_memory());
    let (door, _only) = (web_door(&server, None), Client::connect(&server).await);
    let mut waiting: Vec<_> = (0..MAX_REFUSING).map(|_| dial(&door, 4096)).collect();
    assert_eq!(until_closed(dial(&door, 4096)).await, (0, String::new()));

    // Each gives up its place with its answer.
    waiting[0].write_all(REQUEST).await.unwrap();
    let (seconds, answer) = until_closed(waiting.swap_remove(0)).await;
    assert!(seconds == 0 && answer.starts_with("HTTP/1.1 503"), "{seconds} s: {answer}");
}
