//! The answer to `replay`, as a message and as text.

use super::page::Page;
use super::terms::title;
use super::{drawing, result};
use crate::games::{Seat, SeatNames, Seats, Step, list};
use crate::protocol::Message;
use crate::protocol::wire::{Last, Listing, Replay, Told};
use crate::table::Replayed;

/// A move that is longer, in steps and seeds sown, comes without its steps.
const MAX_STEPS: usize = 3000;

pub(crate) fn replay(listing: Listing, seat: Option<Seat>, replayed: Replayed) -> Message {
    let Replayed { view, ply, plies, next, recent } = replayed;
    let names: Vec<&str> = listing.players.iter().map(String::as_str).collect();
    let names = SeatNames { reader: seat, by_seat: &names };
    let last = recent.last().filter(|(at, _)| *at == ply);
    let steps = last.map(|(_, played)| played.story.steps());
    let steps = steps.filter(|steps| steps.iter().map(Step::length).sum::<usize>() <= MAX_STEPS);
    let previous = recent.iter().map(|(at, _)| *at).rfind(|&at| at < ply);
    let story = recent.into_iter().map(|(ply, played)| Told {
        ply,
        text: played.story.tell(&names),
        played: Last { seat: played.seat, word: Some(played.word) },
    });
    let is_over = next.is_none() && listing.result.is_some();
    Message::Replay(Box::new(Replay {
        story: story.collect(),
        listing,
        seat,
        ply,
        plies,
        previous: (ply > 0).then(|| previous.unwrap_or(0)),
        next,
        to_move: if is_over { Seats::NONE } else { view.to_move() },
        layout: view.scene(),
        steps: steps.unwrap_or_default(),
        reached: serde_json::to_value(view.position()).expect("a game writes JSON"),
    }))
}

pub(super) fn write(replay: &Replay, page: &mut Page<'_>) {
    let Replay { listing, seat, ply, plies, next, layout, story, .. } = replay;
    let names: Vec<&str> = listing.players.iter().map(String::as_str).collect();
    let (game, players) = (title(&listing.terms), list(&names, "and"));
    page.line("");
    page.wrapped(&format!("{game}, {players}: after move {ply} of {plies}."));
    drawing::write_scene(layout, &SeatNames { reader: *seat, by_seat: &names }, &[], page);
    if let Some(told) = story.last().filter(|told| told.ply == *ply) {
        page.wrapped(&told.text);
    }
    let id = listing.id.as_deref().unwrap_or_default();
    let again = format!("To see it from the start, type: replay {id} 0");
    page.wrapped(&match (next, &listing.result) {
        (Some(next), _) => format!("For the next move, type: replay {id} {next}"),
        (None, Some(result)) if result.outcome.winners.is_some() => {
            format!("Result: {}.\n{again}", result::in_history(&listing.players, &result.outcome))
        }
        (None, _) => again,
    });
}
