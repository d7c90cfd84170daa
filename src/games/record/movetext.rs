//! The words of a file, without its move numbers, comments, variations and annotations.

use smol_str::SmolStr;

use super::folding::folded;
use super::headers::Header;
use super::lines::{Body, is_ignored, move_number, starts_tag};
use super::{Fault, is_deal};

/// The words up to the end, or up to a mistake in the text around them.
#[derive(Debug, Default)]
pub(super) struct Movetext {
    pub(super) words: Vec<Word>,
    pub(super) fault: Option<Fault>,
}

/// A move, a deal or a result.
#[derive(Debug)]
pub(super) struct Word {
    pub(super) line: usize,
    pub(super) text: SmolStr,
    pub(super) marks: Marks,
}

/// What follows a move. Its meaning depends on the game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub(super) has_plus: bool,
    /// The number after the plus, as in `D+3`.
    pub(super) gain: Option<u16>,
    pub(super) bracket: Option<Bracket>,
}

/// A number in round brackets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    pub(super) number: u16,
    /// As in `87(10)`, and not `53 (20)`.
    pub(super) is_attached: bool,
}

/// `trim` takes from each line what only its kind of file skips.
pub(super) fn read(body: &Body<'_>, trim: impl Fn(&str) -> &str) -> Movetext {
    let mut scanner = Scanner { comment: body.comment, ..Scanner::default() };
    let mut lines = (body.first_line..).zip(body.lines);
    let read = lines.try_for_each(|(line, text)| {
        let text = folded(text);
        scanner.read_line(line, if scanner.comment.is_none() { trim(&text) } else { &text })
    });
    let fault = read.and_then(|()| scanner.finish()).err();
    Movetext { words: scanner.words, fault }
}

impl Word {
    pub(super) fn new(line: usize, text: &str) -> Self {
        Self { line, text: text.into(), marks: Marks::default() }
    }
}

#[derive(Default)]
struct Scanner {
    words: Vec<Word>,
    /// The line of an open `{`.
    comment: Option<usize>,
    /// The lines of the open `(`.
    variations: Vec<usize>,
    /// The last move number, and how many words came before it.
    number: Option<(u32, usize)>,
    /// The first move number that had no move before the next number, with its line.
    number_without_move: Option<(u32, usize)>,
}

impl Scanner {
    fn read_line(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        if self.comment.is_none() && (is_ignored(text) || Header::parse(line, text).is_some()) {
            return Ok(());
        }
        if self.comment.is_none() && starts_tag(text) {
            let cause = "A tag follows the moves. Put a game's tags above them.";
            return Err(Fault::at(line, cause));
        }
        let stripped = self.strip_comments(line, text)?;
        stripped.split_whitespace().try_for_each(|word| self.read_word(line, word))
    }

    /// The line with blanks for its comments and variations. A lone number in brackets stays.
    fn strip_comments(&mut self, line: usize, text: &str) -> Result<String, Fault> {
        let mut stripped = String::with_capacity(text.len());
        let mut chars = text.chars();
        while let Some(c) = chars.next() {
            match c {
                '}' if self.comment.is_some() => self.comment = None,
                _ if self.comment.is_some() => {}
                '#' if self.variations.is_empty() => break,
                '/' if chars.as_str().starts_with('/') => break,
                '{' => self.comment = Some(line),
                '(' if self.variations.is_empty()
                    && let Some((digits, rest)) = bracketed_number(chars.as_str()) =>
                {
                    stripped.extend(["(", digits]);
                    chars = rest.chars();
                }
                '(' => self.variations.push(line),
                ')' if self.variations.pop().is_some() => {}
                _ if !self.variations.is_empty() => {}
                _ => {
                    stripped.push(c);
                    continue;
                }
            }
            stripped.push(' ');
        }
        if stripped.contains('}') {
            return Err(Fault::at(line, "A '}' closes no comment. Remove it, or add the '{'."));
        }
        Ok(stripped)
    }

    fn read_word(&mut self, line: usize, word: &str) -> Result<(), Fault> {
        if is_deal(word) {
            return self.push(line, word.trim_end_matches([',', ';']));
        }
        let (word, bracket) = word.split_once('(').unwrap_or((word, ""));
        for mut part in word.split([',', ';', '|']) {
            if let Some((number, rest)) = move_number(part) {
                self.check_number(line, number)?;
                part = rest;
            }
            self.read_moves(line, part)?;
        }
        if let (Ok(number), Some(last)) = (bracket.parse(), self.words.last_mut()) {
            last.marks.bracket = Some(Bracket { number, is_attached: !word.is_empty() });
        }
        Ok(())
    }

    /// A plus ends a move, but not the text, as in `EdD+3b`.
    fn read_moves(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        let before = self.words.len();
        for (index, mut piece) in text.split('+').enumerate() {
            if index > 0 {
                let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
                if let Some(Word { marks, .. }) = self.words[before..].last_mut() {
                    marks.has_plus = true;
                    marks.gain = piece[..piece.len() - rest.len()].parse().ok();
                }
                piece = rest.trim_start_matches('*');
            }
            let piece = piece.trim_matches(['.', '!', '?']);
            if !piece.is_empty() && !piece.starts_with('$') {
                self.push(line, piece)?;
            }
        }
        Ok(())
    }

    /// Move numbers may count pairs or single moves, so only their order is checked.
    fn check_number(&mut self, line: usize, number: u32) -> Result<(), Fault> {
        match self.number.replace((number, self.words.len())) {
            Some((last, _)) if number < last => Err(Fault::at(
                line,
                format!("Move number {number} follows {last}. Write the moves in their order."),
            )),
            Some((last, words)) if number > last && words == self.words.len() => {
                self.number_without_move.get_or_insert((last, line));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn push(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        self.check_numbers_used()?;
        self.words.push(Word::new(line, text));
        Ok(())
    }

    fn check_numbers_used(&self) -> Result<(), Fault> {
        let Some((number, line)) = self.number_without_move else { return Ok(()) };
        let cause = format!("Move number {number} has no move. If it is a pit, drop the dot.");
        Err(Fault::at(line, cause))
    }

    fn finish(&mut self) -> Result<(), Fault> {
        if let Some(line) = self.comment {
            return Err(Fault::at(line, "A comment opens with '{' and has no '}'."));
        }
        if let Some(&line) = self.variations.first() {
            return Err(Fault::at(line, "A variation opens with '(' and has no ')'."));
        }
        // A printed sheet has spare numbers after the last move.
        if self.words.is_empty() {
            self.check_numbers_used()?;
        }
        if self.number.is_none() {
            check_no_bare_numbers(&self.words).inspect_err(|_| self.words.clear())?;
        }
        Ok(())
    }
}

/// Splits `20)` from the front of what follows a `(`.
fn bracketed_number(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    rest.strip_prefix(')').filter(|_| !digits.is_empty()).map(|rest| (digits, rest))
}

/// Refuses lines that start with 1, 2, 3 and so on, which could be pits or move numbers.
fn check_no_bare_numbers(words: &[Word]) -> Result<(), Fault> {
    let lines: Vec<&[Word]> = words.chunk_by(|a, b| a.line == b.line).collect();
    let numbered = |(n, line): &(usize, &&[Word])| line.len() > 1 && line[0].text.parse() == Ok(*n);
    let run = (1..).zip(&lines).take_while(numbered).count();
    // The last line may hold the result.
    if run < 3 || run + 1 < lines.len() {
        return Ok(());
    }
    let cause = "The lines start with 1, 2, 3, which could be moves or their numbers. \
                 Write numbers as '1.', or put all the moves on one line.";
    Err(Fault::at(words[0].line, cause))
}
