//! Who is at a table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::games::Seat;
use crate::protocol::{ErrorCode, Event, Failure};
use crate::server::limits::bucket::{Bucket, Rate};
use crate::server::messages::{Delivery, Person, PersonId};
use crate::table::{Notice, Token};

/// For all the spectators together, so that a crowd cannot drown a player out.
const SPECTATORS_TALK: Rate = Rate { interval: Duration::from_millis(200), burst: 20 };

#[derive(Default)]
pub(super) struct Attendance {
    pub(super) players: Vec<Seated>,
    pub(super) spectators: BTreeMap<PersonId, Person>,
    spectators_talk: Option<Bucket>,
}

pub(super) struct Seated {
    pub(super) person: Person,
    pub(super) seat: Seat,
    pub(super) token: Token,
    /// Whether they chose this game, rather than being paired on connecting.
    pub(super) asked: bool,
    pub(super) has_moved: bool,
}

impl Seated {
    /// Whether they may go at no cost to anyone.
    pub(super) fn may_walk_away(&self) -> bool {
        !self.asked && !self.has_moved
    }
}

impl Attendance {
    pub(super) fn player(&mut self, id: PersonId) -> Option<&mut Seated> {
        self.players.iter_mut().find(|player| player.person.id == id)
    }

    /// A player with their seat and token, or a spectator without.
    pub(super) fn find(&mut self, id: PersonId) -> Option<(&mut Person, Option<(Seat, Token)>)> {
        match self.players.iter_mut().find(|player| player.person.id == id) {
            Some(player) => Some((&mut player.person, Some((player.seat, player.token)))),
            None => Some((self.spectators.get_mut(&id)?, None)),
        }
    }

    pub(super) fn unseat(&mut self, seat: Seat) -> Option<Seated> {
        let index = self.players.iter().position(|player| player.seat == seat)?;
        Some(self.players.remove(index))
    }

    pub(super) fn let_spectator_speak(&mut self, now: Instant) -> Result<(), Failure> {
        if self.spectators_talk.get_or_insert(Bucket::full(now)).take(SPECTATORS_TALK, now) {
            return Ok(());
        }
        Err(ErrorCode::TooFast
            .failure("The limit for a table's spectators is 5 lines a second. Wait a moment."))
    }

    /// Passes a notice to the reader that it was made for.
    pub(super) fn show(&self, notice: Notice) {
        if notice.reader.is_some() {
            if let Some(player) =
                self.players.iter().find(|player| Some(player.seat) == notice.reader)
            {
                player.person.outbox.send(Event::Table(notice));
            }
        } else if !self.spectators.is_empty() {
            let event = Arc::new(Event::Table(notice));
            self.spectators.values().for_each(|spectator| {
                spectator.outbox.deliver(Delivery::Event(Arc::clone(&event)))
            });
        }
    }

    pub(super) fn tell_all_but(&self, excepted: Option<PersonId>, event: impl Into<Event>) {
        let event = Arc::new(event.into());
        let readers = self.everyone().filter(|person| Some(person.id) != excepted);
        readers.for_each(|person| person.outbox.deliver(Delivery::Event(Arc::clone(&event))));
    }

    pub(super) fn detach_all(&mut self) {
        self.everyone().for_each(|person| person.outbox.deliver(Delivery::Detach));
        *self = Self::default();
    }

    fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.players.iter().map(|player| &player.person).chain(self.spectators.values())
    }
}
