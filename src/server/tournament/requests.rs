//! What an actor does for each request.

use std::sync::Arc;

use jiff::Timestamp;
use tokio::time::Instant;

use super::Action;
use super::actor::Actor;
use crate::club::{PersonId, Refusal, Tournament};
use crate::protocol::wire::TournamentCause;
use crate::protocol::{Failure, MakerAction};
use crate::server::messages::PeerHandle;

/// What storing the state costs an address, in stored moves.
const CHANGE_COST: u32 = 100;

impl Actor {
    pub(super) async fn handle(&mut self, peer: PeerHandle, action: Action) -> Result<(), Failure> {
        let (who, now) = ((peer.name.clone(), peer.account), Timestamp::now());
        // These can be repeated without end, and each is stored.
        if matches!(action, Action::Join(_) | Action::Rename(_) | Action::Run(MakerAction::Hold)) {
            peer.quota.check_new_game()?;
        }
        match action {
            Action::Attach(person, arrival) => self.attach(&peer, person, arrival),
            Action::Join(known) => {
                let (next, person) = self.try_change(&peer, move |it| it.enter(known, who)).await?;
                self.commit(&peer, next, Some(person)).await?;
                self.welcome(&peer, person, TournamentCause::Joined);
            }
            Action::Rename(person) => {
                let rename = move |it: &mut Tournament| {
                    it.rename(person, who);
                    Ok(())
                };
                self.change(&peer, rename).await?;
            }
            Action::Leave(person) => {
                self.change(&peer, move |it| it.withdraw(person)).await?;
                self.resign_leavers().await;
                self.dismiss(person, TournamentCause::Left, &peer);
            }
            Action::Run(MakerAction::Remove(name)) => {
                let (next, person) = self.try_change(&peer, move |it| it.remove(&name)).await?;
                self.commit(&peer, next, None).await?;
                self.dismiss(person, TournamentCause::Removed, &peer);
            }
            Action::Run(MakerAction::Start) => {
                self.quota.check_new_game()?;
                self.change(&peer, move |it| it.start(now)).await?;
                self.do_what_is_due().await;
                self.answer_outsider(&peer);
            }
            Action::Run(action @ (MakerAction::Hold | MakerAction::Release)) => {
                let hold = move |it: &mut Tournament| it.hold(action == MakerAction::Hold, now);
                // Those who are playing hear of it when the round ends.
                if self.change(&peer, hold).await? && !self.state.has_running_games() {
                    self.set_unsent(
                        |reader| reader.peer != peer.id,
                        Some(TournamentCause::Schedule),
                    );
                }
                self.answer(&peer, TournamentCause::Schedule);
            }
            Action::Run(MakerAction::End) if self.state.is_ending() => {
                self.answer(&peer, TournamentCause::Schedule);
            }
            Action::Run(MakerAction::End) => {
                self.change(&peer, Tournament::end).await?;
                self.next_check = Instant::now();
                self.do_what_is_due().await;
                if self.state.ending().is_none() {
                    self.tell_all(TournamentCause::Schedule);
                }
                self.answer_outsider(&peer);
            }
        }
        Ok(())
    }

    /// False if it changes nothing.
    async fn change(
        &mut self,
        peer: &PeerHandle,
        change: impl FnOnce(&mut Tournament) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<bool, Failure> {
        let (next, ()) = self.try_change(peer, change).await?;
        self.commit(peer, next, None).await
    }

    /// On a copy. Comparing a name with all the entrants' is too slow for a socket thread.
    async fn try_change<T: Send + 'static>(
        &self,
        peer: &PeerHandle,
        change: impl FnOnce(&mut Tournament) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<(Arc<Tournament>, T), Refusal> {
        let (mut next, quota) = ((*self.state).clone(), Arc::clone(&peer.quota));
        let apply = move || {
            let (began, result) = (std::time::Instant::now(), change(&mut next));
            quota.charge(began.elapsed());
            result.map(|output| (Arc::new(next), output))
        };
        self.server.shared.off_thread(apply).await
    }

    /// Stores a changed copy, with a newcomer's token, and makes it the state.
    async fn commit(
        &mut self,
        peer: &PeerHandle,
        next: Arc<Tournament>,
        newcomer: Option<PersonId>,
    ) -> Result<bool, Failure> {
        if next == self.state {
            return Ok(false);
        }
        self.save(&next, newcomer).await?;
        peer.quota.count_entries(CHANGE_COST);
        if next.entrants() != self.state.entrants() {
            self.set_unsent(|_| true, Some(TournamentCause::Entries));
        }
        self.publish(next);
        Ok(true)
    }

    /// Someone has been withdrawn, at the word of `peer`.
    fn dismiss(&mut self, person: PersonId, cause: TournamentCause, peer: &PeerHandle) {
        self.tell(person, cause);
        if self.reader(person).is_none_or(|reader| reader.peer != peer.id) {
            let is_own = cause == TournamentCause::Left;
            self.answer(peer, if is_own { cause } else { TournamentCause::Entries });
        }
        self.set_unsent(|reader| reader.person == person || reader.peer == peer.id, None);
        self.readers.retain(|reader| self.state.person(reader.person).is_some());
    }

    /// A reader has had the news already.
    fn answer_outsider(&self, peer: &PeerHandle) {
        if self.readers.iter().all(|reader| reader.peer != peer.id) {
            self.answer(peer, TournamentCause::Schedule);
        }
    }
}
