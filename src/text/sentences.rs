//! What happened at a table, in words that suit both a line of text and a full screen.

use crate::games::{Ending, GameSpec, Reason, Seat, SeatNames, Seats, count, list};
use crate::table::{
    Cause, Header, Millis, Notice, NoticeKind, OfferKind, OfferStatus, State, TimeControl, Token,
};

/// Empty for a state in which nothing has changed.
pub(crate) fn sentence(notice: &Notice) -> String {
    let header = &*notice.header;
    let names = header.names();
    let names = &SeatNames { reader: notice.reader, by_seat: &names };
    match notice.kind {
        NoticeKind::Start { .. } => opening(header, names),
        NoticeKind::State(ref state) => change(state, names),
        NoticeKind::Over(ref ending) => result(header, ending, names),
        NoticeKind::Offer { kind, seat, status } => offer(kind, seat, status, names),
        NoticeKind::Presence { seat, present: true, .. } => {
            format!("{} is back.", names.name(seat))
        }
        NoticeKind::Presence { seat, grace: None, .. } => format!("{} has left.", names.name(seat)),
        NoticeKind::Presence { seat, grace: Some(grace), .. } => {
            format!("{} is disconnected, and has {} to come back.", names.name(seat), span(grace))
        }
        NoticeKind::StandIn { seat, reason } => format!(
            "{} {}. A stand-in plays that seat, which can no longer win.",
            names.subject(seat),
            downfall(reason)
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
    let game = title(&header.spec, header.clock);
    let others = header.seats().iter().filter(|&seat| !names.is_reader(seat));
    let others = list(others.map(|seat| names.name(seat)), "and");
    match names.reader {
        Some(_) => {
            format!("You are playing {game} against {others}.\n{}", header.spec.entry().primer)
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

fn result(header: &Header, ending: &Ending, names: &SeatNames<'_>) -> String {
    let Some(winners) = ending.winners else {
        return "The game is called off, because a player left before making a move.".into();
    };
    let who = |seats: Seats| list(seats.iter().map(|seat| names.object(seat)), "and");
    let verdict = match winners.len() {
        0 => "a draw".into(),
        1 => format!("{} won", who(winners)),
        _ => format!("{} share the win", who(winners)),
    };
    let losers = header.seats().without(winners);
    let how = match (ending.reason, &ending.score[..]) {
        (Reason::Rules, &[south, north]) if winners == Seat::SECOND.into() => {
            format!(", {north} to {south}")
        }
        (Reason::Rules, &[south, north]) => format!(", {south} to {north}"),
        (Reason::Rules, score) => {
            let seats = header.seats().iter().zip(score);
            let scores = seats.map(|(seat, points)| format!("{} {points}", names.object(seat)));
            format!(". Scores: {}", list(scores, "and"))
        }
        (Reason::Agreed, _) => " by agreement".into(),
        (reason, [_, _]) => format!(", as {} {}", who(losers), downfall(reason)),
        (reason, _) => format!(", as the last rival {}", downfall(reason)),
    };
    format!("{verdict}{how}.{}", running_score(header, ending, names))
}

/// Empty after a first game, where it would only repeat the result.
fn running_score(header: &Header, ending: &Ending, names: &SeatNames<'_>) -> String {
    if header.draws == 0 && header.players.iter().all(|player| player.wins == 0) {
        return String::new();
    }
    let tally = header.tallied(ending);
    let wins = tally.seats().iter().zip(&tally.players);
    let wins = wins.map(|(seat, player)| format!("{} {}", names.object(seat), player.wins));
    let draws = (tally.draws > 0).then(|| count(tally.draws as usize, "draw"));
    format!("\nGames won so far: {}.", wins.chain(draws).collect::<Vec<_>>().join(", "))
}

fn downfall(reason: Reason) -> &'static str {
    match reason {
        Reason::Timeout => "ran out of time",
        Reason::Abandoned => "abandoned the game",
        _ => "resigned",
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

pub(super) fn token_advice(token: Token) -> String {
    format!("If you get cut off, connect again and type: resume {token}")
}

/// "Kalah", or "Kalah (seeds=6, 5+3)".
pub(super) fn title(game: &GameSpec, clock: Option<TimeControl>) -> String {
    let name = game.to_string();
    let options = name.split_once(':').map(|(_, options)| options.replace(',', ", "));
    let terms: Vec<String> =
        options.into_iter().chain(clock.map(|clock| clock.to_string())).collect();
    match terms.is_empty() {
        true => game.entry().title.into(),
        false => format!("{} ({})", game.entry().title, terms.join(", ")),
    }
}

/// "45 seconds", "2 minutes".
pub(super) fn span(time: Millis) -> String {
    match std::time::Duration::from(time).as_secs_f64().round() as usize {
        seconds @ ..120 => count(seconds.max(1), "second"),
        seconds => count((seconds + 30) / 60, "minute"),
    }
}
