//! Moves as words: listing them, reading what was typed, and explaining refusals.

use smol_str::{SmolStr, format_smolstr};

use super::cell::Cell;
use super::event::Event;
use super::legality::{self, Illegal};
use super::position::Position;
use super::rule_set::{Feeding, LAP_LIMIT, LastResort, Notation, RuleSet};
use super::sowing;
use super::turn::Action;
use crate::games::scene::Side;
use crate::games::{Refusal, list};

const SWAP: &str = "swap";

/// Reads and writes the moves of one position.
#[derive(Clone, Copy)]
pub(super) struct Notator<'a> {
    pub(super) rules: &'a RuleSet,
    pub(super) position: &'a Position,
}

/// What is wrong with a word.
#[derive(Clone, Copy)]
enum MoveError {
    NotAMove,
    NoSuchPit,
    NoSwap,
    Illegal(Cell, Illegal),
    /// A score-sheet move that does not describe what its pit does.
    WrongScoreSheet(Cell),
}

impl Notator<'_> {
    /// Whether a number alone would not say which pit is meant.
    pub(super) fn needs_row_names(self) -> bool {
        self.rules.shared_pits
            || Side::BOTH.into_iter().any(|side| !self.position.won_pits(side).is_empty())
    }

    /// `3`, or `S3` or `R2P3` where moves name a row.
    pub(super) fn label(self, pit: Cell) -> SmolStr {
        let number = self.position.number(pit);
        match (self.needs_row_names(), self.rules.notation, pit.side()) {
            // The common case avoids `format!`, for speed.
            (false, ..) if number < 10 => SmolStr::new_inline(&"0123456789"[number..=number]),
            (false, ..) => format_smolstr!("{number}"),
            (true, Notation::Grid, Side::South) => format_smolstr!("R2P{number}"),
            (true, Notation::Grid, Side::North) => format_smolstr!("R1P{number}"),
            (true, _, Side::South) => format_smolstr!("S{number}"),
            (true, _, Side::North) => format_smolstr!("N{number}"),
        }
    }

    pub(super) fn word(self, action: Action) -> SmolStr {
        match action {
            Action::Sow(pit) => self.label(pit),
            Action::Swap => SmolStr::new_static(SWAP),
        }
    }

    /// The legal pits, row by row in rising order.
    pub(super) fn listed(self) -> impl Iterator<Item = Cell> {
        let first = if self.rules.notation == Notation::Grid { Side::North } else { Side::South };
        let pits = self.position.row_cells(first).chain(self.position.row_cells(first.other()));
        pits.filter(move |&pit| self.position.legal.contains(pit))
    }

    pub(super) fn knows_word(self, lowercase: &str) -> bool {
        match lowercase.as_bytes() {
            &[letter] => {
                self.letter_pit(letter).is_some_and(|number| number <= self.position.pits())
            }
            _ => self.rules.pie && lowercase == SWAP,
        }
    }

    pub(super) fn read(self, typed: &str) -> Result<Action, Refusal> {
        self.action(typed.trim()).map_err(|error| {
            Refusal(format!("{} Play {}.", self.explain(error), self.legal_list()))
        })
    }

    fn action(self, typed: &str) -> Result<Action, MoveError> {
        if typed.eq_ignore_ascii_case(SWAP) {
            return self.position.swap_on_offer().then_some(Action::Swap).ok_or(MoveError::NoSwap);
        }
        let own = self.position.turn;
        let pit = match typed.as_bytes() {
            [b's' | b'S', number @ ..] | [b'r' | b'R', b'2', b'p' | b'P', number @ ..] => {
                self.playable(Side::South, read_number(number)?)
            }
            [b'n' | b'N', number @ ..] | [b'r' | b'R', b'1', b'p' | b'P', number @ ..] => {
                self.playable(Side::North, read_number(number)?)
            }
            &[from @ b'1'..=b'9', to @ b'1'..=b'9', ref marks @ ..]
                if self.rules.notation == Notation::ScoreSheet
                    && !marks.first().is_some_and(u8::is_ascii_digit) =>
            {
                self.read_score_sheet(from - b'0', to - b'0', marks)
            }
            &[letter, ref gain @ ..] if let Some(number) = self.letter_pit(letter) => match gain {
                [] => self.playable(own, number),
                [b'+', seeds @ ..] if is_digits(seeds) => self.playable(own, number),
                _ => Err(MoveError::NotAMove),
            },
            number => self.playable(own, read_number(number)?),
        };
        pit.map(Action::Sow)
    }

    fn letter_pit(self, letter: u8) -> Option<usize> {
        (self.rules.notation == Notation::Letters && letter.is_ascii_alphabetic())
            .then(|| usize::from(letter.to_ascii_lowercase() - b'a') + 1)
    }

    fn playable(self, side: Side, number: usize) -> Result<Cell, MoveError> {
        let is_on_board = (1..=self.position.pits()).contains(&number);
        let pit =
            is_on_board.then(|| self.position.cell(side, number)).ok_or(MoveError::NoSuchPit)?;
        if self.position.legal.contains(pit) {
            return Ok(pit);
        }
        let reason = legality::why_illegal(self.rules, self.position, pit);
        Err(reason.map_or(MoveError::NotAMove, |reason| MoveError::Illegal(pit, reason)))
    }

    /// Reads `76`, with `x` for a tuzdyk, `+` for a capture or a store's total in brackets.
    fn read_score_sheet(self, from: u8, to: u8, marks: &[u8]) -> Result<Cell, MoveError> {
        let (says_tuzdyk, total) = match marks {
            [b'x' | b'X', rest @ ..] => (true, rest),
            [b'+', rest @ ..] | rest => (false, rest),
        };
        if !matches!(total, [b'(', seeds @ .., b')'] if is_digits(seeds)) && !total.is_empty() {
            return Err(MoveError::NotAMove);
        }
        let pit = self.playable(self.position.turn, from.into())?;
        let (lands, makes_tuzdyk) = self.score_sheet(pit);
        let agrees = lands == usize::from(to) && (makes_tuzdyk || !says_tuzdyk);
        if agrees { Ok(pit) } else { Err(MoveError::WrongScoreSheet(pit)) }
    }

    /// The number of the pit where a legal move ends, and whether it makes a tuzdyk.
    fn score_sheet(self, pit: Cell) -> (usize, bool) {
        let (mut after, mut events) = (*self.position, Vec::new());
        sowing::sow(self.rules, &mut after, self.position.turn, pit, &mut events);
        let last = events.iter().rev().find_map(|event| match event {
            Event::Dropped(cell) => Some(*cell),
            _ => None,
        });
        (self.position.number(last.unwrap_or(pit)), after.claimed != self.position.claimed)
    }

    fn explain(self, error: MoveError) -> String {
        match error {
            MoveError::NotAMove => "That is not a move.".into(),
            MoveError::NoSuchPit if self.rules.pits == 1 => "Each row has only pit 1.".into(),
            MoveError::NoSuchPit => {
                format!("There is no such pit: a row has pits 1 to {}.", self.rules.pits)
            }
            MoveError::NoSwap if self.rules.pie => {
                "Only the second player may swap, in answer to the first turn.".into()
            }
            MoveError::NoSwap => "This game is played without the pie rule.".into(),
            MoveError::Illegal(pit, reason) => self.explain_illegal(pit, reason),
            MoveError::WrongScoreSheet(pit) => {
                let (from, (to, tuzdyk)) = (self.label(pit), self.score_sheet(pit));
                let mark = if tuzdyk { "x" } else { "" };
                format!(
                    "From pit {from} the last seed falls in pit {to}, written {from}{to}{mark}."
                )
            }
        }
    }

    fn explain_illegal(self, pit: Cell, reason: Illegal) -> String {
        let own_row = pit.side() == self.position.turn;
        let name = if own_row || self.needs_row_names() {
            format!("Pit {}", self.label(pit))
        } else {
            "That pit".into()
        };
        match reason {
            Illegal::Closed => format!("{name} is closed for this round."),
            Illegal::Claimed => {
                let mine = self.position.owner(pit) == self.position.turn;
                let whose = if mine { "your" } else { "your opponent's" };
                format!("{name} is {whose} {}, which is never sown from.", self.claim_name())
            }
            Illegal::Opponents => format!("{name} is your opponent's."),
            Illegal::Empty => format!("{name} is empty."),
            Illegal::Endless => {
                format!("{name} starts an endless relay: it is still going after {LAP_LIMIT} laps.")
            }
            Illegal::MustFeed if self.rules.feeding == Feeding::Most => format!(
                "You must feed your opponent at least {} seeds, or else as many as you can.",
                self.rules.pits
            ),
            Illegal::MustFeed => "You must feed your opponent, whose row is empty.".into(),
            Illegal::GrandSlam => {
                format!("{name} would take all your opponent's seeds: a grand slam.")
            }
            Illegal::LastResort(LastResort::SingleSeeds) => {
                format!("{name} has a single seed, which must wait while another pit has more.")
            }
            Illegal::LastResort(LastResort::Gift) => {
                format!("{name} needs 3 seeds or more, unless you have no other move.")
            }
        }
    }

    /// What this game calls a claimed pit.
    pub(super) fn claim_name(self) -> &'static str {
        if self.rules.tuzdyks { "tuzdyk" } else { "weg" }
    }

    /// "1, 2 or 5". On a long board, runs are shortened to "1 to 20".
    fn legal_list(self) -> String {
        const MAX_SPELLED_OUT: usize = 12;
        let pits: Vec<Cell> = self.listed().collect();
        let shorten = pits.len() > MAX_SPELLED_OUT;
        let runs = pits.chunk_by(|&a, &b| {
            shorten
                && a.side() == b.side()
                && self.position.number(a) + 1 == self.position.number(b)
        });
        let words = runs.flat_map(|run| match *run {
            [first, _, .., last] => {
                vec![format_smolstr!("{} to {}", self.label(first), self.label(last))]
            }
            _ => run.iter().map(|&pit| self.label(pit)).collect(),
        });
        list(words.chain(self.position.swap_on_offer().then(|| self.word(Action::Swap))), "or")
    }
}

/// Any whole number is taken to mean a pit, however far off the board it is.
fn read_number(text: &[u8]) -> Result<usize, MoveError> {
    match text {
        [b'-', digits @ ..] if is_digits(digits) => Err(MoveError::NoSuchPit),
        digits if is_digits(digits) => Ok(digits.iter().fold(0, |number: usize, digit| {
            number.saturating_mul(10).saturating_add((digit - b'0').into())
        })),
        _ => Err(MoveError::NotAMove),
    }
}

fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}
