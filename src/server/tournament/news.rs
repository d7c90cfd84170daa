//! What an actor sends to its readers.

use super::actor::Actor;
use super::readers::Reader;
use super::views::View;
use crate::club::PersonId;
use crate::protocol::wire::{Standings, TournamentCause};
use crate::protocol::{Message, Sanction};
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
    fn tell_those(&self, is_meant: impl Fn(&Reader) -> bool, cause: TournamentCause) {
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

    pub(super) fn set_unsent(
        &mut self,
        is_meant: impl Fn(&Reader) -> bool,
        news: Option<TournamentCause>,
    ) {
        self.readers.iter_mut().filter(|it| is_meant(it)).for_each(|reader| reader.unsent = news);
    }

    pub(super) fn has_unsent_news(&self) -> bool {
        self.readers.iter().any(|reader| reader.unsent.is_some())
    }

    pub(super) fn send_unsent_news(&mut self) {
        for cause in [TournamentCause::Entries, TournamentCause::Schedule] {
            self.tell_those(|reader| reader.unsent == Some(cause), cause);
        }
        self.set_unsent(|_| true, None);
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
        let (state, club) = (&self.state, &self.server.shared.store.club);
        let Some((reader, index)) = self.reader(person).zip(state.index_of(person)) else { return };
        let person = &state.entrants()[index].person;
        let seat =
            state.board_of(index).and_then(|(_, board, seat)| Some((board.running_game()?, seat)));
        // Someone who was removed plays their game out.
        let has_part = state.is_playing(person.id) || seat.is_some() && !state.has_left(index);
        let may_play = has_part && !club.sanctions.on_account(Sanction::Ban, person.account);
        let Some(pairing) = self.view().pairing(index).filter(|_| may_play) else { return };
        reader.outbox.send(Message::Pairing(Box::new(pairing)));
        if let Some((game, seat)) = seat {
            let claim = SeatClaim { game, seat, token: club.board_token(game, person) };
            reader
                .outbox
                .deliver(ClubChange::Game { claim, is_slow: state.settings().is_slow() }.into());
        }
    }

    fn view(&self) -> View<'_> {
        View { shared: &self.server.shared, code: self.code, state: &self.state }
    }
}
