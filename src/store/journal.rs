//! Writes one running game's changes to the store. When a call returns `Ok`, the change is durable.

use std::sync::Arc;

use futures::future::{BoxFuture, Either, Ready, ready};
use futures::{FutureExt, TryFutureExt};
use jiff::Timestamp;

use super::club::{Club, GameEffect, RatingChanges};
use super::disk::Disk;
use super::memory::GameHandle;
use super::writes::Write;
use super::{Change, Keeping, KeptGames, SavedGame, Store, StoreError, TokenHash};
use crate::games::Seat;
use crate::table::{GameId, Name, Serial, Table, Token, ending_of};

pub(crate) struct Journal {
    target: Target,
    id: GameId,
    kept: Arc<KeptGames>,
    club: Arc<Club>,
}

pub(super) enum Target {
    Disk(Disk, Serial),
    Memory(GameHandle),
}

/// It does not borrow the journal, so a game need not wait for it. Boxed to keep every table's
/// task small.
type PendingWrite<T = ()> =
    Either<BoxFuture<'static, Result<T, StoreError>>, Ready<Result<T, StoreError>>>;

impl Journal {
    pub(super) fn new(target: Target, id: GameId, store: &Store) -> Self {
        Self { target, id, kept: Arc::clone(&store.kept), club: Arc::clone(&store.club) }
    }

    /// Stores the table's unsaved entries. A result is committed with all that it does to ratings
    /// and to a tournament.
    pub(crate) fn save(
        &self,
        table: &Table,
        keeping: Option<Box<Keeping>>,
    ) -> PendingWrite<Option<RatingChanges>> {
        let (first, entries) = table.unsaved();
        let has_ended = table.header().concerns_club() && ending_of(entries).is_some();
        let effect = has_ended.then(|| GameEffect::of_result(table));
        self.write_with(Change::Append(first, entries.into(), keeping), effect, |changes| changes)
    }

    /// Adds entries to the log, the first of them at index `first`. A `keeping` replaces the
    /// stored one in the same commit.
    #[cfg(test)]
    pub(crate) fn append(
        &self,
        first: usize,
        entries: &[crate::table::Entry],
        keeping: Option<Box<Keeping>>,
    ) -> PendingWrite {
        self.write(Change::Append(first, entries.into(), keeping))
    }

    /// Stores a waiting table anew, with a further player's token if there is one.
    pub(crate) fn reseat(&self, game: SavedGame, tokens: &[(Seat, Token)]) -> PendingWrite {
        let effect = GameEffect::of_seats(&game.header);
        self.write_with(Change::Reseat(Box::new(game), TokenHash::of_all(tokens)), effect, drop)
    }

    pub(crate) fn rename(&self, seat: Seat, name: Name) -> PendingWrite {
        self.write(Change::Rename(seat, name))
    }

    /// Notes when everyone left the game, or with `None` that someone is back.
    pub(crate) fn set_left(&self, left: Option<Timestamp>) -> PendingWrite {
        self.write(Change::Left(left))
    }

    /// Deletes the game if it has ended without a move, and was never kept. If that fails, the
    /// next start does it.
    pub(crate) fn discard_if_unplayed(&self) -> impl Future<Output = ()> + Unpin + use<> {
        self.write(Change::DiscardIfUnplayed).map(drop)
    }

    pub(crate) fn delete(&self) -> PendingWrite {
        self.write(Change::Delete)
    }

    fn write(&self, change: Change) -> PendingWrite {
        self.write_with(change, None, drop)
    }

    fn write_with<T: Send + 'static>(
        &self,
        change: Change,
        effect: Option<GameEffect>,
        answer: fn(Option<RatingChanges>) -> T,
    ) -> PendingWrite<T> {
        let new_entry = match &change {
            Change::Append(_, _, Some(keeping)) => Some(keeping.index_entry(None)),
            Change::Reseat(game, _) => Some(game.index_entry()),
            Change::Delete => Some(None),
            _ => None,
        };
        let (id, update) = (self.id, new_entry.map(|entry| (Arc::clone(&self.kept), entry)));
        let finish = move |changes| {
            update.into_iter().for_each(|(kept, entry)| kept.set(id, entry));
            answer(changes)
        };
        let (write, effect) = match (&self.target, effect) {
            (Target::Disk(disk, game), None) => {
                let write = disk.clone().write(Write::Change(*game, change));
                return Either::Left(write.map_ok(|()| finish(None)).boxed());
            }
            (Target::Disk(_, game), Some(effect)) => (Some(Write::Change(*game, change)), effect),
            (Target::Memory(handle), effect) => {
                handle.apply(change);
                let Some(effect) = effect else { return Either::Right(ready(Ok(finish(None)))) };
                (None, effect)
            }
        };
        Either::Left(Arc::clone(&self.club).write_game(write, effect).map_ok(finish).boxed())
    }
}
