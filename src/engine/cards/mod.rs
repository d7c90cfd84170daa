//! The bots of 6 nimmt!. They get one seat's view, so they cannot see a hidden card.

mod playout;
mod reason;
#[cfg(test)]
mod tests;

use rand::seq::IndexedRandom;

use super::Level;
use super::budget::Timer;
use crate::games::nimmt::{Card, Cards, Nimmt, Rows};
use crate::games::{GameRng, Move, Seat, View};
use playout::Deal;
pub(super) use reason::reason;

/// How many deals level 4 samples.
const LEVEL_4_DEALS: u32 = 40;
/// How many deals level 5 samples, time allowing. More would hardly change its choice.
pub(super) const MAX_DEALS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play(Card),
    /// Takes a row, counted from 0.
    Take(usize),
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        match action {
            Action::Play(card) => Nimmt::card_move(card),
            Action::Take(row) => Nimmt::row_move(row),
        }
    }
}

/// One action's mean result over the rest of the deal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ActionValue {
    pub(super) action: Action,
    /// The heads that the seat takes.
    pub(super) heads: f64,
    /// How many fewer that is than an opponent takes.
    pub(super) advantage: f64,
}

/// A seat's decision, with all that the seat knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn<'a> {
    game: &'a Nimmt,
    seat: Seat,
    rows: Rows,
}

impl<'a> Turn<'a> {
    /// `None` for any other game. The seat must be to move.
    pub(super) fn of(view: &'a View, seat: Seat) -> Option<Self> {
        let game: &Nimmt = view.downcast()?;
        Some(Self { game, seat, rows: game.rows()? })
    }

    pub(super) fn choose(
        self,
        level: Level,
        timer: Timer<'_>,
        rng: &mut GameRng,
    ) -> Option<Action> {
        let actions = self.actions();
        let deals = match level.get() {
            1 => return actions.choose(rng).copied(),
            2 | 3 if self.must_take() => return Some(Action::Take(cheapest_row(&self.rows))),
            2 => return self.hand().iter().max_by_key(|card| card.heads()).map(Action::Play),
            3 => return greedy_card(self.hand(), &self.rows).map(Action::Play),
            4 => LEVEL_4_DEALS,
            _ => MAX_DEALS,
        };
        self.simulate(deals, timer, rng).0.first().map(|best| best.action)
    }

    /// Every action, best first, and the number of playouts. All actions are tried on the same
    /// sampled deals, so that luck cancels out.
    pub(super) fn simulate(
        self,
        max_deals: u32,
        timer: Timer<'_>,
        rng: &mut GameRng,
    ) -> (Vec<ActionValue>, u64) {
        let actions = self.actions();
        let max_deals = if actions.len() > 1 { max_deals } else { max_deals.min(LEVEL_4_DEALS) };
        let mut unseen: Vec<Card> = self.unseen().iter().collect();
        let mut totals = vec![(0, 0); actions.len()];
        let (mut deals, mut playouts) = (0, 0);
        while deals == 0 || (deals < max_deals && !timer.should_stop(playouts)) {
            let deal = Deal::sample(self, &mut unseen, rng);
            for (&action, (own, others)) in actions.iter().zip(&mut totals) {
                let taken = deal.play_out(self, action);
                *own += taken.own;
                *others += taken.others;
            }
            deals += 1;
            playouts += actions.len() as u64;
        }
        let opponents = (self.game.players() - 1) as f64;
        let mean = |total: u32| f64::from(total) / f64::from(deals);
        let value = |(action, (own, others))| ActionValue {
            action,
            heads: mean(own),
            advantage: mean(others) / opponents - mean(own),
        };
        let mut values: Vec<_> = actions.into_iter().zip(totals).map(value).collect();
        values.sort_by(|a, b| b.advantage.total_cmp(&a.advantage));
        (values, playouts)
    }

    fn actions(self) -> Vec<Action> {
        if self.must_take() {
            (0..Rows::COUNT).map(Action::Take).collect()
        } else {
            self.hand().iter().map(Action::Play).collect()
        }
    }

    fn must_take(self) -> bool {
        !self.game.unplaced().is_empty()
    }

    fn hand(self) -> Cards {
        self.game.hand(self.seat)
    }

    /// The cards that an opponent may hold: not ours, and not shown in this deal.
    fn unseen(self) -> Cards {
        Cards::up_to(self.game.deck_size()).without(self.game.seen()).without(self.hand())
    }
}

fn cheapest_row(rows: &Rows) -> usize {
    (0..Rows::COUNT).min_by_key(|&row| rows.heads(row)).unwrap_or_default()
}

/// The card that costs least if nobody else's comes first, then the one nearest to its row's end.
fn greedy_card(hand: Cards, rows: &Rows) -> Option<Card> {
    let cheapest = rows.heads(cheapest_row(rows));
    hand.iter().min_by_key(|&card| match rows.target(card) {
        Some(row) => {
            let cost = if is_full(rows, row) { rows.heads(row) } else { 0 };
            (cost, card.number() - rows.end(row).number())
        }
        None => (cheapest, 0),
    })
}

fn is_full(rows: &Rows, row: usize) -> bool {
    rows.cards(row).len() == Rows::LENGTH
}
