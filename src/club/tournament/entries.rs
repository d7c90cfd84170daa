//! A tournament's people: entering, late or again, withdrawing and being removed.

use serde::{Deserialize, Serialize};

use super::{Refusal, Status, Tournament};
use crate::club::System;
use crate::table::{AccountId, Name};

/// Tells apart the people of one tournament, whatever their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PersonId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) id: PersonId,
    pub(crate) name: Name,
    pub(crate) account: Option<AccountId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) person: Person,
    pub(crate) is_withdrawn: bool,
    /// How many rounds had begun when they last entered.
    pub(super) entered_after: usize,
}

impl PersonId {
    /// The maker keeps it on entering.
    pub(crate) const MAKER: Self = Self(0);
}

impl Tournament {
    pub(crate) fn maker(&self) -> &Person {
        &self.maker
    }

    pub(crate) fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// The entrants, and then the maker, who may be one of them.
    pub(crate) fn people(&self) -> impl Iterator<Item = &Person> {
        self.entrants.iter().map(|entrant| &entrant.person).chain([&self.maker])
    }

    pub(crate) fn person(&self, id: PersonId) -> Option<&Person> {
        self.people().find(|person| person.id == id)
    }

    pub(crate) fn person_with(&self, account: AccountId) -> Option<&Person> {
        self.people().find(|person| person.account == Some(account))
    }

    /// A person's index among the entrants.
    pub(crate) fn index_of(&self, id: PersonId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.person.id == id)
    }

    /// Whether they have entered, and have not withdrawn.
    pub(crate) fn is_playing(&self, id: PersonId) -> bool {
        self.index_of(id).is_some_and(|index| !self.entrants[index].is_withdrawn)
    }

    /// Whether an entrant has withdrawn of their own accord, which gives up a running game. A
    /// removal does not, or a maker could win their own game by it.
    pub(crate) fn has_left(&self, index: usize) -> bool {
        let Entrant { person, is_withdrawn, .. } = &self.entrants[index];
        *is_withdrawn && self.removed.iter().all(|removed| removed.id != person.id)
    }

    /// Refuses if a newcomer could not enter now.
    pub(crate) fn check_entry(&self) -> Result<(), Refusal> {
        self.check_unfinished()?;
        let is_in_time = self.status() == Status::Open
            || self.settings.system == System::Swiss
                && 2 * self.rounds.len() <= self.planned_rounds();
        if !is_in_time {
            return Err(Refusal::TooLate);
        }
        if self.entrants.len() >= Self::MAX_ENTRANTS { Err(Refusal::Full) } else { Ok(()) }
    }

    /// Enters someone, or takes them back after a withdrawal. `known` is who they have been here.
    pub(crate) fn enter(
        &mut self,
        known: Option<PersonId>,
        (name, account): (Name, Option<AccountId>),
    ) -> Result<PersonId, Refusal> {
        self.check_unfinished()?;
        let is_them =
            move |it: &Person| Some(it.id) == known || account.is_some() && it.account == account;
        if self.removed.iter().any(is_them) {
            return Err(Refusal::Removed);
        }
        let entered_after = self.rounds.len();
        if let Some(entrant) = self.entrants.iter_mut().find(|it| is_them(&it.person)) {
            if std::mem::take(&mut entrant.is_withdrawn) {
                entrant.entered_after = entered_after;
            }
            return Ok(entrant.person.id);
        }
        self.check_entry()?;
        let is_maker = is_them(&self.maker) && self.index_of(PersonId::MAKER).is_none();
        // A maker who has come back by token alone still enters as their account.
        let (name, account) = match &self.maker {
            maker if is_maker && maker.account.is_some() => (maker.name.clone(), maker.account),
            _ => (name, account),
        };
        self.entrant_called(&name).map_or(Ok(()), |_| Err(Refusal::NameTaken))?;
        let id = if is_maker {
            PersonId::MAKER
        } else {
            self.last_person = PersonId(self.last_person.0.checked_add(1).ok_or(Refusal::Full)?);
            self.last_person
        };
        let person = Person { id, name, account };
        self.entrants.push(Entrant { person, is_withdrawn: false, entered_after });
        Ok(id)
    }

    /// Before the start this leaves no trace. After it, their results stand.
    pub(crate) fn withdraw(&mut self, id: PersonId) -> Result<(), Refusal> {
        self.check_unfinished()?;
        let index = self.index_of(id).filter(|_| self.is_playing(id)).ok_or(Refusal::NotEntered)?;
        match self.status() {
            Status::Open => _ = self.entrants.remove(index),
            _ => self.entrants[index].is_withdrawn = true,
        }
        Ok(())
    }

    /// Withdraws an entrant for good, unless it is the maker.
    pub(crate) fn remove(&mut self, name: &Name) -> Result<PersonId, Refusal> {
        self.check_unfinished()?;
        let person = self.entrant_called(name).ok_or(Refusal::NoSuchEntrant)?.clone();
        let id = person.id;
        self.withdraw(id).ok();
        if id != PersonId::MAKER && !self.removed.contains(&person) {
            self.removed.push(person);
            self.removed.drain(..self.removed.len().saturating_sub(Self::MAX_ENTRANTS));
        }
        Ok(id)
    }

    /// Until the start, a guest's entry follows their name, and the account that they log in to.
    pub(crate) fn rename(&mut self, id: PersonId, (name, account): (Name, Option<AccountId>)) {
        let is_other = |person: &Person| person.id != id;
        let is_taken = self.entrant_called(&name).is_some_and(is_other)
            || account.and_then(|account| self.person_with(account)).is_some_and(is_other);
        if self.status() != Status::Open || is_taken {
            return;
        }
        let people = self.entrants.iter_mut().map(|it| &mut it.person).chain([&mut self.maker]);
        for person in people.filter(|person| person.id == id && person.account.is_none()) {
            (person.name, person.account) = (name.clone(), account);
        }
    }

    /// The indices of the entrants who have not withdrawn.
    pub(super) fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&index| !self.entrants[index].is_withdrawn)
    }

    fn entrant_called(&self, name: &Name) -> Option<&Person> {
        let skeletons = name.skeletons();
        let mut people = self.entrants.iter().map(|entrant| &entrant.person);
        people.find(|person| person.name.skeletons().iter().any(|it| skeletons.contains(it)))
    }
}
