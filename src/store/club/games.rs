//! Which games are an account's, and what a game's result does to the club's tables.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{Club, RatingChanges, ratings, tournaments};
use crate::club::GameResult;
use crate::games::Seat;
use crate::store::sql::{code, execute, game_id, invalid, select};
use crate::store::writes::{self, Write};
use crate::store::{HISTORY_LENGTH, StoreError};
use crate::table::{AccountId, Code, Entry, GameId, Header, Table, has_moves};

/// The most that `mine` lists for an account.
const MAX_UNFINISHED: u32 = 100;

/// What is written to the club's tables in the commit of a change to a game.
pub(in crate::store) enum GameEffect {
    Seats(Box<Header>),
    Result { header: Arc<Header>, result: Option<GameResult>, is_scored: bool, is_shown: bool },
}

/// Whether the game counts for a tournament or for ratings. It is then kept, even without a move.
pub(in crate::store) fn is_scored(header: &Header, log: &[Entry]) -> bool {
    let is_rated = header.terms.rated && GameResult::of(log).is_some_and(GameResult::is_played);
    is_rated || header.tournament.is_some()
}

impl GameEffect {
    pub(in crate::store) fn of_seats(header: &Header) -> Option<Self> {
        header.concerns_club().then(|| Self::Seats(Box::new(header.clone())))
    }

    pub(in crate::store) fn of_result(table: &Table) -> Self {
        let (header, log) = (Arc::clone(table.header()), table.log());
        let (result, is_scored) = (GameResult::of(log), is_scored(&header, log));
        let is_shown = result.is_some() && (is_scored || has_moves(log));
        Self::Result { header, result, is_scored, is_shown }
    }

    pub(super) fn apply(&self, db: &Connection) -> Result<Option<RatingChanges>> {
        let (header, result, is_scored, is_shown) = match self {
            Self::Seats(header) => return link(db, header).map(|()| None),
            &Self::Result { ref header, result, is_scored, is_shown } => {
                (header, result, is_scored, is_shown)
            }
        };
        let (id, now) = (header.id.to_string(), Timestamp::now());
        if is_shown {
            let sql = "UPDATE account_games SET ended = ? WHERE game = ? AND ended IS NULL";
            execute(db, sql, params![now.as_millisecond(), id])?;
        } else {
            unlink(db, header.id)?;
        }
        let Some(result) = result.filter(|_| is_scored) else { return Ok(None) };
        writes::keep_unplayed(db, header.serial)?;
        tournaments::set_result(db, header.id, result)?;
        ratings::rate(db, header, result, now)
    }
}

impl Club {
    /// `write` is the change to the game itself, unless that is in memory.
    pub(in crate::store) async fn write_game(
        self: Arc<Self>,
        write: Option<Write>,
        effect: GameEffect,
    ) -> Result<Option<RatingChanges>, StoreError> {
        let changes = self.write_after(Vec::from_iter(write), move |db| effect.apply(db)).await?;
        for change in changes.iter().flat_map(|changes| changes.iter()) {
            self.accounts.set_rating(change.account, &change.game, change.after);
        }
        Ok(changes)
    }

    /// The newest first.
    pub(crate) async fn unfinished_games(
        &self,
        account: AccountId,
    ) -> Result<Vec<(GameId, Seat)>, StoreError> {
        let sql = "SELECT game, seat FROM account_games
                   WHERE account = ? AND ended IS NULL AND seat IS NOT NULL ORDER BY rowid DESC LIMIT ?";
        let read = |row: &Row<'_>| {
            Ok((game_id(row.get(0)?)?, Seat::try_from(row.get::<_, u8>(1)?).map_err(invalid)?))
        };
        self.read(move |db| select(db, sql, params![account.0, MAX_UNFINISHED], read)).await
    }

    /// The codes of the tables that were opened for an account while it was away, oldest first.
    pub(crate) async fn invitations(&self, account: AccountId) -> Result<Vec<Code>, StoreError> {
        let sql = "SELECT invitation FROM account_games
                   WHERE account = ? AND ended IS NULL AND invitation IS NOT NULL ORDER BY rowid";
        self.read(move |db| select(db, sql, [account.0], |row| code(row.get(0)?))).await
    }

    /// The latest first. Others see only the public and the rated ones.
    pub(crate) async fn finished_games(
        &self,
        account: AccountId,
        is_own: bool,
    ) -> Result<Vec<GameId>, StoreError> {
        let sql = format!(
            "SELECT game FROM account_games WHERE account = ? AND ended IS NOT NULL {}
             ORDER BY ended DESC LIMIT {HISTORY_LENGTH}",
            if is_own { "" } else { "AND listed" }
        );
        self.read(move |db| select(db, &sql, [account.0], |row| game_id(row.get(0)?))).await
    }
}

/// For a game in memory that is no longer kept. This bounds the tables that name games.
pub(super) fn forget(db: &Connection, game: GameId) -> Result<()> {
    unlink(db, game)?;
    execute(db, "DELETE FROM rating_changes WHERE game_id = ?", [game.to_string()])
}

fn link(db: &Connection, header: &Header) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO account_games
               SELECT ?, id, ?, ?, ?, NULL FROM accounts WHERE id = ?";
    let (id, is_listed) = (header.id.to_string(), header.is_listed() || header.terms.rated);
    unlink(db, header.id)?;
    // Once the invited account sits down, its seat's row replaces this one.
    if let Some((invited, code)) = header.invited.zip(header.code) {
        execute(db, sql, params![id, None::<u8>, code.to_string(), is_listed, invited.0])?;
    }
    for (seat, player) in (0u8..).zip(&header.players) {
        if let Some(account) = player.account {
            execute(db, sql, params![id, seat, None::<String>, is_listed, account.0])?;
        }
    }
    Ok(())
}

fn unlink(db: &Connection, game: GameId) -> Result<()> {
    execute(db, "DELETE FROM account_games WHERE game = ?", [game.to_string()])
}
