//! A file of records that the user names: its games, and the messages about them.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::ensure;
use serde_json::Value;

use super::errors::{check_dealt, wrapped_error};
use crate::cli::input;
use crate::games::record::{Broken, Chosen, Games, ReadOptions, Reading};
use crate::games::{GameSpec, count};

pub(crate) struct RecordFile<'a> {
    /// `-` is standard input.
    pub(crate) path: &'a Path,
    pub(crate) number: Option<usize>,
    /// These two apply if the file gives none.
    pub(crate) game: Option<&'a GameSpec>,
    pub(crate) position: Option<&'a Value>,
}

/// A game for a command to print.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub(super) reading: &'a Reading,
    /// Its number, if other games are shown with it.
    pub(super) number: Option<usize>,
    /// False if it is only the moves before a fault.
    pub(super) is_whole: bool,
}

impl RecordFile<'_> {
    /// The game with the number, or else the only one.
    pub(crate) fn read_one(&self) -> anyhow::Result<Reading> {
        let (label, reading) = self.choose()?;
        let reading = reading.map_err(|broken| labelled(&label, broken.fault))?;
        reading.note.iter().for_each(|note| warn(&labelled(&label, note)));
        Ok(reading)
    }

    /// Shows the game with the number, or else all. A bad game does not stop the others.
    pub(super) fn show_each<W: Write>(
        &self,
        out: &mut W,
        mut show: impl FnMut(&mut W, Shown<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        // The outer error is the output's, and the inner one the game's.
        let mut show_one = |label: &str, number, reading: Result<Reading, Broken>| {
            let (reading, fault) = match reading {
                Ok(reading) => (Some(reading), None),
                Err(Broken { fault, good }) => (good.map(|good| *good), Some(fault.to_string())),
            };
            let undealt = reading.as_ref().and_then(|it| check_dealt(&it.record).err());
            if let Some(reading) = reading.as_ref().filter(|_| undealt.is_none()) {
                show(out, Shown { reading, number, is_whole: fault.is_none() })?;
            }
            // A message then comes after its game, also where both streams go to one place.
            out.flush()?;
            reading.and_then(|it| it.note).iter().for_each(|note| warn(&labelled(label, note)));
            anyhow::Ok(fault.or(undealt).map_or(Ok(()), |why| Err(labelled(label, why))))
        };
        if self.number.is_some() {
            let (label, reading) = self.choose()?;
            return show_one(&label, None, reading)?;
        }
        let (name, source) = input::open(self.path)?;
        let (mut texts, mut games, mut bad) = (Games::new(source).peekable(), 0_usize, 0);
        while let Some(text) = texts.next() {
            games += 1;
            let reading = text.map_err(Broken::from).and_then(|text| text.read(self.options()));
            if games == 1 && texts.peek().is_none() {
                return show_one(&name, None, reading)?;
            }
            if let Err(error) = show_one(&format!("{name}: game {games}"), Some(games), reading)? {
                warn(&error);
                bad += 1;
            }
        }
        ensure!(
            bad == 0,
            labelled(&name, format!("{bad} of its {games} games could not be read."))
        );
        Ok(())
    }

    /// The one game that is meant, and what messages call it.
    fn choose(&self) -> anyhow::Result<(String, Result<Reading, Broken>)> {
        let (name, source) = input::open(self.path)?;
        let Chosen { games, reading } = Chosen::from_stream(source, self.number, self.options());
        match self.number {
            None if games > 1 => {
                let advice = format!("Give --number, from 1 to {games}.");
                Err(labelled(&name, format!("It holds {}. {advice}", count(games, "game"))))
            }
            Some(number) if games > 1 && (1..=games).contains(&number) => {
                Ok((format!("{name}: game {number}"), reading))
            }
            _ => Ok((name, reading)),
        }
    }

    fn options(&self) -> ReadOptions<'_> {
        let Self { path, game, position, .. } = *self;
        let file_name = path.file_name().and_then(|name| name.to_str());
        ReadOptions { game, position, file_name, game_flag: Some("--game"), catalogue_only: false }
    }
}

fn labelled(label: &str, text: impl Display) -> anyhow::Error {
    wrapped_error(format_args!("{label}: {text}"))
}

fn warn(message: &anyhow::Error) {
    writeln!(io::stderr(), "mancala: {message}").ok();
}
