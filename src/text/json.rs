//! An event as one line of JSON.

use serde::Serialize;
use smol_str::ToSmolStr;

use super::sentences::sentence;
use crate::games::View;
use crate::protocol::Event;
use crate::protocol::wire::{Detail, Last, Listing, Offer, Start, State, TableEvent, TableMessage};
use crate::table::{Notice, NoticeKind, OfferStatus};

pub(super) fn write(event: &Event, detailed: bool, out: &mut Vec<u8>) {
    match event {
        Event::Message(message) => serialise(message, out),
        Event::Table(notice) => {
            let start = out.len();
            serialise(&table_message(notice, detailed), out);
            if let Some(state) = notice.state() {
                insert_position(&state.view, start, out);
            }
        }
        Event::Prompt(_) => return,
    }
    out.extend_from_slice(b"\r\n");
}

/// `detailed` adds a sentence, and to a state its layout and steps.
pub(crate) fn table_message(notice: &Notice, detailed: bool) -> TableMessage {
    let detail = notice.state().filter(|_| detailed).map(|state| Detail {
        cause: state.cause,
        layout: state.view.scene(),
        steps: state.just_played().map(|played| played.story.steps()).unwrap_or_default(),
        choices: notice.asked().map(|seat| state.view.choices(seat)).unwrap_or_default(),
        question: notice.asked().and_then(|seat| state.view.question(seat)),
        ticking: state.ticking,
    });
    let text = detailed.then(|| sentence(notice));
    TableMessage { event: table_event(notice), text, detail: detail.map(Box::new) }
}

fn table_event(notice: &Notice) -> TableEvent {
    let header = &*notice.header;
    match notice.kind {
        NoticeKind::Start { token } => {
            let Listing { game, clock, players, .. } = header.into();
            let (id, token) = (header.id.to_string(), token.map(|token| token.to_string()));
            let bots = header.seats().without(header.people());
            TableEvent::Start(Start { id, game, players, seat: notice.reader, token, clock, bots })
        }
        NoticeKind::State(ref state) => TableEvent::State(State {
            id: header.id.to_smolstr(),
            ply: state.ply,
            position: (),
            to_move: state.to_move,
            legal: notice.legal().collect(),
            ask: state.ask,
            last: state
                .last_seat
                .map(|seat| Last { seat, word: state.last.as_ref().map(|last| last.word.clone()) }),
            clocks: state.clocks.clone(),
        }),
        NoticeKind::Over(ref ending) => {
            let tally = header.with_result(ending);
            let wins = tally.players.iter().map(|player| player.wins).collect();
            let id = header.id.to_string();
            TableEvent::Over { id, outcome: ending.into(), wins, draws: tally.draws }
        }
        NoticeKind::Offer { kind, seat, status } => {
            TableEvent::Offer(Offer { kind, seat, open: status == OfferStatus::Open, status })
        }
        NoticeKind::Presence { seat, present, grace, no_show } => {
            TableEvent::Presence { seat, present, grace_ms: grace, no_show }
        }
        NoticeKind::StandIn { seat, reason } => {
            TableEvent::StandIn { seat, reason: reason.to_smolstr() }
        }
        NoticeKind::Renamed { seat, .. } => {
            TableEvent::Renamed { seat, name: header.players[seat.index()].name.to_string() }
        }
        NoticeKind::Hinted { seat } => TableEvent::Hinted { seat },
        NoticeKind::Storage { working } => TableEvent::Storage { working },
    }
}

fn serialise(message: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, message).expect("keys are strings, and a Vec accepts every write");
}

/// Has the game overwrite the `null` position of the state that begins at `start`. Passing it
/// through serde instead would parse each position again.
fn insert_position(view: &View, start: usize, out: &mut Vec<u8>) {
    const PLACEHOLDER: &[u8] = br#""position":null"#;
    let offset = out[start..].windows(PLACEHOLDER.len()).position(|bytes| bytes == PLACEHOLDER);
    let rest = out.split_off(start + offset.expect("a state has a position") + PLACEHOLDER.len());
    out.truncate(out.len() - "null".len());
    view.write_position(out);
    out.extend_from_slice(&rest);
}
