//! What a command needs to run without borrowing its peer.

use std::sync::Arc;

use tokio::time::Instant;

use super::Peer;
use crate::protocol::{ErrorCode, Failure};
use crate::server::limits::Quota;
use crate::server::lobby::Intent;
use crate::server::messages::{Login, PeerHandle, PeerId};
use crate::server::shared::Shared;
use crate::server::{Server, joined};
use crate::store::{Club, StoreError};
use crate::table::{AccountId, Terms};

#[derive(Clone)]
pub(super) struct Caller {
    pub(super) server: Server,
    pub(super) quota: Arc<Quota>,
    pub(super) id: PeerId,
    pub(super) login: Option<Login>,
}

impl Peer {
    pub(super) fn caller(&self) -> Caller {
        let (server, quota) = (self.server.clone(), Arc::clone(self.quota()));
        Caller { server, quota, id: self.id, login: self.club.login }
    }
}

impl Caller {
    pub(super) fn shared(&self) -> &Arc<Shared> {
        &self.server.shared
    }

    pub(super) fn club(&self) -> &Club {
        &self.server.shared.store.club
    }

    pub(super) fn account(&self) -> Option<AccountId> {
        self.login.map(|login| login.account)
    }

    pub(super) async fn handle(&self) -> Result<PeerHandle, Failure> {
        self.server.lobby.peer(self.id).await
    }

    /// Moves the peer within its address's limits.
    pub(super) async fn go(&self, intent: Intent) -> Result<(), Failure> {
        if intent.opens_table() {
            self.quota.check_new_game()?;
        }
        if intent.terms().is_some_and(|terms| terms.keep) {
            self.server.shared.check_kept_limit(self.quota.address)?;
        }
        if let (Intent::Play(Terms { rated: true, .. }), Some(account)) = (&intent, self.account())
        {
            self.quota.logins.check_rated_queue(account, Instant::now())?;
        }
        self.server.lobby.move_peer(self.id, intent).await
    }

    /// Reads from the store, in the address's turn and at its cost.
    pub(super) async fn read<T: Send + 'static, F>(
        &self,
        query: impl FnOnce(Arc<Shared>) -> F,
    ) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, StoreError>> + Send + 'static,
    {
        let query = query(Arc::clone(self.shared()));
        Arc::clone(&self.quota).in_background(query).await.map_err(unreadable)
    }
}

/// For work that writes and then updates an index, and so must go on if its connection ends.
pub(super) async fn to_completion<T: Send + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> T {
    joined(tokio::spawn(work)).await
}

pub(super) fn unreadable(error: StoreError) -> Failure {
    tracing::error!(%error, "cannot read the database");
    ErrorCode::StorageFailed.failure("The server cannot read its games just now. Try again soon.")
}
