//! The commands that look up a seat or a private table, and so could be used to guess a secret.

use std::sync::Arc;

use super::caller::Caller;
use crate::games::Seats;
use crate::protocol::wire::Invitation;
use crate::protocol::{Command, ErrorCode, Failure, Message, Sanction};
use crate::server::limits::Secret;
use crate::server::lobby::Intent;
use crate::server::messages::SeatClaim;
use crate::server::session::{Stage, describe_table};
use crate::server::tournament::{Action, Arrival};
use crate::table::{Code, Seating, Token};

/// The kind of secret that a command names, if any.
pub(super) fn secret_in(command: &Command) -> Option<Secret> {
    match command {
        Command::Join(_) | Command::Invitation(_) => Some(Secret::Code),
        Command::Watch(key) if Code::parse(key).is_some() => Some(Secret::Code),
        Command::Mine(tokens) if !tokens.is_empty() => Some(Secret::IdOrToken),
        Command::Watch(_)
        | Command::Resume(Some(_))
        | Command::Record(Some(_))
        | Command::Review(Some(_), _)
        | Command::Retry(Some(_), ..)
        | Command::Replay(Some(_), _) => Some(Secret::IdOrToken),
        _ => None,
    }
}

pub(super) fn no_such_token() -> Failure {
    ErrorCode::NotFound.failure("No seat has that token. It looks like abcde-fghjk-23456.")
}

impl Caller {
    /// The token of a tournament's game also returns to the tournament.
    pub(super) async fn resume(self, token: Token) -> Result<(), Failure> {
        let found = self.read(|shared| async move {
            let Some((game, seat)) = shared.store.find(token).await? else { return Ok(None) };
            Ok(Some((game, seat, shared.store.club.find_player(game, seat).await?)))
        });
        let Some((game, seat, (account, entrant))) = found.await? else {
            let place =
                self.read(|shared| async move { shared.store.club.find_place(token).await });
            let (code, person) = place.await?.ok_or_else(no_such_token)?;
            return self.return_to(code, person).await;
        };
        if self.club().sanctions.on_account(Sanction::Ban, account) {
            return Err(Failure::banned());
        }
        self.go(Intent::Resume(SeatClaim { game, seat, token })).await?;
        let Some((code, entrant)) = entrant else { return Ok(()) };
        let state = self.find_tournament(code).await?;
        let Some(person) = state.entrants().get(entrant).map(|it| it.person.id) else {
            return Ok(());
        };
        if self.ask(code, Action::Attach(person, Arrival::Seated(game))).await.is_err() {
            self.show_end(code, person).await?;
        }
        Ok(())
    }

    pub(super) async fn invitation(self, code: Code) -> Result<Message, Failure> {
        let (header, stage) = match self.server.lobby.private_table(code).await? {
            Some(open) => open,
            None => {
                let id = self
                    .shared()
                    .store
                    .kept
                    .waiting_table(code)
                    .ok_or_else(Failure::no_such_code)?;
                let saved = self.read(|shared| async move { shared.store.load(id).await });
                (Arc::new(saved.await?.ok_or_else(Failure::no_such_code)?.header), Stage::Waiting)
            }
        };
        // Until a game starts, its header has bots in the vacant seats.
        let started = stage != Stage::Waiting;
        let vacant = if started { Seats::NONE } else { header.seats().without(header.people()) };
        let table = describe_table(&Seating::restore((*header).clone(), vacant), self.shared());
        Ok(Message::Invitation(Box::new(Invitation { table, started })))
    }
}
