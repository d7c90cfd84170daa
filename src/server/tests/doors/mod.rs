//! The time limits of the web and TLS doors.

mod http;
mod tls;
mod websocket;

use std::sync::Arc;

use tokio::io::{AsyncRead, AsyncReadExt, DuplexStream};
use tokio::time::{Instant, timeout};

use super::NEVER;
use crate::server::Server;
use crate::server::doors::tls::Tls;
use crate::server::doors::web::{Door, Files};

const PAGE: &[(&str, &str)] = &[("index.html", "<!doctype html>")];

fn web_door(server: &Server, tls: Option<Tls>) -> Arc<Door> {
    Door::new(server.clone(), Files::new(PAGE), tls, &[])
}

/// Through a pipe that holds so many bytes.
fn dial(door: &Arc<Door>, capacity: usize) -> DuplexStream {
    let (near, far) = tokio::io::duplex(capacity);
    door.spawn(far, ([127, 0, 0, 1], 1).into());
    near
}

/// The whole seconds until the server closes, and all that it sends before.
async fn until_closed(mut pipe: impl AsyncRead + Unpin) -> (u64, String) {
    let (began, mut bytes) = (Instant::now(), Vec::new());
    timeout(NEVER, pipe.read_to_end(&mut bytes)).await.expect("it stays open").ok();
    (began.elapsed().as_secs(), String::from_utf8_lossy(&bytes).into())
}
