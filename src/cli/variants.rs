//! The flag `--variants`, with which both programs add a folder of files to their games.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use smol_str::SmolStr;

use super::input;
use crate::games::{Catalogue, Fault, Game, GameSpec, Seat, Variant, clean, decode};
use crate::protocol::{Command, GameRequest, Request, informal};
use crate::text::drawing;

const FLAG: &str = "--variants";
const VARIABLE: &str = "MANCALA_VARIANTS";

/// Each is in every list of games that a client is sent.
const MAX_FILES: usize = 100;

/// Only declares the flag. [`install`] has read it by then.
#[derive(Debug, clap::Args)]
pub(super) struct VariantsFlag {
    /// Add each *.toml file in this folder to the games
    #[arg(long, env = VARIABLE, value_name = "DIR", value_hint = clap::ValueHint::DirPath, global = true, display_order = 100)]
    variants: Option<OsString>,
}

/// Adds the folder's games to the catalogue. Clap checks a game's name as it meets it, so this
/// finds the flag itself, beforehand.
pub(super) fn install() -> anyhow::Result<()> {
    let folder = flag_value(std::env::args_os()).or_else(|| std::env::var_os(VARIABLE));
    let wants_help = std::env::args_os().any(|argument| argument == "--help" || argument == "-h");
    if let Some(folder) = folder.filter(|folder| !folder.is_empty() && !wants_help) {
        read_folder(Path::new(&folder))?.install();
    }
    Ok(())
}

/// Reads one file, which may start from any of these games.
pub(crate) fn read(bytes: &[u8], catalogue: &Catalogue) -> Result<GameSpec, Fault> {
    let game = catalogue.read(&decode::text(bytes, Variant::MAX_BYTES)?)?;
    let name = &*game.variant().name;
    let is_table_word = GameRequest::parse(name).is_ok_and(|request| request.game.is_none())
        || informal::plain_terms(name, true) != name;
    if is_table_word || name == "from" {
        let why =
            format!("After 'host' or 'bot', {name} means something else. Try \"{name}-game\".");
        return Err(game.fault_at("name", &why));
    }
    let is_command = |word: &SmolStr| {
        !matches!(Request::parse(word).command, Ok(Command::Move { .. } | Command::Unknown { .. }))
    };
    if let Some(word) = Game::new(&game).legal(Seat::FIRST).find(is_command) {
        let why = format!("{word} is a command, so an arrangement needs another name.");
        return Err(game.fault_at("arrangement", &why));
    }
    Ok(game)
}

fn flag_value(arguments: impl Iterator<Item = OsString>) -> Option<OsString> {
    let mut arguments = arguments.take_while(|argument| argument != "--");
    while let Some(argument) = arguments.next() {
        match argument.to_str().and_then(|argument| argument.strip_prefix(FLAG)) {
            Some("") => return arguments.next(),
            Some(rest) if let Some(folder) = rest.strip_prefix('=') => return Some(folder.into()),
            _ => {}
        }
    }
    None
}

fn read_folder(folder: &Path) -> anyhow::Result<Catalogue> {
    let read_file = |path: &PathBuf| input::read(path, Variant::MAX_BYTES);
    let mut files: Vec<_> = list(folder)?.iter().map(read_file).collect::<Result<_, _>>()?;
    // The shell has already made the file that `mancala variant` is about to fill.
    files.retain(|(_, bytes)| !bytes.is_empty());
    let mut catalogue = Catalogue::bundled().clone();
    // A file may start from a later one, so those that fail are tried again while any succeeds.
    loop {
        let (before, mut faults) = (files.len(), Vec::new());
        files.retain(|(name, bytes)| {
            let added = read(bytes, &catalogue).and_then(|game| catalogue.add(game));
            added
                .inspect_err(|fault| faults.extend(drawing::wrap(&format!("{name}: {fault}"))))
                .is_err()
        });
        match files.len() {
            0 => return Ok(catalogue),
            left if left == before => bail!("a variant file has a mistake.\n{}", faults.join("\n")),
            _ => {}
        }
    }
}

/// The variant files of a folder, by name. Hidden ones are an editor's or the system's.
fn list(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let shown = |path: &Path| clean(&path.to_string_lossy());
    let unreadable =
        || format!("{FLAG} takes a folder of *.toml files, and {} is none", shown(folder));
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(unreadable)? {
        let path = entry.with_context(unreadable)?.path();
        let name = path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().to_lowercase();
        if name.starts_with('.') || !path.is_file() {
            continue;
        }
        if name.ends_with(".toml.txt") {
            writeln!(io::stderr(), "{} is skipped. Remove .txt from its name.", shown(&path)).ok();
        }
        files.extend(name.ends_with(".toml").then_some(path));
        ensure!(files.len() <= MAX_FILES, "{} has over {MAX_FILES} variant files", shown(folder));
    }
    files.sort();
    Ok(files)
}
