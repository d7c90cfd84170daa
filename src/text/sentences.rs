//! What happened at a table, in words that suit both a line of text and a full screen.

use std::fmt::Display;

use super::result::{self, forfeit};
use crate::games::{Seat, SeatNames, catalogue, count, list};
use crate::table::{Cause, Header, Millis, Notice, NoticeKind, OfferKind, OfferStatus, State};

/// Empty for a state in which nothing has changed.
pub(super) fn sentence(notice: &Notice) -> String {
    let header = &*notice.header;
    let names = header.names();
    let names = &SeatNames { reader: notice.reader, by_seat: &names };
    match notice.kind {
        NoticeKind::Start { .. } => opening(header, names),
        NoticeKind::State(ref state) => change(state, names),
        NoticeKind::Over(ref ending) => result::at_table(header, ending, names),
        NoticeKind::Offer { kind, seat, status } => offer(kind, seat, status, names),
        NoticeKind::Presence { seat, present: true, .. } => {
            format!("{} is back.", names.name(seat))
        }
        NoticeKind::Presence { seat, grace: None, .. } => format!("{} has left.", names.name(seat)),
        NoticeKind::Presence { seat, grace: Some(grace), no_show, .. } => {
            let (name, time) = (names.name(seat), duration(grace));
            let way_out = match names.reader.filter(|_| no_show) {
                Some(_) => " They have not moved yet, so leaving now costs you nothing.",
                None => "",
            };
            format!("{name} is disconnected, and has {time} to come back.{way_out}")
        }
        NoticeKind::StandIn { seat, reason } => format!(
            "{} {}. A stand-in plays that seat, which can no longer win.",
            names.subject(seat),
            forfeit(reason)
        ),
        NoticeKind::Renamed { seat, ref was } => {
            format!("{was} is now called {}.", names.name(seat))
        }
        NoticeKind::Hinted { seat } => format!("{} asked for a hint.", names.subject(seat)),
        NoticeKind::Storage { working: false } => {
            "The server cannot save moves just now, so the game and its clocks are paused.".into()
        }
        NoticeKind::Storage { working: true } => {
            "The server can save moves again. Play goes on.".into()
        }
    }
}

fn opening(header: &Header, names: &SeatNames<'_>) -> String {
    let clock = header.clock.map(|clock| clock.to_string());
    let game = title(&header.spec.to_string(), clock.as_deref());
    let others = header.seats().iter().filter(|&seat| !names.is_reader(seat));
    let others = list(others.map(|seat| names.name(seat)), "and");
    match names.reader {
        Some(_) => {
            format!("You are playing {game} against {others}.\n{}", header.spec.entry().intro)
        }
        None => format!("You are watching {others} play {game}."),
    }
}

fn change(state: &State, names: &SeatNames<'_>) -> String {
    match (state.cause, &state.last, state.last_seat) {
        (Cause::Move, Some(played), _) => played.story.tell(names),
        (Cause::Move, None, Some(seat)) => format!("{} has chosen.", names.name(seat)),
        (Cause::Undo, ..) => "The move was taken back.".into(),
        _ => String::new(),
    }
}

fn offer(kind: OfferKind, seat: Seat, status: OfferStatus, names: &SeatNames<'_>) -> String {
    let thing = match kind {
        OfferKind::Draw => "a draw",
        OfferKind::Undo => "taking back a move",
        OfferKind::Rematch => "a rematch",
    };
    let who = names.subject(seat);
    match status {
        OfferStatus::Open => format!("{who} proposed {thing}."),
        OfferStatus::Accepted => format!("{who} agreed to {thing}."),
        OfferStatus::Declined => format!("{who} declined the {kind}."),
        OfferStatus::Withdrawn => format!("{who} withdrew the {kind} offer."),
        OfferStatus::Lapsed => format!("The {kind} offer has lapsed."),
    }
}

pub(super) fn token_advice(token: impl Display) -> String {
    format!("If you get cut off, connect again and type: resume {token}")
}

/// "Kalah", or "Kalah (seeds=6, 5+3)". A game that only a newer server knows keeps its name.
pub(crate) fn title(game: &str, clock: Option<&str>) -> String {
    let (name, options) = game.split_once(':').unwrap_or((game, ""));
    let name = catalogue::entries().find(|entry| entry.name == name).map_or(name, |e| e.title);
    let terms: Vec<&str> = options.split_terminator(',').chain(clock).collect();
    if terms.is_empty() { name.into() } else { format!("{name} ({})", terms.join(", ")) }
}

/// "45 seconds", "2 minutes".
pub(super) fn duration(time: Millis) -> String {
    match std::time::Duration::from(time).as_secs_f64().round() as usize {
        seconds @ ..120 => count(seconds.max(1), "second"),
        seconds => count((seconds + 30) / 60, "minute"),
    }
}
