//! Builds a table from a record, which is empty for a new game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::RngExt;

use super::players::PlayerList;
use crate::games::GameRng;
use crate::games::record::Record;
use crate::protocol::{ErrorCode, Failure, GameRequest};
use crate::table::{Entry, GameId, Header, Millis, Pending, Serial, Table, TableConfig, log_of};

/// A game to set up.
pub(super) struct Setup {
    /// Without moves for a new game.
    pub(super) record: Record,
    /// The record's game and position come before those asked for here.
    pub(super) request: GameRequest,
    pub(super) players: PlayerList,
    /// Where they are not full.
    pub(super) clocks: Option<Vec<Millis>>,
}

pub(super) fn table_config(rng: &mut GameRng) -> TableConfig {
    // Nobody can disconnect in local play, so no grace is needed.
    TableConfig { grace: Duration::ZERO, seed: rng.random() }
}

/// Replays the record. A game that ended by resignation or on time continues from there.
pub(super) fn table(setup: Setup, serial: Serial, rng: &mut GameRng) -> Result<Table, Failure> {
    let Setup { mut record, request, players, clocks } = setup;
    let position = record.start.take().map(Arc::new).or(request.position);
    let request = GameRequest { game: Some(record.spec.clone()), position, ..request };
    let terms = request.terms(&record.spec)?;
    if terms.keep || terms.public || terms.rated {
        let why =
            "Clocks of days, 'keep', 'public' and 'rated' need a server: see 'mancala connect'.";
        return Err(unplayable(why));
    }
    record.start = terms.start.as_ref().map(|start| (**start.json()).clone());
    let players = players.seated_at(request.side.map(|side| side.seat(rng))).resolve(&record);
    let header = Header::new(GameId::random(rng), serial, terms, players);
    let (mut log, people, now) = (log(&record, rng)?, header.people(), Instant::now());
    log.extend(clocks.map(Entry::Clocks));
    let table = Table::restore(header, log, Pending::default(), table_config(rng), now);
    let mut table = table.map_err(unplayable)?;
    people.iter().for_each(|seat| table.arrive(seat, now));
    table.take_notices().for_each(drop);
    Ok(table)
}

fn log(record: &Record, rng: &mut GameRng) -> Result<Vec<Entry>, Failure> {
    let mut log = log_of(record).map_err(unplayable)?;
    let mut game = record.game().map_err(unplayable)?;
    log.extend(game.deal_at_random(rng).into_iter().map(Entry::Deal));
    let is_over = "That game has been played to its end. 'mancala replay --file' shows it.";
    if game.outcome().is_some() { Err(unplayable(is_over)) } else { Ok(log) }
}

fn unplayable(error: impl ToString) -> Failure {
    ErrorCode::NotAllowed.failure(error.to_string())
}
