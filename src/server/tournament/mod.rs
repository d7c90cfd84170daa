//! The tournaments that are open or running: an actor for each, and a register of them all.
//!
//! An actor publishes each state that it has stored. Whoever only looks reads that, and so never
//! waits for an actor or makes one wait.

mod actor;
mod news;
mod readers;
mod requests;
mod rounds;
pub(super) mod views;

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use tokio::sync::oneshot;

use super::channel::{Sender, channel};
use super::limits::{Address, Quota};
use super::messages::{PeerHandle, PeerId, Reply};
use super::secret_rng;
use super::{Server, lock};
use crate::club::{GameResult, PersonId, Refusal, Settings, Status, Tournament};
use crate::protocol::{ErrorCode, Failure, MakerAction};
use crate::store::{StoreError, StoredTournament};
use crate::table::{Code, GameId, Table};

/// Unfinished ones.
const MAX_PER_ADDRESS: usize = 10;
const MAX_IN_ALL: usize = 1000;
/// So many finished ones stay in memory, and are listed.
const RECENT: usize = 10;

#[derive(Default)]
pub(crate) struct Tournaments(Mutex<Register>);

#[derive(Default)]
struct Register {
    unfinished: HashMap<Code, Entry>,
    /// The latest first.
    finished: VecDeque<(Code, Arc<Tournament>)>,
    opened: u64,
}

struct Entry {
    /// Orders them by age.
    number: u64,
    owner: Address,
    state: Arc<Tournament>,
    /// A peer waits for each answer, and a game ends once, which bounds this queue.
    inbox: Sender<VecDeque<Input>>,
}

enum Input {
    Result(GameId, GameResult),
    Detach(PeerId, PersonId),
    Request(PeerHandle, Action, Reply),
}

/// The caller has checked that the peer may ask for it.
#[derive(Clone)]
pub(super) enum Action {
    /// The peer is this person, and gets their news and games from now on.
    Attach(PersonId, Arrival),
    /// With the person that the peer has been here, if any.
    Join(Option<PersonId>),
    Leave(PersonId),
    /// The peer has a new name or account.
    Rename(PersonId),
    Run(MakerAction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Made,
    Resumed,
    /// It has resumed its seat in this game of the tournament.
    Seated(GameId),
    /// It takes the place once no other connection has it.
    LoggedIn,
}

impl Tournaments {
    /// One that is unfinished, or has finished lately.
    pub(super) fn get(&self, code: Code) -> Option<Arc<Tournament>> {
        let register = lock(&self.0);
        let finished = || register.finished.iter().find(|it| it.0 == code).map(|(_, state)| state);
        register.unfinished.get(&code).map(|entry| &entry.state).or_else(finished).cloned()
    }

    /// The newest first.
    pub(super) fn unfinished(&self) -> Vec<(Code, Arc<Tournament>)> {
        let register = lock(&self.0);
        let mut all: Vec<_> = register.unfinished.iter().collect();
        all.sort_unstable_by_key(|(_, entry)| std::cmp::Reverse(entry.number));
        all.into_iter().map(|(&code, entry)| (code, Arc::clone(&entry.state))).collect()
    }

    pub(super) fn finished(&self) -> Vec<(Code, Arc<Tournament>)> {
        lock(&self.0).finished.iter().cloned().collect()
    }

    /// The answer comes after the events that the action causes.
    pub(super) async fn request(
        &self,
        code: Code,
        peer: PeerHandle,
        action: Action,
    ) -> Result<(), Failure> {
        let (reply, answer) = oneshot::channel();
        self.send(code, Input::Request(peer, action, reply));
        answer.await.map_err(|_| Refusal::Finished)?
    }

    /// Call once a game's result is stored and shown.
    pub(super) fn report_result(&self, table: &Table) {
        let header = table.header();
        if let Some((round, result)) =
            header.tournament.and_then(|it| Some((it, GameResult::of(table.log())?)))
        {
            self.send(round.code, Input::Result(header.id, result));
        }
    }

    /// The peer is that person no longer.
    pub(super) fn detach(&self, code: Code, peer: PeerId, person: PersonId) {
        self.send(code, Input::Detach(peer, person));
    }

    fn send(&self, code: Code, input: Input) {
        if let Some(entry) = lock(&self.0).unfinished.get(&code) {
            entry.inbox.send(input);
        }
    }

    fn publish(&self, code: Code, state: Arc<Tournament>) {
        let register = &mut *lock(&self.0);
        if state.status() != Status::Finished {
            register.unfinished.entry(code).and_modify(|entry| entry.state = state);
            return;
        }
        register.unfinished.remove(&code);
        if !state.rounds().is_empty() {
            register.finished.push_front((code, state));
            register.finished.truncate(RECENT);
        }
    }

    fn check_room(&self, address: Option<Address>) -> Result<(), Failure> {
        let all = &lock(&self.0).unfinished;
        let own = all.values().filter(|entry| Some(entry.owner) == address).count();
        let message = if own >= MAX_PER_ADDRESS {
            format!(
                "The limit of {MAX_PER_ADDRESS} unfinished tournaments for one address is reached. \
                 Type 'tournament end' to end one."
            )
        } else if all.len() >= MAX_IN_ALL {
            format!("The server is at its limit of {MAX_IN_ALL} unfinished tournaments. Try later.")
        } else {
            return Ok(());
        };
        Err(ErrorCode::ServerFull.failure(message))
    }
}

/// Stores a new tournament and starts its actor. An address must make one at a time.
pub(super) async fn create(
    server: &Server,
    settings: Settings,
    maker: &PeerHandle,
) -> Result<Code, Failure> {
    let (shared, owner) = (&server.shared, maker.quota.address);
    shared.tournaments.check_room(shared.config.max_per_address.map(|_| owner))?;
    maker.quota.check_new_game()?;
    let state =
        Arc::new(Tournament::new(settings, (maker.name.clone(), maker.account), Timestamp::now()));
    let codes = std::iter::repeat_with(|| Code::random(&mut secret_rng()));
    let code = codes.take(9).find(|&code| shared.tournaments.get(code).is_none());
    let code = code.ok_or_else(Failure::not_saved)?;
    let saved = shared.store.club.save_tournament(
        (code, owner.0),
        Arc::clone(&state),
        Some(PersonId::MAKER),
    );
    saved.await.map_err(|_| Failure::not_saved())?;
    maker.quota.count_game();
    open(server, code, state, Arc::clone(&maker.quota));
    Ok(code)
}

/// One that cannot be read is logged, and stays as it is.
pub(super) async fn reopen_all(server: &Server) -> Result<(), StoreError> {
    let club = &server.shared.store.club;
    let mut quotas = HashMap::new();
    for code in club.current_tournaments(RECENT as u32).await? {
        match club.load_tournament(code).await {
            Ok(Some(StoredTournament { tournament, .. })) if tournament.ending().is_some() => {
                server.shared.tournaments.publish(code, Arc::new(tournament));
            }
            Ok(Some(StoredTournament { tournament, owner })) => {
                let quota =
                    quotas.entry(owner).or_insert_with(|| server.gate.new_quota(Address(owner)));
                open(server, code, Arc::new(tournament), Arc::clone(quota));
            }
            Ok(None) => {}
            Err(error) => tracing::error!(%code, %error, "cannot reopen a stored tournament"),
        }
    }
    Ok(())
}

/// `quota` pays for its games.
fn open(server: &Server, code: Code, state: Arc<Tournament>, quota: Arc<Quota>) {
    let (sender, inbox) = channel(VecDeque::new());
    let mut register = lock(&server.shared.tournaments.0);
    register.opened += 1;
    let (number, owner) = (register.opened, quota.address);
    register
        .unfinished
        .insert(code, Entry { number, owner, state: Arc::clone(&state), inbox: sender });
    drop(register);
    actor::spawn(server.clone(), (code, state), quota, inbox);
}
