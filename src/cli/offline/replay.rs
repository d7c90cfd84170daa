//! `mancala replay`: a game's positions, for people or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use smol_str::SmolStr;

use super::errors::wrapped_error;
use super::record_file::Shown;
use super::{PositionArgs, write_lines};
use crate::games::{Ending, Game, GameSpec, Played, SeatNames, list};
use crate::protocol::wire::Last;
use crate::text::{drawing, result};

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala replay 3 6 2
  mancala replay --game simple 'R2P3;R2P1'
  mancala replay --file game.ogn --all
  mancala replay --file tournament.txt --number 3
  mancala replay --game toguz --file - --json < sheet.txt";

#[derive(Debug, clap::Args)]
pub(crate) struct Replay {
    #[command(flatten)]
    start: PositionArgs,
    /// Show the board after every move, not only the last
    #[arg(long)]
    all: bool,
}

impl Replay {
    pub(super) fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        self.start.source.show_each(out, |out, shown| self.show(out, shown))
    }

    fn show(&self, out: &mut impl Write, shown: Shown<'_>) -> anyhow::Result<()> {
        let record = &shown.reading.record;
        let names: Vec<&str> = record.players.iter().map(String::as_str).collect();
        let names = SeatNames { reader: None, by_seat: &names };
        let mut moves = record.replay().map_err(wrapped_error)?;
        let heading = shown.number.map(|number| Heading {
            number,
            game: &record.spec,
            players: &record.players,
        });
        if let Some(heading) = heading.filter(|_| !self.start.json) {
            heading.write(out)?;
        }
        let game = moves.game().clone();
        let mut frame = Frame { number: 0, heading, played: None, game, ending: None };
        // A frame is written one step late, because the last one carries the record's ending.
        for next in &mut moves {
            if self.start.json || self.all {
                self.write(out, &frame, &names)?;
            }
            let (played, game) = next.map_err(wrapped_error)?;
            let number = frame.number + 1;
            frame = Frame { number, heading: None, played: Some(played), game, ending: None };
        }
        frame.ending = record.ending.clone().or_else(|| frame.game.outcome().map(Ending::from));
        self.write(out, &frame, &names)?;
        if !self.start.json && shown.is_whole {
            write_lines(out, &drawing::wrap(&status(&frame, &names)))?;
        }
        Ok(())
    }

    fn write(
        &self,
        out: &mut impl Write,
        frame: &Frame<'_>,
        names: &SeatNames<'_>,
    ) -> io::Result<()> {
        if self.start.json {
            serde_json::to_writer(&mut *out, &JsonLine::new(frame))?;
            return writeln!(out);
        }
        if self.all && frame.played.is_some() {
            writeln!(out)?;
        }
        write_lines(out, &drawing::scene(&frame.game.view(None).scene(), names, &[]))?;
        let Some(Played { word, story, .. }) = &frame.played else { return Ok(()) };
        let text = format!("Move {} ({word}): {}", frame.number, story.tell(names));
        write_lines(out, &drawing::wrap(&text))
    }
}

/// What tells a game from the others of its file.
#[derive(Clone, Copy, Serialize)]
struct Heading<'a> {
    number: usize,
    game: &'a GameSpec,
    players: &'a [String],
}

impl Heading<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { number, game, players } = self;
        let gap = if *number > 1 { "\n" } else { "" };
        let text = format!("{gap}Game {number} ({game}): {}", list(*players, "and"));
        write_lines(out, &drawing::wrap(&text))
    }
}

/// The game at the start, or after a move.
struct Frame<'a> {
    number: usize,
    heading: Option<Heading<'a>>,
    played: Option<Played>,
    game: Game,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    heading: Option<Heading<'a>>,
    #[serde(flatten)]
    last: Option<Last>,
    position: Box<RawValue>,
    legal: Vec<SmolStr>,
    #[serde(flatten)]
    ending: Option<&'a Ending>,
}

impl<'a> JsonLine<'a> {
    fn new(Frame { heading, played, game, ending, .. }: &'a Frame<'_>) -> Self {
        let last = |played: &Played| Last { seat: played.seat, word: Some(played.word.clone()) };
        Self {
            heading: *heading,
            last: played.as_ref().map(last),
            position: game.view(None).position(),
            legal: game.to_move().first().into_iter().flat_map(|seat| game.legal(seat)).collect(),
            ending: ending.as_ref(),
        }
    }
}

/// How the game ended, or who is to move.
fn status(Frame { game, ending, .. }: &Frame<'_>, names: &SeatNames<'_>) -> String {
    let movers = list(game.to_move().iter().map(|seat| names.name(seat)), "and");
    match (ending, game.to_move().first()) {
        (Some(ending), _) => result::of_record(ending, names),
        (None, None) => "The record stops before the next deal.".into(),
        (None, Some(_)) if game.has_secrets() => format!("To move: {movers}."),
        (None, Some(seat)) => {
            let question = game.question(seat).map(|text| text + "\n").unwrap_or_default();
            let legal: Vec<SmolStr> = game.legal(seat).collect();
            format!("{question}To move: {movers} ({})", legal.join(" "))
        }
    }
}
