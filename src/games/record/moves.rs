//! Plays a file's words in whichever notation they have, and keeps their canonical spellings.

use super::movetext::{Marks, Word};
use super::parts::{Engine, Parts};
use super::replay::{self, ReplayError};
use super::sheet::{self, Written};
use super::stated::Stated;
use super::{Fault, Record, bao, is_deal, quoted};
use crate::games::two_row::TwoRow;
use crate::games::{Catalogue, Game, Refusal, Seat, count, hyphenate};

/// If this many first letters have their sides' cases, the file is held to that.
const CASED_MOVES: usize = 3;
/// After this many moves of two digits, a last move of one is no mere change of notation.
const TWO_DIGIT_MOVES: usize = 6;

pub(super) struct MoveReader<'a> {
    /// It gets each move that is good.
    record: &'a mut Record,
    pub(super) game: Game,
    moves: usize,
    has_cased_letters: bool,
    /// The game without its target, and the moves made in it after the target was reached.
    past_target: Option<(Game, usize)>,
}

impl<'a> MoveReader<'a> {
    pub(super) fn new(record: &'a mut Record, game: Game) -> Self {
        Self { record, game, moves: 0, has_cased_letters: true, past_target: None }
    }

    /// Plays every move. Returns the result that follows them, if there is one.
    pub(super) fn read<'w>(
        &mut self,
        parts: &'w Parts<'_>,
    ) -> Result<Option<(Stated, &'w Word)>, Fault> {
        let words = &parts.movetext.words;
        let is_bao = bao::is_bao(&self.record.spec);
        let has_arrows = is_bao && bao::has_arrows(words, self.record.start.is_none());
        let lacks_takasia = is_bao && parts.headers.says("takasia", "no");
        let is_from_donkers = parts.headers.are_closed();
        let tagged = parts.tags.all("Result").find_map(|tag| Stated::parse(&tag.value));
        let mut last = None;
        for (index, word) in words.iter().enumerate() {
            let played = if last.is_some() {
                Err(format!("{} follows the result, which ends a game.", quoted(&word.text)))
            } else if matches!(parts.engine, Some(Engine::Irving(_))) {
                self.play_turns_from_zero(&word.text)
            } else if let Some(stated) = self.result(&word.text, tagged.as_ref()) {
                last = Some((stated, word));
                self.check_is_no_turn(&word.text)
            } else if lacks_takasia && !bao::ignores_takasia(&self.game, &word.text) {
                let why = "The file turns takasia off, and this move depends on that.";
                Err(self.refusal(&word.text, why))
            } else if has_arrows {
                self.play_as(&word.text, &bao::from_arrows(word))
            } else if is_bao && is_from_donkers && !self.is_move(&word.text) {
                // That program also writes `>` on a move that cannot go on from the house.
                self.play_as(&word.text, &word.text.replace('>', ""))
            } else if index + 1 == words.len() && self.is_half_a_move(words) {
                Err(self.refusal(&word.text, "It lacks its second digit: the record is cut short."))
            } else {
                self.play_word(word)
            };
            played.map_err(|cause| Fault::at(word.line, cause))?;
        }
        parts.movetext.fault.clone().map_or(Ok(last), Err)
    }

    /// What the reader should be told about moves that were left out.
    pub(super) fn note(&self) -> Option<String> {
        let (later, won) = (count(self.past_target.as_ref()?.1, "move"), self.moves);
        Some(format!("Move {won} decides the game, so the rest of the line ({later}) is left out."))
    }

    /// A word as a result, unless it is more likely the pits of one turn, as `3-6` is.
    fn result(&self, word: &str, tagged: Option<&Stated>) -> Option<Stated> {
        let stated = Stated::parse(word).filter(|_| !self.is_move(word))?;
        let is_score = matches!(&stated, Stated::Numbers(score)
            if *score == self.game.score() || score[..] == [1, 1]);
        let is_doubtful = self.is_turn(word) || (self.moves == 0 && !stated.is_conventional());
        (!is_doubtful || is_score || tagged == Some(&stated)).then_some(stated)
    }

    fn is_move(&self, word: &str) -> bool {
        self.game.to_move().iter().any(|seat| self.game.parse(seat, word).is_ok())
    }

    /// Whether a word is pits of this board with hyphens between them.
    fn is_turn(&self, word: &str) -> bool {
        let board = self.game.downcast::<TwoRow>().filter(|_| self.game.outcome().is_none());
        let Some(board) = board else { return false };
        let is_pit =
            |pit: &str| pit.parse().is_ok_and(|pit| (1..=board.now().pits()).contains(&pit));
        word.contains('-') && word.split('-').all(is_pit)
    }

    fn check_is_no_turn(&self, word: &str) -> Result<(), String> {
        let mut record = self.record.clone();
        if self.is_turn(word)
            && MoveReader::new(&mut record, self.game.clone()).play_turn(word).is_ok()
        {
            let advice = "Put blanks between moves, or the score in a Result tag alone.";
            return Err(format!("{} could be the score or two moves. {advice}", quoted(word)));
        }
        Ok(())
    }

    /// Whether the last word has one digit, where every move before it has two.
    fn is_half_a_move(&self, words: &[Word]) -> bool {
        let has_two =
            |word: &Word| matches!(Written::parse(&word.text), Some(Written::Digits { .. }));
        matches!(words, [earlier @ .., last]
            if earlier.len() >= TWO_DIGIT_MOVES && earlier.iter().all(has_two) && matches!(last.text.as_bytes(), [b'0'..=b'9']))
            && sheet::board(&self.game).is_some_and(|board| board.now().pits() < 10)
    }

    fn play_word(&mut self, word: &Word) -> Result<(), String> {
        let text = &word.text;
        if is_deal(text) {
            replay::deal(&mut self.game, text).map_err(|why| why.to_string())?;
            self.record.words.push(text.to_ascii_lowercase().into());
            return Ok(());
        }
        let Err(refusal) = self.play_move(text, word.marks) else { return Ok(()) };
        let played = if self.is_turn(text) {
            self.play_turn(text)
        } else if !self.may_be_joined(text) {
            return Err(refusal);
        } else if self.plays_as_pairs(text) {
            let advice = "could be one move for each digit or for each two. Add blanks.";
            return Err(format!("{} {advice}", quoted(text)));
        } else {
            self.play_joined(word)
        };
        played.map_err(|why| format!("in {}, {why}", quoted(text)))
    }

    fn play_move(&mut self, text: &str, marks: Marks) -> Result<(), String> {
        let sheet = sheet::board(&self.game).zip(Written::parse(text));
        let sheet = sheet.and_then(|(board, written)| Some((board, written, written.pit(board)?)));
        let Some((board, written, pit)) = sheet else { return self.play_as(text, text) };
        if let (Written::Letter(side, _), Some(turn)) = (written, board.now().turn())
            && side != turn
        {
            self.has_cased_letters &= self.moves >= CASED_MOVES;
            if self.has_cased_letters {
                let (side, turn) = (side.name(), turn.name());
                return Err(self
                    .refusal(text, format!("It is {turn}'s turn, and that letter is {side}'s.")));
            }
        }
        written.check(marks, &self.game, board).map_err(|why| self.refusal(text, why))?;
        self.play_as(text, &pit.to_string())
    }

    /// Plays `word`, which the file spells as `text`.
    fn play_as(&mut self, text: &str, word: &str) -> Result<(), String> {
        let played = replay::play(&mut self.game, word).map_err(|why| self.refusal(text, why.0))?;
        self.record.words.push(played.word);
        self.moves += 1;
        Ok(())
    }

    fn refusal(&self, text: &str, why: impl Into<String>) -> String {
        let number = self.moves + self.past_target.as_ref().map_or(0, |(_, moves)| *moves) + 1;
        ReplayError::Move { number, word: text.into(), why: Refusal(why.into()) }.to_string()
    }

    /// Plays `3-6`: one player's moves, each of which but the last earns another.
    fn play_turn(&mut self, turn: &str) -> Result<(), String> {
        let mover = self.game.to_move();
        turn.split('-').try_for_each(|pit| {
            if self.game.to_move() != mover {
                let score = hyphenate(&self.game.score());
                let why = format!(
                    "A hyphen joins the moves of one turn, and this turn is over, at {score}."
                );
                return Err(self.refusal(pit, why));
            }
            self.play_as(pit, pit)
        })
    }

    /// Plays `25-10-3`: a digit for each move, counted from 0, and a hyphen after each turn.
    fn play_turns_from_zero(&mut self, turns: &str) -> Result<(), String> {
        let mut last = None;
        for turn in turns.trim_end_matches('-').split('-') {
            for (index, digit) in turn.char_indices() {
                let (text, mover) = (&turn[index..=index], self.game.to_move());
                let played = match (index > 0, last.replace(mover) == Some(mover)) {
                    (true, false) if !mover.is_empty() => {
                        Err(self.refusal(text, "The turn is over."))
                    }
                    (false, true) => Err(self.refusal(text, "The turn before it is not over.")),
                    _ => self.play_as(text, &(digit as u8 - b'0' + 1).to_string()),
                };
                played.map_err(|why| format!("{why} In this file pit 1 is written 0."))?;
            }
        }
        Ok(())
    }

    /// Plays one move for each character, as in `BeAc` or `95857232`.
    fn play_joined(&mut self, Word { text, marks, .. }: &Word) -> Result<(), String> {
        for index in 0..text.len() {
            let (pit, is_last) = (&text[index..=index], index + 1 == text.len());
            if self.game.outcome().is_some() && self.past_target.is_none() {
                self.past_target = self.game_without_target().map(|game| (game, 0));
            }
            match &mut self.past_target {
                Some((game, moves)) => match replay::play(game, pit) {
                    Ok(_) => *moves += 1,
                    Err(why) => return Err(self.refusal(pit, why.0)),
                },
                None => self.play_move(pit, if is_last { *marks } else { Marks::default() })?,
            }
        }
        Ok(())
    }

    /// Aalina's strings of Oware moves play on after a side has 25 seeds.
    fn game_without_target(&self) -> Option<Game> {
        let spec = Some(&self.record.spec).filter(|spec| spec.variant().name == "oware")?;
        let file = format!("name = \"open\"\nbase = \"{spec}\"\nending.target = \"none\"");
        Record { spec: Catalogue::bundled().read(&file).ok()?, ..self.record.clone() }.game().ok()
    }

    fn may_be_joined(&self, word: &str) -> bool {
        if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let is_pit =
                |letter: char| self.game.knows_word(&letter.to_ascii_lowercase().to_string());
            return (word.len() > 1 || self.past_target.is_some()) && word.chars().all(is_pit);
        }
        let Some(seat) = self.game.to_move().first() else { return false };
        // Two digits are one move with its landing pit, and three are more likely a typo.
        let digits = word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit());
        let start = Game::new(self.game.spec());
        digits
            && !self.game.has_secrets()
            && self.game.legal(seat).chain(start.legal(Seat::FIRST)).all(|word| word.len() == 1)
    }

    fn plays_as_pairs(&self, word: &str) -> bool {
        let mut game = self.game.clone();
        let mut plays = |pair| replay::play(&mut game, pair).is_ok();
        (0..word.len()).step_by(2).all(|at| word.get(at..at + 2).is_some_and(&mut plays))
    }
}
