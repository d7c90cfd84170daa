//! Playing a record's words again.

use smol_str::SmolStr;

use super::{Record, is_deal, quoted};
use crate::games::{BadPosition, Game, Played, Refusal, clean};

/// A record's moves, each with the game after it and after any deal that follows it.
///
/// It ends after the first word that cannot be played.
#[derive(Debug)]
pub(crate) struct Replay<'a> {
    game: Game,
    words: &'a [SmolStr],
    moves: usize,
}

/// Why a record does not play out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("{}", clean(&.0.to_string()))]
    Start(#[from] BadPosition),
    #[error("move {number}, {}, cannot be played. {}", quoted(.word), clean(&.why.0))]
    Move { number: usize, word: SmolStr, why: Refusal },
    #[error("{} cannot be dealt. {}", quoted(.word), clean(&.why.0))]
    Deal { word: SmolStr, why: Refusal },
}

impl Record {
    /// Sets the game up, and deals what comes before the first move.
    pub(crate) fn replay(&self) -> Result<Replay<'_>, ReplayError> {
        let mut replay = Replay { game: self.first_position()?, words: &self.words, moves: 0 };
        replay.deal()?;
        Ok(replay)
    }

    /// How many of the words are moves.
    pub(crate) fn plies(&self) -> u32 {
        self.words.iter().filter(|word| !is_deal(word)).count() as u32
    }

    /// The game after all the words.
    pub(crate) fn game(&self) -> Result<Game, ReplayError> {
        let mut replay = self.replay()?;
        while replay.advance()?.is_some() {}
        Ok(replay.game)
    }

    pub(super) fn first_position(&self) -> Result<Game, BadPosition> {
        match &self.start {
            Some(position) => Game::from_position(&self.spec, position),
            None => Ok(Game::new(&self.spec)),
        }
    }
}

impl Replay<'_> {
    /// The game as far as it has been played.
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    fn advance(&mut self) -> Result<Option<Played>, ReplayError> {
        let Some(word) = self.words.split_off_first() else { return Ok(None) };
        self.moves += 1;
        let refused = |why| ReplayError::Move { number: self.moves, word: word.clone(), why };
        let played = play(&mut self.game, word).map_err(refused)?;
        self.deal()?;
        Ok(Some(played))
    }

    fn deal(&mut self) -> Result<(), ReplayError> {
        while let [word, rest @ ..] = self.words
            && is_deal(word)
        {
            deal(&mut self.game, word)?;
            self.words = rest;
        }
        Ok(())
    }
}

impl Iterator for Replay<'_> {
    type Item = Result<(Played, Game), ReplayError>;

    fn next(&mut self) -> Option<Self::Item> {
        let played = self.advance().inspect_err(|_| self.words = &[]).transpose()?;
        Some(played.map(|played| (played, self.game.clone())))
    }
}

/// Plays a word for the first seat to move that accepts it. A refusal changes nothing.
pub(super) fn play(game: &mut Game, word: &str) -> Result<Played, Refusal> {
    let seats = game.to_move();
    let mut why = Refusal(match (seats.is_empty(), game.outcome()) {
        (true, Some(_)) => "The game is over.".into(),
        (true, None) => "A deal must come first.".into(),
        (false, _) => "None of the players who are to move can play it.".into(),
    });
    for seat in seats.iter() {
        match game.play(seat, word) {
            Ok(played) => return Ok(played),
            Err(refusal) if seats.len() == 1 => why = refusal,
            Err(_) => {}
        }
    }
    Err(why)
}

pub(super) fn deal(game: &mut Game, word: &str) -> Result<(), ReplayError> {
    game.deal(&word.to_ascii_lowercase())
        .map_err(|why| ReplayError::Deal { word: word.into(), why })
}
