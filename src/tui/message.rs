//! The protocol's detailed JSON, as the screen reads it.
//!
//! Nothing here is trusted. All text is cleaned and all lists are cut before they get a type, and
//! a line that is not understood is ignored, as the protocol asks.

use serde::Deserialize;
use serde_json::Value;

use crate::games::scene::{Choice, Scene};
use crate::games::{Seat, Seats, Step, clean};

/// More than any board has pits in a row, or any list of the server's has entries.
const MAX_ITEMS: usize = 256;
const MAX_CHARS: usize = 4000;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Message {
    Hello {
        name: String,
    },
    Named {
        name: String,
    },
    Waiting {
        game: String,
        clock: Option<String>,
        #[serde(default)]
        needed: usize,
    },
    #[serde(alias = "seating")]
    Hosted(Hosted),
    Left,
    Closed,
    Start(Start),
    State(Box<State>),
    Over {
        winners: Option<Seats>,
        text: String,
    },
    Offer(Offer),
    Presence {
        seat: Seat,
        present: bool,
        text: String,
    },
    Renamed {
        seat: Seat,
        name: String,
        text: String,
    },
    /// News of the table that needs only to be told.
    #[serde(rename = "stand_in", alias = "hinted", alias = "storage")]
    Note {
        text: String,
    },
    Chat {
        from: String,
        text: String,
        seat: Option<Seat>,
    },
    Moves {
        legal: Vec<String>,
    },
    Hint {
        #[serde(rename = "move")]
        word: String,
        reason: String,
    },
    Token {
        token: String,
    },
    Tables {
        tables: Vec<Listed>,
        #[serde(default)]
        waiting: Vec<Listed>,
    },
    Who {
        people: Vec<Person>,
    },
    History {
        games: Vec<Listed>,
    },
    Record {
        text: String,
    },
    #[serde(alias = "rules")]
    Help {
        text: String,
    },
    IdleWarning,
    Error {
        code: String,
        message: String,
        tag: Option<String>,
    },
    Bye {
        reason: String,
    },
    /// At one computer: the named person is next, and their hand is not shown yet.
    #[serde(skip)]
    Handover(String),
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Hosted {
    pub(super) code: String,
    pub(super) game: String,
    pub(super) clock: Option<String>,
    pub(super) players: Vec<String>,
    pub(super) seats: usize,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Start {
    pub(super) id: String,
    pub(super) game: String,
    pub(super) players: Vec<String>,
    pub(super) seat: Option<Seat>,
    pub(super) token: Option<String>,
    pub(super) clock: Option<String>,
    pub(super) bots: Seats,
    pub(crate) text: String,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct State {
    pub(super) ply: u32,
    pub(super) to_move: Seats,
    pub(super) ask: Option<u64>,
    pub(super) last: Option<Last>,
    pub(super) clocks: Option<Vec<u32>>,
    pub(super) ticking: Seats,
    pub(super) cause: Cause,
    pub(super) layout: Scene,
    pub(super) steps: Vec<Step>,
    pub(super) choices: Vec<Choice>,
    pub(super) question: Option<String>,
    pub(super) text: String,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Last {
    pub(super) seat: Seat,
    /// `None` while it is a secret.
    #[serde(rename = "move")]
    pub(super) word: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    Move,
    Undo,
    #[serde(other)]
    Look,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Offer {
    pub(super) kind: OfferKind,
    pub(super) seat: Seat,
    pub(super) open: bool,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum OfferKind {
    Draw,
    Undo,
    Rematch,
}

/// A game that is on, is finished, or (without an id) waits for players.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Listed {
    pub(super) id: Option<String>,
    pub(super) game: String,
    pub(super) clock: Option<String>,
    pub(super) players: Vec<String>,
    pub(super) winners: Option<Seats>,
    pub(super) date: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Person {
    pub(super) name: String,
    pub(super) status: String,
}

impl Message {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        // A server that has no room says so in text, before it hears that we want JSON.
        if let Some((code, message)) = line.strip_prefix("Error ").and_then(|l| l.split_once(": "))
        {
            let (code, message) = (tidy(code, MAX_CHARS), tidy(message, MAX_CHARS));
            return Some(Self::Error { code, message, tag: None });
        }
        let mut value: Value = serde_json::from_str(line).ok()?;
        let is_record = value.get("event")? == "record";
        sanitise(&mut value, "", if is_record { usize::MAX } else { MAX_CHARS });
        serde_json::from_value(value).ok()
    }
}

impl OfferKind {
    /// The command that makes the offer, or accepts it.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Undo => "undo",
            Self::Rematch => "rematch",
        }
    }
}

/// Only prose keeps its line feeds, so no word that is sent back can carry a second command.
fn sanitise(value: &mut Value, key: &str, most_prose: usize) {
    match value {
        Value::String(text) if matches!(key, "text" | "question") => {
            let kept: String = text.chars().take(most_prose).collect();
            *text = kept.lines().map(clean).collect::<Vec<_>>().join("\n");
        }
        Value::String(text) => *text = tidy(text, MAX_CHARS),
        Value::Array(items) => {
            // The animation has a limit of its own.
            if !matches!(key, "steps" | "into") {
                items.truncate(MAX_ITEMS);
            }
            items.iter_mut().for_each(|item| sanitise(item, "", most_prose));
        }
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(key, field)| sanitise(field, key, most_prose));
        }
        _ => {}
    }
}

fn tidy(text: &str, most: usize) -> String {
    clean(text).chars().take(most).collect()
}
