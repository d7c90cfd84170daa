//! A match: choosing, revealing and placing cards, deal after deal.

use smallvec::SmallVec;

use super::{Card, Cards, Rows};
use crate::games::{Move, Score, Seat, Seats};

/// A match of 6 nimmt!, or as much of one as a reader may know.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nimmt {
    pub(super) settings: Settings,
    pub(super) phase: Phase,
    /// The number of the deal, from 1.
    pub(super) deal: u16,
    /// Turns of this deal that are complete.
    pub(super) turns: usize,
    /// `None` while the cards are being dealt.
    pub(super) rows: Option<Rows>,
    pub(super) heads: Score,
    /// The cards last revealed, by seat.
    pub(super) shown: SmallVec<[Card; Seat::MAX]>,
    pub(super) seen: Cards,
    pub(super) secrets: [Secrets; Seat::MAX],
    /// Whose hand the position and the scene show.
    pub(super) reader: Option<Seat>,
}

/// The game's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Settings {
    pub(super) players: usize,
    pub(super) deck_size: u8,
    pub(super) deals: Option<u16>,
    pub(super) limit: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// This many hands have been dealt. The rows are dealt last.
    Dealing(usize),
    /// These seats have yet to choose a card.
    Choosing(Seats),
    /// This seat's card is below every row.
    Taking(Seat),
    Over,
}

/// Everything that only one seat knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Secrets {
    pub(super) hand: Cards,
    pub(super) chosen: Option<Card>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Decision {
    Card(Card),
    Row(usize),
}

/// One card arriving in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) seat: Seat,
    pub(super) card: Card,
    pub(super) row: usize,
    /// The heads that its player took.
    pub(super) heads: u8,
}

pub(super) type Placements = SmallVec<[Placement; Seat::MAX]>;

/// Card moves are their own numbers, and row moves follow.
const FIRST_ROW_CODE: u16 = Card::HIGHEST as u16 + 1;

impl Nimmt {
    /// The cards dealt to each player, and so the turns in a deal.
    pub(crate) const HAND_SIZE: usize = 10;

    pub(crate) fn card_move(card: Card) -> Move {
        Move(card.number().into())
    }

    /// The move that takes a row, counted from 0.
    pub(crate) fn row_move(row: usize) -> Move {
        Move(FIRST_ROW_CODE + row as u16)
    }

    pub(crate) fn players(&self) -> usize {
        self.settings.players
    }

    /// The highest card in play.
    pub(crate) fn deck_size(&self) -> u8 {
        self.settings.deck_size
    }

    /// A seat's unplayed cards. In a view, only the reader has any.
    pub(crate) fn hand(&self, seat: Seat) -> Cards {
        self.secrets[seat.index()].hand
    }

    /// `None` while the cards are being dealt.
    pub(crate) fn rows(&self) -> Option<Rows> {
        self.rows
    }

    /// Each seat's total so far.
    pub(crate) fn heads(&self) -> &[u16] {
        &self.heads
    }

    /// Every card that has been face up in this deal.
    pub(crate) fn seen(&self) -> Cards {
        self.seen
    }

    /// The revealed cards that wait for a choice of row, lowest first. Otherwise empty.
    pub(crate) fn unplaced(&self) -> SmallVec<[(Card, Seat); Seat::MAX]> {
        match self.phase {
            Phase::Taking(_) => self.shown_in_order(),
            _ => SmallVec::new(),
        }
    }

    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            phase: Phase::Dealing(0),
            deal: 1,
            turns: 0,
            rows: None,
            heads: Score::from_elem(0, settings.players),
            shown: SmallVec::new(),
            seen: Cards::NONE,
            secrets: Default::default(),
            reader: None,
        }
    }

    pub(super) fn seats(&self) -> Seats {
        Seats::all(self.players())
    }

    /// Plays a legal decision and whatever follows from it.
    pub(super) fn decide(&mut self, seat: Seat, decision: Decision) -> Placements {
        match (decision, self.phase) {
            (Decision::Card(card), Phase::Choosing(choosing)) => {
                let hand = self.hand(seat).without(card);
                self.secrets[seat.index()] = Secrets { hand, chosen: Some(card) };
                self.phase = Phase::Choosing(choosing.without(seat));
                self.reveal_if_all_chosen()
            }
            (Decision::Row(row), Phase::Taking(_)) => self.place_cards(Some(row)),
            _ => Placements::new(),
        }
    }

    fn reveal_if_all_chosen(&mut self) -> Placements {
        let secrets = &mut self.secrets[..self.settings.players];
        if secrets.iter().any(|secrets| secrets.chosen.is_none()) {
            return Placements::new();
        }
        self.shown = secrets.iter_mut().filter_map(|secrets| secrets.chosen.take()).collect();
        self.seen = self.shown.iter().copied().fold(self.seen, Cards::with);
        self.place_cards(None)
    }

    /// Places the shown cards, or stops to ask for a row.
    ///
    /// Only the lowest can be too low, since it then ends a row below all the others. So either
    /// no card is placed or all are.
    fn place_cards(&mut self, chosen_row: Option<usize>) -> Placements {
        let mut placements = Placements::new();
        let waiting = self.shown_in_order();
        let Some(rows) = &mut self.rows else { return placements };
        for (card, seat) in waiting {
            let Some(row) = rows.target(card).or(chosen_row) else {
                self.phase = Phase::Taking(seat);
                return placements;
            };
            let heads = rows.put(card, row);
            self.heads[seat.index()] += u16::from(heads);
            placements.push(Placement { seat, card, row, heads });
        }
        self.finish_turn();
        placements
    }

    fn finish_turn(&mut self) {
        self.turns += 1;
        if self.turns < Self::HAND_SIZE {
            self.phase = Phase::Choosing(self.seats());
        } else if self.is_last_deal() {
            self.phase = Phase::Over;
        } else {
            self.phase = Phase::Dealing(0);
            self.deal += 1;
            self.turns = 0;
            self.rows = None;
            self.seen = Cards::NONE;
        }
    }

    fn is_last_deal(&self) -> bool {
        let is_reached = |limit| self.heads.iter().any(|&heads| heads >= limit);
        self.settings.deals == Some(self.deal) || self.settings.limit.is_some_and(is_reached)
    }

    fn shown_in_order(&self) -> SmallVec<[(Card, Seat); Seat::MAX]> {
        let mut cards: SmallVec<_> = self.shown.iter().copied().zip(self.seats().iter()).collect();
        cards.sort_unstable();
        cards
    }
}

impl From<Move> for Decision {
    fn from(Move(code): Move) -> Self {
        match Card::new(code as u8) {
            Some(card) => Self::Card(card),
            None => Self::Row(usize::from(code - FIRST_ROW_CODE)),
        }
    }
}
