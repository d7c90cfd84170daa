//! The task that owns one tournament. It changes a copy, stores that, and only then tells anyone.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use tokio::time::{Instant, timeout_at};

use super::{Action, Arrival, Input};
use crate::club::{PersonId, Refusal, Status, Tournament};
use crate::protocol::wire::TournamentCause;
use crate::protocol::{Failure, MakerAction};
use crate::server::channel::Receiver;
use crate::server::limits::{Lane, Quota};
use crate::server::messages::{ClubChange, Outbox, PeerHandle, PeerId};
use crate::server::{Server, lock};
use crate::table::Code;

/// How often the running games are checked against the store.
const CHECK_INTERVAL: Duration = Duration::from_secs(30);
/// Before a round that could not begin is tried again.
const RETRY: Duration = Duration::from_secs(1);
/// The least time between lists of entrants, since each goes to all of them.
const ENTRIES_INTERVAL: Duration = Duration::from_millis(500);
/// What storing the state costs an address, in stored moves.
const CHANGE_COST: u32 = 100;

pub(super) struct Actor {
    pub(super) server: Server,
    pub(super) code: Code,
    pub(super) state: Arc<Tournament>,
    /// That of its maker's address.
    pub(super) quota: Arc<Quota>,
    /// At most one for each person.
    pub(super) readers: Vec<Reader>,
    next_entries: Instant,
    next_check: Instant,
    next_try: Instant,
}

/// The connection that gets one person's news and games.
pub(super) struct Reader {
    pub(super) person: PersonId,
    pub(super) peer: PeerId,
    pub(super) outbox: Outbox,
    /// Whether the entrants have changed since it was told of them.
    is_behind: bool,
}

pub(super) fn spawn(
    server: Server,
    (code, state): (Code, Arc<Tournament>),
    quota: Arc<Quota>,
    mut inbox: Receiver<VecDeque<Input>>,
) {
    let (shared, now) = (Arc::clone(&server.shared), Instant::now());
    let mut actor = Actor {
        server,
        code,
        state,
        quota,
        readers: Vec::new(),
        next_entries: now,
        next_check: now,
        next_try: now,
    };
    tokio::spawn(async move {
        if AssertUnwindSafe(actor.run(&mut inbox)).catch_unwind().await.is_err() {
            shared.metrics.panics.inc();
            tracing::error!(%code, "a tournament has failed, and waits for the next start");
            lock(&shared.tournaments.0).unfinished.remove(&code);
        }
    });
}

impl Actor {
    async fn run(&mut self, inbox: &mut Receiver<VecDeque<Input>>) {
        let owner = Arc::clone(&self.quota);
        owner.measure(Lane::Other, pin!(self.do_what_is_due())).await;
        while self.state.status() != Status::Finished {
            let answer = match timeout_at(self.deadline(), inbox.recv()).await {
                Ok(Input::Request(peer, action, reply)) => {
                    let payer = Arc::clone(&peer.quota);
                    Some((reply, payer.measure(Lane::Other, pin!(self.handle(peer, action))).await))
                }
                Ok(Input::Result(game, result)) => {
                    self.record(game, result);
                    None
                }
                Err(_) => None,
            };
            owner.measure(Lane::Other, pin!(self.do_what_is_due())).await;
            answer.map(|(reply, result)| reply.send(result));
        }
    }

    fn deadline(&self) -> Instant {
        let advance = self.state.deadline().map(|deadline| {
            let left = Duration::try_from(deadline.duration_since(Timestamp::now()));
            self.next_try.max(Instant::now() + left.unwrap_or_default())
        });
        let entries = self.readers.iter().any(|it| it.is_behind).then_some(self.next_entries);
        advance.into_iter().chain(entries).fold(self.next_check, Instant::min)
    }

    async fn do_what_is_due(&mut self) {
        let now = Instant::now();
        if now >= self.next_check {
            self.next_check = now + CHECK_INTERVAL;
            self.check_games().await;
        }
        let is_due = self.state.deadline().is_some_and(|deadline| deadline <= Timestamp::now());
        if is_due && now >= self.next_try {
            match self.advance().await {
                Ok(()) => self.set_behind(|_| true, false),
                Err(_) => self.next_try = Instant::now() + RETRY,
            }
        }
        if now >= self.next_entries && self.readers.iter().any(|reader| reader.is_behind) {
            self.next_entries = now + ENTRIES_INTERVAL;
            self.tell_those(|reader| reader.is_behind, TournamentCause::Entries);
            self.set_behind(|_| true, false);
        }
    }

    fn set_behind(&mut self, is_meant: impl Fn(&Reader) -> bool, is_behind: bool) {
        self.readers.iter_mut().filter(|it| is_meant(it)).for_each(|it| it.is_behind = is_behind);
    }

    async fn handle(&mut self, peer: PeerHandle, action: Action) -> Result<(), Failure> {
        let who = (peer.name.clone(), peer.account);
        // These can be repeated without end, and each is stored.
        if matches!(action, Action::Join(_) | Action::Rename(_) | Action::Run(MakerAction::Hold)) {
            peer.quota.check_new_game()?;
        }
        match action {
            Action::Attach(person, arrival) => self.attach(&peer, person, arrival),
            Action::Join(known) => {
                let person = self.change(&peer, move |it| it.enter(known, who).map(Some)).await?;
                person.inspect(|&person| self.welcome(&peer, person, TournamentCause::Joined));
            }
            Action::Rename(person) => {
                self.change(&peer, move |it| Ok((it.rename(person, who), None).1)).await?;
            }
            Action::Leave(person) => {
                self.change(&peer, move |it| it.withdraw(person).map(|()| None)).await?;
                self.dismiss(person, TournamentCause::Left, &peer).await;
            }
            Action::Run(MakerAction::Remove(name)) => {
                let person = self.change(&peer, move |it| it.remove(&name).map(Some)).await?;
                if let Some(person) = person {
                    self.dismiss(person, TournamentCause::Removed, &peer).await;
                }
            }
            Action::Run(action) => self.run_as_maker(&peer, action).await?,
        }
        Ok(())
    }

    async fn run_as_maker(
        &mut self,
        peer: &PeerHandle,
        action: MakerAction,
    ) -> Result<(), Failure> {
        let (now, is_start) = (Timestamp::now(), action == MakerAction::Start);
        if is_start {
            self.quota.check_new_game()?;
        }
        let before = Arc::clone(&self.state);
        let run = move |it: &mut Tournament| match action {
            MakerAction::Start => it.start(now),
            MakerAction::Hold | MakerAction::Release => it.hold(action == MakerAction::Hold, now),
            _ => it.end(),
        };
        self.change(peer, move |it| run(it).map(|()| None)).await?;
        if self.state.is_ending() {
            self.next_check = Instant::now();
        }
        // The first round, or the end, follows at once and is news enough.
        let is_sudden = is_start || self.state.is_ending() && !self.state.has_running_games();
        let is_changed = !Arc::ptr_eq(&before, &self.state);
        if is_sudden {
            self.do_what_is_due().await;
        } else if is_changed {
            self.tell_all(TournamentCause::Schedule);
        }
        if !is_changed || self.readers.iter().all(|reader| reader.peer != peer.id) {
            self.answer(peer, TournamentCause::Schedule);
        }
        Ok(())
    }

    /// Applies and stores a change. It may name a person, whose token is then stored too.
    async fn change(
        &mut self,
        peer: &PeerHandle,
        change: impl FnOnce(&mut Tournament) -> Result<Option<PersonId>, Refusal> + Send + 'static,
    ) -> Result<Option<PersonId>, Failure> {
        let (mut next, quota) = ((*self.state).clone(), Arc::clone(&peer.quota));
        // Comparing a name with all the entrants' is too slow for the threads that serve sockets.
        let apply = move || {
            let (began, result) = (std::time::Instant::now(), change(&mut next));
            quota.charge(began.elapsed());
            result.map(|person| (Arc::new(next), person))
        };
        let (next, person) = self.server.shared.off_thread(apply).await?;
        if next != self.state {
            self.save(&next, person).await?;
            peer.quota.count_entries(CHANGE_COST);
            if next.entrants() != self.state.entrants() {
                self.set_behind(|_| true, true);
            }
            self.publish(next);
        }
        Ok(person)
    }

    pub(super) async fn save(
        &self,
        state: &Arc<Tournament>,
        newcomer: Option<PersonId>,
    ) -> Result<(), Failure> {
        let (club, key) = (&self.server.shared.store.club, (self.code, self.quota.address.0));
        club.save_tournament(key, Arc::clone(state), newcomer)
            .await
            .map_err(|_| Failure::not_saved())
    }

    pub(super) fn publish(&mut self, state: Arc<Tournament>) {
        self.server.shared.tournaments.publish(self.code, Arc::clone(&state));
        self.state = state;
    }

    fn attach(&mut self, peer: &PeerHandle, person: PersonId, arrival: Arrival) {
        let is_elsewhere = self.reader(person).is_some_and(|reader| reader.peer != peer.id);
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
            Arrival::LoggedIn if is_elsewhere => {
                peer.outbox.deliver(ClubChange::Place(self.code, person).into());
            }
            // Slow games wait until they are chosen from `mine`.
            Arrival::LoggedIn if self.state.settings().is_slow() => self.bind(peer, person),
            Arrival::LoggedIn => self.welcome(peer, person, TournamentCause::Look),
        }
    }

    /// Makes the peer that person's reader, and shows it where the tournament stands.
    fn welcome(&mut self, peer: &PeerHandle, person: PersonId, cause: TournamentCause) {
        self.bind(peer, person);
        self.tell(person, cause);
        self.show_progress(person);
    }

    fn show_progress(&self, person: PersonId) {
        if self.state.has_running_games() {
            self.call_to_board(person);
        } else {
            self.send_standings(|reader| reader.person == person);
        }
    }

    fn bind(&mut self, peer: &PeerHandle, person: PersonId) {
        if self.reader(person).is_some_and(|reader| reader.peer != peer.id) {
            self.tell(person, TournamentCause::Replaced);
        }
        self.readers.retain(|reader| reader.person != person && !reader.outbox.is_closed());
        self.readers.push(Reader {
            person,
            peer: peer.id,
            outbox: peer.outbox.clone(),
            is_behind: false,
        });
        peer.outbox.deliver(ClubChange::Place(self.code, person).into());
    }

    /// Someone has been withdrawn, at the word of `peer`.
    async fn dismiss(&mut self, person: PersonId, cause: TournamentCause, peer: &PeerHandle) {
        self.resign_withdrawn().await;
        self.tell(person, cause);
        if self.reader(person).is_none_or(|reader| reader.peer != peer.id) {
            let is_own = cause == TournamentCause::Left;
            self.answer(peer, if is_own { cause } else { TournamentCause::Entries });
        }
        self.set_behind(|reader| reader.person == person || reader.peer == peer.id, false);
        self.readers.retain(|reader| self.state.person(reader.person).is_some());
    }

    /// The person's connection, while it lasts.
    pub(super) fn reader(&self, person: PersonId) -> Option<&Reader> {
        self.readers.iter().find(|reader| reader.person == person && !reader.outbox.is_closed())
    }
}
