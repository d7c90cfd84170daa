//! Logging connections in and out, and what a rated game needs. An account may have several.

use super::{Effect, Intent, Lobby, LobbyHandle, Place, replaced};
use crate::club::check_ratable;
use crate::protocol::wire::{LoggedIn, LogoutReason};
use crate::protocol::{ErrorCode, Failure, Message, Sanction};
use crate::server::messages::{ClubChange, Login, PeerId};
use crate::store::KeyHash;
use crate::table::{AccountId, Identity, Name};

impl LobbyHandle {
    /// `revocations` is the account's count from before its password or key was checked.
    pub(crate) async fn log_in(
        &self,
        id: PeerId,
        (login, revocations): (Login, u32),
        answer: LoggedIn,
    ) -> Result<(), Failure> {
        self.call(move |actor| actor.lobby.log_in(id, (login, revocations), answer)).await?
    }

    /// Logs out an account's connections: those with one key, or else all but `except`.
    pub(crate) async fn log_out(
        &self,
        (account, key): (AccountId, Option<KeyHash>),
        except: Option<PeerId>,
        reason: LogoutReason,
    ) -> Result<(), Failure> {
        self.call(move |actor| actor.lobby.log_out((account, key), except, reason)).await
    }

    /// Refuses a name that another guest has.
    pub(crate) async fn check_free(&self, id: PeerId, name: Name) -> Result<(), Failure> {
        let holder = self.call(move |actor| actor.lobby.guest_called(&name)).await?;
        if holder.is_none_or(|holder| holder == id) { Ok(()) } else { Err(Failure::name_taken()) }
    }
}

impl Lobby {
    pub(super) fn check_rated(&self, id: PeerId, intent: &Intent) -> Result<(), Failure> {
        let Some(terms) = intent.terms().filter(|terms| terms.rated) else { return Ok(()) };
        self.members[&id].account().ok_or_else(|| Failure::not_logged_in("A rated game"))?;
        let opponent = match intent {
            Intent::Bot(..) => return Err(Failure::no_rated_bots()),
            Intent::Challenge(to, ..) => self.members.get(to),
            _ => None,
        };
        if let Some(guest) = opponent.filter(|opponent| opponent.login.is_none()) {
            let why = format!("{} is a guest, so the game cannot be rated.", guest.name);
            return Err(ErrorCode::NotLoggedIn.failure(why));
        }
        check_ratable(terms).map_err(Failure::bad_argument)
    }

    fn log_in(
        &mut self,
        id: PeerId,
        (login, revocations): (Login, u32),
        answer: LoggedIn,
    ) -> Result<(), Failure> {
        let (account, accounts) = (login.account, &self.club.accounts);
        let was = self.members.get(&id).ok_or_else(replaced)?.account();
        if self.club.sanctions.on_account(Sanction::Ban, Some(account)) {
            return Err(Failure::banned());
        }
        let name =
            accounts.name(account).filter(|_| accounts.revocations(account) == Some(revocations));
        let name = name.ok_or_else(Failure::login_failed)?;
        // A guest may have taken the name while the account was being made.
        if let Some(guest) = self.guest_called(&name).filter(|&guest| guest != id) {
            self.make_guest(guest);
        }
        if was.is_some_and(|was| was != account) {
            self.leave_lobby_lists(id);
        }
        self.give_up_name(id);
        self.logged_in.entry(account).or_default().push(id);
        self.members.entry(id).and_modify(|member| {
            member.identity = Identity::of_account(account).resumed_by(member.identity);
            member.login = Some(Box::new(login));
        });
        self.effects.push(Effect::Club(id, ClubChange::Login(Some(login))));
        self.change_name(id, name);
        self.effects.push(Effect::Send(id, Message::LoggedIn(Box::new(answer))));
        Ok(())
    }

    pub(super) fn log_out(
        &mut self,
        (account, key): (AccountId, Option<KeyHash>),
        except: Option<PeerId>,
        reason: LogoutReason,
    ) {
        for id in self.logged_in.get(&account).cloned().unwrap_or_default() {
            let own_key = self.members[&id].login.as_ref().map(|login| login.key);
            if Some(id) != except && (key.is_none() || key == own_key) {
                self.leave_lobby_lists(id);
                self.effects.push(Effect::Club(id, ClubChange::Login(None)));
                self.effects.push(Effect::Send(id, Message::LoggedOut { reason }));
                self.make_guest(id);
            }
        }
    }

    /// What an account has asked for, or has been asked, ends with its login.
    fn leave_lobby_lists(&mut self, id: PeerId) {
        if matches!(self.members[&id].place, Place::Queued(_) | Place::Challenging(_)) {
            self.stop_waiting(id);
            self.effects.push(Effect::Send(id, Message::Left));
        }
        self.lapse_challenges_to(id);
    }

    fn make_guest(&mut self, id: PeerId) {
        self.give_up_name(id);
        self.members.entry(id).and_modify(|member| member.identity = Identity::of_connection(id.0));
        let name = self.claim_guest_name(id);
        self.change_name(id, name);
    }

    fn change_name(&mut self, id: PeerId, name: Name) {
        let session = self.session_of(id).filter(|_| !self.is_taken_at_table(id, &name));
        self.show_name(id, name);
        self.effects.extend(session.map(|session| Effect::Renamed(session, id)));
    }
}
