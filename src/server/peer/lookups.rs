//! The commands that look a game up: by its code, its id or a token.

use std::pin::pin;

use tokio::time::Instant;

use super::{Connection, Outcome, Socket};
use crate::protocol::wire::{ListedResult, Listing};
use crate::protocol::{ErrorCode, Failure, Message};
use crate::server::limits::gate::Secret;
use crate::server::lobby::Intent;
use crate::server::messages::Action;
use crate::store::{Finished, StoreError};
use crate::table::{Code, GameId, Token, record_of};

impl<S: Socket> Connection<S> {
    pub(super) async fn join(&mut self, code: &str) -> Outcome {
        let intent = Code::parse(code).map(Intent::Join).ok_or_else(Failure::no_such_code);
        self.go_by_guess(Secret::Short, intent).await
    }

    pub(super) async fn watch(&mut self, key: &str) -> Outcome {
        if let Some(code) = Code::parse(key) {
            return self.go_by_guess(Secret::Short, Ok(Intent::WatchPrivate(code))).await;
        }
        let intent = GameId::parse(key).map(Intent::Watch).ok_or_else(Failure::no_such_table);
        self.go_by_guess(Secret::Long, intent).await
    }

    pub(super) async fn resume(&mut self, token: &str) -> Outcome {
        let allowed = self.permit.check_guesses(Secret::Long, Instant::now());
        let result =
            if allowed.is_ok() { self.claim_seat(Token::parse(token)).await? } else { allowed };
        Ok(self.count_guess(Secret::Long, result))
    }

    pub(super) async fn record_by_id(&mut self, id: &str) -> Outcome<Message> {
        let result = match self.permit.check_guesses(Secret::Long, Instant::now()) {
            Ok(()) => self.record(GameId::parse(id)).await?,
            Err(failure) => Err(failure),
        };
        Ok(self.count_guess(Secret::Long, result))
    }

    async fn go_by_guess(&mut self, secret: Secret, intent: Result<Intent, Failure>) -> Outcome {
        let result = match self.permit.check_guesses(secret, Instant::now()).and(intent) {
            Ok(intent) => self.go(intent).await?,
            Err(failure) => Err(failure),
        };
        Ok(self.count_guess(secret, result))
    }

    fn count_guess<T>(&mut self, secret: Secret, result: Result<T, Failure>) -> Result<T, Failure> {
        if result.as_ref().is_err_and(|failure| failure.code == ErrorCode::NotFound) {
            self.permit.guessed_wrong(secret, Instant::now());
        }
        result
    }

    async fn claim_seat(&mut self, token: Option<Token>) -> Outcome {
        let unknown = || {
            ErrorCode::NotFound.failure("No seat has that token. It looks like abcde-fghjk-23456.")
        };
        let Some(token) = token else { return Ok(Err(unknown())) };
        if self.state.token == Some(token) {
            return self.ask_table(Action::Recap { with_result: true }).await;
        }
        let store = self.server.shared.store.clone();
        match self.wait(pin!(store.find(token))).await? {
            Ok(Some((game, seat))) => self.go(Intent::Resume(game, seat, token)).await,
            Ok(None) => Ok(Err(unknown())),
            Err(error) => Ok(Err(unreadable(&error))),
        }
    }

    pub(super) async fn record(&mut self, id: Option<GameId>) -> Outcome<Message> {
        let unknown =
            || ErrorCode::NotFound.failure("No game has that id. 'history' lists the latest.");
        let Some(id) = id else { return Ok(Err(unknown())) };
        let store = self.server.shared.store.clone();
        let saved = self.wait(pin!(store.load(id))).await?.map_err(|error| unreadable(&error));
        Ok(saved.and_then(|saved| saved.ok_or_else(unknown)).map(|saved| {
            let mut record = record_of(&saved.header, &saved.log);
            record.date = Some(saved.started.strftime("%Y.%m.%d").to_string());
            record.revision = Some(saved.revision);
            Message::Record { id: id.to_string(), text: record.to_string() }
        }))
    }

    pub(super) async fn history(&mut self) -> Outcome<Message> {
        let listed = |Finished { header, started, ending }| {
            let date = started.strftime("%Y-%m-%d").to_string();
            let result = Some(ListedResult { outcome: (&ending).into(), date });
            Listing { result, ..Listing::from(&header) }
        };
        let store = self.server.shared.store.clone();
        let games = self.wait(pin!(store.history())).await?.map_err(|error| unreadable(&error));
        Ok(games.map(|games| Message::History { games: games.into_iter().map(listed).collect() }))
    }
}

fn unreadable(error: &StoreError) -> Failure {
    tracing::error!(%error, "cannot read the database");
    ErrorCode::StorageFailed.failure("The server cannot read its games just now. Try again soon.")
}
