//! What an actor sends to its readers.

use super::actor::{Actor, Reader};
use super::views::View;
use crate::club::PersonId;
use crate::protocol::Message;
use crate::protocol::wire::{Standings, TournamentCause};
use crate::server::messages::{ClubChange, PeerHandle, SeatClaim};

impl Actor {
    pub(super) fn tell(&self, person: PersonId, cause: TournamentCause) {
        // The one who was replaced gets no token, so that its client does not take the place back.
        let shown = Some(person).filter(|_| cause != TournamentCause::Replaced);
        if let Some(reader) = self.reader(person) {
            let view = self.view();
            reader.outbox.send(view.personal(&view.summary(cause), shown));
        }
    }

    pub(super) fn tell_all(&self, cause: TournamentCause) {
        self.tell_those(|_| true, cause);
    }

    /// Those who have withdrawn hear only of the end.
    pub(super) fn tell_those(&self, is_meant: impl Fn(&Reader) -> bool, cause: TournamentCause) {
        let (view, state) = (self.view(), &self.state);
        let summary = view.summary(cause);
        for &Reader { person, ref outbox, .. } in self.readers.iter().filter(|it| is_meant(it)) {
            if cause == TournamentCause::Finished
                || person == PersonId::MAKER
                || state.is_playing(person)
            {
                outbox.send(view.personal(&summary, Some(person)));
            }
        }
    }

    /// For a peer that may be no reader, such as the operator.
    pub(super) fn answer(&self, peer: &PeerHandle, cause: TournamentCause) {
        let person = self.readers.iter().find(|reader| reader.peer == peer.id).map(|it| it.person);
        let view = self.view();
        peer.outbox.send(view.personal(&view.summary(cause), person));
    }

    pub(super) fn send_standings(&self, is_meant: impl Fn(&Reader) -> bool) {
        if self.state.rounds().is_empty() {
            return;
        }
        let (standings, people) = self.view().standings();
        for reader in self.readers.iter().filter(|reader| is_meant(reader)) {
            let own = people.iter().position(|&person| person == reader.person);
            reader
                .outbox
                .send(Message::Standings(Box::new(Standings { own, ..standings.clone() })));
        }
    }

    /// Tells an entrant what they do in this round, and sends them to their game while it runs.
    pub(super) fn call_to_board(&self, person: PersonId) {
        let entrant = self.state.index_of(person).filter(|_| self.state.is_playing(person));
        let Some((reader, entrant)) = self.reader(person).zip(entrant) else { return };
        let Some(pairing) = self.view().pairing(entrant) else { return };
        reader.outbox.send(Message::Pairing(Box::new(pairing)));
        if let Some((_, board, seat)) = self.state.board_of(entrant)
            && let Some(game) = board.running_game()
        {
            let person = &self.state.entrants()[entrant].person;
            let token = self.server.shared.store.club.board_token(game, person);
            reader.outbox.deliver(ClubChange::Game(SeatClaim { game, seat, token }).into());
        }
    }

    fn view(&self) -> View<'_> {
        View { shared: &self.server.shared, code: self.code, state: &self.state }
    }
}
