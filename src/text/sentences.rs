//! What happened at a table, in words that suit both a line of text and a full screen.

use std::fmt::Display;

use super::names::with_rating;
use super::result::{self, forfeit};
use super::terms::{explanation, title};
use crate::games::{Reason, Seat, SeatNames, Seats, count, list};
use crate::table::{
    Cause, Header, KEPT_FOR_DAYS, Millis, Missed, Notice, NoticeKind, OfferKind, OfferStatus,
    Presence, State, TimeControl,
};

/// Empty for a state in which nothing has changed.
pub(super) fn sentence(notice: &Notice) -> String {
    let header = &*notice.header;
    let names = header.names();
    let names = &SeatNames { reader: notice.reader, by_seat: &names };
    match notice.kind {
        NoticeKind::Start { ref missed, grace, .. } => {
            let missed = missed.as_deref().map(|missed| meanwhile(missed, names));
            opening(header, grace.is_none(), names) + &missed.unwrap_or_default()
        }
        NoticeKind::State(ref state) => change(state, names),
        NoticeKind::Over(ref ending) => result::at_table(header, ending, names),
        NoticeKind::Offer { kind, seat, status } => offer(kind, seat, status, names),
        NoticeKind::Presence { seat, presence } => coming_or_going(header, seat, presence, names),
        NoticeKind::Paused { awaited, .. } => format!(
            "The game is paused, for up to {KEPT_FOR_DAYS} days. {}Leaving does not resign.\n{}",
            match header.terms.clock {
                Some(TimeControl::Days(_)) if notice.reader.is_some() =>
                    "Once you have resumed, you stay ready after leaving, unless it is your move; \
                    'mine TOKEN' looks without resuming. ",
                Some(_) => "The clocks are stopped. ",
                None => "",
            },
            waiting_for(awaited, names),
        ),
        NoticeKind::Unpaused => "The pause is over, and the game goes on.".into(),
        NoticeKind::Reclaimed { seat } => {
            format!("{} took the seat back from the stand-in.", names.subject(seat))
        }
        NoticeKind::StandIn { seat, reason: Reason::Abandoned } => {
            format!("A stand-in plays for {} until they are back.", names.object(seat))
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

fn opening(header: &Header, is_over: bool, names: &SeatNames<'_>) -> String {
    let terms = (&header.terms).into();
    let game = title(&terms);
    let others = header.seats().iter().filter(|&seat| !names.is_reader(seat));
    let rating = |seat: Seat| header.players[seat.index()].rating;
    let others = list(others.map(|seat| with_rating(names.name(seat), rating(seat))), "and");
    match names.reader {
        Some(_) if is_over => format!("You played {game} against {others}."),
        Some(seat) => {
            let (you, notes) = (with_rating("You", rating(seat)), explanation(&terms));
            let first = format!("{you} are playing {game} against {others}. {notes}");
            format!("{}\n{}", first.trim_end(), header.terms.spec.description().intro)
        }
        None => format!("You are watching {others} play {game}."),
    }
}

fn meanwhile(Missed { moves, last }: &Missed, names: &SeatNames<'_>) -> String {
    let story = last.story.tell(names);
    if moves.len() < 2 {
        return format!("\nMeanwhile: {story}");
    }
    let words = list(moves.iter().map(|(_, word)| word), "and then");
    format!("\nMeanwhile {} played {words}. {story}", names.name(last.seat))
}

fn coming_or_going(
    header: &Header,
    seat: Seat,
    presence: Presence,
    names: &SeatNames<'_>,
) -> String {
    let name = names.name(seat);
    match presence {
        Presence::Back => format!("{name} is back."),
        Presence::Ready { awaited } => format!("{name} is ready. {}", waiting_for(awaited, names)),
        Presence::Left => format!("{name} has left."),
        Presence::Away => format!("{name} is away, and keeps their seat."),
        Presence::Grace { left, no_show, pauses, .. } => {
            let then = match (pauses, header.players.len()) {
                (true, _) => "the game pauses until they do",
                (false, 2) => "they lose the game",
                (false, _) => "a stand-in plays for them",
            };
            let way_out = match names.reader.filter(|_| no_show) {
                Some(_) => " They have not moved yet, so leaving now costs you nothing.",
                None => "",
            };
            let time = duration(left);
            format!(
                "{name} is disconnected, and has {time} to come back. After that, {then}.{way_out}"
            )
        }
    }
}

fn waiting_for(awaited: Seats, names: &SeatNames<'_>) -> String {
    let who = list(awaited.iter().map(|seat| names.object(seat)), "and");
    let is_one_other = awaited.len() == 1 && awaited.first() != names.reader;
    format!("It goes on when {who} {} resumed.", if is_one_other { "has" } else { "have" })
}

pub(super) fn change(state: &State, names: &SeatNames<'_>) -> String {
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
        OfferKind::Pause => "a pause",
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

pub(super) fn return_advice(token: impl Display) -> String {
    format!("To come back later, connect again and type: resume {token}")
}

pub(super) fn token_advice(token: impl Display) -> String {
    format!("If you get cut off, connect again and type: resume {token}")
}

/// "45 seconds", "2 minutes".
pub(super) fn duration(time: Millis) -> String {
    match std::time::Duration::from(time).as_secs_f64().round() as usize {
        seconds @ ..120 => count(seconds.max(1), "second"),
        seconds => count((seconds + 30) / 60, "minute"),
    }
}
