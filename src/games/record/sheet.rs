//! Moves of Oware and Toguz that say more than their pit, and the check of what they say.

use super::movetext::{Bracket, Marks};
use crate::games::scene::Side;
use crate::games::two_row::{Notation, Sown, TwoRow};
use crate::games::{Game, count};

/// A move as written. Pits count from 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Written {
    /// `C` for south's pit 3, and `c` for north's.
    Letter(Side, usize),
    /// `76`: the pit, and the one that gets the last seed. An `x` follows for a tuzdyk.
    Digits { from: usize, to: usize, says_tuzdyk: bool },
    /// PlayStrategy's `f1c2`: the same two pits, as files from south's left and ranks.
    Squares([(Side, usize); 2]),
}

/// The board of a game whose players write such moves.
pub(super) fn board(game: &Game) -> Option<&TwoRow> {
    let has_sheets =
        |it: &&TwoRow| matches!(it.notation(), Notation::Letters | Notation::ScoreSheet);
    game.downcast().filter(has_sheets)
}

impl Written {
    /// Reads a word's form, whatever the game.
    pub(super) fn parse(word: &str) -> Option<Self> {
        let letter = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a') + 1;
        let digit = |digit: u8| usize::from(digit - b'0');
        let square = |file: u8, rank: u8| {
            let side = Side::BOTH.get(usize::from(rank.checked_sub(b'1')?))?;
            file.is_ascii_alphabetic().then(|| (*side, letter(file)))
        };
        match *word.as_bytes() {
            [pit @ b'A'..=b'Z'] => Some(Self::Letter(Side::South, letter(pit))),
            [pit @ b'a'..=b'z'] => Some(Self::Letter(Side::North, letter(pit))),
            [from @ b'1'..=b'9', to @ b'1'..=b'9', ref mark @ ..]
                if matches!(mark, [] | [b'x' | b'X']) =>
            {
                Some(Self::Digits {
                    from: digit(from),
                    to: digit(to),
                    says_tuzdyk: !mark.is_empty(),
                })
            }
            [a, b, c, d] if !a.eq_ignore_ascii_case(&b'r') => {
                Some(Self::Squares([square(a, b)?, square(c, d)?]))
            }
            _ => None,
        }
    }

    /// The number of its pit, unless the form has no meaning on this board.
    pub(super) fn pit(self, board: &TwoRow) -> Option<usize> {
        let pits = board.now().pits();
        match self {
            Self::Letter(_, pit) => (board.notation() == Notation::Letters).then_some(pit),
            Self::Digits { from, .. } => (pits < 10).then_some(from),
            Self::Squares([(_, file), _]) if file > pits => None,
            Self::Squares([from, _]) => Some(mirrored(from, pits)),
        }
    }

    /// Checks all that the move says, but for its letter's case. The error says what is true.
    pub(super) fn check(self, marks: Marks, game: &Game, board: &TwoRow) -> Result<(), String> {
        let pits = board.now().pits();
        if let Self::Squares([(side, _), _]) = self
            && let Some(turn) = board.now().turn().filter(|&turn| turn != side)
        {
            return Err(format!("It is {}'s turn, on rank {}.", turn.name(), turn.index() + 1));
        }
        // The game itself explains why a pit cannot be played.
        let Some(sown) = self.pit(board).and_then(|pit| board.sown(pit)) else { return Ok(()) };
        match self {
            Self::Letter(..) => check_gain(marks.gain, &sown, game, board),
            Self::Digits { to, says_tuzdyk, .. } if !sown.agrees_with(to, says_tuzdyk) => {
                Err(sown.explain())
            }
            Self::Digits { .. } => check_bracket(marks.bracket, &sown, game, board),
            Self::Squares([_, to]) if to == (sown.to.0, mirrored(sown.to, pits)) => Ok(()),
            Self::Squares(_) => {
                let [from, to] = [sown.from, sown.to].map(|pit| {
                    format!("{}{}", letter(Side::North, mirrored(pit, pits)), pit.0.index() + 1)
                });
                Err(format!("From {from} the last seed falls in {to}."))
            }
        }
    }
}

/// A pit's letter, in its side's case.
pub(super) fn letter(side: Side, pit: usize) -> char {
    char::from([b'@', b'`'][side.index()] + pit as u8)
}

/// Turns a file into a pit's number, and back.
fn mirrored((side, number): (Side, usize), pits: usize) -> usize {
    if side == Side::South { number } else { pits + 1 - number }
}

/// The mover's store after a move: without any final sweep, and then with it.
fn totals(sown: &Sown, game: &Game) -> impl Iterator<Item = u16> {
    let swept = std::iter::once_with(|| {
        let mut after = game.clone();
        after.play(game.to_move().first()?, &sown.from.1.to_string()).ok()?;
        Some(board(&after)?.now().store(sown.from.0))
    });
    [sown.store].into_iter().chain(swept.flatten())
}

/// Writers differ in whether a gain counts seeds that fall in a tuzdyk, or the final sweep.
fn is_gain(number: u16, sown: &Sown, game: &Game, board: &TwoRow) -> bool {
    let before = board.now().store(sown.from.0);
    number == sown.captured || totals(sown, game).any(|it| it.checked_sub(before) == Some(number))
}

fn check_gain(gain: Option<u16>, sown: &Sown, game: &Game, board: &TwoRow) -> Result<(), String> {
    match gain.filter(|&gain| !is_gain(gain, sown, game, board)) {
        Some(gain) => Err(format!("It captures {}, not {gain}.", count(sown.captured, "seed"))),
        None => Ok(()),
    }
}

/// PlayOK writes the store's total there, and others the move's gain.
fn check_bracket(
    bracket: Option<Bracket>,
    sown: &Sown,
    game: &Game,
    board: &TwoRow,
) -> Result<(), String> {
    let Some(Bracket { number, is_attached }) = bracket else { return Ok(()) };
    let is_variation = || {
        let other = board.sown(usize::from(number / 10));
        !is_attached
            && board.notation() == Notation::ScoreSheet
            && other.is_some_and(|other| other.to.1 == usize::from(number % 10))
    };
    let is_total = totals(sown, game).any(|total| total == number);
    if is_total || is_gain(number, sown, game, board) || is_variation() {
        return Ok(());
    }
    let (captured, store) = (count(sown.captured, "seed"), sown.store);
    Err(format!(
        "It captures {captured} and leaves {store} in the store, but is marked ({number})."
    ))
}
