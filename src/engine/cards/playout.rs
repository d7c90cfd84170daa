//! Samples the hidden cards, and plays a deal to its end.

use rand::Rng;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::{Action, Turn, cheapest_row, greedy_card};
use crate::games::nimmt::{Card, Cards, Nimmt, Rows};
use crate::games::{GameRng, Seat};

/// The bits of [`Player::random_bits`] for each turn.
const BITS_PER_TURN: usize = 6;

/// One random guess at the opponents' hands.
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

/// A simulated opponent, who is greedy except for a random card in about one turn of six.
#[derive(Clone, Copy, Debug)]
struct Player {
    hand: Cards,
    /// Drawn in advance, so that every action is played out against the same random choices.
    random_bits: u64,
}

/// A shown card, and whether it is our own.
type Shown = (Card, bool);

impl Deal {
    /// Gives each opponent as many of the `unseen` cards as the seat itself holds.
    pub(super) fn sample(turn: Turn<'_>, unseen: &mut [Card], rng: &mut GameRng) -> Self {
        let (held, opponents) = (turn.hand().len(), turn.game.players() - 1);
        let mut dealt = unseen.partial_shuffle(rng, held * opponents).0.iter().copied();
        let player =
            |_| Player { hand: dealt.by_ref().take(held).collect(), random_bits: rng.next_u64() };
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
                let waiting = turn.game.unplaced();
                shown.extend(waiting.iter().map(|&(card, seat)| (card, seat == turn.seat)));
                taken.place(&shown, &mut rows, |_| row);
                greedy_card(hand, &rows)
            }
        };
        while let Some(card) = next {
            hand = hand.without(card);
            shown.clear();
            shown.push((card, true));
            shown.extend(opponents.iter_mut().filter_map(|each| Some((each.play(&rows)?, false))));
            shown.sort_unstable();
            taken.place(&shown, &mut rows, cheapest_row);
            next = greedy_card(hand, &rows);
        }
        taken
    }
}

impl Player {
    fn play(&mut self, rows: &Rows) -> Option<Card> {
        let roll = self.random_bits as usize % (1 << BITS_PER_TURN);
        self.random_bits >>= BITS_PER_TURN;
        let card = if roll < Nimmt::HAND_SIZE {
            self.hand.iter().nth(roll.checked_rem(self.hand.len())?)
        } else {
            greedy_card(self.hand, rows)
        }?;
        self.hand = self.hand.without(card);
        Some(card)
    }
}

impl Taken {
    /// Places cards, lowest first. `pick_row` picks the row for one that is too low.
    fn place(&mut self, shown: &[Shown], rows: &mut Rows, pick_row: impl Fn(&Rows) -> usize) {
        for &(card, is_own) in shown {
            let row = rows.target(card).unwrap_or_else(|| pick_row(rows));
            *(if is_own { &mut self.own } else { &mut self.others }) +=
                u32::from(rows.put(card, row));
        }
    }
}
