//! Reads a server's lines, which a client must not trust.
//!
//! All text is cleaned and all lists are cut before they get a type.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Message, TableMessage};
use crate::games::clean;

/// More than any board has pits in a row, or any list of the server's has entries.
const MAX_ITEMS: usize = 256;
const MAX_CHARS: usize = 4000;

/// One line of JSON from a server.
#[derive(Clone, Debug)]
pub(crate) enum Line {
    Message(Message),
    Table(TableMessage),
}

impl Line {
    /// `None` for a line that is not understood, which the protocol asks clients to ignore.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        // A full server refuses in text, before it has read the request for JSON.
        let mut value = match line.strip_prefix("Error ").and_then(|rest| rest.split_once(": ")) {
            Some((code, message)) => json!({"event": "error", "code": code, "message": message}),
            None => serde_json::from_str(line).ok()?,
        };
        let is_file = matches!(value.get("event")?.as_str()?, "record" | "records" | "csv");
        sanitise(&mut value, "", if is_file { usize::MAX } else { MAX_CHARS });
        let message = Message::deserialize(&value).map(Self::Message);
        message.or_else(|_| TableMessage::deserialize(&value).map(Self::Table)).ok()
    }
}

/// Only prose keeps its line feeds, so no word that is sent back can carry a second command.
fn sanitise(value: &mut Value, key: &str, max_prose: usize) {
    match value {
        Value::String(text) if matches!(key, "text" | "question") => {
            let kept: String = text.chars().take(max_prose).collect();
            *text = kept.lines().map(clean).collect::<Vec<_>>().join("\n");
        }
        Value::String(text) => *text = clean(text).chars().take(MAX_CHARS).collect(),
        Value::Array(items) => {
            // The animation has a limit of its own.
            if !matches!(key, "steps" | "into") {
                items.truncate(MAX_ITEMS);
            }
            items.iter_mut().for_each(|item| sanitise(item, "", max_prose));
        }
        Value::Object(fields) => {
            // A lesson's position stays raw JSON, so its keys reach the client too.
            fields.retain(|key, _| clean(key) == *key);
            fields.iter_mut().for_each(|(key, field)| sanitise(field, key, max_prose));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_could_steer_a_terminal_is_dropped() {
        let mut value = json!({"position": {"n\u{9b}orth": [1], "south": [2]}});
        sanitise(&mut value, "", MAX_CHARS);
        assert_eq!(value, json!({"position": {"south": [2]}}));
    }
}
