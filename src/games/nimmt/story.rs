//! What a move in 6 nimmt! did, as far as everyone may know.

use std::fmt::Display;

use smallvec::SmallVec;

use super::state::{Decision, Phase, Placement, Placements};
use super::{Card, Nimmt};
use crate::games::{Score, Seat, Seats, Step, Story, Voice, count, list};

#[derive(Debug)]
pub(super) enum Report {
    /// The card itself is left out, so that no telling can leak it.
    Chosen(Seat),
    Settled(Settlement),
}

#[derive(Debug)]
pub(super) struct Settlement {
    /// By seat. Empty where the move chose a row for cards that were shown before.
    revealed: SmallVec<[Card; Seat::MAX]>,
    placements: Placements,
    /// What the game waits for afterwards.
    next: Phase,
    deal: u16,
    heads: Score,
}

impl Report {
    /// Plays a decision and keeps the public facts.
    pub(super) fn of(game: &mut Nimmt, seat: Seat, decision: Decision) -> Self {
        let deal = game.deal;
        let placements = game.decide(seat, decision);
        let revealed = match decision {
            Decision::Row(_) => SmallVec::new(),
            _ if game.secrets[seat.index()].chosen.is_some() => return Self::Chosen(seat),
            Decision::Card(_) => game.shown.clone(),
        };
        let (next, heads) = (game.phase, game.heads.clone());
        Self::Settled(Settlement { revealed, placements, next, deal, heads })
    }
}

impl Story for Report {
    fn tell(&self, voice: &Voice<'_>) -> String {
        match self {
            Self::Chosen(seat) => format!("{} chosen.", voice.does(*seat, "have", "has")),
            Self::Settled(settlement) => settlement.lines(voice).join("\n"),
        }
    }

    fn steps(&self) -> Vec<Step> {
        let Self::Settled(Settlement { revealed, placements, next, .. }) = self else {
            return Vec::new();
        };
        let mut steps = Vec::new();
        if !revealed.is_empty() {
            steps.push(Step::Reveal { cards: revealed.iter().map(|&card| card.into()).collect() });
        }
        for &Placement { seat, card, row, heads } in placements {
            if heads > 0 {
                steps.push(Step::Take { seat, row, heads: heads.into() });
            }
            steps.push(Step::Put { seat, card: card.into(), row });
        }
        if matches!(next, Phase::Dealing(_)) {
            steps.push(Step::Reset);
        }
        steps
    }

    fn is_secret(&self) -> bool {
        matches!(self, Self::Chosen(_))
    }
}

impl Settlement {
    fn lines(&self, voice: &Voice<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.revealed.is_empty() {
            lines.push(format!("Cards shown: {}.", by_seat(&self.revealed, voice)));
        }
        for (index, placement) in self.placements.iter().enumerate() {
            let is_chosen_row = index == 0 && self.revealed.is_empty();
            lines.push(tell_placement(placement, is_chosen_row, voice));
        }
        match self.next {
            Phase::Choosing(_) => {}
            Phase::Taking(seat) => lines.push(format!(
                "The {} is below the end of every row, so {} must take one.",
                self.revealed[seat.index()],
                voice.object(seat),
            )),
            Phase::Dealing(_) | Phase::Over => lines.push(format!(
                "Deal {} is over. Heads in all: {}.",
                self.deal,
                by_seat(&self.heads, voice),
            )),
        }
        lines
    }
}

fn tell_placement(placement: &Placement, is_chosen_row: bool, voice: &Voice<'_>) -> String {
    let &Placement { seat, card, row, heads } = placement;
    let (who, row, cost) = (voice.subject(seat), row + 1, count(heads, "head"));
    match heads {
        0 => format!("{who} put {card} on row {row}."),
        _ if is_chosen_row => {
            format!("{who} took row {row} for {cost} and started it with {card}.")
        }
        _ => format!("{who} put {card} sixth on row {row} and took the row for {cost}."),
    }
}

/// "Ana 3, you 21 and Cy 40".
fn by_seat(values: &[impl Display], voice: &Voice<'_>) -> String {
    let seats = Seats::all(values.len()).iter();
    list(seats.zip(values).map(|(seat, value)| format!("{} {value}", voice.object(seat))), "and")
}
