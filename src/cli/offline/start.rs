//! The arguments that lead to a position: a game, a first position, a file and moves.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde_json::Value;

use crate::games::record::{ReadOptions, Record};
use crate::games::{Game, GameSpec, catalogue, clean};
use crate::text::drawing;

#[derive(Debug, clap::Args)]
pub(crate) struct PositionArgs {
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
    /// Print JSON, for programs
    #[arg(long)]
    pub(crate) json: bool,
}

impl PositionArgs {
    /// The game after the moves.
    pub(crate) fn game(&self) -> anyhow::Result<Game> {
        self.record()?.game().map_err(wrapped_error)
    }

    /// The file's record, or a new one, with the moves added but not yet checked.
    pub(crate) fn record(&self) -> anyhow::Result<Record> {
        let position = self.position.as_deref().map(serde_json::from_str::<Value>).transpose();
        let position = position.context("--position takes JSON, as 'replay --json' prints it")?;
        let mut record = match &self.file {
            Some(path) => read_record(path, self.game, position.as_ref())?,
            None => new_record(self.game.map_or_else(default_game, Ok)?, position)?,
        };
        let separates = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let words = self.moves.iter().flat_map(|moves| moves.split(separates));
        for word in words.filter(|word| !word.is_empty()) {
            record.words.push(word.into());
            // Extra moves continue the game, so its recorded ending no longer applies.
            record.ending = None;
        }
        Ok(record)
    }
}

pub(crate) fn default_game() -> anyhow::Result<GameSpec> {
    catalogue::entries().next().map(GameSpec::plain).context("there are no games")
}

/// An error wrapped to the screen's width, allowing for the `mancala: ` prefix.
pub(crate) fn wrapped_error(error: impl Display) -> anyhow::Error {
    const NAME: &str = "mancala: ";
    let text = drawing::wrap(&format!("{NAME}{error}")).join("\n");
    anyhow!("{}", text.strip_prefix(NAME.trim_end()).unwrap_or(&text).trim_start())
}

fn new_record(spec: GameSpec, start: Option<Value>) -> anyhow::Result<Record> {
    ensure!(
        !Game::new(spec).has_secrets(),
        "{} depends on its deals, so it needs a record: use --file.",
        spec.entry().title
    );
    Ok(Record { start, ..Record::new(spec) })
}

/// Reads standard input if the path is `-`. `game` and `position` apply if the file has none.
pub(crate) fn read_record(
    path: &Path,
    game: Option<GameSpec>,
    position: Option<&Value>,
) -> anyhow::Result<Record> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { clean(&path.to_string_lossy()) };
    let bytes =
        if is_stdin { read_capped(io::stdin()) } else { File::open(path).and_then(read_capped) };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    let extension = path.extension().and_then(|extension| extension.to_str());
    Record::read(&bytes, ReadOptions { game, position, extension })
        .map_err(|fault| wrapped_error(format_args!("{name}: {fault}")))
}

/// Stops one byte past the limit, which is enough to refuse even an endless file.
fn read_capped(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
