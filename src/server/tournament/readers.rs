//! Which connection gets each person's news and games.

use super::Arrival;
use super::actor::Actor;
use crate::club::PersonId;
use crate::protocol::wire::TournamentCause;
use crate::server::messages::{ClubChange, Outbox, PeerHandle, PeerId};

/// For each person.
const MAX_STANDBY: usize = 3;

pub(super) struct Reader {
    pub(super) person: PersonId,
    pub(super) peer: PeerId,
    pub(super) outbox: Outbox,
    /// What has changed since it was last told.
    pub(super) unsent: Option<TournamentCause>,
}

impl Actor {
    pub(super) fn attach(&mut self, peer: &PeerHandle, person: PersonId, arrival: Arrival) {
        match arrival {
            Arrival::Made => self.welcome(peer, person, TournamentCause::Made),
            Arrival::Resumed => self.welcome(peer, person, TournamentCause::Look),
            Arrival::Seated(game) => {
                self.bind(peer, person);
                self.tell(person, TournamentCause::Seated);
                // With a slow clock, an old game may be looked at while the present one waits.
                let is_there = self.state.boards().iter().any(|it| it.running_game() == Some(game));
                if !is_there && !self.state.settings().is_slow() {
                    self.show_progress(person);
                }
            }
            Arrival::LoggedIn if self.is_elsewhere(peer, person) => {
                let reader = self.new_reader(peer, person);
                if self.standby.iter().filter(|it| it.person == person).count() < MAX_STANDBY {
                    self.standby.push(reader);
                }
            }
            // Slow games wait until they are chosen from `mine`.
            Arrival::LoggedIn if self.state.settings().is_slow() => self.bind(peer, person),
            Arrival::LoggedIn => self.welcome(peer, person, TournamentCause::Look),
        }
    }

    pub(super) fn detach(&mut self, peer: PeerId, person: PersonId) {
        for readers in [&mut self.readers, &mut self.standby] {
            readers.retain(|reader| (reader.peer, reader.person) != (peer, person));
        }
    }

    /// Makes the peer that person's reader, and shows it where the tournament stands.
    pub(super) fn welcome(&mut self, peer: &PeerHandle, person: PersonId, cause: TournamentCause) {
        self.bind(peer, person);
        self.tell(person, cause);
        self.show_progress(person);
    }

    /// The person's connection, while it lasts.
    pub(super) fn reader(&self, person: PersonId) -> Option<&Reader> {
        self.readers.iter().find(|reader| reader.person == person && !reader.outbox.is_closed())
    }

    pub(super) fn promote_standby(&mut self) {
        for reader in std::mem::take(&mut self.standby) {
            if reader.outbox.is_closed() || self.state.person(reader.person).is_none() {
                continue;
            }
            if self.reader(reader.person).is_some() {
                self.standby.push(reader);
            } else {
                self.readers.retain(|gone| gone.person != reader.person);
                self.readers.push(reader);
            }
        }
    }

    /// Whether a connection other than `peer` is the person's reader.
    fn is_elsewhere(&self, peer: &PeerHandle, person: PersonId) -> bool {
        self.reader(person).is_some_and(|reader| reader.peer != peer.id)
    }

    fn show_progress(&self, person: PersonId) {
        if self.state.has_running_games() {
            self.call_to_board(person);
        } else {
            self.send_standings(|reader| reader.person == person);
        }
    }

    fn bind(&mut self, peer: &PeerHandle, person: PersonId) {
        if self.is_elsewhere(peer, person) {
            self.tell(person, TournamentCause::Replaced);
        }
        self.readers.retain(|reader| reader.person != person && !reader.outbox.is_closed());
        let reader = self.new_reader(peer, person);
        self.readers.push(reader);
    }

    /// Also tells the peer who it is here.
    fn new_reader(&mut self, peer: &PeerHandle, person: PersonId) -> Reader {
        self.detach(peer.id, person);
        peer.outbox.deliver(ClubChange::Place(self.code, person).into());
        Reader { person, peer: peer.id, outbox: peer.outbox.clone(), unsent: None }
    }
}
