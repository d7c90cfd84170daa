//! The operator's commands. Each act is logged.

use std::net::IpAddr;

use smol_str::SmolStr;
use tokio::time::Instant;

use super::Peer;
use super::answer::{Answer, later, now};
use super::caller::{Caller, to_completion};
use crate::club::Password;
use crate::games::{count, list};
use crate::protocol::wire::{LogoutReason, OperatorAct, SanctionRow};
use crate::protocol::{ByeReason, ErrorCode, Failure, Message, OperatorCommand, Sanction, Secret};
use crate::server::OperatorKey;
use crate::server::limits::Address;
use crate::server::lobby::Subject;
use crate::server::messages::{ClubChange, Delivery};
use crate::server::secret_rng;
use crate::store::SanctionTarget;
use crate::table::Name;
use crate::text::terms::EPHEMERAL;

/// Bounds their index, which is in memory.
const MAX_SANCTIONS: usize = 10_000;
const MAX_LISTED: usize = 200;

impl Peer {
    pub(super) fn operate(&mut self, command: OperatorCommand) -> Result<Answer, Failure> {
        let caller = self.caller();
        Ok(match command {
            OperatorCommand::Unlock(key) => {
                caller.check_operator_key(&key)?;
                self.club.is_operator = true;
                let text = "You are the operator on this connection. See 'help operator'.";
                now(caller.act("operator", "", caller.with_storage_note(text.into())))
            }
            _ if !self.club.is_operator => {
                let why = "Only the server's operator may do that, after 'operator KEY'.";
                return Err(ErrorCode::NotAllowed.failure(why));
            }
            OperatorCommand::Kick(whom) => later(caller.kick(whom)),
            OperatorCommand::Impose(kind, whom) => later(to_completion(caller.impose(kind, whom))),
            OperatorCommand::Lift(kind, whom) => later(to_completion(caller.lift(kind, whom))),
            OperatorCommand::List => now(caller.sanctions()),
            OperatorCommand::Announce(text) => later(to_completion(caller.announce(text))),
            OperatorCommand::Reset(name) => later(to_completion(caller.reset(name))),
        })
    }
}

impl Caller {
    fn check_operator_key(&self, Secret(key): &Secret) -> Result<(), Failure> {
        let Some(own) = &self.shared().config.operator_key else {
            let why = "This server has no operator. It needs the flag --operator-key-file.";
            return Err(ErrorCode::NotAllowed.failure(why));
        };
        // No name has a blank at its start, so this shares its limit with no account.
        const SUBJECT: &str = " operator";
        self.quota.logins.count_guess(SUBJECT, Instant::now())?;
        if OperatorKey::new(key) != *own {
            tracing::warn!(from = %self.quota.address.0, "a wrong operator key");
            return Err(ErrorCode::NotAllowed.failure("That is not the operator's key."));
        }
        self.quota.logins.refund_guess(SUBJECT, Instant::now());
        Ok(())
    }

    async fn kick(self, whom: SmolStr) -> Result<Message, Failure> {
        let subject = self.server.lobby.subject(self.id, whom).await?;
        if subject.connections.is_empty() {
            return Err(
                ErrorCode::NotFound.failure("Nobody else is connected under that name or address.")
            );
        }
        subject.connections.iter().for_each(|it| it.deliver(Delivery::Close(ByeReason::Kicked)));
        let whom =
            subject.name.as_ref().map_or_else(|| subject.target.to_string(), Name::to_string);
        let text = format!("You have kicked {whom}, who may come back.{}", whereabouts(&subject));
        Ok(self.act("kick", &whom, text))
    }

    async fn impose(self, kind: Sanction, whom: SmolStr) -> Result<Message, Failure> {
        let subject = self.server.lobby.subject(self.id, whom).await?;
        let Subject { target, ref name, ref connections, neighbours, .. } = subject;
        if self.club().sanctions.total() >= MAX_SANCTIONS {
            let why =
                format!("The limit of {MAX_SANCTIONS} sanctions is reached. Lift some first.");
            return Err(ErrorCode::ServerFull.failure(why));
        }
        let guest = name.clone().filter(|_| matches!(target, SanctionTarget::Address(_)));
        let id = self
            .club()
            .impose(kind, target, guest.clone())
            .await
            .map_err(|_| Failure::not_saved())?;
        match (kind, target) {
            (Sanction::Ban, SanctionTarget::Account(account)) => {
                self.server.lobby.log_out((account, None), None, LogoutReason::Banned).await?;
                connections.iter().for_each(|it| it.deliver(Delivery::Close(ByeReason::Banned)));
            }
            (Sanction::Silence, SanctionTarget::Account(_)) => {}
            (_, SanctionTarget::Address(_)) => {
                connections.iter().for_each(|it| it.deliver(ClubChange::Sanction(kind, id).into()));
            }
        }
        let (whom, verb) = (self.describe(target, guest.as_ref()), past_tense(kind));
        let scope = match (guest, neighbours) {
            (None, _) => whereabouts(&subject),
            (Some(_), 0) => " That covers guests who connect from there later.".into(),
            (Some(_), others) => format!(
                " That covers guests who connect from there later, but not the {} from there now.",
                count(others, "other connection")
            ),
        };
        let typed = name.as_ref().map_or_else(|| target.to_string(), Name::to_string);
        let text = format!("You have {verb} {whom}.{scope} To undo it, type: un{kind} {typed}");
        Ok(self.act(&kind.to_string(), &whom, self.with_storage_note(text)))
    }

    async fn lift(self, kind: Sanction, whom: SmolStr) -> Result<Message, Failure> {
        let (club, name) = (self.club(), whom.parse::<Name>().ok());
        let account =
            name.as_ref().and_then(|name| club.accounts.called(name)).map(SanctionTarget::Account);
        let address =
            whom.parse::<IpAddr>().ok().map(|it| SanctionTarget::Address(Address::from(it).0));
        let is_named =
            |guest: &Name| name.as_ref().is_some_and(|name| name.is_confusable_with(guest));
        let found = club.sanctions.list().into_iter().filter(|it| it.kind == kind).find_map(|it| {
            match [account, address].contains(&Some(it.target)) {
                true => Some((it.target, None)),
                false => it.guest.filter(is_named).map(|guest| (it.target, Some(guest))),
            }
        });
        let none = || {
            ErrorCode::NotFound.failure(format!("There is no such {kind}. 'sanctions' lists them."))
        };
        let (target, guest) = found.ok_or_else(none)?;
        club.lift(kind, target, guest.clone()).await.map_err(|_| Failure::not_saved())?;
        let whom = self.describe(target, guest.as_ref());
        let rest = match club.sanctions.on(kind, target).len() {
            0 => String::new(),
            others => {
                format!(" That address has {} still.", count(others, &format!("other {kind}")))
            }
        };
        let text = format!("You have lifted the {kind} of {whom}.{rest}");
        Ok(self.act(&format!("un{kind}"), &whom, text))
    }

    fn sanctions(&self) -> Message {
        let all = self.club().sanctions.list();
        let rows = all.iter().take(MAX_LISTED).map(|imposed| {
            let (name, address) = match imposed.target {
                SanctionTarget::Account(id) => (self.club().accounts.name(id), None),
                SanctionTarget::Address(address) => {
                    (imposed.guest.clone(), Some(address.to_string()))
                }
            };
            let (name, date) =
                (name.map(|it| it.to_string()), imposed.made.strftime("%Y-%m-%d").to_string());
            SanctionRow { kind: imposed.kind, name, address, date }
        });
        Message::Sanctions { sanctions: rows.collect(), total: all.len() }
    }

    async fn announce(self, text: String) -> Result<Message, Failure> {
        let told = self.server.lobby.announce(text.clone()).await?;
        Ok(self.act("announce", &text, format!("That went to {}.", count(told, "connection"))))
    }

    async fn reset(self, name: Name) -> Result<Message, Failure> {
        let ((account, name), password) =
            (self.account_called(&name)?, Password::random(&mut secret_rng()));
        let hash = self.shared().hasher.hash(&self.quota, password.clone()).await?;
        let set = self.club().set_password(account, (None, hash), None).await;
        set.map_err(|_| Failure::not_saved())?
            .then_some(())
            .ok_or_else(Failure::no_such_account)?;
        self.server.lobby.log_out((account, None), None, LogoutReason::Reset).await?;
        self.log("reset", name.as_str());
        let text = format!("{name} is logged out everywhere, and should change the password soon.");
        let password = Some(Secret(password.reveal().into()));
        Ok(Message::Operator(Box::new(OperatorAct { act: "reset".into(), text, password })))
    }

    pub(super) fn log(&self, act: &str, subject: &str) {
        tracing::info!(act, subject, from = %self.quota.address.0, "the operator acts");
    }

    /// Logs an act, and returns its answer.
    fn act(&self, act: &str, subject: &str, text: String) -> Message {
        self.log(act, subject);
        Message::Operator(Box::new(OperatorAct { act: act.into(), text, password: None }))
    }

    fn describe(&self, target: SanctionTarget, guest: Option<&Name>) -> String {
        match (target, guest) {
            (SanctionTarget::Account(id), _) => {
                format!("the account {}", list(self.club().accounts.name(id), ""))
            }
            (_, Some(guest)) => format!("the guest {guest} at {target}"),
            (_, None) => format!("the guests at {target}"),
        }
    }

    fn with_storage_note(&self, text: String) -> String {
        if self.shared().store.is_durable() { text } else { format!("{text}\n{EPHEMERAL}") }
    }
}

fn past_tense(kind: Sanction) -> &'static str {
    if kind == Sanction::Ban { "banned" } else { "silenced" }
}

/// A sentence with a blank before it, or nothing if nobody is connected.
fn whereabouts(Subject { connections, addresses, .. }: &Subject) -> String {
    match connections.len() {
        0 => String::new(),
        all => {
            format!(" {} from {}.", count(all, "connection"), list(addresses.iter().take(5), "and"))
        }
    }
}
