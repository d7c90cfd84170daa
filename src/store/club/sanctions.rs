//! The operator's bans and silences.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::net::IpAddr;
use std::sync::Mutex;

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{Club, accounts};
use crate::protocol::Sanction;
use crate::store::sql::{execute, invalid, parse, select, timestamp};
use crate::store::{StoreError, lock};
use crate::table::{AccountId, Name};

/// It displays as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SanctionTarget {
    Account(AccountId),
    Address(IpAddr),
}

/// Counts sanctions in the order of imposing, for as long as the server runs.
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
    /// An address may have one for each of several guests, oldest first.
    all: HashMap<(Sanction, SanctionTarget), Vec<(SanctionId, Imposed)>>,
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
            let guest = Some(row.get_ref("guest")?.as_str()?).filter(|name| !name.is_empty());
            let guest = guest.map(Name::stored).transpose().map_err(invalid)?;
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

    /// Oldest first.
    pub(crate) fn on(&self, kind: Sanction, target: SanctionTarget) -> Vec<SanctionId> {
        lock(&self.0).all.get(&(kind, target)).into_iter().flatten().map(|(id, _)| *id).collect()
    }

    pub(crate) fn on_account(&self, kind: Sanction, account: Option<AccountId>) -> bool {
        account.is_some_and(|account| !self.on(kind, SanctionTarget::Account(account)).is_empty())
    }

    pub(crate) fn total(&self) -> usize {
        lock(&self.0).all.values().map(Vec::len).sum()
    }

    /// The newest first.
    pub(crate) fn list(&self) -> Vec<Imposed> {
        let mut all: Vec<_> = lock(&self.0).all.values().flatten().cloned().collect();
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
        let all = index.all.entry((imposed.kind, imposed.target)).or_default();
        if let Some((id, _)) = all.iter().find(|(_, known)| known.guest == imposed.guest) {
            return *id;
        }
        all.push((SanctionId(index.imposed), imposed));
        SanctionId(index.imposed)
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
        let (made, name) = (Timestamp::now(), stored_name(guest.as_ref()));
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

    /// With `guest`, only the one that was imposed for them. Otherwise all on the target.
    pub(crate) async fn lift(
        &self,
        kind: Sanction,
        target: SanctionTarget,
        guest: Option<Name>,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM sanctions WHERE kind = ? AND target = ? AND ? IN (guest, '')";
        let values = [kind.to_string(), target.to_string(), stored_name(guest.as_ref())];
        self.write(move |db| execute(db, sql, values.each_ref())).await?;
        if let Entry::Occupied(mut all) = lock(&self.sanctions.0).all.entry((kind, target)) {
            all.get_mut().retain(|(_, imposed)| guest.is_some() && imposed.guest != guest);
            if all.get().is_empty() {
                all.remove();
            }
        }
        Ok(())
    }
}

/// Empty for none, since it is a part of the key.
fn stored_name(guest: Option<&Name>) -> String {
    guest.map(Name::to_string).unwrap_or_default()
}

impl fmt::Display for SanctionTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Account(AccountId(number)) => number.fmt(f),
            Self::Address(address) => address.fmt(f),
        }
    }
}
