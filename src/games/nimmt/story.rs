//! What a move in 6 nimmt! did, as far as everyone may know.

use std::fmt::Display;

use smallvec::SmallVec;

use super::state::{Decision, Phase, Placement, Placements};
use super::{Card, Nimmt};
use crate::games::{Score, Seat, SeatNames, Seats, Step, Story, count, list};

/// Plays a decision and keeps the public facts.
pub(super) fn play(game: &mut Nimmt, seat: Seat, decision: Decision) -> Box<dyn Story> {
    let deal = game.deal;
    let placements = game.decide(seat, decision);
    let revealed = match decision {
        Decision::Row(_) => SmallVec::new(),
        _ if game.secrets[seat.index()].chosen.is_some() => return Box::new(SecretChoice(seat)),
        Decision::Card(_) => game.shown.clone(),
    };
    Box::new(TurnStory { revealed, placements, next: game.phase, deal, heads: game.heads.clone() })
}

/// A secret choice. The card itself is left out, so that the story cannot leak it.
#[derive(Debug)]
struct SecretChoice(Seat);

/// The last card of a turn or a choice of row, with all that followed.
#[derive(Debug)]
struct TurnStory {
    /// By seat. Empty where the move chose a row for cards that were shown before.
    revealed: SmallVec<[Card; Seat::MAX]>,
    placements: Placements,
    /// What the game waits for afterwards.
    next: Phase,
    deal: u16,
    heads: Score,
}

impl Story for SecretChoice {
    fn tell(&self, names: &SeatNames<'_>) -> String {
        format!("{} chosen.", names.does(self.0, "have", "has"))
    }

    fn steps(&self) -> Vec<Step> {
        Vec::new()
    }

    fn is_secret(&self) -> bool {
        true
    }
}

impl Story for TurnStory {
    fn tell(&self, names: &SeatNames<'_>) -> String {
        let mut lines = Vec::new();
        if !self.revealed.is_empty() {
            lines.push(format!("Cards shown: {}.", by_seat(&self.revealed, names)));
        }
        for (index, placement) in self.placements.iter().enumerate() {
            let is_chosen_row = index == 0 && self.revealed.is_empty();
            lines.push(tell_placement(placement, is_chosen_row, names));
        }
        match self.next {
            Phase::Choosing(_) => {}
            Phase::Taking(seat) => lines.push(format!(
                "The {} is below the end of every row, so {} must take one.",
                self.revealed[seat.index()],
                names.object(seat),
            )),
            Phase::Dealing(_) | Phase::Over => lines.push(format!(
                "Deal {} is over. Heads in all: {}.",
                self.deal,
                by_seat(&self.heads, names),
            )),
        }
        lines.join("\n")
    }

    fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        if !self.revealed.is_empty() {
            let cards = self.revealed.iter().map(|&card| card.into()).collect();
            steps.push(Step::Reveal { cards });
        }
        for &Placement { seat, card, row, heads } in &self.placements {
            if heads > 0 {
                steps.push(Step::Take { seat, row, heads: heads.into() });
            }
            steps.push(Step::Put { seat, card: card.into(), row });
        }
        if matches!(self.next, Phase::Dealing(_)) {
            steps.push(Step::Reset);
        }
        steps
    }
}

fn tell_placement(placement: &Placement, is_chosen_row: bool, names: &SeatNames<'_>) -> String {
    let &Placement { seat, card, row, heads } = placement;
    let (who, row, cost) = (names.subject(seat), row + 1, count(heads, "head"));
    match heads {
        0 => format!("{who} put {card} on row {row}."),
        _ if is_chosen_row => {
            format!("{who} took row {row} for {cost} and started it with {card}.")
        }
        _ => format!("{who} put {card} sixth on row {row} and took the row for {cost}."),
    }
}

/// "Ana 3, you 21 and Cy 40".
fn by_seat(values: &[impl Display], names: &SeatNames<'_>) -> String {
    let seats = Seats::all(values.len()).iter();
    list(seats.zip(values).map(|(seat, value)| format!("{} {value}", names.object(seat))), "and")
}
