//! From one game's text to a record, by playing the game.

use serde_json::Value;

use super::folding::folded;
use super::identify::{self, Identity};
use super::moves::MoveReader;
use super::parts::{Engine, Parts};
use super::tags::Tag;
use super::{Fault, ReadOptions, Record, bao, default_name, quoted, result, seat_tag, seats};
use crate::games::{Game, GameSpec, Seat, Variant, catalogue, list};

/// A game that allows this many of the moves may be the one meant, whatever follows them.
const TELLING_MOVES: usize = 6;

/// One game's part of a file.
#[derive(Debug)]
pub(crate) struct GameText {
    pub(super) first_line: usize,
    pub(super) text: String,
}

/// A record, with what else its file says.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) record: Record,
    /// A remark for the user, about moves that were rightly left out.
    pub(crate) note: Option<String>,
    pub(super) event: Option<String>,
    pub(super) site: Option<String>,
    pub(super) round: Option<String>,
}

/// A game that cannot be read to its end.
#[derive(Debug)]
pub(crate) struct Broken {
    pub(crate) fault: Fault,
    /// The moves before the fault, as a game that goes on. `None` if it cannot even be set up.
    pub(crate) good: Option<Box<Reading>>,
}

impl From<Record> for Reading {
    fn from(record: Record) -> Self {
        Self { record, note: None, event: None, site: None, round: None }
    }
}

impl From<Fault> for Broken {
    fn from(fault: Fault) -> Self {
        Self { fault, good: None }
    }
}

impl Broken {
    fn good_moves(&self) -> Option<usize> {
        self.good.as_ref().map(|good| good.record.words.len())
    }
}

impl GameText {
    pub(crate) fn read(&self, options: ReadOptions<'_>) -> Result<Reading, Broken> {
        let lines: Vec<&str> = self.text.lines().collect();
        let mut parts = Parts::of(self.first_line, &lines)?;
        if parts.is_empty() {
            return Err(Fault::in_file("The file has no tags and no moves.").into());
        }
        let identity = identify::game(&parts, options)?;
        let specs = match &identity {
            Identity::Named(spec) => std::slice::from_ref(spec),
            Identity::Guessed(specs) => specs,
        };
        let is_known = |spec: &GameSpec| {
            spec.carried().is_none() || catalogue::added().any(|it| it.carried() == spec.carried())
        };
        if options.catalogue_only && !specs.iter().all(is_known) {
            let cause = "It has rules of its own, which this server does not play. \
                         'mancala analyse --file' reads it.";
            return Err(Fault::in_file(cause).into());
        }
        if specs.iter().all(bao::is_bao) {
            parts.read_as_bao();
        }
        match &identity {
            Identity::Named(spec) => read_as(spec, &parts, options),
            Identity::Guessed(specs) => read_as_any(specs, &parts, options),
        }
    }
}

/// Reads the record as the one of these games that its moves fit.
fn read_as_any(
    specs: &[GameSpec],
    parts: &Parts<'_>,
    options: ReadOptions<'_>,
) -> Result<Reading, Broken> {
    let advice = match options.game_flag {
        Some(flag) => format!("Name it with {flag}."),
        None => "Name it in a first line such as [Game \"oware\"].".into(),
    };
    let reach = |attempt: &Result<Reading, Broken>| match attempt {
        Ok(_) => Some(usize::MAX),
        Err(broken) => broken.good_moves(),
    };
    let mut attempts: Vec<_> = specs.iter().map(|it| (it, read_as(it, parts, options))).collect();
    attempts.sort_by_key(|(_, attempt)| std::cmp::Reverse(reach(attempt)));
    let fitting = attempts.iter().filter(|(_, attempt)| reach(attempt) >= Some(TELLING_MOVES));
    let fitting: Vec<_> = fitting.map(|(spec, _)| *spec).collect();
    match attempts.into_iter().next().filter(|_| fitting.len() < 2) {
        Some((spec, attempt)) => attempt.map_err(|mut broken| {
            // Plain numbers fit most games, however many of them are good.
            if broken.good_moves() < Some(TELLING_MOVES) || spec.variant().name == "kalah" {
                let hint = format!(" No tag names the game, so {spec} was tried. {advice}");
                broken.fault.cause += &hint;
            }
            broken
        }),
        None => {
            let cause = format!("No tag names the game, which could be {}.", list(fitting, "or"));
            Err(Fault::in_file(format!("{cause} {advice}")).into())
        }
    }
}

fn read_as(
    spec: &GameSpec,
    parts: &Parts<'_>,
    options: ReadOptions<'_>,
) -> Result<Reading, Broken> {
    let mut reading = Reading::from_head(spec, parts)?;
    let record = &mut reading.record;
    let game = record.read_start(parts, options.position)?;
    let mut reader = MoveReader::new(record, game);
    let (last, note, game) = (reader.read(parts), reader.note(), reader.game);
    match last.and_then(|last| result::ending(&game, parts, record, last)) {
        Ok(ending) => {
            record.ending = ending;
            Ok(Reading { note, ..reading })
        }
        Err(mut fault) => {
            fault.cause.extend(record.revision_hint());
            Err(Broken { fault, good: Some(Box::new(reading)) })
        }
    }
}

impl Reading {
    fn from_head(spec: &GameSpec, parts: &Parts<'_>) -> Result<Self, Fault> {
        let Parts { tags, headers, is_ours, .. } = parts;
        let header = |key| headers.find(key).map(|header| header.value.clone());
        let text = |name| Ok::<_, Fault>(tags.find_known(&[name])?.map(|tag| tag.value.clone()));
        let revision = tags.find_known(&["Revision"])?.filter(|_| *is_ours);
        let revision = revision
            .map(|tag| tag.value.trim().parse().map_err(|_| tag.error("It takes a number.")));
        let player = |seat: Seat| {
            let own = seat_tag(spec, seat);
            let (names, key): (&[&str], _) = match seat {
                Seat::FIRST => (&["South", "White", "Player1", "P1"], "south"),
                Seat::SECOND => (&["North", "Black", "Player2", "P2"], "north"),
                _ => (&[&own], ""),
            };
            // In other programs' files "?" means unknown. In ours it may be a player's name.
            let tag = if *is_ours { tags.find(names) } else { tags.find_known(names) }?;
            let name = tag.map(|tag| tag.value.clone()).or_else(|| header(key));
            Ok(name.unwrap_or_else(|| default_name(spec, seat)))
        };
        let record = Record {
            revision: revision.transpose()?,
            id: text("Id")?,
            date: text("Date")?.or_else(|| header("date")),
            players: seats(spec).map(player).collect::<Result<_, Fault>>()?,
            clock: text("Clock")?,
            ..Record::new(spec)
        };
        // Nothing depends on these, so tags that disagree only leave them unknown.
        let fact = |name, key| text(name).ok().flatten().or_else(|| header(key));
        let (event, site) = (fact("Event", "event"), fact("Site", "place"));
        Ok(Self { event, site, round: fact("Round", ""), ..record.into() })
    }
}

impl Record {
    fn read_start(&mut self, parts: &Parts<'_>, asked: Option<&Value>) -> Result<Game, Fault> {
        let Some((line, position)) = given_start(&self.spec, parts)? else {
            self.start = asked.cloned();
            return self.first_position().map_err(|why| Fault::in_file(why.to_string()));
        };
        let load = |position| Game::from_position(&self.spec, position);
        let game = load(&position).map_err(|why| Fault::at(line, why.to_string()))?;
        let is_same = |other: Game| other.position().get() == game.position().get();
        if asked.is_some_and(|asked| !load(asked).is_ok_and(is_same)) {
            let cause = "This position is not the one that was asked for. Leave one of them out.";
            return Err(Fault::at(line, cause));
        }
        // Other programs spell out the usual start too.
        let usual = Some(Game::new(&self.spec)).filter(|it| !it.to_move().is_empty());
        self.start = (parts.is_ours || !usual.is_some_and(is_same)).then_some(position);
        Ok(game)
    }

    /// A further sentence on why the moves may not fit the rules that they were tried under.
    fn revision_hint(&self) -> Option<String> {
        let Variant { revision: now, .. } = self.spec.variant();
        let then = self.revision.filter(|revision| revision != now)?;
        Some(format!(" It was played under revision {then} of the rules, and this is {now}."))
    }
}

/// The first position that the file gives, and its line.
fn given_start(spec: &GameSpec, parts: &Parts<'_>) -> Result<Option<(usize, Value)>, Fault> {
    let unknown = format!("That is not a position of {}.", spec.variant().title);
    let fen = |text: &str| spec.setup().read_fen(&folded(text.trim()).to_ascii_uppercase());
    let opening = parts.headers.find("opening").filter(|_| bao::is_bao(spec));
    Ok(Some(match (&parts.engine, parts.tags.find_known(&["Position", "FEN"])?, opening) {
        (Some(Engine::Irving(Some(start))), ..) => start.clone(),
        (Some(Engine::Aalina(Some((line, text)))), ..) => {
            let fault = || Fault::at(*line, format!("It starts with {}. {unknown}", quoted(text)));
            (*line, fen(text).ok_or_else(fault)?)
        }
        (_, Some(tag), _) if tag.value.trim_start().starts_with('{') => (tag.line, json(tag)?),
        (_, Some(tag), _) => (tag.line, fen(&tag.value).ok_or_else(|| tag.error(&unknown))?),
        (_, None, Some(header)) => (header.line, bao::read_opening(header)?),
        (_, None, None) => return Ok(None),
    }))
}

fn json(tag: &Tag) -> Result<Value, Fault> {
    let text = tag.with_straight_quotes();
    serde_json::from_str(&text).map_err(|why| tag.error(&format!("Bad JSON: {why}.")))
}
