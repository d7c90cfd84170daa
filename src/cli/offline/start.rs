//! The arguments that lead to a position: a game, a first position, a file and moves.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::Value;

use super::errors::{check_dealt, wrapped_error};
use super::record_file::{RecordFile, Shown};
use crate::games::record::{Reading, Record};
use crate::games::{Game, GameSpec, catalogue, quoted};

#[derive(Debug, clap::Args)]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    pub(super) source: SourceArgs,
    /// Print JSON, for programs
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct SourceArgs {
    /// Moves to play, separated by blanks, commas or semicolons
    #[arg(allow_negative_numbers = true)]
    moves: Vec<String>,
    /// As in oware or kalah:pits=8 [default: kalah]
    #[arg(long)]
    game: Option<GameSpec>,
    /// The first position, as 'replay --json' prints it
    #[arg(long, value_name = "JSON")]
    position: Option<String>,
    /// Play a record first; - reads standard input
    #[arg(long)]
    file: Option<PathBuf>,
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", requires = "file")]
    number: Option<usize>,
}

impl PositionArgs {
    /// The game after the moves.
    pub(crate) fn game(&self) -> anyhow::Result<Game> {
        self.record()?.game().map_err(wrapped_error)
    }

    /// The file's record, or a new one, with the moves added but not yet checked.
    pub(crate) fn record(&self) -> anyhow::Result<Record> {
        Ok(self.source.with_moves(self.source.start()?)?.record)
    }
}

impl SourceArgs {
    /// Shows the one game that is meant, or else each game of the file. Of a game that goes wrong
    /// it shows the good moves, and then fails.
    pub(super) fn show_each<W: Write>(
        &self,
        out: &mut W,
        mut show: impl FnMut(&mut W, Shown<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let position = self.position()?;
        match self.file(position.as_ref()).filter(|_| self.moves.is_empty()) {
            Some(file) => file.show_each(out, show),
            None => {
                let reading = &self.with_moves(self.start()?)?;
                show(out, Shown { reading, number: None, is_whole: true })
            }
        }
    }

    fn position(&self) -> anyhow::Result<Option<Value>> {
        let position = self.position.as_deref().map(serde_json::from_str).transpose();
        position.context("--position takes JSON, as 'replay --json' prints it")
    }

    fn file<'a>(&'a self, position: Option<&'a Value>) -> Option<RecordFile<'a>> {
        let (path, game) = (self.file.as_ref()?, self.game.as_ref());
        Some(RecordFile { path, number: self.number, game, position })
    }

    fn start(&self) -> anyhow::Result<Reading> {
        let position = self.position()?;
        match self.file(position.as_ref()) {
            Some(file) => file.read_one(),
            None => Ok(new_record(self.game.as_ref().unwrap_or(default_game()), position)?.into()),
        }
    }

    fn with_moves(&self, mut reading: Reading) -> anyhow::Result<Reading> {
        let record = &mut reading.record;
        let separates = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let words = self.moves.iter().flat_map(|moves| moves.split(separates));
        for word in words.filter(|word| !word.is_empty()) {
            let is_file = word.contains('.') && Path::new(word).is_file();
            ensure!(!is_file, "{} is a file. Give it after --file.", quoted(word));
            record.words.push(word.into());
            // Extra moves continue the game, so its recorded ending no longer applies.
            record.ending = None;
        }
        check_dealt(record).map_err(wrapped_error)?;
        Ok(reading)
    }
}

pub(crate) fn default_game() -> &'static GameSpec {
    &catalogue::games()[0]
}

fn new_record(spec: &GameSpec, start: Option<Value>) -> anyhow::Result<Record> {
    ensure!(
        !Game::new(spec).has_secrets(),
        "{} depends on its deals, so it needs a record: use --file.",
        spec.variant().title
    );
    Ok(Record { start, ..Record::new(spec) })
}
