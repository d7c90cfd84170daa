//! The game and the table words that follow `play`, `host`, `bot` and `challenge`.

use std::sync::Arc;

use serde_json::Value;

use super::arguments::{Parsed, parse_game};
use crate::engine::Level;
use crate::games::record::Record;
use crate::games::{BadPosition, Game, GameSpec, Seat, count};
use crate::protocol::{ErrorCode, Failure};
use crate::table::{Side, StartPosition, Terms, TimeControl};

/// The game that someone asks for. Without a name it is the server's default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameRequest {
    pub(crate) game: Option<GameSpec>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) side: Option<Side>,
    pub(crate) serious: bool,
    pub(crate) rated: bool,
    pub(crate) public: bool,
    pub(crate) keep: bool,
    /// Not checked until the game is known.
    pub(crate) position: Option<Arc<Value>>,
}

impl GameRequest {
    pub(crate) fn new(game: Option<GameSpec>, clock: Option<TimeControl>) -> Self {
        Self { game, clock, ..Self::default() }
    }

    /// The position before a record's move `ply`, for the side that is to move in it.
    pub(crate) fn retry(record: &Record, ply: u32) -> Parsed<Self> {
        let Record { spec, .. } = record;
        let mut replay = record.replay().map_err(Failure::bad_argument)?;
        let earlier = ply.saturating_sub(1) as usize;
        let played = replay.by_ref().take(earlier).map_while(Result::ok).count();
        let game = replay.game();
        if game.has_secrets() {
            let why = "A card game cannot be played on from the middle, where hands are known.";
            return Err(ErrorCode::NotAllowed.failure(why));
        } else if played < earlier || game.outcome().is_some() {
            let why =
                format!("That game ends after {}. Choose one of them.", count(played, "move"));
            return Err(Failure::bad_argument(why));
        }
        let position = serde_json::from_str(game.position().get()).expect("a game writes JSON");
        // After a pie-rule swap, the mover's seat in the record is not that of the position.
        let start = Game::from_position(spec, &position).map_err(|why| bad_position(spec, &why))?;
        let side = if start.to_move().contains(Seat::FIRST) { Side::South } else { Side::North };
        let position = Some(Arc::new(position));
        Ok(Self { side: Some(side), position, ..Self::new(Some(spec.clone()), None) })
    }

    /// For `host` and `challenge`.
    pub(crate) fn parse(text: &str) -> Parsed<Self> {
        Self::parse_with(text, |_| false)
    }

    pub(super) fn parse_for_queue(text: &str) -> Parsed<Self> {
        let request = Self::parse(text)?;
        if request.suits_queue() {
            return Ok(request);
        }
        let why = "'play' takes a clock, 'serious' and 'rated'. For the rest, use 'host' or 'bot'.";
        Err(Failure::bad_argument(why))
    }

    pub(super) fn parse_for_bot(text: &str) -> Parsed<(Self, Level)> {
        let mut levels = Vec::new();
        let request = Self::parse_with(text, |word| {
            levels.extend(is_numeric(word).then(|| word.parse().ok()));
            is_numeric(word)
        });
        let level = match levels[..] {
            [] => Some(Level::DEFAULT),
            [level] => level,
            _ => None,
        };
        let bad_level = || Failure::bad_argument("A level is 1 to 5, as in 'bot kalah 3'.");
        Ok((request?, level.ok_or_else(bad_level)?))
    }

    /// Whether `play` takes it.
    pub(crate) fn suits_queue(&self) -> bool {
        *self
            == Self {
                serious: self.serious,
                rated: self.rated,
                ..Self::new(self.game.clone(), self.clock)
            }
    }

    /// Checks the side and the position against the game.
    pub(crate) fn terms(&self, default_game: &GameSpec) -> Parsed<Terms> {
        let spec = self.game.as_ref().unwrap_or(default_game);
        if let Some(side) = self.side.filter(|_| !spec.has_sides()) {
            let title = &spec.variant().title;
            return Err(Failure::bad_argument(format!(
                "{title} has no sides. Leave '{side}' out."
            )));
        }
        // A whole `state` event will do, as will a line of `mancala replay --json`.
        let position = self.position.as_deref().map(|json| json.get("position").unwrap_or(json));
        let start = position.map(|json| StartPosition::new(spec, json));
        let start = start.transpose().map_err(|why| bad_position(spec, &why))?;
        let plain = Terms::new(spec.clone(), self.clock);
        let Self { serious, rated, public, keep, .. } = *self;
        let (serious, keep) = (serious || rated, keep || plain.keep);
        Ok(Terms { serious, rated, public, keep, start, ..plain })
    }

    /// The command that asks for it, as in `bot oware 3 5+3 north`.
    pub(crate) fn line(&self, verb: &str, level: Option<Level>) -> String {
        let switches = [
            (self.serious && !self.rated, "serious"),
            (self.rated, "rated"),
            (self.public, "public"),
            (self.keep, "keep"),
        ];
        let words = [
            self.game.as_ref().map(GameSpec::to_string),
            level.map(|level| level.to_string()),
            self.clock.map(|clock| clock.to_string()),
            self.side.map(|side| side.to_string()),
        ];
        let words = words.into_iter().chain(switches.map(|(on, word)| on.then(|| word.into())));
        let position = self.position.as_ref().map(|json| format!("from {json}"));
        words.chain([position]).flatten().fold(verb.into(), |line, word| format!("{line} {word}"))
    }

    /// `takes` may claim words for the command itself.
    fn parse_with(text: &str, mut takes: impl FnMut(&str) -> bool) -> Parsed<Self> {
        let (text, position) = split_position(text);
        let position = position.map(serde_json::from_str).transpose().map_err(|_| {
            let example = r#"{"south":[1,2],"north":[2,1],"stores":[0,0],"turn":"south"}"#;
            Failure::bad_argument(format!("'from' comes last, with a position in JSON: {example}"))
        })?;
        let lowercase = text.to_lowercase();
        let words: Vec<&str> = lowercase.split_whitespace().collect();
        let (name, rest) = words.split_at(usize::from(starts_with_long_name(&words)));
        let (mut request, mut name) = (Self { position, ..Self::default() }, name.to_vec());
        for &word in rest {
            if !request.read_word(word)? && !takes(word) {
                name.push(word);
            }
        }
        // A number at the end is a clock with a part missing.
        if let (None, Some(last)) = (request.clock, name.last().filter(|last| is_numeric(last))) {
            last.parse::<TimeControl>().map_err(Failure::bad_argument)?;
        }
        Ok(Self { game: parse_game(&name)?, ..request })
    }

    /// False if it is no table word.
    fn read_word(&mut self, word: &str) -> Parsed<bool> {
        match (word, word.parse()) {
            ("serious", _) => self.serious = true,
            ("rated", _) => self.rated = true,
            ("public", _) => self.public = true,
            ("keep", _) => self.keep = true,
            (_, Ok(side)) => set_once(&mut self.side, side, "side: south, north or random")?,
            _ if is_clock(word) => {
                let clock = word.parse().map_err(Failure::bad_argument)?;
                set_once(&mut self.clock, clock, "clock, as in 5+3 or 3d")?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// What comes before the word `from`, and what comes after it.
pub(super) fn split_position(text: &str) -> (&str, Option<&str>) {
    let mut start = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if word.trim_end().eq_ignore_ascii_case("from") {
            return (&text[..start], Some(&text[start + word.len()..]));
        }
        start += word.len();
    }
    (text, None)
}

/// The 6 of `6 nimmt` is neither a level nor a clock.
pub(super) fn starts_with_long_name(words: &[&str]) -> bool {
    words
        .first_chunk::<2>()
        .is_some_and(|two| is_numeric(two[0]) && two.concat().parse::<GameSpec>().is_ok())
}

/// Whether it is meant as one, well formed or not.
pub(super) fn is_clock(word: &str) -> bool {
    let is_days = word.strip_suffix('d').is_some_and(|days| !days.is_empty() && is_numeric(days));
    is_days || word.contains('+')
}

pub(super) fn is_numeric(word: &str) -> bool {
    !word.chars().any(char::is_alphabetic)
}

fn set_once<T>(slot: &mut Option<T>, value: T, what: &str) -> Parsed<()> {
    slot.replace(value).map_or(Ok(()), |_| Err(Failure::bad_argument(format!("Give one {what}."))))
}

fn bad_position(spec: &GameSpec, BadPosition(why): &BadPosition) -> Failure {
    let usual = Game::new(spec);
    let example = match usual.has_secrets() || why.contains('{') {
        true => String::new(),
        false => format!(" The usual start is {}", usual.position()),
    };
    Failure::bad_argument(format!("That position does not work: {why}.{example}"))
}
