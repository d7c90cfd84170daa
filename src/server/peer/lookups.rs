//! The commands that read the store, and those that could be used to guess a secret.

use std::sync::Arc;

use jiff::Timestamp;

use crate::games::Ending;
use crate::protocol::wire::{GameStatus, ListedResult, Listing, OwnGame};
use crate::protocol::{Command, ErrorCode, Failure, Message};
use crate::server::Server;
use crate::server::archive::{self, Stored, UNATTENDED};
use crate::server::limits::{Quota, Secret};
use crate::server::lobby::Intent;
use crate::server::messages::{PeerId, SeatClaim};
use crate::server::shared::Shared;
use crate::store::{FinishedGame, SavedGame, StoreError};
use crate::table::{Code, GameId, Token, record_of};

/// More than the longest record.
const RECORD_BYTES: usize = 256 << 10;

/// The kind of secret that a command names, if any.
pub(super) fn secret_in(command: &Command) -> Option<Secret> {
    match command {
        Command::Join(_) => Some(Secret::Code),
        Command::Watch(key) if Code::parse(key).is_some() => Some(Secret::Code),
        Command::Mine(tokens) if !tokens.is_empty() => Some(Secret::IdOrToken),
        Command::Watch(_) | Command::Resume(Some(_)) | Command::Record(Some(_)) => {
            Some(Secret::IdOrToken)
        }
        _ => None,
    }
}

/// Either way to name a game.
#[derive(Clone, Copy)]
pub(super) enum GameKey {
    Id(GameId),
    Token(Token),
}

impl GameKey {
    pub(super) fn parse(typed: &str) -> Result<Self, Failure> {
        let token = || Token::parse(typed).map(Self::Token);
        GameId::parse(typed).map(Self::Id).or_else(token).ok_or_else(no_such_game)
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

pub(super) async fn record(
    server: Server,
    quota: Arc<Quota>,
    key: GameKey,
) -> Result<Message, Failure> {
    let work = |quota: Arc<Quota>| async move {
        let busy = "Slow readers hold all the memory for long answers. Try again soon.";
        let _room = quota.reserve(RECORD_BYTES).ok_or_else(|| ErrorCode::Busy.failure(busy))?;
        let store = &server.shared.store;
        let id = match key {
            GameKey::Id(id) => id,
            GameKey::Token(token) => {
                store.find(token).await.map_err(unreadable)?.ok_or_else(no_such_game)?.0
            }
        };
        let saved = store.load(id).await.map_err(unreadable)?.ok_or_else(no_such_game)?;
        if !saved.vacant().is_empty() {
            return Err(Failure::not_started());
        }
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
    let listing = |FinishedGame { header, started, ending }| Listing {
        result: Some(listed_result(&ending, started)),
        ..Listing::from(&header)
    };
    let games = quota.in_background(async move { server.shared.store.history().await });
    let games = games.await.map_err(unreadable)?;
    Ok(Message::History { games: games.into_iter().map(listing).collect() })
}

fn listed_result(ending: &Ending, started: Timestamp) -> ListedResult {
    ListedResult { outcome: ending.into(), date: started.strftime("%Y-%m-%d").to_string() }
}

fn no_such_game() -> Failure {
    ErrorCode::NotFound.failure("No game has that id or token. 'history' lists the latest.")
}

fn unreadable(error: StoreError) -> Failure {
    tracing::error!(%error, "cannot read the database");
    ErrorCode::StorageFailed.failure("The server cannot read its games just now. Try again soon.")
}
