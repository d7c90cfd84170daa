//! The people who are connected: their names, and whom they have muted.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rand::Rng;

use super::{Effect, Lobby, Member, Place, replaced, stopping};
use crate::protocol::{Audience, ErrorCode, Failure, Message};
use crate::server::limits::Address;
use crate::server::messages::{PeerId, SessionId};
use crate::server::mutes::Mutes;
use crate::server::session::{Resumed, Stage};
use crate::table::{AccountId, Identity, Name, Player};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Someone {
    Connected(PeerId),
    Away(AccountId),
}

impl Lobby {
    /// Registers a peer, and returns its guest name.
    pub(super) fn enter(&mut self, id: PeerId, address: Address) -> Result<Name, Failure> {
        if self.is_stopping {
            return Err(stopping());
        }
        let name = self.claim_guest_name(id);
        let member = Member {
            name: name.clone(),
            identity: Identity::of_connection(id.0),
            login: None,
            mutes: Mutes::none(),
            address,
            is_isolated: false,
            place: Place::Idle,
        };
        self.members.insert(id, member);
        Ok(name)
    }

    /// Returns the peer's session, which the caller must tell.
    pub(super) fn remove(&mut self, id: PeerId) -> Option<SessionId> {
        let session = self.session_of(id);
        self.stop_waiting(id);
        self.lapse_challenges_to(id);
        self.challenges.remove(&id);
        self.give_up_name(id);
        self.members.remove(&id)?;
        session
    }

    /// Returns the peer's session, which the caller must tell.
    pub(super) fn rename(&mut self, id: PeerId, name: Name) -> Result<Option<SessionId>, Failure> {
        let session = self.session_of(id);
        let member = self.members.get(&id).ok_or_else(replaced)?;
        if member.login.is_some() && member.name != name {
            let why = "You have your account's name. Type 'logout' first to use another.";
            return Err(ErrorCode::NotAllowed.failure(why));
        }
        let passes_for_operator = self.config.operator_key.is_some() && name.is_official();
        if name.is_reserved() || passes_for_operator || self.is_taken_at_table(id, &name) {
            return Err(Failure::name_taken());
        }
        self.set_name(id, name).map(|()| session)
    }

    /// A peer has resumed a seat, and takes its name from any peer that held it.
    pub(super) fn peer_resumed(&mut self, resumed: Resumed) -> Arc<Mutes> {
        let Resumed { peer, player, muted, replacing } = resumed;
        replacing.map(|old| self.remove(old));
        // If someone else has taken the name meanwhile, the peer has it only at the table.
        self.set_name(peer, player.name).ok();
        if self.members.get(&peer).and_then(|it| self.stage_of(it)) == Some(Stage::Playing) {
            self.lapse_challenges_to(peer);
        }
        let Some(member) = self.members.get_mut(&peer) else { return Arc::default() };
        if member.login.is_none() {
            member.identity = player.identity;
        }
        self.effects.extend((!muted.is_empty()).then_some(Effect::Mutes(peer)));
        for Player { identity, name, .. } in muted {
            Arc::make_mut(&mut member.mutes).add(identity, name).ok();
        }
        Arc::clone(&member.mutes)
    }

    /// Returns the peer's session, which the caller must tell.
    pub(super) fn mute(
        &mut self,
        id: PeerId,
        audience: Audience,
        is_on: bool,
    ) -> Result<Option<SessionId>, Failure> {
        let member = self.members.get(&id).ok_or_else(replaced)?;
        let mut mutes = (*member.mutes).clone();
        match audience {
            Audience::Everyone if is_on => mutes.everyone = true,
            Audience::Everyone => mutes = Mutes::default(),
            Audience::Spectators => mutes.spectators = is_on,
            Audience::Person(name) => match (self.person_called(id, &name), is_on) {
                (found, false) => mutes.remove(&name, found.map(|(identity, _)| identity))?,
                (None, true) => return Err(nobody_of_that_name()),
                (Some((identity, _)), true) if identity.is_same_person(member.identity) => {
                    return Err(ErrorCode::NotAllowed.failure("That is you. Name someone else."));
                }
                (Some((identity, name)), true) => mutes.add(identity, name)?,
            },
        }
        self.members.entry(id).and_modify(|member| member.mutes = Arc::new(mutes));
        self.effects.push(Effect::Mutes(id));
        self.decline_muted(id);
        Ok(self.session_of(id))
    }

    /// Whoever has this name, in any letter case. Of an account's connections, one that is free.
    pub(super) fn someone_called(&self, name: &Name) -> Option<Someone> {
        let Some(account) = self.club.accounts.called(name) else {
            return self.guest_called(name).map(Someone::Connected);
        };
        let is_free = |id: &&PeerId| self.stage_of(&self.members[id]) != Some(Stage::Playing);
        let connection =
            self.logged_in.get(&account).and_then(|all| all.iter().max_by_key(is_free));
        Some(connection.map_or(Someone::Away(account), |&id| Someone::Connected(id)))
    }

    pub(super) fn guest_called(&self, name: &Name) -> Option<PeerId> {
        name.skeletons().iter().find_map(|skeleton| self.names.get(skeleton)).copied()
    }

    /// A player who has dropped out keeps their name at their own table.
    pub(super) fn is_taken_at_table(&self, id: PeerId, name: &Name) -> bool {
        let own = self.members[&id].identity;
        self.players_with(id)
            .any(|other| !other.identity.is_same_person(own) && other.name.is_confusable_with(name))
    }

    /// A player at the asker's table, who may be absent, or else someone connected.
    fn person_called(&self, asker: PeerId, name: &Name) -> Option<(Identity, Name)> {
        let mut people = self.players_with(asker).filter(|player| player.bot.is_none());
        let seated = people.find(|player| player.name.is_confusable_with(name));
        let is_seated =
            |member: &&Member| seated.is_none_or(|it| it.identity.is_same_person(member.identity));
        // The member's identity is the more recent.
        let member = match self.someone_called(name) {
            Some(Someone::Connected(id)) => Some(&self.members[&id]).filter(is_seated),
            _ => None,
        };
        let connected = member.map(|member| (member.identity, member.name.clone()));
        connected.or_else(|| seated.map(|player| (player.identity, player.name.clone())))
    }

    /// The players of the table that a peer is at.
    fn players_with(&self, id: PeerId) -> impl Iterator<Item = &Player> {
        let header = self.session_of(id).and_then(|at| self.sessions[&at].header.as_ref());
        header.into_iter().flat_map(|header| &header.players)
    }

    /// Someone who is logged in keeps their account's name.
    fn set_name(&mut self, id: PeerId, mut name: Name) -> Result<(), Failure> {
        let member = self.members.get(&id).ok_or_else(replaced)?;
        let old = member.name.clone();
        if member.login.is_some() {
            name = old;
        } else {
            self.release_name(&old);
            if self.club.accounts.called(&name).is_some() || !self.claim_name(id, &name) {
                self.claim_name(id, &old);
                return Err(Failure::name_taken());
            }
        }
        self.show_name(id, name);
        Ok(())
    }

    pub(super) fn show_name(&mut self, id: PeerId, name: Name) {
        self.effects.push(Effect::Send(id, Message::Named { name: name.to_string() }));
        self.members.entry(id).and_modify(|member| member.name = name);
    }

    pub(super) fn claim_guest_name(&mut self, id: PeerId) -> Name {
        // Others may have taken a long run of guest names, so only a few are tried in order.
        let mut in_order = id.0..id.0 + 4;
        loop {
            let name = Name::guest(in_order.next().unwrap_or_else(|| self.rng.next_u32().into()));
            if self.claim_name(id, &name) {
                return name;
            }
        }
    }

    /// Frees a guest's name, or ends a login.
    pub(super) fn give_up_name(&mut self, id: PeerId) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let Some(login) = member.login.take() else {
            let name = member.name.clone();
            return self.release_name(&name);
        };
        if let Entry::Occupied(mut connections) = self.logged_in.entry(login.account) {
            connections.get_mut().retain(|&other| other != id);
            if connections.get().is_empty() {
                connections.remove();
            }
        }
    }

    /// False if any guest has that name or a lookalike.
    fn claim_name(&mut self, id: PeerId, name: &Name) -> bool {
        let skeletons = name.skeletons();
        let is_free = !skeletons.iter().any(|skeleton| self.names.contains_key(skeleton));
        if is_free {
            self.names.extend(skeletons.map(|skeleton| (skeleton, id)));
        }
        is_free
    }

    fn release_name(&mut self, name: &Name) {
        name.skeletons().iter().for_each(|skeleton| _ = self.names.remove(skeleton));
    }
}

pub(super) fn nobody_of_that_name() -> Failure {
    ErrorCode::NotFound.failure("Nobody of that name is connected. 'who' lists the people here.")
}
