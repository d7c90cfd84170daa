//! `tables` and `who`, whose cost and length do not grow with the number of players.

use super::{Lobby, Member, Place};
use crate::protocol::Message;
use crate::protocol::wire::{Activity, Listing, Person, Terms};
use crate::server::messages::PeerId;
use crate::server::session::Stage;

const MAX_TABLES: usize = 20;
const MAX_QUEUES: usize = 10;
const MAX_PEOPLE: usize = 50;

impl Lobby {
    pub(super) fn tables(&self) -> Message {
        let tables = self.listed.values().rev().take(MAX_TABLES).map(|header| (&**header).into());
        let waiting = self.queues.newest_first().take(MAX_QUEUES).map(|terms| {
            let waiters = self.queues.waiters(terms).iter().take(terms.spec.seats() - 1);
            let players = self.names_of(waiters.map(|waiter| waiter.id));
            Listing { id: None, terms: Terms::for_others(terms), players, result: None }
        });
        let total = self.listed.len();
        Message::Tables { tables: tables.collect(), total, waiting: waiting.collect() }
    }

    pub(super) fn who(&self) -> Message {
        let person =
            |one: &Member| Person { name: one.name.to_string(), status: self.activity(one) };
        let people = self.members.values().rev().take(MAX_PEOPLE).map(person).collect();
        Message::Who { people, total: self.members.len() }
    }

    fn names_of(&self, peers: impl Iterator<Item = PeerId>) -> Vec<String> {
        peers.filter_map(|id| Some(self.members.get(&id)?.name.to_string())).collect()
    }

    pub(super) fn activity(&self, member: &Member) -> Activity {
        match member.place {
            Place::Queued(_) | Place::Challenging(_) => Activity::Waiting,
            Place::Playing(_) if self.stage_of(member) == Some(Stage::Waiting) => Activity::Waiting,
            Place::Playing(session) if self.sessions.contains_key(&session) => Activity::Playing,
            Place::Watching(session) if self.sessions.contains_key(&session) => Activity::Watching,
            _ => Activity::Idle,
        }
    }
}
