//! The commands that make, open, change and delete an account.

use tokio::time::Instant;

use super::Peer;
use super::answer::{Answer, done};
use super::caller::{Caller, to_completion};
use crate::club::{LoginKey, Password, check_account_name};
use crate::protocol::wire::{LoggedIn, LoginCause, LogoutReason};
use crate::protocol::{AccountCommand, ErrorCode, Failure, Sanction, Secret};
use crate::server::messages::Login;
use crate::server::secret_rng;
use crate::store::KeyHash;
use crate::table::{AccountId, Name};

/// Bounds their index, which is in memory and is read at each start.
const MAX_ACCOUNTS: usize = 100_000;

/// A password that was found right.
struct Checked {
    account: AccountId,
    hash: String,
    /// The account's count from before the check.
    revocations: u32,
}

impl Peer {
    pub(super) fn account(&self, command: AccountCommand) -> Answer {
        let (caller, places) = (self.caller(), self.club.places.clone());
        done(async move {
            let before = caller.account();
            let caller = to_completion(caller.run_account_command(command)).await?;
            if caller.login.is_some() && caller.account() != before {
                caller.update_entries(places).await;
                // The login has worked, whether or not its games can be read.
                caller.welcome_back().await.ok();
            }
            Ok(())
        })
    }
}

impl Caller {
    /// Returns the caller as it is afterwards.
    async fn run_account_command(self, command: AccountCommand) -> Result<Self, Failure> {
        let login = match command {
            AccountCommand::Register(name, password) => Some(self.register(name, password).await?),
            AccountCommand::Login(name, password) => Some(self.log_in(name, password).await?),
            AccountCommand::LoginByKey(key) => Some(self.log_in_by_key(key).await?),
            AccountCommand::Password(old, new) => Some(self.change_password(old, new).await?),
            AccountCommand::Logout => self.log_out().await.map(|()| None)?,
            AccountCommand::Unregister(password) => {
                self.unregister(password).await.map(|()| None)?
            }
        };
        Ok(Self { login, ..self })
    }

    async fn register(&self, name: Name, password: Password) -> Result<Login, Failure> {
        let club = self.club();
        check_account_name(&name).map_err(|why| ErrorCode::NameTaken.failure(why.to_string()))?;
        password.check_length().map_err(Failure::bad_argument)?;
        club.accounts.called(&name).map_or(Ok(()), |_| Err(Failure::name_taken()))?;
        self.server.lobby.check_free(self.id, name.clone()).await?;
        if club.accounts.total() >= MAX_ACCOUNTS {
            let why =
                format!("The server is at its limit of {MAX_ACCOUNTS} accounts. Play as a guest.");
            return Err(ErrorCode::ServerFull.failure(why));
        }
        self.quota.logins.count_registration(Instant::now())?;
        let hash = self.shared().hasher.hash(&self.quota, password).await;
        let hash = hash.inspect_err(|_| self.quota.logins.refund_registration())?;
        let key = LoginKey::random(&mut secret_rng());
        let created = club.create_account(name, hash, KeyHash::of(key)).await;
        let account = created.map_err(|_| Failure::not_saved())?.ok_or_else(Failure::name_taken)?;
        self.enter((account, 0), key, LoginCause::Register).await
    }

    async fn log_in(&self, name: Option<Name>, password: Password) -> Result<Login, Failure> {
        let name = name.ok_or_else(Failure::login_failed)?;
        let Checked { account, hash, revocations } = self.check(&name, password).await?;
        if self.club().sanctions.on_account(Sanction::Ban, Some(account)) {
            return Err(Failure::banned());
        }
        let key = LoginKey::random(&mut secret_rng());
        match self.club().add_key(account, hash, KeyHash::of(key)).await {
            Ok(true) => self.enter((account, revocations), key, LoginCause::Login).await,
            Ok(false) => Err(Failure::login_failed()),
            Err(_) => Err(Failure::not_saved()),
        }
    }

    /// No limit on guesses applies, so nobody can lock an account's owner out.
    async fn log_in_by_key(&self, key: Option<LoginKey>) -> Result<Login, Failure> {
        let unknown = || {
            ErrorCode::LoginFailed
                .failure("That is no current login key. Type: login NAME PASSWORD")
        };
        let (key, hash) = key.map(|key| (key, KeyHash::of(key))).ok_or_else(unknown)?;
        let found = self.read(|shared| async move { shared.store.club.find_key(hash).await });
        self.enter(found.await?.ok_or_else(unknown)?, key, LoginCause::Key).await
    }

    async fn change_password(&self, old: Password, new: Password) -> Result<Login, Failure> {
        let (_, name) = self.own_account("A password")?;
        new.check_length().map_err(Failure::bad_argument)?;
        let Checked { account, hash, revocations } = self.check(&name, old).await?;
        let new_hash = self.shared().hasher.hash(&self.quota, new).await?;
        let key = LoginKey::random(&mut secret_rng());
        let set = self.club().set_password(account, (Some(hash), new_hash), Some(KeyHash::of(key)));
        if !set.await.map_err(|_| Failure::not_saved())? {
            return Err(Failure::login_failed());
        }
        self.server.lobby.log_out((account, None), Some(self.id), LogoutReason::Password).await?;
        self.enter((account, revocations + 1), key, LoginCause::Password).await
    }

    async fn log_out(&self) -> Result<(), Failure> {
        let guest = || ErrorCode::NotLoggedIn.failure("You are a guest. 'quit' disconnects.");
        let Login { account, key } = self.login.ok_or_else(guest)?;
        self.club().revoke_key(key).await.map_err(|_| Failure::not_saved())?;
        self.server.lobby.log_out((account, Some(key)), None, LogoutReason::Logout).await
    }

    async fn unregister(&self, password: Password) -> Result<(), Failure> {
        let (_, name) = self.own_account("Deleting")?;
        let Checked { account, .. } = self.check(&name, password).await?;
        self.club().delete_account(account).await.map_err(|_| Failure::not_saved())?;
        self.server.lobby.log_out((account, None), None, LogoutReason::Deleted).await
    }

    pub(super) fn own_account(&self, purpose: &str) -> Result<(AccountId, Name), Failure> {
        let own = self.account().and_then(|id| Some((id, self.club().accounts.name(id)?)));
        own.ok_or_else(|| Failure::not_logged_in(purpose))
    }

    /// Only a wrong password uses up a guess. Names are public, so an unknown one fails at once.
    async fn check(&self, name: &Name, password: Password) -> Result<Checked, Failure> {
        let (accounts, limits) = (&self.club().accounts, &self.quota.logins);
        let account = accounts.called(name);
        // Under the account's own name, so that lookalikes gain no guesses.
        let known = account.and_then(|account| accounts.name(account));
        let subject = known.as_ref().unwrap_or(name).as_str();
        limits.count_guess(subject, Instant::now())?;
        let checked = self.verify(account.ok_or_else(Failure::login_failed)?, password).await;
        if !matches!(checked, Err(Failure { code: ErrorCode::LoginFailed, .. })) {
            limits.refund_guess(subject, Instant::now());
        }
        checked
    }

    async fn verify(&self, account: AccountId, password: Password) -> Result<Checked, Failure> {
        let revocations = self.club().accounts.revocations(account);
        let hash =
            self.read(|shared| async move { shared.store.club.password_hash(account).await });
        let (hash, revocations) = hash.await?.zip(revocations).ok_or_else(Failure::login_failed)?;
        match self.shared().hasher.verify(&self.quota, password, hash.clone()).await? {
            true => Ok(Checked { account, hash, revocations }),
            false => Err(Failure::login_failed()),
        }
    }

    async fn enter(
        &self,
        (account, revocations): (AccountId, u32),
        key: LoginKey,
        cause: LoginCause,
    ) -> Result<Login, Failure> {
        let name =
            self.club().accounts.name(account).ok_or_else(Failure::login_failed)?.to_string();
        let (login, ephemeral) =
            (Login { account, key: KeyHash::of(key) }, !self.shared().store.is_durable());
        let answer = LoggedIn { name, key: Secret(key.reveal().into()), cause, ephemeral };
        self.server.lobby.log_in(self.id, (login, revocations), answer).await.map(|()| login)
    }
}
