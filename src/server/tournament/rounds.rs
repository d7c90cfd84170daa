//! How an actor begins a round, follows its games and ends the tournament.

use std::sync::Arc;

use jiff::Timestamp;
use rand::RngExt;

use super::actor::Actor;
use crate::club::{Board, GameResult, Person, PersonId, Status, Tournament};
use crate::games::Seat;
use crate::protocol::Failure;
use crate::protocol::wire::TournamentCause;
use crate::server::archive::{self, UNATTENDED, keeping_of};
use crate::server::messages::Action;
use crate::server::secret_rng;
use crate::store::SavedGame;
use crate::table::{GameId, Header, Identity, Player, Table, TableConfig, Token, TournamentRound};

impl Actor {
    /// Begins the round that is due, or ends the tournament.
    pub(super) async fn advance(&mut self) -> Result<(), Failure> {
        if self.state.next_round_at().is_some() {
            self.quota.check_new_game()?;
        }
        let (shared, mut next) = (Arc::clone(&self.server.shared), (*self.state).clone());
        let advance = move || {
            next.advance(Timestamp::now(), &mut secret_rng());
            Arc::new(next)
        };
        let next = shared.off_thread(advance).await;
        if next.status() == Status::Finished {
            self.save(&next, None).await?;
            self.publish(next);
            self.tell_all(TournamentCause::Finished);
            self.send_standings(|_| true);
        } else if next.rounds().len() > self.state.rounds().len() {
            self.store_round(&next).await?;
            self.publish(next);
            self.show_round().await;
        }
        Ok(())
    }

    pub(super) fn record(&mut self, game: GameId, result: GameResult) {
        let before = Arc::clone(&self.state);
        let Some(board) = before.boards().iter().find(|it| it.running_game() == Some(game)) else {
            return;
        };
        let mut next = (*before).clone();
        next.record(game, result, Timestamp::now());
        self.publish(Arc::new(next));
        for person in board.seats().map(|(entrant, ..)| before.entrants()[entrant].person.id) {
            if before.is_playing(person) && !self.state.is_playing(person) {
                self.tell(person, TournamentCause::NoShow);
            }
        }
        self.show_break();
    }

    /// Makes the round independent of any one session: its results are read from the store, and
    /// a game that no session holds is opened.
    pub(super) async fn check_games(&mut self) {
        if !self.state.has_running_games() {
            return;
        }
        // No session holds a slow game, so each would be replayed at every check.
        if self.state.is_ending() || !self.state.settings().is_slow() {
            self.void_unreadable_games().await;
        }
        let club = Arc::clone(&self.server.shared.store.club);
        let results = club.stored_results(self.code, self.state.rounds().len()).await;
        results.into_iter().flatten().for_each(|(game, result)| self.record(game, result));
        if !self.state.settings().is_slow() {
            for game in self.state.boards().iter().filter_map(|board| board.running_game()) {
                self.server.lobby.open_unattended(game, Arc::clone(&self.quota), 0).await;
            }
        }
        self.resign_leavers().await;
    }

    /// If this fails, the next check tries again.
    pub(super) async fn resign_leavers(&self) {
        for board in self.state.boards() {
            let leaver = board.seats().find(|&(entrant, ..)| self.state.has_left(entrant));
            if let Some((game, (_, seat, _))) = board.running_game().zip(leaver) {
                let quota = Arc::clone(&self.quota);
                self.server.lobby.ask_game(game, quota, Action::Withdraw(seat)).await.ok();
            }
        }
    }

    async fn store_round(&self, next: &Arc<Tournament>) -> Result<(), Failure> {
        let games: Vec<_> =
            next.boards().iter().filter_map(|&it| self.new_game(next, it)).collect();
        let (store, count) = (&self.server.shared.store, games.len());
        let stored = store.begin_round((self.code, self.quota.address.0), Arc::clone(next), games);
        stored.await.map_err(|_| Failure::not_saved())?;
        (0..count).for_each(|_| self.quota.count_game());
        Ok(())
    }

    fn new_game(
        &self,
        state: &Tournament,
        board: Board,
    ) -> Option<(SavedGame, [(Seat, Token); 2])> {
        let (shared, id, round) = (&self.server.shared, board.game?, state.rounds().len());
        let (club, now) = (&shared.store.club, shared.clock.now().into_std());
        let people = [board.south, board.north?].map(|entrant| &state.entrants()[entrant].person);
        let account =
            |person: &Person| person.account.filter(|&it| club.accounts.name(it).is_some());
        let terms =
            state.settings().terms(round - 1, people.iter().all(|it| account(it).is_some()));
        let player = |person: &Person| Player {
            account: account(person),
            rating: club.accounts.shown(account(person), &terms),
            ..Player::person(person.name.clone())
        };
        let (serial, mut players) = (shared.store.next_serial(), people.map(player));
        for (seat, player) in players.iter_mut().enumerate() {
            player.identity = Identity::of_seat(serial, seat, player.account);
        }
        let tournament = Some(TournamentRound { code: self.code, round: round as u16 });
        let header = Header { tournament, ..Header::new(id, serial, terms, players.into()) };
        let mut table = Table::new(
            header,
            TableConfig { seed: shared.table_rng().random(), ..UNATTENDED },
            now,
        );
        table.saved(now);
        let keeping = table.is_kept().then(|| *keeping_of(&table, self.quota.address.0, now));
        let tokens =
            [Seat::FIRST, Seat::SECOND].map(|it| (it, club.board_token(id, people[it.index()])));
        Some((SavedGame::new((**table.header()).clone(), table.log(), keeping), tokens))
    }

    async fn show_round(&self) {
        let person = |entrant: usize| self.state.entrants()[entrant].person.id;
        self.tell_all(TournamentCause::Round);
        let mut unseated: Vec<PersonId> = self.readers.iter().map(|reader| reader.person).collect();
        for board in self.state.boards() {
            let people: Vec<_> = board.seats().map(|(entrant, ..)| person(entrant)).collect();
            let expected = people.iter().filter(|&&person| self.reader(person).is_some()).count();
            let is_needed = expected > 0 || !self.state.settings().is_slow();
            if let Some(game) = board.game.filter(|_| is_needed) {
                self.server.lobby.open_unattended(game, Arc::clone(&self.quota), expected).await;
            }
            people.iter().for_each(|&person| self.call_to_board(person));
            unseated.retain(|person| !people.contains(person));
        }
        unseated.into_iter().for_each(|person| self.call_to_board(person));
        self.show_break();
    }

    /// If the round is over and another is to come.
    fn show_break(&self) {
        if !self.state.has_running_games() && !self.state.is_about_to_end() {
            self.send_standings(|_| true);
            self.tell_all(TournamentCause::Schedule);
        }
    }

    /// Such a game would otherwise hold its round for ever.
    async fn void_unreadable_games(&self) {
        let shared = &self.server.shared;
        for game in self.state.boards().iter().filter_map(|board| board.running_game()) {
            let is_readable = self.server.lobby.is_open(game).await
                || match shared.store.load(game).await {
                    Ok(Some(saved)) => archive::replay(shared, saved, UNATTENDED).await.is_ok(),
                    Ok(None) => false,
                    // The error may pass, so it is for the maker to give up.
                    Err(_) => !self.state.is_ending(),
                };
            if !is_readable {
                tracing::warn!(%game, code = %self.code, "a tournament goes on without a lost game");
                shared.store.club.void_board(game).await.ok();
            }
        }
    }
}
