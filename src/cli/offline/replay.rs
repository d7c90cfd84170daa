//! `mancala replay`: a game's positions, for people or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use smol_str::SmolStr;

use super::start::wrapped_error;
use super::{Start, write_lines};
use crate::games::record::Record;
use crate::games::{Ending, Game, Played, Seat, SeatNames, Seats, list};
use crate::text::{drawing, result};

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala replay 3 6 2
  mancala replay --game simple 'R2P3;R2P1'
  mancala replay --file game.ogn --all
  mancala replay --game toguz --file - --json < sheet.txt";

#[derive(Debug, clap::Args)]
pub(crate) struct Replay {
    #[command(flatten)]
    start: Start,
    /// Show the board after every move, not only the last
    #[arg(long)]
    all: bool,
}

impl Replay {
    pub(super) fn run(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let record = self.start.record()?;
        let mut moves = record.replay().map_err(wrapped_error)?;
        let mut frame = Frame { number: 0, played: None, game: moves.game().clone() };
        // Each frame waits for the next, because the last one carries the record's ending.
        for next in &mut moves {
            if self.start.json || self.all {
                self.write(out, &record, &frame, None)?;
            }
            let (played, game) = next.map_err(wrapped_error)?;
            frame = Frame { number: frame.number + 1, played: Some(played), game };
        }
        let ending = record.ending.clone().or_else(|| frame.game.outcome().map(Ending::from));
        self.write(out, &record, &frame, ending.as_ref())?;
        if !self.start.json {
            write_lines(out, &drawing::wrap(&status(&record, &frame.game, ending.as_ref())))?;
        }
        Ok(())
    }

    fn write(
        &self,
        out: &mut impl Write,
        record: &Record,
        frame: &Frame,
        ending: Option<&Ending>,
    ) -> io::Result<()> {
        if self.start.json {
            serde_json::to_writer(&mut *out, &Line::new(frame, ending))?;
            return writeln!(out);
        }
        let names: Vec<&str> = record.players.iter().map(String::as_str).collect();
        let names = SeatNames { reader: None, by_seat: &names };
        if self.all && frame.played.is_some() {
            writeln!(out)?;
        }
        write_lines(out, &drawing::scene(&frame.game.view(None).scene(), &names, &[]))?;
        let Some(Played { word, story, .. }) = &frame.played else { return Ok(()) };
        let text = format!("Move {} ({word}): {}", frame.number, story.tell(&names));
        write_lines(out, &drawing::wrap(&text))
    }
}

/// The game at the start, or after a move.
struct Frame {
    number: usize,
    played: Option<Played>,
    game: Game,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    last: Option<Last<'a>>,
    position: Box<RawValue>,
    legal: Vec<SmolStr>,
    #[serde(flatten)]
    ending: Option<&'a Ending>,
}

#[derive(Serialize)]
struct Last<'a> {
    seat: Seat,
    #[serde(rename = "move")]
    word: &'a str,
}

impl<'a> Line<'a> {
    fn new(Frame { played, game, .. }: &'a Frame, ending: Option<&'a Ending>) -> Self {
        Self {
            last: played.as_ref().map(|played| Last { seat: played.seat, word: &played.word }),
            position: game.view(None).position(),
            legal: game.to_move().first().into_iter().flat_map(|seat| game.legal(seat)).collect(),
            ending,
        }
    }
}

/// How the game ended, or who is to move.
fn status(record: &Record, game: &Game, ending: Option<&Ending>) -> String {
    let names = |seats: Seats| list(seats.iter().map(|seat| &record.players[seat.index()]), "and");
    let Some(ending) = ending else {
        let seats = game.to_move();
        return match seats.first() {
            None => "The record stops before the next deal.".into(),
            Some(_) if game.has_secrets() => format!("To move: {}.", names(seats)),
            Some(seat) => {
                let question = game.question(seat).map(|text| text + "\n").unwrap_or_default();
                let legal: Vec<SmolStr> = game.legal(seat).collect();
                format!("{question}To move: {} ({})", names(seats), legal.join(" "))
            }
        };
    };
    let by_seat: Vec<&str> = record.players.iter().map(String::as_str).collect();
    result::of_record(ending, &SeatNames { reader: None, by_seat: &by_seat })
}
