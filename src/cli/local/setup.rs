//! Builds a table from a record, which is empty for a new game.

use std::time::{Duration, Instant};

use rand::RngExt;

use super::players::PlayerList;
use crate::games::GameRng;
use crate::games::record::Record;
use crate::table::{Entry, GameId, Header, Serial, Table, TableConfig, TimeControl};

/// Why a game cannot start. The messages say what would work.
#[derive(Debug, thiserror::Error)]
pub(super) enum SetupError {
    #[error("{0}")]
    Unplayable(String),
    #[error("That game has been played to its end. 'mancala replay --file' shows it.")]
    Over,
    #[error("That record starts from a position of its own, which only 'mancala replay' reads.")]
    OwnPosition,
}

pub(super) fn table_config(rng: &mut GameRng) -> TableConfig {
    // Nobody can disconnect in local play, so no grace is needed.
    TableConfig { grace: Duration::ZERO, seed: rng.random() }
}

/// Replays the record. A game that ended by resignation or on time continues from there.
pub(super) fn table(
    record: &Record,
    players: &PlayerList,
    clock: Option<TimeControl>,
    serial: Serial,
    rng: &mut GameRng,
) -> Result<Table, SetupError> {
    if record.start.is_some() {
        return Err(SetupError::OwnPosition);
    }
    let (id, players) = (GameId::random(rng), players.resolve(record));
    let header = Header { id, serial, spec: record.spec, clock, code: None, players, draws: 0 };
    let (log, people, now) = (log(record, rng)?, header.people(), Instant::now());
    let mut table = Table::restore(header, log, table_config(rng), now).map_err(unplayable)?;
    people.iter().for_each(|seat| table.arrive(seat, now));
    table.take_notices().for_each(drop);
    Ok(table)
}

fn log(record: &Record, rng: &mut GameRng) -> Result<Vec<Entry>, SetupError> {
    let mut moves = record.replay().map_err(unplayable)?;
    let mut log = Vec::new();
    for word in &record.words {
        if word.starts_with("deal:") {
            log.push(Entry::Deal(word.clone()));
        } else if let Some((played, _)) = moves.next().transpose().map_err(unplayable)? {
            log.push(Entry::Move(played.seat, played.word, None));
        }
    }
    let mut game = moves.game().clone();
    while let Some(word) = game.draw(rng) {
        game.deal(&word).map_err(unplayable)?;
        log.push(Entry::Deal(word));
    }
    if game.outcome().is_some() { Err(SetupError::Over) } else { Ok(log) }
}

fn unplayable(error: impl ToString) -> SetupError {
    SetupError::Unplayable(error.to_string())
}
