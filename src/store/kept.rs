//! Games that outlast their connections: what is stored with each, and an index of them all.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::net::IpAddr;
use std::sync::Mutex;

use jiff::Timestamp;

use super::lock;
use crate::games::Seats;
use crate::table::{Code, GameId, Pending};

/// What is stored besides the log, from the moment that a game is first kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keeping {
    /// Empty once the game has started.
    pub(crate) vacant: Seats,
    pub(crate) pending: Pending,
    /// `None` once the game has ended, or goes on as an ordinary one.
    pub(crate) hold: Option<Hold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    /// The address that it counts against.
    pub(crate) owner: IpAddr,
    /// When a clock of days runs out, or else when it expires.
    pub(crate) due: Timestamp,
}

/// The games that have a [`Hold`].
#[derive(Default)]
pub(crate) struct KeptGames(Mutex<Index>);

/// Trees grow without the copies and the pauses of a hash table.
#[derive(Default)]
struct Index {
    games: BTreeMap<GameId, KeptGame>,
    waiting: BTreeMap<Code, GameId>,
    by_owner: BTreeMap<IpAddr, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct KeptGame {
    pub(super) owner: IpAddr,
    /// Only while it has a vacant seat.
    pub(super) code: Option<Code>,
}

impl Keeping {
    pub(super) fn index_entry(&self, code: Option<Code>) -> Option<KeptGame> {
        let code = code.filter(|_| !self.vacant.is_empty());
        self.hold.map(|Hold { owner, .. }| KeptGame { owner, code })
    }
}

impl KeptGames {
    pub(crate) fn total(&self) -> usize {
        lock(&self.0).games.len()
    }

    pub(crate) fn count_of(&self, owner: IpAddr) -> usize {
        lock(&self.0).by_owner.get(&owner).copied().unwrap_or(0)
    }

    /// The table with this code that has a vacant seat.
    pub(crate) fn waiting_table(&self, code: Code) -> Option<GameId> {
        lock(&self.0).waiting.get(&code).copied()
    }

    pub(super) fn set(&self, id: GameId, game: Option<KeptGame>) {
        let index = &mut *lock(&self.0);
        if let Some(old) = index.games.remove(&id) {
            old.code.map(|code| index.waiting.remove(&code));
            if let Entry::Occupied(mut count) = index.by_owner.entry(old.owner) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
        if let Some(game) = game {
            index.games.insert(id, game);
            index.waiting.extend(game.code.map(|code| (code, id)));
            *index.by_owner.entry(game.owner).or_default() += 1;
        }
    }
}
