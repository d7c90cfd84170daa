//! The operator's bans and silences.

use std::collections::HashMap;
use std::fmt;
use std::net::IpAddr;
use std::sync::Mutex;

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{Club, accounts};
use crate::protocol::Sanction;
use crate::store::sql::{execute, invalid, optional, parse, select, timestamp};
use crate::store::{StoreError, lock};
use crate::table::{AccountId, Name};

/// It displays as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SanctionTarget {
    Account(AccountId),
    Address(IpAddr),
}

/// Tells a sanction from an earlier one on the same target, for as long as the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SanctionId(u64);

#[derive(Clone, Debug)]
pub(crate) struct Imposed {
    pub(crate) kind: Sanction,
    pub(crate) target: SanctionTarget,
    /// Whom an address was sanctioned for.
    pub(crate) guest: Option<Name>,
    pub(crate) made: Timestamp,
}

#[derive(Default)]
pub(crate) struct Sanctions(Mutex<Index>);

#[derive(Default)]
struct Index {
    all: HashMap<(Sanction, SanctionTarget), (SanctionId, Imposed)>,
    imposed: u64,
}

impl Sanctions {
    /// A damaged row is left out.
    pub(super) fn read(db: &Connection) -> Result<Self> {
        let sanctions = Self::default();
        let imposed = |row: &Row<'_>| -> Result<_> {
            let target: String = row.get("target")?;
            let target = match target.parse() {
                Ok(account) => SanctionTarget::Account(AccountId(account)),
                Err(_) => SanctionTarget::Address(parse(target)?),
            };
            let guest = optional(row, "guest", |name| Name::stored(&name).map_err(invalid))?;
            Ok(Imposed {
                kind: parse(row.get("kind")?)?,
                target,
                guest,
                made: timestamp(row.get("made")?)?,
            })
        };
        select(db, "SELECT * FROM sanctions ORDER BY made", [], |row| {
            Ok(imposed(row).map(|imposed| sanctions.insert(imposed)).ok())
        })?;
        Ok(sanctions)
    }

    pub(crate) fn on(&self, kind: Sanction, target: SanctionTarget) -> Option<SanctionId> {
        lock(&self.0).all.get(&(kind, target)).map(|(id, _)| *id)
    }

    pub(crate) fn on_account(&self, kind: Sanction, account: Option<AccountId>) -> bool {
        account.is_some_and(|account| self.on(kind, SanctionTarget::Account(account)).is_some())
    }

    pub(crate) fn total(&self) -> usize {
        lock(&self.0).all.len()
    }

    /// The newest first.
    pub(crate) fn list(&self) -> Vec<Imposed> {
        let mut all: Vec<_> = lock(&self.0).all.values().cloned().collect();
        all.sort_unstable_by_key(|&(id, _)| std::cmp::Reverse(id));
        all.into_iter().map(|(_, imposed)| imposed).collect()
    }

    pub(super) fn forget(&self, account: AccountId) {
        lock(&self.0).all.retain(|&(_, target), _| target != SanctionTarget::Account(account));
    }

    /// One that is imposed again keeps its id.
    fn insert(&self, imposed: Imposed) -> SanctionId {
        let index = &mut *lock(&self.0);
        index.imposed += 1;
        let key = (imposed.kind, imposed.target);
        let id = index.all.get(&key).map_or(SanctionId(index.imposed), |(id, _)| *id);
        index.all.insert(key, (id, imposed));
        id
    }
}

impl Club {
    /// A ban on an account also revokes its keys.
    pub(crate) async fn impose(
        &self,
        kind: Sanction,
        target: SanctionTarget,
        guest: Option<Name>,
    ) -> Result<SanctionId, StoreError> {
        let (made, name) = (Timestamp::now(), guest.as_ref().map(Name::to_string));
        self.write(move |db| {
            let values = params![kind.to_string(), target.to_string(), name, made.as_millisecond()];
            execute(db, "INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?)", values)?;
            match (kind, target) {
                (Sanction::Ban, SanctionTarget::Account(id)) => accounts::revoke_keys(db, id),
                _ => Ok(()),
            }
        })
        .await?;
        Ok(self.sanctions.insert(Imposed { kind, target, guest, made }))
    }

    pub(crate) async fn lift(
        &self,
        kind: Sanction,
        target: SanctionTarget,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM sanctions WHERE kind = ? AND target = ?";
        self.write(move |db| execute(db, sql, [kind.to_string(), target.to_string()])).await?;
        lock(&self.sanctions.0).all.remove(&(kind, target));
        Ok(())
    }
}

impl fmt::Display for SanctionTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Account(AccountId(number)) => number.fmt(f),
            Self::Address(address) => address.fmt(f),
        }
    }
}
