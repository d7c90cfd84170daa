//! An event as one line of JSON.

use serde::Serialize;

use super::{drawing, sentences};
use crate::games::{Entry, GameSpec, Seat, catalogue};
use crate::protocol::{Event, help};
use crate::table::{Notice, NoticeKind, OfferStatus, State};

/// `detail` adds the layout and steps to a state, and a sentence to each of a table's events.
pub(super) fn write(event: &Event, detail: bool, out: &mut Vec<u8>) {
    match event {
        Event::Table(notice) => {
            let object = table_event(notice, out);
            if detail { add_detail(notice, object) } else { object }.end();
        }
        Event::Rules(game) => {
            let text = drawing::rules_page(game).join("\n");
            Object::new("rules", out).with("game", game).with("text", text).end();
        }
        Event::Games => {
            let games: Vec<_> = catalogue::entries().map(listed).collect();
            Object::new("games", out).with("games", games).end();
        }
        Event::Help(topic) => Object::new("help", out).with("text", help::page(*topic)).end(),
        Event::Greeting { .. } => return,
        _ => value(event, out),
    }
    out.extend_from_slice(b"\r\n");
}

fn table_event<'a>(notice: &Notice, out: &'a mut Vec<u8>) -> Object<'a> {
    let Notice { header, reader, kind } = notice;
    match kind {
        NoticeKind::Start { token } => Object::new("start", out)
            .with("id", header.id)
            .with("game", header.spec)
            .with("players", header.names())
            .with("seat", reader)
            .with("token", token)
            .with("clock", header.clock)
            .with("bots", header.seats().without(header.people())),
        NoticeKind::State(state) => Object::new("state", out)
            .with("id", header.id)
            .with("ply", state.ply)
            .with_written("position", |out| state.view.write_position(out))
            .with("to_move", state.to_move)
            .with("legal", Each(|| notice.legal()))
            .with("ask", state.ask)
            .with("last", last(state))
            .with("clocks", &state.clocks),
        NoticeKind::Over(ending) => {
            let tally = header.tallied(ending);
            Object::new("over", out)
                .with("id", header.id)
                .with("winners", ending.winners)
                .with("score", &ending.score)
                .with("reason", ending.reason)
                .with("wins", Each(|| tally.players.iter().map(|player| player.wins)))
                .with("draws", tally.draws)
        }
        NoticeKind::Offer { kind, seat, status } => Object::new("offer", out)
            .with("kind", kind)
            .with("seat", seat)
            .with("open", *status == OfferStatus::Open)
            .with("status", status),
        NoticeKind::Presence { seat, present, grace } => Object::new("presence", out)
            .with("seat", seat)
            .with("present", present)
            .with("grace_ms", grace),
        NoticeKind::StandIn { seat, reason } => {
            Object::new("stand_in", out).with("seat", seat).with("reason", reason)
        }
        NoticeKind::Renamed { seat, .. } => Object::new("renamed", out)
            .with("seat", seat)
            .with("name", &header.players[seat.index()].name),
        NoticeKind::Hinted { seat } => Object::new("hinted", out).with("seat", seat),
        NoticeKind::Storage { working } => Object::new("storage", out).with("working", working),
    }
}

fn add_detail<'a>(notice: &Notice, object: Object<'a>) -> Object<'a> {
    let object = object.with("text", sentences::sentence(notice));
    let Some(state) = notice.state() else { return object };
    object
        .with("cause", state.cause)
        .with("layout", state.view.scene())
        .with("steps", state.just_played().map(|played| played.story.steps()).unwrap_or_default())
        .with("choices", notice.asked().map(|seat| state.view.choices(seat)).unwrap_or_default())
        .with("question", notice.asked().and_then(|seat| state.view.question(seat)))
        .with("ticking", state.ticking)
}

#[derive(Serialize)]
struct Last<'a> {
    seat: Seat,
    #[serde(rename = "move")]
    word: Option<&'a str>,
}

fn last(state: &State) -> Option<Last<'_>> {
    Some(Last { seat: state.last_seat?, word: state.last.as_ref().map(|last| &*last.word) })
}

/// An event written key by key, so that a game can put its position straight into the line.
#[must_use]
struct Object<'a>(&'a mut Vec<u8>);

impl<'a> Object<'a> {
    fn new(event: &'static str, out: &'a mut Vec<u8>) -> Self {
        out.extend_from_slice(b"{\"event\":");
        value(event, out);
        Self(out)
    }

    fn with(self, key: &'static str, content: impl Serialize) -> Self {
        self.with_written(key, |out| value(content, out))
    }

    fn with_written(self, key: &'static str, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        self.0.extend_from_slice(b",\"");
        self.0.extend_from_slice(key.as_bytes());
        self.0.extend_from_slice(b"\":");
        write(self.0);
        self
    }

    fn end(self) {
        self.0.push(b'}');
    }
}

fn value(content: impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, &content).expect("events have string keys, and memory takes all");
}

/// A list that is written as it is made.
struct Each<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct ListedGame {
    name: &'static str,
    title: &'static str,
    group: &'static str,
    summary: &'static str,
    options: Vec<ListedOption>,
}

#[derive(Serialize)]
struct ListedOption {
    name: &'static str,
    values: String,
    default: String,
    help: &'static str,
}

fn listed(entry: &'static Entry) -> ListedGame {
    let plain = GameSpec::plain(entry);
    let options = entry.options.iter().map(|option| ListedOption {
        name: option.name,
        values: option.values.describe(),
        default: option.values.show((option.default)(&plain)),
        help: option.help,
    });
    ListedGame {
        name: entry.name,
        title: entry.title,
        group: entry.group.title(),
        summary: entry.summary,
        options: options.collect(),
    }
}
