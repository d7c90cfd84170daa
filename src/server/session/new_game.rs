//! From the lobby's wish for a table to a game in the store.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;

use rand::RngExt;

use super::participants::Participants;
use super::searches::Searches;
use crate::engine::Level;
use crate::games::{Seat, Seats};
use crate::protocol::Failure;
use crate::server::archive::keeping_of;
use crate::server::limits::Quota;
use crate::server::messages::PeerHandle;
use crate::server::shared::Shared;
use crate::store::{Hold, Journal, Keeping, SavedGame};
use crate::table::{AccountId, Code, Header, Side, Table, TableConfig, Terms, Token};

/// A table as the lobby has set it up.
pub(crate) struct NewGame {
    pub(crate) terms: Terms,
    pub(crate) code: Option<Code>,
    /// In the order of coming, each with whether they asked for this game.
    pub(crate) players: Vec<(PeerHandle, bool)>,
    /// The first player's.
    pub(crate) side: Option<Side>,
    /// Who plays the other seats. With `None`, they wait for guests.
    pub(crate) bots: Option<Level>,
    pub(crate) invited: Option<AccountId>,
}

/// A game that is stored and ready to be played.
pub(super) struct ReadyGame {
    pub(super) table: Table,
    pub(super) journal: Journal,
    pub(super) searches: Searches,
    pub(super) quota: Arc<Quota>,
    pub(super) keeping: Option<Box<Keeping>>,
}

impl ReadyGame {
    pub(super) fn owner(&self) -> IpAddr {
        let hold = self.keeping.as_ref().and_then(|keeping| keeping.hold);
        hold.map_or(self.quota.address.0, |hold| hold.owner)
    }
}

/// Starts a game without the `absent`. It counts against every address at the table. `kept` is
/// the waiting table that it replaces in the store.
pub(super) async fn store_game(
    shared: &Arc<Shared>,
    (header, absent): (Header, Seats),
    tokens: &[(Seat, Token)],
    peers: &Participants,
    kept: Option<(Journal, Hold)>,
) -> Result<ReadyGame, Failure> {
    let mut quotas: Vec<_> = peers.players.iter().map(|player| &player.peer.quota).collect();
    let (quota, now) = (Arc::clone(quotas[0]), shared.clock.now().into_std());
    let (config, searches) = table_setup(shared, &quota);
    let mut table = Table::new(header, config, now);
    table.start_without(absent, now);
    let owner = kept.as_ref().map_or(quota.address.0, |(_, hold)| hold.owner);
    let keeping = (kept.is_some() || table.is_kept()).then(|| keeping_of(&table, owner, now));
    let game = SavedGame::new((**table.header()).clone(), table.log(), keeping.as_deref().cloned());
    let journal = match kept {
        Some((journal, _)) => quota.write(journal.reseat(game, tokens)).await.map(|()| journal),
        None => quota.write(pin!(shared.store.create(game, tokens, owner))).await,
    };
    let journal = journal.map_err(|_| Failure::not_saved())?;
    table.saved(shared.clock.now().into_std());
    quotas.sort_by_key(|quota| quota.address.0);
    quotas.dedup_by_key(|quota| quota.address);
    quotas.into_iter().for_each(|quota| quota.count_game());
    Ok(ReadyGame { table, journal, searches, quota, keeping })
}

pub(super) fn table_setup(shared: &Arc<Shared>, quota: &Arc<Quota>) -> (TableConfig, Searches) {
    let mut rng = shared.table_rng();
    let config = TableConfig { grace: shared.config.grace, seed: rng.random() };
    (config, Searches::new(rng.random(), Arc::clone(shared), Arc::clone(quota)))
}
