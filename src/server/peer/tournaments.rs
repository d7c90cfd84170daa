//! The commands that make, enter and run a tournament.

use std::sync::Arc;

use super::Peer;
use super::answer::{Answer, done, later, now};
use super::caller::{Caller, to_completion};
use crate::club::{PersonId, Refusal, Settings, Status, Tournament, check_ratable};
use crate::protocol::wire::TournamentCause;
use crate::protocol::{ErrorCode, Failure, MakerAction, Sanction, TournamentCommand};
use crate::server::messages::ClubChange;
use crate::server::tournament::views::View;
use crate::server::tournament::{self, Action, Arrival};
use crate::table::Code;

impl Peer {
    pub(super) fn tournament(&self, command: TournamentCommand) -> Result<Answer, Failure> {
        let caller = self.caller();
        let place = |typed: Option<Code>| {
            let code = typed.or(self.club.places.last().map(|place| place.0)).ok_or_else(no_own)?;
            Ok::<_, Failure>((code, self.club.person_in(code)))
        };
        Ok(match command {
            TournamentCommand::New(settings) => done(to_completion(caller.make(*settings))),
            TournamentCommand::Join(code) => self.enter(code)?,
            TournamentCommand::Leave(typed) => {
                let mut own =
                    self.own_tournaments().filter(|it| typed.is_none_or(|code| code == it.0));
                let own = own.find(|(_, person, state)| state.is_playing(*person));
                let (code, person, _) = own.ok_or(Refusal::NotEntered)?;
                done(async move { caller.ask(code, Action::Leave(person)).await })
            }
            TournamentCommand::Run(action, typed) => self.run_tournament(action, typed)?,
            TournamentCommand::Show(typed) => later(caller.show(place(typed)?)),
            TournamentCommand::Standings(typed) => later(caller.standings(place(typed)?)),
            TournamentCommand::Crosstable(typed, first) => {
                later(caller.crosstable(place(typed)?.0, first.map_or(1, usize::from)))
            }
            TournamentCommand::Records(typed) => later(caller.records(place(typed)?.0, 0)),
            TournamentCommand::Csv(typed) => later(caller.csv(place(typed)?.0)),
            TournamentCommand::List => now(caller.tournaments(&self.club.places)),
        })
    }

    /// Nobody can play two games with running clocks at once.
    fn enter(&self, code: Code) -> Result<Answer, Failure> {
        let is_live = |state: &Tournament| !state.settings().is_slow();
        let clash = self.own_tournaments().find(|(other, person, state)| {
            *other != code && state.is_playing(*person) && is_live(state)
        });
        if let Some((other, ..)) = clash
            && self.server.shared.tournaments.get(code).is_some_and(|state| is_live(&state))
        {
            let why = format!("You are in tournament {other}. Type 'tournament leave' first.");
            return Err(ErrorCode::AlreadyPlaying.failure(why));
        }
        let (caller, known) = (self.caller(), self.club.person_in(code));
        Ok(done(async move {
            let state = caller.find_tournament(code).await?;
            // It may have come by token, and logged in as someone else since.
            let account = known.and_then(|id| state.person(id)?.account);
            let is_other = account.zip(caller.account()).is_some_and(|(was, is)| was != is);
            if state.check_entry().is_ok() {
                caller.server.lobby.undo_pairing(caller.id).await?;
            }
            caller.ask(code, Action::Join(known.filter(|_| !is_other))).await
        }))
    }

    fn run_tournament(&self, action: MakerAction, typed: Option<Code>) -> Result<Answer, Failure> {
        let mut made = self.own_tournaments().filter(|it| it.1 == PersonId::MAKER).map(|it| it.0);
        let own = made.find(|&code| typed.is_none_or(|typed| typed == code));
        let caller = self.caller();
        let Some(code) = own.or(typed.filter(|_| self.club.is_operator)) else {
            let latest = typed.or(self.club.places.last().map(|place| place.0));
            let state = latest.and_then(|code| self.server.shared.tournaments.get(code));
            return Err(match state.map(|state| state.status()) {
                Some(Status::Finished) => Refusal::Finished.into(),
                _ => ErrorCode::NotAllowed.failure(
                    "Only a tournament's maker may do that. A maker comes back with 'resume TOKEN'.",
                ),
            });
        };
        Ok(done(async move {
            let maker = caller.find_tournament(code).await?.maker().account;
            if own.is_some() && caller.club().sanctions.on_account(Sanction::Ban, maker) {
                return Err(Failure::banned());
            }
            caller.ask(code, Action::Run(action.clone())).await?;
            if own.is_none() {
                caller.log("tournament", &format!("{action} {code}"));
            }
            Ok(())
        }))
    }
}

impl Caller {
    /// Returns a peer to its place in a tournament, and to its game there if that is running.
    pub(super) async fn return_to(&self, code: Code, person: PersonId) -> Result<(), Failure> {
        let state = self.find_tournament(code).await?;
        let Some(known) = state.person(person) else { return Err(Refusal::NotEntered.into()) };
        if self.club().sanctions.on_account(Sanction::Ban, known.account) {
            return Err(Failure::banned());
        }
        // If someone else has taken the name meanwhile, the peer has it only in the tournament.
        if known.name != self.handle().await?.name {
            self.server.lobby.rename(self.id, known.name.clone()).await.ok();
        }
        self.server.lobby.undo_pairing(self.id).await?;
        if self.ask(code, Action::Attach(person, Arrival::Resumed)).await.is_err() {
            self.show_end(code, person).await?;
        }
        Ok(())
    }

    /// For someone who returns to a tournament that is over, and so has no actor.
    pub(super) async fn show_end(&self, code: Code, person: PersonId) -> Result<(), Failure> {
        let (outbox, state) = (self.handle().await?.outbox, self.find_tournament(code).await?);
        let view = View { shared: self.shared(), code, state: &state };
        outbox.deliver(ClubChange::Place(code, person).into());
        outbox.send(view.personal(&view.summary(TournamentCause::Finished), Some(person)));
        outbox.send(self.clone().standings((code, Some(person))).await?);
        Ok(())
    }

    /// After a change of name or a login, for the tournaments that have yet to start.
    pub(super) async fn update_entries(&self, places: Vec<(Code, PersonId)>) {
        for (code, person) in places {
            if self.shared().tournaments.get(code).is_some_and(|it| it.status() == Status::Open) {
                // The name is granted whatever the tournament makes of it.
                self.ask(code, Action::Rename(person)).await.ok();
            }
        }
    }

    /// The unfinished ones in which its account has a part, the newest first.
    pub(super) fn account_tournaments(&self) -> Vec<(Code, PersonId, Arc<Tournament>)> {
        let Some(account) = self.account() else { return Vec::new() };
        let all = self.shared().tournaments.unfinished().into_iter();
        all.filter_map(|(code, state)| Some((code, state.person_with(account)?.id, state)))
            .collect()
    }

    pub(super) async fn ask(&self, code: Code, action: Action) -> Result<(), Failure> {
        self.shared().tournaments.request(code, self.handle().await?, action).await
    }

    async fn make(self, mut settings: Settings) -> Result<(), Failure> {
        if settings.games.is_empty() {
            settings.games.push(self.shared().config.game.clone());
        }
        for terms in (0..settings.games.len()).map(|round| settings.terms(round, true)) {
            if terms.spec.seats() != 2 {
                let why = "A tournament's games are for two, as in nimmt:players=2.";
                return Err(Failure::bad_argument(why));
            }
            if terms.rated {
                check_ratable(&terms).map_err(Failure::bad_argument)?;
            }
        }
        let (server, maker) = (self.server.clone(), self.handle().await?);
        let create = async move { tournament::create(&server, settings, &maker).await };
        let code = Arc::clone(&self.quota).in_background(create).await?;
        self.server.lobby.undo_pairing(self.id).await?;
        self.ask(code, Action::Attach(PersonId::MAKER, Arrival::Made)).await
    }
}

fn no_own() -> Failure {
    ErrorCode::NotFound.failure("You are in no tournament. Add a code from 'tournaments'.")
}
