//! Writes one running game's changes to the store. When a call returns `Ok`, the change is durable.

use std::sync::Arc;

use futures::future::{BoxFuture, Either, Ready, ready};
use futures::{FutureExt, TryFutureExt};
use jiff::Timestamp;

use super::disk::Disk;
use super::memory::GameHandle;
use super::writes::Write;
use super::{Change, Keeping, KeptGames, SavedGame, StoreError, TokenHash};
use crate::games::Seat;
use crate::table::{Entry, GameId, Name, Serial, Token};

pub(crate) struct Journal {
    target: Target,
    id: GameId,
    kept: Arc<KeptGames>,
}

pub(super) enum Target {
    Disk(Disk, Serial),
    Memory(GameHandle),
}

/// It does not borrow the journal, so a game need not wait for it. Boxed to keep every table's
/// task small.
type PendingWrite =
    Either<BoxFuture<'static, Result<(), StoreError>>, Ready<Result<(), StoreError>>>;

impl Journal {
    pub(super) fn new(target: Target, id: GameId, kept: &Arc<KeptGames>) -> Self {
        Self { target, id, kept: Arc::clone(kept) }
    }

    /// Adds entries to the log, the first of them at index `first`. A `keeping` replaces the
    /// stored one in the same commit.
    pub(crate) fn append(
        &self,
        first: usize,
        entries: &[Entry],
        keeping: Option<Box<Keeping>>,
    ) -> PendingWrite {
        self.write(Change::Append(first, entries.into(), keeping))
    }

    /// Stores a waiting table anew, with a further player's token if there is one.
    pub(crate) fn reseat(&self, game: SavedGame, tokens: &[(Seat, Token)]) -> PendingWrite {
        self.write(Change::Reseat(Box::new(game), TokenHash::of_all(tokens)))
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
        let new_entry = match &change {
            Change::Append(_, _, Some(keeping)) => Some(keeping.index_entry(None)),
            Change::Reseat(game, _) => Some(game.index_entry()),
            Change::Delete => Some(None),
            _ => None,
        };
        let (id, update) = (self.id, new_entry.map(|entry| (Arc::clone(&self.kept), entry)));
        let index = move || update.into_iter().for_each(|(kept, entry)| kept.set(id, entry));
        match &self.target {
            Target::Disk(disk, game) => {
                let write = disk.clone().write(Write::Change(*game, change));
                Either::Left(write.map_ok(|()| index()).boxed())
            }
            Target::Memory(handle) => {
                handle.apply(change);
                index();
                Either::Right(ready(Ok(())))
            }
        }
    }
}
