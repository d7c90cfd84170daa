//! Accounts, their password hashes and their login keys.

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};
use sha2::{Digest, Sha256};

use super::{Club, SanctionTarget};
use crate::club::LoginKey;
use crate::store::StoreError;
use crate::store::sql::{execute, select, timestamp};
use crate::table::{AccountId, Name};

/// For each account. Beyond that the oldest goes, of those never used if there are any.
const MAX_KEYS: u32 = 32;

/// The stored form of a login key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyHash([u8; 32]);

impl KeyHash {
    pub(crate) fn of(key: LoginKey) -> Self {
        Self(Sha256::digest(key.reveal()).into())
    }
}

impl Club {
    /// `None` if the name is taken.
    pub(crate) async fn create_account(
        &self,
        name: Name,
        password_hash: String,
        key: KeyHash,
    ) -> Result<Option<AccountId>, StoreError> {
        let Some(id) = self.accounts.claim(name.clone()) else { return Ok(None) };
        let create = move |db: &Connection| {
            let values =
                params![id.0, name.as_str(), password_hash, Timestamp::now().as_millisecond()];
            execute(db, "INSERT INTO accounts VALUES (?, ?, ?, ?)", values)?;
            insert_key(db, id, key)
        };
        self.write(create).await.inspect_err(|_| self.accounts.remove(id)).map(|()| Some(id))
    }

    pub(crate) async fn password_hash(&self, id: AccountId) -> Result<Option<String>, StoreError> {
        self.read(move |db| password_hash(db, id)).await
    }

    pub(crate) async fn registered_at(
        &self,
        id: AccountId,
    ) -> Result<Option<Timestamp>, StoreError> {
        let sql = "SELECT made FROM accounts WHERE id = ?";
        self.read(move |db| Ok(select(db, sql, [id.0], |row| timestamp(row.get(0)?))?.pop())).await
    }

    /// False if the password has changed since `checked` was read.
    pub(crate) async fn add_key(
        &self,
        id: AccountId,
        checked: String,
        key: KeyHash,
    ) -> Result<bool, StoreError> {
        let add = move |db: &Connection| match password_hash(db, id)?.as_ref() == Some(&checked) {
            true => insert_key(db, id, key).map(|()| true),
            false => Ok(false),
        };
        self.write(add).await
    }

    /// The key's account, and that account's count of revocations while the key was still good.
    pub(crate) async fn find_key(
        &self,
        key: KeyHash,
    ) -> Result<Option<(AccountId, u32)>, StoreError> {
        let sql = "SELECT account, is_used FROM login_keys WHERE hash = ?";
        let find = move |db: &Connection| Ok(select(db, sql, [key.0], |row| row.try_into())?.pop());
        let Some((id, is_used)): Option<(i64, bool)> = self.read(find).await? else {
            return Ok(None);
        };
        let revocations = self.accounts.revocations(AccountId(id));
        if !is_used {
            // The mark only decides which key goes first, so a login need not fail with it.
            let sql = "UPDATE login_keys SET is_used = 1 WHERE hash = ?";
            self.write(move |db| execute(db, sql, [key.0])).await.ok();
        }
        Ok(self.read(find).await?.and(revocations).map(|count| (AccountId(id), count)))
    }

    pub(crate) async fn revoke_key(&self, key: KeyHash) -> Result<(), StoreError> {
        self.write(move |db| execute(db, "DELETE FROM login_keys WHERE hash = ?", [key.0])).await
    }

    /// Revokes every key but a new one. With `checked`, false if the password has changed since.
    pub(crate) async fn set_password(
        &self,
        id: AccountId,
        (checked, new_hash): (Option<String>, String),
        key: Option<KeyHash>,
    ) -> Result<bool, StoreError> {
        let set = move |db: &Connection| {
            let sql = "UPDATE accounts SET password_hash = ?
                       WHERE id = ? AND password_hash = coalesce(?, password_hash)";
            if db.prepare_cached(sql)?.execute(params![new_hash, id.0, checked])? == 0 {
                return Ok(false);
            }
            revoke_keys(db, id)?;
            key.map_or(Ok(()), |key| insert_key(db, id, key)).map(|()| true)
        };
        let is_set = self.write(set).await?;
        if is_set {
            self.accounts.count_revocation(id);
        }
        Ok(is_set)
    }

    /// Its games stay, with its name in their seats.
    pub(crate) async fn delete_account(&self, id: AccountId) -> Result<(), StoreError> {
        let delete = move |db: &Connection| {
            for table in ["login_keys", "account_games", "ratings", "rating_changes"] {
                db.execute(&format!("DELETE FROM {table} WHERE account = ?"), [id.0])?;
            }
            let target = SanctionTarget::Account(id).to_string();
            db.execute("DELETE FROM sanctions WHERE target = ?", [target])?;
            db.execute("DELETE FROM accounts WHERE id = ?", [id.0])
        };
        self.write(delete).await?;
        self.accounts.remove(id);
        self.sanctions.forget(id);
        Ok(())
    }
}

pub(super) fn revoke_keys(db: &Connection, id: AccountId) -> Result<()> {
    execute(db, "DELETE FROM login_keys WHERE account = ?", [id.0])
}

fn password_hash(db: &Connection, id: AccountId) -> Result<Option<String>> {
    let sql = "SELECT password_hash FROM accounts WHERE id = ?";
    Ok(select(db, sql, [id.0], |row| row.get(0))?.pop())
}

fn insert_key(db: &Connection, id: AccountId, key: KeyHash) -> Result<()> {
    let sql =
        "DELETE FROM login_keys WHERE rowid IN (SELECT rowid FROM login_keys WHERE account = ?
               ORDER BY is_used DESC, rowid DESC LIMIT -1 OFFSET ?)";
    execute(db, sql, params![id.0, MAX_KEYS - 1])?;
    execute(db, "INSERT INTO login_keys VALUES (?, ?, 0)", params![key.0, id.0])
}
