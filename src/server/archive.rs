//! Games that no table holds: loading one, ending those that nobody came back to, and pruning.

use std::collections::HashSet;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use tokio::time::sleep;

use super::Server;
use super::shared::Shared;
use crate::games::Reason;
use crate::store::{Journal, SavedGame, StoreError};
use crate::table::{BadLog, GameId, Table, TableConfig};

/// How long a game that everyone has left can be resumed.
const RESUMABLE_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);
const MAX_EXPIRED_AT_ONCE: u32 = 10_000;
/// After each step of tidying, so that the store is mostly free for games.
const TIDY_PAUSE: Duration = Duration::from_millis(5);

/// A stored game, replayed, with nobody at its table.
pub(super) struct Restored {
    pub(super) table: Table,
    pub(super) journal: Journal,
    is_expired: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RestoreError {
    #[error("it is no longer kept")]
    Gone,
    #[error(
        "it was played by revision {played} of its rules, and this server has revision {known}"
    )]
    Revision { played: u16, known: u16 },
    #[error(transparent)]
    Log(#[from] BadLog),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Reads and replays a game, and writes nothing.
pub(super) async fn restore(
    shared: &Shared,
    id: GameId,
    config: TableConfig,
) -> Result<Restored, RestoreError> {
    let (saved, journal) = shared.store.reopen(id).await?.ok_or(RestoreError::Gone)?;
    let SavedGame { header, revision: played, left, log, .. } = saved;
    let known = header.spec.entry().revision;
    if played != known {
        return Err(RestoreError::Revision { played, known });
    }
    let now = shared.clock.now().into_std();
    let table = shared.off_thread(move || Table::restore(header, log, config, now)).await?;
    Ok(Restored { table, journal, is_expired: left.is_some_and(|left| left < expiry_time()) })
}

impl Restored {
    /// Ends the game without a winner, if it was left for too long.
    pub(super) async fn end_if_expired(&mut self, shared: &Shared) -> Result<(), StoreError> {
        if self.is_expired && self.table.ending().is_none() {
            let now = shared.clock.now().into_std();
            self.table.end_without_winner(Reason::Abandoned, now);
            let (first, entries) = self.table.unsaved();
            self.journal.append(first, entries).await?;
            self.table.saved(now);
            self.table.take_notices().for_each(drop);
        }
        Ok(())
    }
}

/// Expires and prunes games, at once and then at intervals. Never returns.
pub(super) async fn tidy(server: Server) {
    let mut unreadable = HashSet::new();
    loop {
        let expired = expire(&server, &mut unreadable).await;
        if let Err(error) = expired.and(prune(&server.shared).await) {
            tracing::warn!(%error, "cannot expire or prune old games just now");
        }
        sleep(TIDY_INTERVAL).await;
    }
}

/// A game that cannot be replayed has no score, so it stays as it is and joins `unreadable`.
async fn expire(server: &Server, unreadable: &mut HashSet<GameId>) -> Result<(), StoreError> {
    let shared = &*server.shared;
    for id in shared.store.left_before(expiry_time(), MAX_EXPIRED_AT_ONCE).await? {
        // A table that opens after this check finds the game expired too, and writes the same.
        if unreadable.contains(&id) || server.lobby.is_open(id).await {
            continue;
        }
        match restore(shared, id, TableConfig { grace: Duration::ZERO, seed: [0; 32] }).await {
            Ok(mut game) => {
                game.end_if_expired(shared).await?;
                game.journal.discard_if_unplayed().await;
            }
            Err(RestoreError::Gone) => {}
            Err(error) => {
                tracing::error!(%id, %error, "cannot end an expired game");
                unreadable.insert(id);
            }
        }
        sleep(TIDY_PAUSE).await;
    }
    Ok(())
}

async fn prune(shared: &Shared) -> Result<(), StoreError> {
    let kept = shared.config.keep_finished;
    let Some(before) = kept.and_then(|kept| Timestamp::now().checked_sub(kept).ok()) else {
        return Ok(());
    };
    let mut games = 0;
    while let deleted @ 1.. = shared.store.prune(before).await? {
        games += deleted;
        sleep(TIDY_PAUSE).await;
    }
    if games > 0 {
        tracing::info!(games, "pruned finished games");
    }
    Ok(())
}

/// A game that was left before this has expired.
fn expiry_time() -> Timestamp {
    Timestamp::now() - RESUMABLE_FOR
}
