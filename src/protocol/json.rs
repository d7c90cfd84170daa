//! An event as one line of JSON.

use serde::Serialize;
use serde_json::value::RawValue;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Event, drawing, help, text};
use crate::games::scene::{Choice, Scene};
use crate::games::{Ending, Entry, GameSpec, Reason, Seat, Seats, Step, catalogue};
use crate::table::{
    Ask, Cause, GameId, Millis, Name, News, Notice, OfferKind, OfferStatus, State, TimeControl,
    Token,
};

/// `detail` adds the layout and steps to a state, and a sentence to a table's other events.
pub(super) fn write(event: &Event, detail: bool, out: &mut Vec<u8>) {
    let page = |lines: Vec<String>| lines.join("\n");
    match event {
        Event::Table(notice) if detail => line(&detailed(notice), out),
        Event::Table(notice) => line(&table_event(notice), out),
        Event::Rules(game) => {
            line(&Page::Rules { game, text: page(drawing::rules_page(game)) }, out)
        }
        Event::Games => {
            line(&Page::Games { games: catalogue::entries().map(listed).collect() }, out)
        }
        Event::Help(topic) => line(&Page::Help { text: help::page(*topic) }, out),
        Event::Greeting { .. } => {}
        _ => line(event, out),
    }
}

fn line(event: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, event).expect("events have string keys, and memory takes all");
    out.extend_from_slice(b"\r\n");
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum TableEvent<'a> {
    Start {
        id: GameId,
        game: GameSpec,
        players: Vec<&'a str>,
        seat: Option<Seat>,
        token: Option<Token>,
        clock: Option<TimeControl>,
        bots: Seats,
    },
    State {
        id: GameId,
        ply: u32,
        position: Box<RawValue>,
        to_move: Seats,
        legal: SmallVec<[SmolStr; 8]>,
        ask: Option<Ask>,
        last: Option<Last<'a>>,
        clocks: Option<&'a [Millis]>,
    },
    Over {
        id: GameId,
        #[serde(flatten)]
        ending: &'a Ending,
        wins: Vec<u32>,
        draws: u32,
    },
    Offer {
        kind: OfferKind,
        seat: Seat,
        open: bool,
        status: OfferStatus,
    },
    Presence {
        seat: Seat,
        present: bool,
        grace_ms: Option<Millis>,
    },
    StandIn {
        seat: Seat,
        reason: Reason,
    },
    Renamed {
        seat: Seat,
        name: &'a Name,
    },
    Hinted {
        seat: Seat,
    },
    Storage {
        working: bool,
    },
}

#[derive(Serialize)]
struct Last<'a> {
    seat: Seat,
    #[serde(rename = "move")]
    word: Option<&'a str>,
}

fn table_event(notice: &Notice) -> TableEvent<'_> {
    let Notice { header, reader, news } = notice;
    match *news {
        News::Start { token } => TableEvent::Start {
            id: header.id,
            game: header.spec,
            players: header.names(),
            seat: *reader,
            token,
            clock: header.clock,
            bots: header.seats().without(header.people()),
        },
        News::State(ref state) => TableEvent::State {
            id: header.id,
            ply: state.ply,
            position: state.view.position(),
            to_move: state.to_move,
            legal: notice.legal().collect(),
            ask: state.ask,
            last: (state.last_seat)
                .map(|seat| Last { seat, word: state.last.as_ref().map(|last| &*last.word) }),
            clocks: state.clocks.as_deref(),
        },
        News::Over(ref ending) => {
            let tally = header.tallied(ending);
            let wins = tally.players.iter().map(|player| player.wins).collect();
            TableEvent::Over { id: header.id, ending, wins, draws: tally.draws }
        }
        News::Offer { kind, seat, status } => {
            TableEvent::Offer { kind, seat, open: status == OfferStatus::Open, status }
        }
        News::Presence { seat, present, grace } => {
            TableEvent::Presence { seat, present, grace_ms: grace }
        }
        News::StandIn { seat, reason } => TableEvent::StandIn { seat, reason },
        News::Renamed { seat, .. } => {
            TableEvent::Renamed { seat, name: &header.players[seat.index()].name }
        }
        News::Hinted { seat } => TableEvent::Hinted { seat },
        News::Storage { working } => TableEvent::Storage { working },
    }
}

#[derive(Serialize)]
struct Detailed<'a> {
    #[serde(flatten)]
    event: TableEvent<'a>,
    text: String,
    #[serde(flatten)]
    state: Option<StateDetail>,
}

#[derive(Serialize)]
struct StateDetail {
    cause: Cause,
    layout: Scene,
    steps: Vec<Step>,
    choices: Vec<Choice>,
    question: Option<String>,
    ticking: Seats,
}

fn detailed(notice: &Notice) -> Detailed<'_> {
    let detail = |state: &State| StateDetail {
        cause: state.cause,
        layout: state.view.scene(),
        steps: state.just_played().map(|played| played.story.steps()).unwrap_or_default(),
        choices: notice.asked().map(|seat| state.view.choices(seat)).unwrap_or_default(),
        question: notice.asked().and_then(|seat| state.view.question(seat)),
        ticking: state.ticking,
    };
    Detailed {
        event: table_event(notice),
        text: text::sentence(notice),
        state: notice.state().map(detail),
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Page<'a> {
    Rules { game: &'a GameSpec, text: String },
    Games { games: Vec<ListedGame> },
    Help { text: String },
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
