//! Finding the connections that one of the operator's acts is aimed at.

use std::collections::BTreeSet;
use std::net::IpAddr;

use smol_str::SmolStr;

use super::actor::Actor;
use super::{Lobby, LobbyHandle, Member, chat};
use crate::protocol::{ErrorCode, Failure, Message};
use crate::server::limits::Address;
use crate::server::messages::{Outbox, PeerId};
use crate::store::SanctionTarget;
use crate::table::{Identity, Name};

/// An account, a guest or an address.
pub(crate) struct Subject {
    pub(crate) target: SanctionTarget,
    /// `None` for an address.
    pub(crate) name: Option<Name>,
    /// Never the operator's own.
    pub(crate) connections: Vec<Outbox>,
    /// Theirs.
    pub(crate) addresses: BTreeSet<IpAddr>,
    /// How many others are connected from a guest's address.
    pub(crate) neighbours: usize,
}

impl LobbyHandle {
    pub(crate) async fn subject(
        &self,
        operator: PeerId,
        typed: SmolStr,
    ) -> Result<Subject, Failure> {
        let find = move |Actor { lobby, peers, .. }: &mut Actor| {
            let (target, name, ids) = lobby.subject(&typed)?;
            let ids: Vec<_> = ids.into_iter().filter(|&id| id != operator).collect();
            let at_target = |it: &&Member| SanctionTarget::Address(it.address.0) == target;
            Some(Subject {
                target,
                name,
                connections: ids.iter().map(|id| peers[id].outbox.clone()).collect(),
                addresses: ids.iter().map(|id| lobby.members[id].address.0).collect(),
                neighbours: lobby
                    .members
                    .values()
                    .filter(at_target)
                    .count()
                    .saturating_sub(ids.len()),
            })
        };
        let unknown = "That is no account, no guest who is connected, and no IP address.";
        self.call(find).await?.ok_or_else(|| ErrorCode::NotFound.failure(unknown))
    }

    /// Returns how many were told.
    pub(crate) async fn announce(&self, text: String) -> Result<usize, Failure> {
        let all = |actor: &mut Actor| actor.peers.values().map(|it| it.outbox.clone()).collect();
        let everyone: Vec<_> = self.call(all).await?;
        chat::broadcast(Message::Announcement { text }.into(), &everyone).await;
        Ok(everyone.len())
    }
}

impl Lobby {
    fn subject(&self, typed: &str) -> Option<(SanctionTarget, Option<Name>, Vec<PeerId>)> {
        let all = |is_meant: &dyn Fn(&Member) -> bool| {
            self.members.iter().filter(|(_, member)| is_meant(member)).map(|(&id, _)| id).collect()
        };
        if let Ok(address) = typed.parse::<IpAddr>().map(Address::from) {
            let ids = all(&|member| member.address == address);
            return Some((SanctionTarget::Address(address.0), None, ids));
        }
        let name = typed.parse::<Name>().ok()?;
        if let Some(account) = self.club.accounts.called(&name) {
            // This includes whoever has resumed one of its seats without logging in.
            let ids = all(&|member| member.identity.is_same_person(Identity::of_account(account)));
            return Some((SanctionTarget::Account(account), self.club.accounts.name(account), ids));
        }
        let id = self.guest_called(&name)?;
        let Member { name, address, .. } = &self.members[&id];
        Some((SanctionTarget::Address(address.0), Some(name.clone()), vec![id]))
    }
}
