//! `tables` and `who`, whose cost and length do not grow with the crowd.

use super::state::{Member, Place, Registry};
use crate::protocol::Message;
use crate::protocol::wire::{Activity, Listing, Person};
use crate::server::messages::PeerId;

const MAX_TABLES: usize = 20;
const MAX_QUEUES: usize = 10;
const MAX_PEOPLE: usize = 50;

impl Registry {
    pub(super) fn tables(&self) -> Message {
        let tables = self.listed.values().rev().take(MAX_TABLES);
        let waiting = self.queues.iter().take(MAX_QUEUES).map(|(terms, waiters)| Listing {
            id: None,
            result: None,
            game: terms.spec.to_string(),
            clock: terms.clock.map(|clock| clock.to_string()),
            players: self.names_of(waiters.iter().map(|&(id, _)| id)),
        });
        Message::Tables {
            tables: tables.map(|header| Listing::from(&**header)).collect(),
            total: self.listed.len(),
            waiting: waiting.collect(),
        }
    }

    pub(super) fn who(&self) -> Message {
        let listed = |member: &Member| Person {
            name: member.peer.name.to_string(),
            status: self.activity(member),
        };
        let people = self.members.values().rev().take(MAX_PEOPLE).map(listed).collect();
        Message::Who { people, total: self.members.len() }
    }

    pub(super) fn names_of(&self, people: impl Iterator<Item = PeerId>) -> Vec<String> {
        people.filter_map(|id| Some(self.members.get(&id)?.peer.name.to_string())).collect()
    }

    fn activity(&self, member: &Member) -> Activity {
        match member.place {
            Place::Queued(_) | Place::Hosted(_) => Activity::Waiting,
            Place::Playing(session) if self.sessions.contains_key(&session) => Activity::Playing,
            Place::Watching(session) if self.sessions.contains_key(&session) => Activity::Watching,
            _ => Activity::Idle,
        }
    }
}
