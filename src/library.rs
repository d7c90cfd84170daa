//! The public face of the rules and the engine. Every item here is promised to stay.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rand::SeedableRng;

use crate::engine::{self, Budget, Level};
use crate::games::record::{ReadOptions, Record};
use crate::games::{self, Catalogue, Ending, GameRng, GameSpec, Seat, Variant, decode};

/// A game with its options set. A bundled one is parsed from a name, and displayed as its usual one.
///
/// ```
/// let rules: mancala::Rules = "Awal\u{e9}:grand_slam=ends".parse()?;
/// assert_eq!(rules.to_string(), "oware:grand_slam=ends");
/// assert!("kalah:pits=99".parse::<mancala::Rules>().is_err());
/// # Ok::<(), mancala::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(GameSpec);

/// One game, from its first position to now.
///
/// Seats count from 0. In mancala seat 0 moves first and is south, unless a pie rule has swapped
/// the players.
#[derive(Clone, Debug)]
pub struct Game {
    game: games::Game,
    record: Record,
    seed: u64,
    /// For what the engine remembers between its moves.
    id: u64,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The seats that won, in rising order. None of them for a draw.
    pub winners: Vec<usize>,
    /// By seat. In 6 nimmt! the lowest wins.
    pub score: Vec<u32>,
}

/// Why a name, a file, a position or a move was refused. Its text says what would work.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Rules {
    /// Reads a variant file, such as a server's answer to `variant GAME`.
    ///
    /// ```
    /// let file = r#"
    ///     name = "short-oware"
    ///     base = "oware"
    ///     pits = 4
    /// "#;
    /// let game = mancala::Rules::from_variant(file)?.start(0);
    /// assert_eq!(game.moves(0), ["1", "2", "3", "4"]);
    /// # Ok::<(), mancala::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file has a mistake. The error names its line.
    pub fn from_variant(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = decode::text(file.as_ref(), Variant::MAX_BYTES).map_err(Error::of)?;
        Catalogue::bundled().read(&text).map(Self).map_err(Error::of)
    }

    /// Starts a game. The seed decides any deal of cards or random start, though another version
    /// of this crate may deal differently from it.
    pub fn start(&self, seed: u64) -> Game {
        Game::new(games::Game::new(&self.0), Record::new(&self.0), seed)
    }

    /// Starts a game from a position in the protocol's JSON.
    ///
    /// ```
    /// let rules: mancala::Rules = "kalah:pits=2".parse()?;
    /// let game = rules.start_from(r#"{"south":[0,1],"north":[2,0],"turn":"north"}"#)?;
    /// assert_eq!((game.to_move(), game.moves(1)), (vec![1], vec!["1".to_string()]));
    /// # Ok::<(), mancala::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that is no position of this game. 6 nimmt! has none, since its hands are secret.
    pub fn start_from(&self, position: &str) -> Result<Game, Error> {
        let json =
            serde_json::from_str(position).map_err(|why| Error(format!("bad JSON: {why}")))?;
        let game = games::Game::from_position(&self.0, &json).map_err(Error::of)?;
        Ok(Game::new(game, Record { start: Some(json), ..Record::new(&self.0) }, 0))
    }
}

impl Game {
    /// Reads a record, in any form that `mancala replay --file` reads, and plays its moves.
    ///
    /// ```
    /// let mut game = mancala::Game::from_record("[Game \"oware\"]\n1. B e 2. A")?;
    /// game.play(1, "c")?;
    /// assert_eq!(game.rules().to_string(), "oware");
    /// assert_eq!(game.played(), ["2", "5", "1", "3"]);
    /// assert!(game.record().ends_with("1. 2 5 1 3\n"));
    /// # Ok::<(), mancala::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is no record, or a move in it cannot be played. The error names the line.
    pub fn from_record(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let record = Record::read(file.as_ref(), ReadOptions::default()).map_err(Error::of)?;
        Ok(Self::new(record.game().map_err(Error::of)?, record, 0))
    }

    /// The game that is being played.
    pub fn rules(&self) -> Rules {
        Rules(self.record.spec.clone())
    }

    /// The moves so far, in order. Deals are among them, as words that start with `deal:`.
    pub fn played(&self) -> Vec<String> {
        self.record.words.iter().map(ToString::to_string).collect()
    }

    /// The seats that must decide now: none at the end, and in 6 nimmt! often several.
    pub fn to_move(&self) -> Vec<usize> {
        self.game
            .to_move()
            .iter()
            .filter(|_| self.record.ending.is_none())
            .map(Seat::index)
            .collect()
    }

    /// The legal moves of a seat. It has none unless it is to move.
    pub fn moves(&self, seat: usize) -> Vec<String> {
        let words = self.due(seat).into_iter().flat_map(|seat| self.game.legal(seat));
        words.map(String::from).collect()
    }

    /// Plays a move, in any spelling that a server accepts.
    ///
    /// ```
    /// let mut game = "kalah".parse::<mancala::Rules>()?.start(0);
    /// game.play(0, "3")?;
    /// let refusal = game.play(0, "3").unwrap_err();
    /// assert_eq!(refusal.to_string(), "Pit 3 is empty. Play 1, 2, 4, 5 or 6.");
    /// # Ok::<(), mancala::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that seat may not play it now. The game is then as it was.
    pub fn play(&mut self, seat: usize, word: &str) -> Result<(), Error> {
        let seat = self.due(seat).ok_or_else(|| Error("That seat is not to move.".into()))?;
        self.record.words.push(self.game.play(seat, word).map_err(Error::of)?.word);
        self.deal();
        Ok(())
    }

    /// The position in the protocol's JSON, as this seat may know it. For `None`, or a seat that the
    /// game lacks, it is what a spectator sees.
    ///
    /// ```
    /// let game = "kalah:pits=2,seeds=1".parse::<mancala::Rules>()?.start(0);
    /// let json = r#"{"south":[1,1],"north":[1,1],"stores":[0,0],"turn":"south"}"#;
    /// assert_eq!(game.position(None), json);
    /// # Ok::<(), mancala::Error>(())
    /// ```
    pub fn position(&self, seat: Option<usize>) -> String {
        self.game.view(seat.and_then(Seat::new)).position().get().into()
    }

    /// The result, once the rules have ended the game or a record says how it ended. An aborted
    /// game has none.
    ///
    /// ```
    /// let game = mancala::Game::from_record("[Game \"kalah\"]\n1. 3 6 1-0")?;
    /// assert_eq!(game.outcome().map(|it| it.winners), Some(vec![0]));
    /// assert!(game.to_move().is_empty());
    /// # Ok::<(), mancala::Error>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let Ending { winners, score, .. } = self.record.ending.as_ref()?;
        Some(Outcome {
            winners: (*winners)?.iter().map(Seat::index).collect(),
            score: score.iter().copied().map(u32::from).collect(),
        })
    }

    /// The game as a record, which [`Self::from_record`] and `mancala replay --file` read.
    pub fn record(&self) -> String {
        self.record.to_string()
    }

    /// The engine's best move for a seat, from what that seat may know. It thinks on this thread
    /// for up to `time`. `None` unless the seat is to move.
    ///
    /// The first call for Kalah also starts a thread that builds an endgame table.
    pub fn best_move(&self, seat: usize, time: Duration) -> Option<String> {
        let (seat, seed) = (self.due(seat)?, self.record.words.len() as u64);
        let view = self.game.view(Some(seat));
        engine::choose(&view, seat, Level::BEST, &Budget::new(time).remembering(self.id), seed)
            .map(String::from)
    }

    fn new(game: games::Game, record: Record, seed: u64) -> Self {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        let mut game = Self { game, record, seed, id: GAMES.fetch_add(1, Ordering::Relaxed) };
        game.deal();
        game
    }

    fn due(&self, seat: usize) -> Option<Seat> {
        Seat::new(seat).filter(|_| self.to_move().contains(&seat))
    }

    /// Brings the game to its next decision, or notes that it has ended.
    fn deal(&mut self) {
        if self.game.to_move().is_empty() {
            // A stream for each place in the record, so that no deal repeats an earlier one.
            let mut rng = GameRng::seed_from_u64(self.seed);
            rng.set_stream(self.record.words.len() as u64);
            self.record.words.extend(self.game.deal_at_random(&mut rng));
        }
        self.record.ending = self.record.ending.take().or(self.game.outcome().map(Ending::from));
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Catalogue::bundled().parse(name).map(Self).map_err(Error::of)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error {
    fn of(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}
