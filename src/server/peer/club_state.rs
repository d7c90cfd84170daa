//! What a peer is in the club: its login, its tournaments, and the sanctions on it.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use super::Peer;
use crate::club::{PersonId, Status, Tournament};
use crate::protocol::{
    AccountCommand, ByeReason, Command, ErrorCode, Failure, OperatorCommand, Sanction,
};
use crate::server::messages::{ClubChange, Login, SeatClaim};
use crate::store::{SanctionId, SanctionTarget};
use crate::table::{AccountId, Code, Token};

/// Beyond that, a connection forgets its oldest tournament. Its token still leads back to it.
const MAX_PLACES: usize = 20;

/// Allocated at its first change, since most connections have nothing to do with the club.
#[derive(Default)]
pub(super) struct LazyClubState(Option<Box<ClubState>>);

#[derive(Default)]
pub(super) struct ClubState {
    pub(super) login: Option<Login>,
    pub(super) is_operator: bool,
    /// Who it is in each of its tournaments, oldest first.
    pub(super) places: Vec<(Code, PersonId)>,
    /// A tournament's game that it has yet to go to.
    pub(super) call: Option<Box<Call>>,
    /// By [`Sanction`].
    sanctions: [AddressSanctions; 2],
}

/// Which of the sanctions on its address bind a connection, while they last.
#[derive(Clone, Copy, Default, PartialEq)]
struct AddressSanctions {
    /// All up to this, the latest when it connected.
    until: Option<SanctionId>,
    /// One that was aimed at it since.
    aimed: Option<SanctionId>,
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) claim: SeatClaim,
    /// It was in another game, and goes when that is over.
    pub(super) is_deferred: bool,
}

impl Deref for LazyClubState {
    type Target = ClubState;

    fn deref(&self) -> &ClubState {
        static GUEST: LazyLock<ClubState> = LazyLock::new(ClubState::default);
        self.0.as_deref().unwrap_or(&GUEST)
    }
}

impl DerefMut for LazyClubState {
    fn deref_mut(&mut self) -> &mut ClubState {
        self.0.get_or_insert_default()
    }
}

impl ClubState {
    pub(super) fn person_in(&self, code: Code) -> Option<PersonId> {
        self.places.iter().find(|place| place.0 == code).map(|&(_, person)| person)
    }
}

impl Peer {
    /// A new connection is bound by all the sanctions on its address.
    pub(super) fn take_on_sanctions(&mut self) {
        for kind in [Sanction::Ban, Sanction::Silence] {
            if let Some(latest) = self.on_address(kind).pop() {
                self.club.sanctions[kind as usize].until = Some(latest);
            }
        }
    }

    pub(super) fn apply(&mut self, change: ClubChange) {
        let (is_busy, club) = (self.is_playing() || self.club.call.is_some(), &mut *self.club);
        match change {
            ClubChange::Login(login) => {
                let old = std::mem::replace(&mut club.login, login).map(|old| old.account);
                if let Some(account) = old.filter(|&old| login.is_none_or(|new| new.account != old))
                {
                    self.give_up_places(account);
                }
            }
            ClubChange::Place(code, person) => {
                club.places.retain(|place| place.0 != code);
                club.places.push((code, person));
                club.places.drain(..club.places.len().saturating_sub(MAX_PLACES));
            }
            ClubChange::Game { is_slow: true, .. } if is_busy => {}
            ClubChange::Game { claim, .. } => {
                club.call = Some(Box::new(Call { claim, is_deferred: false }))
            }
            ClubChange::Sanction(kind, id) => {
                club.sanctions[kind as usize].aimed = Some(id);
                if self.is_shut_out() {
                    self.dismiss(ByeReason::Banned);
                }
            }
        }
    }

    /// A guest from a banned address may only log in, to an account or as the operator.
    pub(super) fn is_shut_out(&self) -> bool {
        self.is_bound_as_guest(Sanction::Ban)
    }

    /// Refuses what a sanction forbids. A guest who is shut out is also disconnected.
    pub(super) fn check_sanctions(&mut self, command: &Command) -> Result<(), Failure> {
        let (is_entry, is_speech) = match command {
            Command::Account(command) => match **command {
                AccountCommand::Login(..) | AccountCommand::LoginByKey(_) => (true, false),
                // Deleting an account would also delete its sanction.
                AccountCommand::Register(..) | AccountCommand::Unregister(_) => (false, true),
                _ => (false, false),
            },
            Command::Nothing | Command::Mode(_) | Command::Quit => (true, false),
            Command::Operator(OperatorCommand::Unlock(_)) => (true, false),
            Command::Say(_) => (false, true),
            Command::Name(name) => (false, name.as_str() != self.state.name),
            _ => (false, false),
        };
        if !is_entry && self.is_shut_out() {
            self.dismiss(ByeReason::Banned);
            return Err(address_banned());
        }
        let (sanctions, login) = (&self.server.shared.store.club.sanctions, self.club.login);
        let is_silenced = || {
            self.is_bound_as_guest(Sanction::Silence)
                || sanctions.on_account(Sanction::Silence, login.map(|login| login.account))
        };
        if is_speech && is_silenced() { Err(Failure::silenced()) } else { Ok(()) }
    }

    /// Its unfinished tournaments, the latest first, and who it is in each.
    pub(super) fn own_tournaments(
        &self,
    ) -> impl Iterator<Item = (Code, PersonId, Arc<Tournament>)> {
        self.club.places.iter().rev().filter_map(|&(code, person)| {
            let state = self.server.shared.tournaments.get(code)?;
            let has_part = person == PersonId::MAKER || state.is_playing(person);
            (has_part && state.status() != Status::Finished).then_some((code, person, state))
        })
    }

    /// The way back to the latest of those.
    pub(super) fn tournament_token(&self) -> Option<Token> {
        let (code, person, _) = self.own_tournaments().next()?;
        Some(self.server.shared.store.club.tournament_token(code, person))
    }

    /// Whoever uses the connection next must not play, or run a tournament, as this account.
    fn give_up_places(&mut self, account: AccountId) {
        let register = &self.server.shared.tournaments;
        let is_its = |&mut (code, person): &mut (Code, PersonId)| {
            register
                .get(code)
                .is_none_or(|it| it.person(person).is_none_or(|it| it.account == Some(account)))
        };
        let ClubState { places, call, .. } = &mut *self.club;
        for (code, person) in places.extract_if(.., is_its) {
            register.detach(code, self.id, person);
            *call = None;
        }
    }

    fn is_bound_as_guest(&self, kind: Sanction) -> bool {
        let ClubState { login, is_operator, sanctions, .. } = &*self.club;
        let own = sanctions[kind as usize];
        let binds = |id: SanctionId| Some(id) <= own.until || Some(id) == own.aimed;
        own != AddressSanctions::default()
            && login.is_none()
            && !is_operator
            && self.on_address(kind).into_iter().any(binds)
    }

    fn on_address(&self, kind: Sanction) -> Vec<SanctionId> {
        let address = SanctionTarget::Address(self.quota().address.0);
        self.server.shared.store.club.sanctions.on(kind, address)
    }
}

pub(super) fn address_banned() -> Failure {
    ErrorCode::Banned.failure(
        "The operator has banned guests from your address. If you have an account, log in now.",
    )
}
