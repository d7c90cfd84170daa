//! The commands that read the store, and those that could be used to guess a secret.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::protocol::wire::{ListedResult, Listing};
use crate::protocol::{Command, ErrorCode, Failure, Message};
use crate::server::Server;
use crate::server::limits::{Quota, Secret};
use crate::server::lobby::Intent;
use crate::server::messages::{PeerId, SeatClaim};
use crate::store::{FinishedGame, SavedGame, StoreError};
use crate::table::{Code, GameId, Token, record_of};

/// More than the longest record.
const RECORD_BYTES: usize = 256 << 10;

/// The kind of secret that a command names, if any.
pub(super) fn secret_in(command: &Command) -> Option<Secret> {
    match command {
        Command::Join(_) => Some(Secret::Code),
        Command::Watch(key) if Code::parse(key).is_some() => Some(Secret::Code),
        Command::Watch(_) | Command::Resume(_) | Command::Record(Some(_)) => {
            Some(Secret::IdOrToken)
        }
        _ => None,
    }
}

pub(super) async fn resume(
    server: Server,
    quota: Arc<Quota>,
    peer: PeerId,
    token: SmolStr,
) -> Result<Option<Message>, Failure> {
    let unknown =
        || ErrorCode::NotFound.failure("No seat has that token. It looks like abcde-fghjk-23456.");
    let token = Token::parse(&token).ok_or_else(unknown)?;
    let shared = Arc::clone(&server.shared);
    let found = quota.in_background(async move { shared.store.find(token).await });
    let (game, seat) = found.await.map_err(unreadable)?.ok_or_else(unknown)?;
    server
        .lobby
        .move_peer(peer, Intent::Resume(SeatClaim { game, seat, token }))
        .await
        .map(|()| None)
}

pub(super) async fn record(
    server: Server,
    quota: Arc<Quota>,
    id: Option<GameId>,
) -> Result<Message, Failure> {
    let unknown =
        || ErrorCode::NotFound.failure("No game has that id. 'history' lists the latest.");
    let id = id.ok_or_else(unknown)?;
    let work = |quota: Arc<Quota>| async move {
        let busy = "Slow readers hold all the memory for long answers. Try again soon.";
        let _room = quota.reserve(RECORD_BYTES).ok_or_else(|| ErrorCode::Busy.failure(busy))?;
        let saved = server.shared.store.load(id).await.map_err(unreadable)?.ok_or_else(unknown)?;
        let text = server.shared.off_thread(move || record_text(&saved)).await;
        Ok(Message::Record { id: id.to_string(), text })
    };
    Arc::clone(&quota).in_background(work(quota)).await
}

fn record_text(saved: &SavedGame) -> String {
    let mut record = record_of(&saved.header, &saved.log);
    record.date = Some(saved.started.strftime("%Y.%m.%d").to_string());
    record.revision = Some(saved.revision);
    record.to_string()
}

pub(super) async fn history(server: Server, quota: Arc<Quota>) -> Result<Message, Failure> {
    let listing = |FinishedGame { header, started, ending }| {
        let date = started.strftime("%Y-%m-%d").to_string();
        let result = Some(ListedResult { outcome: (&ending).into(), date });
        Listing { result, ..Listing::from(&header) }
    };
    let games = quota.in_background(async move { server.shared.store.history().await });
    let games = games.await.map_err(unreadable)?;
    Ok(Message::History { games: games.into_iter().map(listing).collect() })
}

fn unreadable(error: StoreError) -> Failure {
    tracing::error!(%error, "cannot read the database");
    ErrorCode::StorageFailed.failure("The server cannot read its games just now. Try again soon.")
}
