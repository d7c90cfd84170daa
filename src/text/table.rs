//! A table's notices as text: the board, the prompt, and what to type next.

use super::page::Page;
use super::sentences::{sentence, token_advice};
use crate::games::scene::Place;
use crate::games::{Reason, SeatNames, Step, list};
use crate::table::{Cause, Notice, NoticeKind, OfferStatus, State};
use crate::text::drawing;

pub(super) fn write(notice: &Notice, colour: bool, page: &mut Page<'_>) {
    let names = notice.header.names();
    let names = SeatNames { reader: notice.reader, by_seat: &names };
    match &notice.kind {
        NoticeKind::State(state) => write_state(notice, state, &names, colour, page),
        NoticeKind::Start { token } => {
            page.line("");
            page.wrapped(&sentence(notice));
            if let Some(token) = token {
                page.wrapped(&token_advice(token));
            }
        }
        NoticeKind::Over(ending) if ending.winners.is_some() => {
            page.promised(&format!("Game over: {}", sentence(notice)));
            let again = if ending.reason == Reason::Abandoned { "play" } else { "rematch" };
            if notice.reader.is_some() {
                page.wrapped(&format!(
                    "Type '{again}' to play again, 'record' for the moves, or 'quit'."
                ));
            }
        }
        &NoticeKind::Offer { kind, seat, status: OfferStatus::Open }
            if notice.reader.is_some_and(|reader| reader != seat) =>
        {
            page.wrapped(&format!("{} Type '{kind}' to agree, or 'decline'.", sentence(notice)));
        }
        NoticeKind::Presence { present: false, grace: None, .. } if names.by_seat.len() == 2 => {
            page.wrapped(&format!("{} Type 'play' or 'bot' for a new game.", sentence(notice)));
        }
        NoticeKind::Presence { no_show: true, .. } if notice.reader.is_some() => {
            let clock = notice.header.clock.map(|clock| format!(" {clock}")).unwrap_or_default();
            page.wrapped(&sentence(notice));
            page.wrapped(&format!(
                "To meet someone else, type: play {}{clock}",
                notice.header.spec
            ));
        }
        _ => page.wrapped(&sentence(notice)),
    }
}

/// The question and the legal moves, if the reader is to move.
pub(super) fn prompt(notice: &Notice, page: &mut Page<'_>) {
    let Some((state, seat)) = notice.state().zip(notice.asked()) else { return };
    if let Some(question) = state.view.question(seat) {
        page.wrapped(&question);
    }
    let legal = notice.legal().collect::<Vec<_>>().join(" ");
    let one_line = format!("Your move ({legal}):");
    if one_line.len() <= 80 {
        page.promised(&one_line);
    } else {
        page.wrapped(&format!("You can play: {legal}"));
        page.promised("Your move (one of those):");
    }
}

fn write_state(
    notice: &Notice,
    state: &State,
    names: &SeatNames<'_>,
    colour: bool,
    page: &mut Page<'_>,
) {
    let played = state.just_played();
    // A secret move changes nothing visible, and a board for each would scroll the hand away.
    let is_secret =
        state.cause == Cause::Move && played.is_none_or(|played| played.story.is_secret());
    let waiting = || {
        format!("Waiting for {}.", list(state.to_move.iter().map(|seat| names.object(seat)), "and"))
    };
    if is_secret {
        return page.wrapped(&format!("{} {}", sentence(notice), waiting()));
    }
    let changed = played.filter(|_| colour).map(|played| changed_places(&played.story.steps()));
    page.line("");
    page.lines(drawing::scene(&state.view.scene(), names, &changed.unwrap_or_default()));
    if let Some(clocks) = &state.clocks {
        let seats = notice.header.seats().iter().zip(clocks);
        let clocks: Vec<_> =
            seats.map(|(seat, left)| format!("{} {left}", names.object(seat))).collect();
        page.wrapped(&format!("Clocks: {}", clocks.join(", ")));
    }
    if state.cause != Cause::Look {
        page.wrapped(&sentence(notice));
    }
    if state.prompt {
        prompt(notice, page);
    } else if !state.to_move.is_empty() {
        page.wrapped(&waiting());
    }
}

fn changed_places(steps: &[Step]) -> Vec<Place> {
    let mut places = Vec::new();
    for step in steps {
        match step {
            Step::Lift { from, .. } => places.push(*from),
            Step::Sow { into } => places.extend(into),
            Step::Capture { from, to, .. } | Step::Sweep { from, to, .. } => {
                places.extend(std::iter::once(from).chain(to));
            }
            _ => {}
        }
    }
    places.sort_by_key(|place| place.0);
    places.dedup();
    places
}
