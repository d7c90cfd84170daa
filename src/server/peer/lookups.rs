//! The commands that look up a seat or a private table, and so could be used to guess a secret.

use std::sync::Arc;

use super::past_games::listed_result;
use crate::games::Seats;
use crate::protocol::wire::{GameStatus, Invitation, Listing, OwnGame};
use crate::protocol::{Command, ErrorCode, Failure, Message};
use crate::server::Server;
use crate::server::archive::{self, Stored, UNATTENDED};
use crate::server::limits::{Quota, Secret};
use crate::server::lobby::Intent;
use crate::server::messages::{PeerId, SeatClaim};
use crate::server::session::{Stage, describe_table};
use crate::server::shared::Shared;
use crate::store::StoreError;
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
        | Command::Replay(Some(_), _) => Some(Secret::IdOrToken),
        _ => None,
    }
}

pub(super) fn no_such_token() -> Failure {
    ErrorCode::NotFound.failure("No seat has that token. It looks like abcde-fghjk-23456.")
}

pub(super) async fn resume(
    server: Server,
    quota: Arc<Quota>,
    peer: PeerId,
    token: Token,
) -> Result<(), Failure> {
    let shared = Arc::clone(&server.shared);
    let found = quota.in_background(async move { shared.store.find(token).await });
    let (game, seat) = found.await.map_err(unreadable)?.ok_or_else(no_such_token)?;
    server.lobby.move_peer(peer, Intent::Resume(SeatClaim { game, seat, token })).await
}

/// A game that cannot be read is in none of the lists.
pub(super) async fn mine(
    server: Server,
    quota: Arc<Quota>,
    tokens: Vec<Token>,
) -> Result<Message, Failure> {
    let (mut rows, mut gone) = (Vec::new(), Vec::new());
    for token in tokens {
        let shared = Arc::clone(&server.shared);
        let look_up = async move {
            let Some((id, seat)) = shared.store.find(token).await? else { return Ok(None) };
            Ok(Some(own_game(&shared, SeatClaim { game: id, seat, token }).await))
        };
        match Arc::clone(&quota).in_background(look_up).await.map_err(unreadable)? {
            Some(row) => rows.extend(row),
            None => gone.push(token.to_string()),
        }
    }
    let (finished, games) = rows.into_iter().partition(|row| row.status == GameStatus::Over);
    Ok(Message::Mine { games, finished, gone })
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

pub(super) async fn invitation(
    server: Server,
    quota: Arc<Quota>,
    code: Code,
) -> Result<Message, Failure> {
    let (header, stage) = match server.lobby.private_table(code).await? {
        Some(open) => open,
        None => {
            let shared = Arc::clone(&server.shared);
            let id = shared.store.kept.waiting_table(code).ok_or_else(Failure::no_such_code)?;
            let saved = quota.in_background(async move { shared.store.load(id).await });
            let saved = saved.await.map_err(unreadable)?.ok_or_else(Failure::no_such_code)?;
            (Arc::new(saved.header), Stage::Waiting)
        }
    };
    // Until a game starts, its header has bots in the vacant seats.
    let started = stage != Stage::Waiting;
    let vacant = if started { Seats::NONE } else { header.seats().without(header.people()) };
    let seating = Seating::restore((*header).clone(), vacant);
    let table = describe_table(&seating, &server.shared.config);
    Ok(Message::Invitation(Box::new(Invitation { table, started })))
}

pub(super) fn unreadable(error: StoreError) -> Failure {
    tracing::error!(%error, "cannot read the database");
    ErrorCode::StorageFailed.failure("The server cannot read its games just now. Try again soon.")
}
