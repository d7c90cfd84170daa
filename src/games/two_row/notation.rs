//! Moves as words: listing them, reading what was typed, and explaining refusals.

use smol_str::{SmolStr, StrExt, format_smolstr};

use super::cell::{Cell, Way};
use super::legality::{self, Illegal};
use super::position::Position;
use super::rule_set::{Feeding, Notation, RuleSet, Whose};
use super::turn::Action;
use crate::games::scene::{Direction, Side};
use crate::games::{Move, Moves, Refusal, count, list};

const SWAP: &str = "swap";

/// What may follow a pit's name where seeds go both ways. A word comes before any that ends it.
const WAYS: [(&str, Direction); 6] = [
    ("l", Direction::Clockwise),
    ("left", Direction::Clockwise),
    ("r", Direction::Anticlockwise),
    ("right", Direction::Anticlockwise),
    ("anticlockwise", Direction::Anticlockwise),
    ("clockwise", Direction::Clockwise),
];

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
    /// The pit may be sown either way, and the word does not say which.
    NoDirection(Cell),
    /// A score-sheet move that does not describe what its pit does.
    WrongScoreSheet(Cell),
}

impl Notator<'_> {
    /// Whether a number alone would not say which pit is meant.
    pub(super) fn needs_row_names(self) -> bool {
        self.rules.choice.row != Whose::Own
            || Side::BOTH.into_iter().any(|side| !self.position.won_pits(side).is_empty())
    }

    /// `3` or `B3`, or `S3`, `R2P3` or `SB3` where moves name a side.
    pub(super) fn label(self, pit: Cell) -> SmolStr {
        let name = self.rules.shape.name(pit);
        match (self.needs_row_names(), self.rules.notation, pit.side()) {
            (false, ..) => name,
            (true, Notation::Grid, Side::South) => format_smolstr!("R2P{name}"),
            (true, Notation::Grid, Side::North) => format_smolstr!("R1P{name}"),
            (true, _, Side::South) => format_smolstr!("S{name}"),
            (true, _, Side::North) => format_smolstr!("N{}", name.to_ascii_uppercase()),
        }
    }

    pub(super) fn word(self, action: Action) -> SmolStr {
        match action {
            Action::Sow(pit, _) if !self.rules.sows_both_ways() => self.label(pit),
            Action::Sow(pit, way) => match self.rules.shape.direction_of(way) {
                Direction::Clockwise => format_smolstr!("{}L", self.label(pit)),
                Direction::Anticlockwise => format_smolstr!("{}R", self.label(pit)),
            },
            Action::Swap => SmolStr::new_static(SWAP),
        }
    }

    /// The words that tell a pit's two moves apart. Left and right suit only the nearest row.
    pub(super) fn caption(self, pit: Cell, way: Way) -> &'static str {
        let shape = self.rules.shape;
        let is_near = pit.side() == self.position.turn
            && shape.number(pit) <= shape.width()
            && self.rules.notation != Notation::Grid;
        match (shape.direction_of(way), is_near) {
            _ if !self.rules.sows_both_ways() => "",
            (Direction::Clockwise, true) => "leftwards",
            (Direction::Anticlockwise, true) => "rightwards",
            (Direction::Clockwise, false) => "clockwise",
            (Direction::Anticlockwise, false) => "anticlockwise",
        }
    }

    /// The legal moves, row by row in rising order.
    pub(super) fn listed(self) -> Moves {
        let (shape, legal) = (self.rules.shape, self.position.legal);
        let first = if self.rules.notation == Notation::Grid { Side::North } else { Side::South };
        let mut moves = Moves::new();
        for side in [first, first.other()] {
            let start = moves.len();
            for pit in (legal.forward | legal.backward).on(side).iter() {
                if legal.backward.contains(pit) {
                    moves.push(Action::Sow(pit, Way::Backward).into());
                }
                if legal.forward.contains(pit) {
                    moves.push(Action::Sow(pit, Way::Forward).into());
                }
            }
            if shape.is_folded {
                moves[start..].sort_by_key(|&decision| match decision.into() {
                    Action::Sow(pit, _) => {
                        Some((shape.number(pit) <= shape.width(), shape.column(pit)))
                    }
                    Action::Swap => None,
                });
            } else if shape.direction == Direction::Clockwise {
                moves[start..].reverse();
            }
        }
        if self.position.swap_on_offer() {
            moves.push(Action::Swap.into());
        }
        moves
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
        let typed = typed.to_ascii_lowercase_smolstr();
        if typed == SWAP {
            return self.position.swap_on_offer().then_some(Action::Swap).ok_or(MoveError::NoSwap);
        }
        let mut ways = WAYS.into_iter().filter(|_| self.rules.sows_both_ways());
        let split = ways.find_map(|(word, way)| Some((typed.strip_suffix(word)?, Some(way))));
        let (name, direction) = split.unwrap_or((&typed, None));
        self.playable(self.named_pit(name.trim_end().as_bytes())?, direction)
    }

    fn named_pit(self, typed: &[u8]) -> Result<Cell, MoveError> {
        let own = self.position.turn;
        match typed {
            [b's', name @ ..] | [b'r', b'2', b'p', name @ ..] => self.pit_of(Side::South, name),
            [b'n', name @ ..] | [b'r', b'1', b'p', name @ ..] => self.pit_of(Side::North, name),
            &[from @ b'1'..=b'9', to @ b'1'..=b'9', ref marks @ ..]
                if self.rules.notation == Notation::ScoreSheet
                    && !marks.first().is_some_and(u8::is_ascii_digit) =>
            {
                self.read_score_sheet(from - b'0', to - b'0', marks)
            }
            &[letter, ref gain @ ..] if let Some(number) = self.letter_pit(letter) => match gain {
                [] => self.pit(own, number),
                [b'+', seeds @ ..] if is_digits(seeds) => self.pit(own, number),
                _ => Err(MoveError::NotAMove),
            },
            name => self.pit_of(own, name),
        }
    }

    /// Reads a pit's number, or on three rows its row and number.
    fn pit_of(self, side: Side, name: &[u8]) -> Result<Cell, MoveError> {
        if !self.rules.shape.is_folded {
            return self.pit(side, read_number(name)?);
        }
        let name = str::from_utf8(name).unwrap_or_default().replace(' ', "");
        read_number(name.trim_start_matches(char::is_alphabetic).as_bytes())?;
        self.rules.shape.named(side, &name).ok_or(MoveError::NoSuchPit)
    }

    fn letter_pit(self, letter: u8) -> Option<usize> {
        (self.rules.notation == Notation::Letters && letter.is_ascii_lowercase())
            .then(|| usize::from(letter - b'a') + 1)
    }

    fn pit(self, side: Side, number: usize) -> Result<Cell, MoveError> {
        let is_on_board = (1..=self.position.pits()).contains(&number);
        is_on_board.then(|| self.rules.shape.cell(side, number)).ok_or(MoveError::NoSuchPit)
    }

    /// Without a direction, it is the only one in which the pit may be sown.
    fn playable(self, pit: Cell, direction: Option<Direction>) -> Result<Action, MoveError> {
        let Self { rules, position } = self;
        let is_asked = |way: &Way| direction.is_none_or(|it| it == rules.shape.direction_of(*way));
        let ways = Way::BOTH.into_iter().filter(is_asked);
        let mut legal = ways.clone().filter(|&way| position.legal.contains((pit, way)));
        match (legal.next(), legal.next()) {
            (Some(way), None) => Ok(Action::Sow(pit, way)),
            (Some(_), Some(_)) => Err(MoveError::NoDirection(pit)),
            (None, _) => {
                let reasons =
                    ways.filter_map(|way| legality::why_illegal(rules, position, (pit, way)));
                let reason = reasons.min_by_key(|&reason| reason == Illegal::WrongWay);
                Err(reason.map_or(MoveError::NotAMove, |reason| MoveError::Illegal(pit, reason)))
            }
        }
    }

    /// Reads `76`, with `x` for a tuzdyk, `+` for a capture or a store's total in brackets.
    fn read_score_sheet(self, from: u8, to: u8, marks: &[u8]) -> Result<Cell, MoveError> {
        let (says_tuzdyk, total) = match marks {
            [b'x', rest @ ..] => (true, rest),
            [b'+', rest @ ..] | rest => (false, rest),
        };
        if !matches!(total, [b'(', seeds @ .., b')'] if is_digits(seeds)) && !total.is_empty() {
            return Err(MoveError::NotAMove);
        }
        let pit = self.pit(self.position.turn, from.into())?;
        self.playable(pit, None)?;
        let agrees = self.sown(pit).agrees_with(to.into(), says_tuzdyk);
        if agrees { Ok(pit) } else { Err(MoveError::WrongScoreSheet(pit)) }
    }

    fn explain(self, error: MoveError) -> String {
        match error {
            MoveError::NotAMove => "That is not a move.".into(),
            MoveError::NoSuchPit if self.rules.shape.pits == 1 => "Each row has only pit 1.".into(),
            MoveError::NoSuchPit => {
                let what = if self.rules.shape.is_folded { "a side" } else { "a row" };
                format!("There is no such pit: {what} has pits {}.", self.rules.shape.names())
            }
            MoveError::NoSwap if self.rules.pie => {
                "Only the second player may swap, in answer to the first turn.".into()
            }
            MoveError::NoSwap => "This game is played without the pie rule.".into(),
            MoveError::Illegal(pit, reason) => self.explain_illegal(pit, reason),
            MoveError::NoDirection(pit) => {
                format!("Say which way: {0}L is clockwise and {0}R anticlockwise.", self.label(pit))
            }
            MoveError::WrongScoreSheet(pit) => self.sown(pit).explain(),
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
                format!("{name} is {whose} {}, which is never sown from.", self.rules.claim_name())
            }
            Illegal::WrongRow if self.rules.choice.row == Whose::Own => {
                format!("{name} is your opponent's.")
            }
            Illegal::WrongRow => format!("{name} is yours, and moves start in the other row."),
            Illegal::NeverPlayed => format!("{name} is never sown from."),
            Illegal::WrongCount => {
                format!("{name} must hold {} to be sown.", self.rules.choice.counts)
            }
            Illegal::WrongWay => format!("{name} is not sown that way."),
            Illegal::Empty => format!("{name} is empty."),
            Illegal::Endless => {
                let laps = self.rules.lap_limit();
                format!("{name} starts an endless relay: it is still going after {laps} laps.")
            }
            Illegal::MustFeed if self.rules.feeding == Feeding::Most => format!(
                "You must feed your opponent at least {} seeds, or else as many as you can.",
                self.rules.shape.pits
            ),
            Illegal::MustFeed => "You must feed your opponent, whose row is empty.".into(),
            Illegal::MustCapture => "You must capture when you can.".into(),
            Illegal::GrandSlam => {
                format!("{name} would take all your opponent's seeds: a grand slam.")
            }
            Illegal::LastResort => match self.rules.last_resort.map(|it| it.test.counts.only()) {
                Some(Some(1)) => {
                    format!(
                        "{name} has a single seed, which must wait while you have another move."
                    )
                }
                _ => format!(
                    "{name} may not be played with {}, unless you have no other move.",
                    count(self.position[pit], "seed")
                ),
            },
        }
    }

    /// "1, 2 or 5". On a long board, runs are shortened to "1 to 20".
    fn legal_list(self) -> String {
        const MAX_SPELLED_OUT: usize = 12;
        let moves = self.listed();
        let word = |&decision: &Move| self.word(decision.into());
        let (shape, is_long) = (self.rules.shape, moves.len() > MAX_SPELLED_OUT);
        if is_long && (shape.is_folded || self.rules.sows_both_ways()) {
            return format!("{}, for example", list(moves[..3].iter().map(word), "or"));
        }
        let runs = moves.chunk_by(|&a, &b| match (a.into(), b.into()) {
            (Action::Sow(a, _), Action::Sow(b, _)) => {
                is_long && a.side() == b.side() && shape.number(a) + 1 == shape.number(b)
            }
            _ => false,
        });
        let words = runs.flat_map(|run| match run {
            [first, _, .., last] => vec![format_smolstr!("{} to {}", word(first), word(last))],
            _ => run.iter().map(word).collect(),
        });
        list(words, "or")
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
