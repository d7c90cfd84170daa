//! A client in JSON mode.

use serde_json::Value;

use super::manual::assert_documented;
use super::{Terminal, assert_has, items, number, text};

pub(crate) struct Program {
    pub(crate) terminal: Terminal,
    /// The latest event of each kind, or null. A new `start` clears `over`.
    pub(crate) start: Value,
    pub(crate) state: Value,
    pub(crate) over: Value,
}

/// A run of events, in order.
#[derive(Debug)]
pub(crate) struct Events(pub(crate) Vec<Value>);

impl Program {
    /// Reads up to the `hello`, which is then all that its terminal has seen.
    #[track_caller]
    pub(crate) fn new(mut terminal: Terminal) -> Self {
        terminal.send("mode json");
        Self::in_json(terminal)
    }

    /// The same for a connection that is in JSON mode already.
    #[track_caller]
    pub(super) fn in_json(mut terminal: Terminal) -> Self {
        terminal.until(r#"{"event":"hello""#);
        terminal.seen.drain(..terminal.seen.len() - 1);
        Self { terminal, start: Value::Null, state: Value::Null, over: Value::Null }
    }

    #[track_caller]
    pub(crate) fn send(&mut self, line: &str) {
        self.terminal.send(line);
    }

    /// The next event, or `None` once the server has closed.
    #[track_caller]
    pub(crate) fn try_event(&mut self) -> Option<Value> {
        let line = self.terminal.try_line()?;
        assert!(line.starts_with(r#"{"event":""#), "{line}");
        let event: Value = serde_json::from_str(&line).unwrap();
        assert_documented(&event);
        match event["event"].as_str() {
            Some("start") => (self.start, self.over) = (event.clone(), Value::Null),
            Some("state") => self.state = event.clone(),
            Some("over") => self.over = event.clone(),
            _ => {}
        }
        Some(event)
    }

    #[track_caller]
    pub(crate) fn event(&mut self) -> Value {
        self.try_event().expect("the server closed the connection")
    }

    /// Skips to the next event of a kind, but past no error.
    #[track_caller]
    pub(crate) fn next(&mut self, kind: &str) -> Value {
        loop {
            let event = self.event();
            if event["event"] == kind {
                return event;
            }
            assert_ne!(event["event"], "error", "waiting for {kind}: {event}");
        }
    }

    /// Sends a command whose end [`Self::finish`] will read.
    #[track_caller]
    pub(crate) fn begin(&mut self, command: &str) {
        self.send(&format!("#t {command}"));
    }

    /// All that is unread before the command's `ok` or `error`, and then that.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> (Events, Value) {
        let mut events = Vec::new();
        loop {
            match self.event() {
                end if end["tag"] == "t" => return (Events(events), end),
                event => events.push(event),
            }
        }
    }

    /// Carries out a command, and returns all that is unread up to its end.
    #[track_caller]
    pub(crate) fn run(&mut self, command: &str) -> Events {
        self.begin(command);
        let (events, end) = self.finish();
        assert_eq!(end["event"], "ok", "{command}: {end}");
        events
    }

    /// Carries out a command whose answer is an event of the same name.
    #[track_caller]
    pub(crate) fn query(&mut self, command: &str) -> Value {
        self.run(command).one(command.split(' ').next().unwrap()).clone()
    }

    /// Checks that a command is refused with this code, and returns the message.
    #[track_caller]
    pub(crate) fn refused(&mut self, command: &str, code: &str) -> String {
        self.begin(command);
        let (_, end) = self.finish();
        assert_eq!(end["code"], code, "{command}: {end}");
        text(&end["message"])
    }

    /// All that has been said to it and not read yet.
    #[track_caller]
    pub(crate) fn drain(&mut self) -> Events {
        self.run("")
    }

    /// Reads until the server closes, and returns the `bye`.
    #[track_caller]
    pub(crate) fn bye(&mut self, reason: &str) -> Value {
        let last = std::iter::from_fn(|| self.try_event()).last().unwrap_or_default();
        assert_has!(last, {"event": "bye", "reason": reason});
        last
    }

    /// Returns the token of the game that it leaves.
    #[track_caller]
    pub(crate) fn hang_up(mut self) -> String {
        self.terminal.hang_up();
        self.token()
    }

    #[track_caller]
    pub(crate) fn id(&self) -> String {
        text(&self.start["id"])
    }

    #[track_caller]
    pub(crate) fn token(&self) -> String {
        text(&self.start["token"])
    }

    #[track_caller]
    pub(crate) fn ply(&self) -> u64 {
        number(&self.state["ply"])
    }

    #[track_caller]
    pub(crate) fn legal(&self) -> Vec<String> {
        items(&self.state["legal"]).iter().map(text).collect()
    }

    #[track_caller]
    pub(crate) fn clock(&self, seat: usize) -> u64 {
        number(&self.state["clocks"][seat])
    }

    pub(crate) fn is_asked(&self) -> bool {
        !self.state["ask"].is_null() && self.over.is_null()
    }

    /// The record of the game at its table.
    #[track_caller]
    pub(crate) fn record(&mut self) -> String {
        text(&self.query("record")["text"])
    }
}

impl Events {
    pub(crate) fn kinds(&self) -> Vec<String> {
        self.0.iter().map(|event| text(&event["event"])).collect()
    }

    pub(crate) fn all(&self, kind: &str) -> Vec<&Value> {
        self.0.iter().filter(|event| event["event"] == kind).collect()
    }

    /// The only event of a kind.
    #[track_caller]
    pub(crate) fn one(&self, kind: &str) -> &Value {
        let [event] = self.all(kind)[..] else { panic!("not one {kind} in {:?}", self.0) };
        event
    }

    #[track_caller]
    pub(crate) fn assert_none(&self) {
        assert!(self.0.is_empty(), "{:?}", self.0);
    }
}
