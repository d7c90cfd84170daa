//! `tables` and `who`, whose cost and length do not grow with the number of players.

use std::collections::HashSet;

use jiff::Timestamp;

use super::{Lobby, Member, Place};
use crate::protocol::Message;
use crate::protocol::wire::{Activity, Listing, Person, Terms, player_ratings};
use crate::server::session::Stage;

const MAX_TABLES: usize = 20;
const MAX_QUEUES: usize = 10;
const MAX_PEOPLE: usize = 50;

impl Lobby {
    pub(super) fn tables(&self) -> Message {
        let tables = self.listed.values().rev().take(MAX_TABLES).map(|header| (&**header).into());
        let waiting = self.queues.newest_first().take(MAX_QUEUES).map(|terms| {
            let waiters = self.queues.waiters(terms).iter().take(terms.spec.seats() - 1);
            let members = waiters.filter_map(|waiter| self.members.get(&waiter.id));
            let rating = |member: &Member| self.club.accounts.shown(member.account(), terms);
            Listing {
                id: None,
                terms: Terms::for_others(terms),
                players: members.clone().map(|member| member.name.to_string()).collect(),
                ratings: player_ratings(members.map(rating)),
                tournament: None,
                result: None,
            }
        });
        let total = self.listed.len();
        Message::Tables { tables: tables.collect(), total, waiting: waiting.collect() }
    }

    pub(super) fn who(&self) -> Message {
        let mut accounts = HashSet::new();
        let latest = self.members.values().rev().take(MAX_PEOPLE);
        let distinct =
            latest.filter(|it| it.account().is_none_or(|account| accounts.insert(account)));
        let people = distinct.map(|member| self.person(member)).collect::<Vec<_>>();
        let repeats = self.members.len().min(MAX_PEOPLE) - people.len();
        Message::Who { people, total: self.members.len() - repeats }
    }

    fn person(&self, member: &Member) -> Person {
        let ratings = member.account().map(|account| self.club.accounts.ratings(account));
        let usual = ratings.iter().flatten().next();
        Person {
            name: member.name.to_string(),
            status: self.activity(member),
            account: member.login.is_some(),
            rating: usual.map(|(_, record)| record.rating.at(Timestamp::now()).shown()),
            game: usual.map(|(game, _)| game.to_string()),
        }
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
