//! The commands that show a stored game, finished or not: `record`, `replay` and `history`.

use std::fmt::Display;
use std::sync::Arc;

use jiff::Timestamp;

use super::caller::unreadable;
use super::paste::PastedGame;
use crate::games::record::Record;
use crate::games::{Ending, Seat};
use crate::protocol::wire::{ListedResult, Listing};
use crate::protocol::{ErrorCode, Failure, GameRequest, Message};
use crate::server::Server;
use crate::server::archive::{self, RestoreError};
use crate::server::limits::{Quota, Reservation};
use crate::store::{FinishedGame, SavedGame, Store};
use crate::table::{GameId, Token, ending_of, log_of, record_of, replay_to};
use crate::text;

/// More than the longest record or replay.
const ANSWER_BYTES: usize = 256 << 10;

/// A way to name a game.
#[derive(Clone)]
pub(super) enum GameKey {
    Id(GameId),
    Token(Token),
    Pasted(Arc<PastedGame>),
}

impl GameKey {
    pub(super) fn parse(typed: &str) -> Result<Self, Failure> {
        let token = || Token::parse(typed).map(Self::Token);
        GameId::parse(typed).map(Self::Id).or_else(token).ok_or_else(no_such_game)
    }
}

pub(super) async fn record(
    server: Server,
    quota: Arc<Quota>,
    key: GameKey,
) -> Result<Message, Failure> {
    let work = |quota: Arc<Quota>| async move {
        let _room = reserve_answer(&quota)?;
        let record = match key {
            GameKey::Pasted(game) => game.record.clone(),
            key => dated_record(&load(&server.shared.store, key).await?.0),
        };
        let id = record.id.clone().unwrap_or_default();
        let text = server.shared.off_thread(move || record.to_string()).await;
        Ok(Message::Record { id, text })
    };
    Arc::clone(&quota).in_background(work(quota)).await
}

/// The view is that of the key's seat, or else of `own` if that is a seat in the game.
pub(super) async fn replay(
    server: Server,
    quota: Arc<Quota>,
    key: GameKey,
    own: Option<Token>,
    ply: Option<u32>,
) -> Result<Message, Failure> {
    let work = |quota: Arc<Quota>| async move {
        let (_room, store) = (reserve_answer(&quota)?, &server.shared.store);
        let ply = ply.unwrap_or(u32::MAX);
        if let GameKey::Pasted(game) = key {
            return server.shared.off_thread(move || replay_pasted(&game.record, ply)).await;
        }
        let (saved, mut seat) = load(store, key).await?;
        if let (None, Some(own)) = (seat, own) {
            let found = store.find(own).await.map_err(unreadable)?;
            seat = found.filter(|(game, _)| *game == saved.header.id).map(|(_, seat)| seat);
        }
        server
            .shared
            .off_thread(move || replay_message(&saved, seat, ply))
            .await
            .map_err(unplayable)
    };
    Arc::clone(&quota).in_background(work(quota)).await
}

/// The record of a game about which the computer may be asked.
pub(super) async fn finished_record(server: Server, key: GameKey) -> Result<Record, Failure> {
    if let GameKey::Pasted(game) = key {
        return Ok(game.record.clone());
    }
    let (saved, _) = load(&server.shared.store, key).await?;
    ending_of(&saved.log).ok_or_else(Failure::still_running)?;
    archive::check_revision(&saved.header, saved.revision).map_err(unplayable)?;
    Ok(dated_record(&saved))
}

pub(super) fn unplayable(error: impl Display) -> Failure {
    let why = format!("That game cannot be replayed: {error}. 'record' has its moves.");
    ErrorCode::StorageFailed.failure(why)
}

pub(super) fn reserve_answer(quota: &Quota) -> Result<Reservation, Failure> {
    let busy = "Slow readers hold all the memory for long answers. Try again soon.";
    quota.reserve(ANSWER_BYTES).ok_or_else(|| ErrorCode::Busy.failure(busy))
}

/// A game that has started, and the seat if the key is a token.
async fn load(store: &Store, key: GameKey) -> Result<(SavedGame, Option<Seat>), Failure> {
    let (id, seat) = match key {
        GameKey::Id(id) => (id, None),
        GameKey::Token(token) => {
            let (id, seat) =
                store.find(token).await.map_err(unreadable)?.ok_or_else(no_such_game)?;
            (id, Some(seat))
        }
        GameKey::Pasted(_) => return Err(no_such_game()),
    };
    let saved = store.load(id).await.map_err(unreadable)?.ok_or_else(no_such_game)?;
    if saved.vacant().is_empty() { Ok((saved, seat)) } else { Err(Failure::not_started()) }
}

fn replay_message(
    saved: &SavedGame,
    seat: Option<Seat>,
    ply: u32,
) -> Result<Message, RestoreError> {
    let SavedGame { header, log, started, revision, .. } = saved;
    archive::check_revision(header, *revision)?;
    let result = ending_of(log).map(|ending| listed_result(ending, *started));
    let listing = Listing { result, ..Listing::from(header) };
    Ok(text::replay(listing, seat, replay_to(&header.terms, log, seat, ply)?))
}

fn replay_pasted(record: &Record, ply: u32) -> Result<Message, Failure> {
    let position = record.start.clone().map(Arc::new);
    let terms = GameRequest { position, ..GameRequest::default() }.terms(&record.spec)?;
    let date = record.date.as_deref().unwrap_or_default().replace('.', "-");
    let listing = Listing {
        id: record.id.clone(),
        terms: (&terms).into(),
        players: record.players.clone(),
        ratings: Vec::new(),
        tournament: None,
        result: record.ending.as_ref().map(|ending| ListedResult { outcome: ending.into(), date }),
    };
    let replayed = replay_to(&terms, &log_of(record).map_err(unplayable)?, None, ply);
    Ok(text::replay(listing, None, replayed.map_err(unplayable)?))
}

pub(super) fn dated_record(saved: &SavedGame) -> Record {
    let mut record = record_of(&saved.header, &saved.log);
    record.date = Some(saved.started.strftime("%Y.%m.%d").to_string());
    record.revision = Some(saved.revision);
    record
}

pub(super) async fn history(server: Server, quota: Arc<Quota>) -> Result<Message, Failure> {
    let games = quota.in_background(async move { server.shared.store.history().await });
    let games = games.await.map_err(unreadable)?;
    Ok(Message::History { games: games.into_iter().map(listing_of).collect(), name: None })
}

pub(super) fn listing_of(FinishedGame { header, started, ending }: FinishedGame) -> Listing {
    Listing { result: Some(listed_result(&ending, started)), ..Listing::from(&header) }
}

pub(super) fn listed_result(ending: &Ending, started: Timestamp) -> ListedResult {
    ListedResult { outcome: ending.into(), date: started.strftime("%Y-%m-%d").to_string() }
}

fn no_such_game() -> Failure {
    ErrorCode::NotFound.failure("No game has that id or token. 'history' lists the latest.")
}
