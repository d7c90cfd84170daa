//! A real server process, and clients that talk to it over loopback.
//!
//! Nothing here sleeps: each step waits for the line that proves it done.

mod certificate;
pub(crate) mod client;
pub(crate) mod club;
pub(crate) mod database;
mod http;
mod manual;
mod play;
mod program;
mod server;
mod terminal;
mod websocket;

use std::time::{Duration, Instant};

use serde_json::Value;

pub(crate) use certificate::Certificate;
pub(crate) use http::{Browser, UPGRADE};
pub(crate) use manual::MANUAL;
pub(crate) use play::{GameRng, play_move, play_out, play_some, replayed, rng};
pub(crate) use program::Program;
pub(crate) use server::{Server, command, complaint};
pub(crate) use terminal::{Terminal, dial, tuned};
pub(crate) use websocket::WebSocket;

/// Only a failing test waits this long.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);

/// Asserts that a JSON object has these keys with these values, whatever else it has.
macro_rules! assert_has {
    ($object:expr, $keys:tt) => {
        $crate::support::assert_keys(&$object, &serde_json::json!($keys))
    };
}

pub(crate) use assert_has;

#[track_caller]
pub(crate) fn assert_keys(object: &Value, keys: &Value) {
    for (key, value) in keys.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} in {object}");
    }
}

/// Asserts that a text holds a phrase, wherever its lines were wrapped.
#[track_caller]
pub(crate) fn assert_says(text: impl AsRef<str>, phrase: impl AsRef<str>) {
    let (text, phrase) = (text.as_ref(), phrase.as_ref());
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped.contains(phrase), "no {phrase:?} in:\n{text}");
}

/// For what the server does by itself, with no line to wait for.
#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < TIMEOUT, "it never happened");
        std::thread::yield_now();
    }
}

/// The text of a JSON string.
#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string")).into()
}

#[track_caller]
pub(crate) fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}
