//! A deal as words: one for each hand in seat order, then one for the rows.

use rand::RngExt;
use smol_str::{SmolStr, format_smolstr};

use super::state::Phase;
use super::{Card, Cards, Nimmt, Rows};
use crate::games::{GameRng, Refusal};

const PREFIX: &str = "deal:";

impl Nimmt {
    pub(super) fn draw_word(&self, rng: &mut GameRng) -> Option<SmolStr> {
        let Phase::Dealing(hands) = self.phase else { return None };
        let mut stock: Vec<Card> = self.stock().iter().collect();
        let mut cards: Vec<Card> = (0..self.cards_due(hands))
            .map(|_| stock.swap_remove(rng.random_range(0..stock.len())))
            .collect();
        cards.sort_unstable();
        let numbers: Vec<String> = cards.iter().map(Card::to_string).collect();
        Some(format_smolstr!("{PREFIX}{}", numbers.join(".")))
    }

    pub(super) fn deal_word(&mut self, word: &str) -> Result<(), Refusal> {
        let Phase::Dealing(hands) = self.phase else {
            return Err(Refusal("No cards are due to be dealt now.".into()));
        };
        let cards = self.read_cards(word, self.cards_due(hands))?;
        let set = cards.iter().copied().collect();
        if let Ok(first_cards) = cards.try_into() {
            self.rows = Some(Rows::new(first_cards));
            self.seen = set;
            self.phase = Phase::Choosing(self.seats());
        } else {
            self.secrets[hands].hand = set;
            self.phase = Phase::Dealing(hands + 1);
        }
        Ok(())
    }

    fn read_cards(&self, word: &str, due: usize) -> Result<Vec<Card>, Refusal> {
        let word = word.to_ascii_lowercase();
        let cards = word
            .strip_prefix(PREFIX)
            .and_then(|numbers| numbers.split('.').map(Card::parse).collect::<Option<Vec<_>>>())
            .filter(|cards| cards.len() == due)
            .ok_or_else(|| {
                Refusal(format!("Expected {PREFIX} and then {due} cards with dots between them."))
            })?;
        let set: Cards = cards.iter().copied().collect();
        if set.len() < due || !set.without(self.stock()).is_empty() {
            let highest = self.deck_size();
            return Err(Refusal(format!("A deal uses the cards 1 to {highest}, each only once.")));
        }
        Ok(cards)
    }

    fn cards_due(&self, hands_dealt: usize) -> usize {
        if hands_dealt < self.players() { Self::HAND_SIZE } else { Rows::COUNT }
    }

    /// The cards not yet dealt.
    fn stock(&self) -> Cards {
        let hands = self.secrets.iter().map(|secrets| secrets.hand);
        hands.fold(Cards::up_to(self.deck_size()), Cards::without)
    }
}
