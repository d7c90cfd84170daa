//! `tables` and `who`, whose cost and length do not grow with the crowd.

use super::registry::{Member, Place, Registry};
use crate::protocol::{Activity, Event, ListedPerson, ListedQueue, ListedTable};
use crate::server::messages::PersonId;
use crate::table::Name;

const MAX_TABLES: usize = 20;
const MAX_QUEUES: usize = 10;
const MAX_PEOPLE: usize = 50;

impl Registry {
    pub(super) fn tables(&self) -> Event {
        let tables = self.listed.values().rev().take(MAX_TABLES);
        let waiting = self.queues.iter().take(MAX_QUEUES).map(|(terms, waiters)| ListedQueue {
            game: terms.spec,
            clock: terms.clock,
            players: self.names_of(waiters.iter().map(|&(id, _)| id)),
        });
        Event::Tables {
            tables: tables.map(|header| ListedTable::from(&**header)).collect(),
            total: self.listed.len(),
            waiting: waiting.collect(),
        }
    }

    pub(super) fn who(&self) -> Event {
        let listed = |member: &Member| ListedPerson {
            name: member.person.name.clone(),
            status: self.activity(member),
        };
        let people = self.members.values().rev().take(MAX_PEOPLE).map(listed).collect();
        Event::Who { people, total: self.members.len() }
    }

    pub(super) fn names_of(&self, people: impl Iterator<Item = PersonId>) -> Vec<Name> {
        people.filter_map(|id| Some(self.members.get(&id)?.person.name.clone())).collect()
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
