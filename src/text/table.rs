//! A table's notices as text: the board, the prompt, and what to type next.

use super::page::Page;
use super::sentences::{change, duration, return_advice, sentence, token_advice};
use super::wrapping::COLUMNS;
use crate::games::scene::Place;
use crate::games::{Reason, SeatNames, Step, list};
use crate::protocol::wire::Terms;
use crate::table::{Cause, Notice, NoticeKind, OfferStatus, Presence, State};
use crate::text::drawing;

pub(super) fn write(notice: &Notice, colour: bool, page: &mut Page<'_>) {
    let names = notice.header.names();
    let names = SeatNames { reader: notice.reader, by_seat: &names };
    match &notice.kind {
        NoticeKind::State(state) => write_state(notice, state, &names, colour, page),
        NoticeKind::Start { token, grace, .. } => {
            page.line("");
            page.wrapped(&sentence(notice));
            let Some((token, grace)) = token.zip(*grace) else { return };
            let terms = &notice.header.terms;
            page.wrapped(&terms.spec.setup().typing_advice());
            if terms.is_slow() {
                return page.wrapped(&return_advice(token));
            }
            if terms.pauses_after_grace() {
                page.wrapped("To stop for now, type 'pause': with everyone here, 'quit' resigns.");
            } else if notice.header.people().len() > 1 && notice.header.tournament.is_none() {
                let grace = duration(grace);
                page.wrapped(&format!(
                    "The game waits {grace} for someone who goes; longer after a 'pause'."
                ));
            }
            page.wrapped(&token_advice(token));
        }
        NoticeKind::Over(ending) if ending.winners.is_some() => {
            page.promised(&format!("Game over: {}", sentence(notice)));
            let again = if ending.reason == Reason::Abandoned { "play" } else { "rematch" };
            if notice.reader.is_some() && notice.header.tournament.is_some() {
                page.wrapped(
                    "Stay connected for the rest of the round. 'standings' shows its games.",
                );
            } else if notice.reader.is_some() {
                page.wrapped(&format!(
                    "Type '{again}' to play again, 'review' for your mistakes, 'record', or 'quit'."
                ));
            }
        }
        NoticeKind::Paused { awaited, token: Some(token) } => {
            page.wrapped(&sentence(notice));
            if notice.reader.is_some_and(|seat| awaited.contains(seat)) {
                page.wrapped("Type 'resume' when you are ready.");
            }
            page.wrapped(&return_advice(token));
        }
        NoticeKind::Presence { presence: Presence::Ready { awaited }, .. }
            if notice.reader.is_some_and(|seat| awaited.contains(seat)) =>
        {
            page.wrapped(&format!("{} Type 'resume'.", sentence(notice)));
        }
        &NoticeKind::Offer { kind, seat, status: OfferStatus::Open }
            if notice.reader.is_some_and(|reader| reader != seat) =>
        {
            page.wrapped(&format!(
                "{} Type '{kind}' or 'yes' to agree, or 'no'.",
                sentence(notice)
            ));
        }
        NoticeKind::Presence { presence: Presence::Left, .. } if names.by_seat.len() == 2 => {
            page.wrapped(&format!("{} Type 'play' or 'bot' for a new game.", sentence(notice)));
        }
        &NoticeKind::Presence { presence: Presence::Grace { no_show, may_abort, .. }, .. }
            if notice.reader.is_some() =>
        {
            page.wrapped(&sentence(notice));
            let may_wait = !notice.header.terms.rated && notice.header.tournament.is_none();
            let ways = [
                (may_wait, "'wait' to pause the game for them"),
                (may_abort, "'abort' to call it off"),
            ];
            let ways: Vec<_> = ways.into_iter().filter(|way| way.0).map(|way| way.1).collect();
            if !ways.is_empty() {
                page.wrapped(&format!("Type {}.", ways.join(", or ")));
            }
            if no_show {
                let play = Terms::from(&notice.header.terms).command("play");
                page.wrapped(&format!("To meet someone else, type: {play}"));
            }
        }
        _ => page.wrapped(&sentence(notice)),
    }
}

/// The question and the legal moves, if the reader is to move.
pub(super) fn prompt(notice: &Notice, page: &mut Page<'_>) {
    let Some((state, seat)) = notice.state().zip(notice.asked()) else { return };
    ask(state.view.question(seat).as_deref(), &notice.legal().collect::<Vec<_>>().join(" "), page);
}

pub(super) fn ask(question: Option<&str>, legal: &str, page: &mut Page<'_>) {
    if let Some(question) = question {
        page.wrapped(question);
    }
    let one_line = ["Your move (", legal, "):"].concat();
    if one_line.len() <= COLUMNS {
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
        let awaited = list(state.to_move.iter().map(|seat| names.object(seat)), "and");
        ["Waiting for ", &awaited, "."].concat()
    };
    if is_secret {
        return page.wrapped(&format!("{} {}", change(state, names), waiting()));
    }
    let changed = played.filter(|_| colour).map(|played| changed_places(&played.story.steps()));
    page.line("");
    drawing::write_scene(&state.view.scene(), names, &changed.unwrap_or_default(), page);
    if let Some(clocks) = &state.clocks {
        let seats = notice.header.seats().iter().zip(clocks);
        let clocks: Vec<_> =
            seats.map(|(seat, left)| format!("{} {left}", names.object(seat))).collect();
        page.wrapped(&format!("Clocks: {}", clocks.join(", ")));
    }
    if state.cause != Cause::Look {
        page.wrapped(&change(state, names));
    }
    if state.prompt {
        prompt(notice, page);
    } else if state.is_paused {
        page.wrapped("Paused.");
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
