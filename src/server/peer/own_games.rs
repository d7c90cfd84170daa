//! `mine`, and what someone is told on logging in.

use super::caller::Caller;
use super::past_games::listed_result;
use crate::club::PersonId;
use crate::protocol::wire::{GameStatus, Listing, Mine, OwnGame, ratings_of};
use crate::protocol::{Failure, Message};
use crate::server::archive::{self, Stored, UNATTENDED};
use crate::server::messages::SeatClaim;
use crate::server::shared::Shared;
use crate::server::tournament::views::View;
use crate::server::tournament::{Action, Arrival};
use crate::table::{Code, Token};

impl Caller {
    /// For these tokens. With none, for the account and for `own`: the connection's latest seat
    /// and its tournaments.
    pub(super) async fn mine(
        self,
        tokens: Vec<Token>,
        (own, places): (Option<Token>, Vec<(Code, PersonId)>),
    ) -> Result<Message, Failure> {
        let mut mine = Mine::default();
        if tokens.is_empty() {
            mine = self.of_account().await?;
            let known = |token: &Token| mine.games.iter().any(|it| it.token == token.to_string());
            if let Some(token) = own.filter(|token| !known(token)) {
                self.look_up(token, &mut mine).await?;
            }
            places
                .into_iter()
                .for_each(|(code, person)| self.add_tournament(code, person, &mut mine));
        }
        for token in tokens {
            self.look_up(token, &mut mine).await?;
        }
        Ok(Message::Mine(Box::new(mine)))
    }

    /// Says what waits for an account, and returns it to its tournaments.
    pub(super) async fn welcome_back(&self) -> Result<(), Failure> {
        let (mut mine, outbox) = (self.of_account().await?, self.handle().await?.outbox);
        let challenges = std::mem::take(&mut mine.challenges);
        if mine != Mine::default() {
            outbox.send(Message::Mine(Box::new(mine)));
        }
        challenges.into_iter().for_each(|it| outbox.send(Message::Challenge(Box::new(it))));
        for (code, person, state) in self.account_tournaments().into_iter().rev() {
            if !state.settings().is_slow() {
                self.server.lobby.undo_pairing(self.id).await?;
            }
            self.ask(code, Action::Attach(person, Arrival::LoggedIn)).await.ok();
        }
        Ok(())
    }

    /// The games in which it is to move come first.
    async fn of_account(&self) -> Result<Mine, Failure> {
        let mut mine = Mine::default();
        let Some(account) = self.account() else { return Ok(mine) };
        let seats =
            self.read(|shared| async move { shared.store.club.unfinished_games(account).await });
        for (game, seat) in seats.await? {
            let token = self.club().account_token(game, account);
            self.add_game(SeatClaim { game, seat, token }, &mut mine).await?;
        }
        mine.games.sort_by_key(|game| !game.is_due());
        for (code, person, _) in self.account_tournaments() {
            self.add_tournament(code, person, &mut mine);
        }
        mine.challenges = self.invitations().await?.into_iter().map(|it| it.challenge).collect();
        Ok(mine)
    }

    async fn look_up(&self, token: Token, mine: &mut Mine) -> Result<(), Failure> {
        if let Some((game, seat)) =
            self.read(|it| async move { it.store.find(token).await }).await?
        {
            return self.add_game(SeatClaim { game, seat, token }, mine).await;
        }
        match self.read(|shared| async move { shared.store.club.find_place(token).await }).await? {
            Some((code, person)) => {
                let (shared, state) = (self.shared(), &*self.find_tournament(code).await?);
                mine.tournaments.push(View { shared, code, state }.row(Some(person)));
            }
            None => mine.gone.push(token.to_string()),
        }
        Ok(())
    }

    /// A game that cannot be read is in none of the lists.
    async fn add_game(&self, claim: SeatClaim, mine: &mut Mine) -> Result<(), Failure> {
        match self.read(|shared| async move { Ok(own_game(&shared, claim).await) }).await? {
            Some(row) if row.status == GameStatus::Over => mine.finished.push(row),
            row => mine.games.extend(row),
        }
        Ok(())
    }

    fn add_tournament(&self, code: Code, person: PersonId, mine: &mut Mine) {
        let is_new = mine.tournaments.iter().all(|row| row.code != code.to_string());
        let state = self.shared().tournaments.get(code);
        let state =
            state.filter(|it| is_new && it.ending().is_none() && it.person(person).is_some());
        let row = |state| View { shared: self.shared(), code, state }.row(Some(person));
        mine.tournaments.extend(state.as_deref().map(row));
    }
}

async fn own_game(shared: &Shared, SeatClaim { game, seat, token }: SeatClaim) -> Option<OwnGame> {
    let saved = shared.store.load(game).await.ok()??;
    let (terms, started, code) = ((&saved.header.terms).into(), saved.started, saved.header.code);
    let mut row = OwnGame {
        listing: Listing { terms, ..Listing::from(&saved.header) },
        seat,
        token: token.to_string(),
        your_move: false,
        status: GameStatus::Waiting,
        time_left_ms: None,
        code: None,
    };
    match archive::replay(shared, saved, UNATTENDED).await {
        Ok(Stored::Waiting(seating)) => {
            row.code = code.map(|code| code.to_string());
            row.listing.players = seating.players().iter().map(|it| it.name.to_string()).collect();
            row.listing.ratings = ratings_of(seating.players());
        }
        Ok(Stored::Game(table)) => {
            for (muted, name) in table.pending().muted_by(seat) {
                row.listing.players[muted.index()] = name.to_string();
            }
            row.listing.result = table.ending().map(|ending| listed_result(ending, started));
            row.your_move = table.is_active(seat) && table.to_move().contains(seat);
            row.status = match table.ending() {
                Some(_) => GameStatus::Over,
                None if table.is_paused() => GameStatus::Paused,
                None => GameStatus::Playing,
            };
            row.time_left_ms = table.days_left(shared.clock.now().into_std()).map(Into::into);
        }
        Ok(Stored::Expired) | Err(_) => return None,
    }
    Some(row)
}
