//! Imagining the hidden cards, and playing a deal to its end.

use rand::Rng;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::{Action, Turn, cheapest_row, greedy_card};
use crate::games::nimmt::{Card, Cards, Nimmt, Rows};
use crate::games::{GameRng, Seat};

/// The bits of [`Player::whims`] for each turn.
const WHIM_BITS: usize = 6;

/// The hands at the table as they might be.
#[derive(Clone, Debug)]
pub(super) struct Deal {
    opponents: SmallVec<[Player; Seat::MAX]>,
}

/// The heads taken from now to the end of the deal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Taken {
    pub(super) own: u32,
    /// By all the opponents together.
    pub(super) others: u32,
}

/// An imagined opponent, who is greedy except for a random card in one turn of six or so.
#[derive(Clone, Copy, Debug)]
struct Player {
    hand: Cards,
    /// Drawn beforehand, so that every action meets the same luck.
    whims: u64,
}

/// A revealed card, and whether it is our own.
type Shown = (Card, bool);

impl Deal {
    /// Gives each opponent as many of the `unseen` cards as the seat itself holds.
    pub(super) fn imagine(turn: Turn<'_>, unseen: &mut [Card], rng: &mut GameRng) -> Self {
        let (held, opponents) = (turn.hand().len(), turn.game.players() - 1);
        let mut dealt = unseen.partial_shuffle(rng, held * opponents).0.iter().copied();
        let player =
            |_| Player { hand: dealt.by_ref().take(held).collect(), whims: rng.next_u64() };
        Self { opponents: (0..opponents).map(player).collect() }
    }

    /// Plays the action, and then greedily to the end.
    pub(super) fn play_out(&self, turn: Turn<'_>, action: Action) -> Taken {
        let (mut rows, mut hand) = (turn.rows, turn.hand());
        let mut opponents = self.opponents.clone();
        let mut taken = Taken::default();
        let mut shown = SmallVec::<[Shown; Seat::MAX]>::new();
        let mut next = match action {
            Action::Play(card) => Some(card),
            Action::Take(row) => {
                let waiting = turn.game.unsettled();
                shown.extend(waiting.iter().map(|&(card, seat)| (card, seat == turn.seat)));
                taken.settle(&shown, &mut rows, |_| row);
                greedy_card(hand, &rows)
            }
        };
        while let Some(card) = next {
            hand = hand.without(card);
            shown.clear();
            shown.push((card, true));
            shown.extend(opponents.iter_mut().filter_map(|each| Some((each.play(&rows)?, false))));
            shown.sort_unstable();
            taken.settle(&shown, &mut rows, cheapest_row);
            next = greedy_card(hand, &rows);
        }
        taken
    }
}

impl Player {
    fn play(&mut self, rows: &Rows) -> Option<Card> {
        let whim = self.whims as usize % (1 << WHIM_BITS);
        self.whims >>= WHIM_BITS;
        let card = if whim < Nimmt::HAND {
            self.hand.iter().nth(whim.checked_rem(self.hand.len())?)
        } else {
            greedy_card(self.hand, rows)
        }?;
        self.hand = self.hand.without(card);
        Some(card)
    }
}

impl Taken {
    /// Places cards, lowest first. `forfeit` picks the row for one that is too low.
    fn settle(&mut self, shown: &[Shown], rows: &mut Rows, forfeit: impl Fn(&Rows) -> usize) {
        for &(card, is_own) in shown {
            let row = rows.target(card).unwrap_or_else(|| forfeit(rows));
            *(if is_own { &mut self.own } else { &mut self.others }) +=
                u32::from(rows.put(card, row));
        }
    }
}
