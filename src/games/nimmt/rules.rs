//! The [`Rules`] implementation for 6 nimmt!: words, views and scenes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;
use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::state::{Decision, Phase, Secrets};
use super::{Card, Cards, Nimmt, Rows, story};
use crate::games::scene::{self, CardTable, Scene, Selector, Target};
use crate::games::{
    GameRng, Move, Moves, Outcome, Refusal, Rules, Score, Seat, Seats, Story, count, list,
};

#[derive(Serialize)]
struct Position<'a> {
    rows: [&'a [Card]; Rows::COUNT],
    hand: Cards,
    heads: &'a [u16],
    shown: &'a [Card],
    chosen: Option<Card>,
    deal: u16,
}

impl Rules for Nimmt {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn to_move(&self) -> Seats {
        match self.phase {
            Phase::Choosing(seats) => seats,
            Phase::Taking(seat) => seat.into(),
            Phase::Dealing(_) | Phase::Over => Seats::NONE,
        }
    }

    fn moves(&self, seat: Seat) -> Moves {
        match self.phase {
            Phase::Taking(_) => (0..Rows::COUNT).map(Self::row_move).collect(),
            _ => self.hand(seat).iter().map(Self::card_move).collect(),
        }
    }

    fn notate(&self, _: Seat, decision: Move) -> SmolStr {
        match decision.into() {
            Decision::Card(card) => card.to_smolstr(),
            Decision::Row(row) => format_smolstr!("row{}", row + 1),
        }
    }

    fn parse(&self, seat: Seat, typed: &str) -> Result<Moves, Refusal> {
        let typed = typed.trim().to_ascii_lowercase();
        let decision = match self.phase {
            Phase::Taking(_) => parse_row(&typed).map(Self::row_move),
            _ => self.parse_card(seat, &typed).map(Self::card_move),
        };
        Ok(Moves::from_elem(decision?, 1))
    }

    fn apply(&mut self, seat: Seat, decision: Move) {
        self.decide(seat, decision.into());
    }

    fn play(&mut self, seat: Seat, decisions: &[Move]) -> Box<dyn Story> {
        // A move in this game is never more than one decision.
        story::play(self, seat, decisions[0].into())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over)
            .then(|| Outcome { winners: self.leaders(self.seats()), score: self.score() })
    }

    fn score(&self) -> Score {
        self.heads().into()
    }

    fn write_position(&self, out: &mut Vec<u8>) {
        let Secrets { hand, chosen } = self.secrets_of_reader();
        let (rows, heads, shown) = (self.cards_by_row(), self.heads(), &self.shown);
        serde_json::to_writer(out, &Position { rows, hand, heads, shown, chosen, deal: self.deal })
            .expect("numbers and lists always serialise");
    }

    fn scene(&self) -> Scene {
        let to_scene = |cards: &[Card]| cards.iter().copied().map(scene::Card::from).collect();
        let Secrets { hand, chosen } = self.secrets_of_reader();
        Scene::Cards(CardTable {
            rows: self.cards_by_row().map(to_scene).into(),
            row_length: Rows::LENGTH,
            hand: hand.iter().map(scene::Card::from).collect(),
            chosen: chosen.map(scene::Card::from),
            shown: to_scene(&self.shown),
            heads: self.heads().into(),
            choosing: self.to_move(),
            notes: vec![self.progress_note()],
        })
    }

    fn selector(&self, _: Seat, decision: Move) -> Selector {
        match decision.into() {
            Decision::Card(card) => {
                Selector { target: Some(Target::Card(card.number())), caption: SmolStr::default() }
            }
            Decision::Row(row) => {
                let heads = self.rows().map_or(0, |rows| rows.heads(row));
                let caption = format_smolstr!("take {}", count(heads, "head"));
                Selector { target: Some(Target::Row(row)), caption }
            }
        }
    }

    fn question(&self, seat: Seat) -> Option<String> {
        let &(card, _) = self.unplaced().first().filter(|(_, taker)| *taker == seat)?;
        Some(format!(
            "Which row do you take? Its heads become yours, and your {card} starts it again."
        ))
    }

    fn knows_word(&self, lowercase: &str) -> bool {
        lowercase == "row"
    }

    fn key(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self)
    }

    fn estimate(&self, seat: Seat) -> i32 {
        let heads = |seat: Seat| i32::from(self.heads[seat.index()]);
        let best_opponent = self.seats().without(seat).iter().map(heads).min().unwrap_or(0);
        100 * (best_opponent - heads(seat))
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn seen_by(&self, reader: Option<Seat>) -> Box<dyn Rules> {
        let mut view = Self { secrets: Default::default(), reader, ..self.clone() };
        if let Some(seat) = reader {
            view.secrets[seat.index()] = self.secrets[seat.index()];
        }
        Box::new(view)
    }

    fn leaders(&self, among: Seats) -> Seats {
        let fewest = among.iter().map(|seat| self.heads[seat.index()]).min();
        among.iter().filter(|seat| Some(self.heads[seat.index()]) == fewest).collect()
    }

    fn draw(&self, rng: &mut GameRng) -> Option<SmolStr> {
        self.draw_word(rng)
    }

    fn deal(&mut self, word: &str) -> Result<(), Refusal> {
        self.deal_word(word)
    }
}

impl Nimmt {
    /// A refusal says nothing of where a card is, only that it is not in this hand.
    fn parse_card(&self, seat: Seat, typed: &str) -> Result<Card, Refusal> {
        let hand = self.hand(seat);
        let highest = self.deck_size();
        let why = match Card::parse(typed).filter(|card| card.number() <= highest) {
            Some(card) if hand.contains(card) => return Ok(card),
            Some(card) => format!("The {card} is not in your hand."),
            None if typed.starts_with("row") => {
                "You choose a row only when your card is below them all.".into()
            }
            None => format!("A card is a number from 1 to {highest}."),
        };
        Err(Refusal(format!("{why} Play {}.", list(hand.iter(), "or"))))
    }

    fn secrets_of_reader(&self) -> Secrets {
        self.reader.map(|seat| self.secrets[seat.index()]).unwrap_or_default()
    }

    fn cards_by_row(&self) -> [&[Card]; Rows::COUNT] {
        std::array::from_fn(|row| self.rows.as_ref().map_or(&[][..], |rows| rows.cards(row)))
    }

    /// "Deal 2, turn 3 of 10. Playing to 66 heads."
    fn progress_note(&self) -> String {
        let of_deals = self.settings.deals.map(|deals| format!(" of {deals}")).unwrap_or_default();
        let turn = Self::HAND_SIZE.min(self.turns + 1);
        let mut note = format!("Deal {}{of_deals}, turn {turn} of {}.", self.deal, Self::HAND_SIZE);
        if let Some(limit) = self.settings.limit {
            note += &format!(" Playing to {}.", count(limit, "head"));
        }
        if self.deck_size() < Card::HIGHEST {
            note += &format!(" Cards 1 to {}.", self.deck_size());
        }
        note
    }
}

fn parse_row(typed: &str) -> Result<usize, Refusal> {
    let number = typed.strip_prefix("row").map(str::trim_start);
    let why = match number.unwrap_or(typed).parse::<usize>() {
        Ok(row @ 1..=Rows::COUNT) => return Ok(row - 1),
        _ if number.is_some() => "There are four rows.",
        _ => "Your card is too low, so you must take a row first.",
    };
    Err(Refusal(format!("{why} Type row1, row2, row3 or row4.")))
}
